package dev.lakedoctor.web.jobs;

import dev.lakedoctor.core.facts.run.Run;
import dev.lakedoctor.core.facts.run.Status;
import dev.lakedoctor.core.report.Check;
import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.core.report.RunOutcome;
import dev.lakedoctor.core.report.RunSummary;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.springframework.stereotype.Component;

/**
 * Chooses which findings of a running application are tracked. Its report changes with every reading, and alerts must
 * not: a job may retry what has just failed, and the start of a run is no measure of the whole.
 */
@Component
final class RunningFindings {
    private final EventLogSettings settings;

    RunningFindings(EventLogSettings settings) {
        this.settings = settings;
    }

    /**
     * A failure counts once the application has stopped at it, and anything else once the run has lasted for
     * {@code reread-every}. What counts is held for that long after it was last seen. Until then the run's checks
     * resolve nothing of earlier runs.
     *
     * @param quiet whether the log has stopped growing for a while
     * @param earlier what was tracked after the last reading
     */
    StoredRun.Checked of(Report report, Run facts, boolean quiet, StoredRun.Checked found, List<RunFinding> earlier) {
        RunSummary run = report.lastRun().orElseThrow();
        boolean failed = run.outcome() == RunOutcome.FAILED;
        boolean counts = failed
                ? quiet && !isRetrying(facts)
                : run.durationMs() >= settings.rereadEvery().toMillis();
        Instant now = Instant.now();
        Map<String, RunFinding> tracked = new LinkedHashMap<>();
        if (counts) {
            found.findings()
                    .forEach(finding -> tracked.merge(
                            finding.id(), finding.heldUntil(now.plus(settings.rereadEvery())), RunFinding::graver));
        }
        for (RunFinding finding : earlier) {
            if (finding.heldUntil() != null && (!counts || finding.heldUntil().isAfter(now))) {
                tracked.merge(finding.id(), finding, RunFinding::graver);
            }
        }
        Set<String> unchecked = new TreeSet<>(found.unchecked());
        if (!counts) {
            report.checks().stream().map(Check::name).forEach(unchecked::add);
        }
        return new StoredRun.Checked(List.copyOf(tracked.values()), unchecked);
    }

    /** Whether a Spark job that began after the last failed one is still running. */
    private static boolean isRetrying(Run run) {
        long failedMs = run.jobs().stream()
                .filter(job -> job.status() == Status.FAILED)
                .mapToLong(job -> job.endMs())
                .max()
                .orElse(Long.MAX_VALUE);
        return run.jobs().stream().anyMatch(job -> job.status() == Status.UNFINISHED && job.startMs() >= failedMs);
    }
}
