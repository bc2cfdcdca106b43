package dev.lakedoctor.web.jobs;

import dev.lakedoctor.core.report.Finding;
import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.core.report.Severity;
import dev.lakedoctor.core.report.Verdict;
import dev.lakedoctor.web.findings.FindingLives;
import dev.lakedoctor.web.findings.Sighting;
import dev.lakedoctor.web.findings.Subject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Gives the findings of a watched job's latest run their memory. */
@Component
final class JobFindings {
    /** The finding of a slow run, and the name of its check. */
    private static final String SLOWER = "job/slower-than-usual";

    private static final String INCOMPLETE = "run/incomplete";

    private final FindingLives lives;

    JobFindings(FindingLives lives) {
        this.lives = lives;
    }

    /**
     * A finding is the same from run to run if its id is, since stages and queries are numbered anew in each. A run
     * that failed or stopped short resolves nothing: it may not have come as far as the trouble.
     *
     * @param atWork whether the application still runs, so that its log is rightly incomplete
     * @param compared whether its duration was held against those of earlier runs
     */
    void remember(Subject job, UUID analysis, Report report, JobRun run, boolean atWork, boolean compared) {
        Map<String, String> ids = new HashMap<>();
        report.findings().forEach(finding -> ids.put(finding.key(), finding.id()));
        List<Sighting> seen = new ArrayList<>();
        for (Finding finding : report.findings()) {
            if (!(atWork && finding.id().equals(INCOMPLETE))) {
                String cause = ids.get(finding.causedBy());
                seen.add(new Sighting(
                        finding.id(), finding.id(), finding.check(), finding.title(), finding.severity(), cause));
            }
        }
        if (run.slower() != null) {
            seen.add(new Sighting(SLOWER, SLOWER, SLOWER, run.slower().describe(run), Severity.WARNING, null));
        }
        boolean whole = report.verdict() != Verdict.FAILED
                && seen.stream().noneMatch(sighting -> sighting.id().equals(INCOMPLETE));
        Set<String> unchecked = Sighting.unchecked(report);
        lives.observe(
                job, analysis, seen, check -> whole && (check.equals(SLOWER) ? compared : !unchecked.contains(check)));
    }
}
