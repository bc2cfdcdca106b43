package dev.lakedoctor.web.jobs;

import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.core.report.Severity;
import dev.lakedoctor.web.findings.FindingObservation;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A finding of one run. It is the same from run to run if its id is, since stages and queries are numbered anew in each.
 *
 * @param causedBy the id of the finding that it follows from
 * @param operation the write or table service that it is about
 * @param heldUntil until when it is kept though later readings of the running application lack it
 */
record RunFinding(
        String id,
        String check,
        String title,
        Severity severity,
        @Nullable String causedBy,
        @Nullable String operation,
        @Nullable Instant heldUntil) {
    // Each of these four is an id, and also the name of its check.
    static final String SLOWER = "job/slower-than-usual";
    static final String MISSED = "job/missed-run";
    static final String INCOMPLETE = "run/incomplete";
    static final String STOPS_SHORT = "write/outcome-unknown";

    /** The check that names the cause of a failure. */
    static final String FAILURE = "job/failure";

    static List<RunFinding> of(Report report) {
        Map<String, String> ids = new HashMap<>();
        report.findings().forEach(finding -> ids.put(finding.key(), finding.id()));
        return report.findings().stream()
                .map(finding -> new RunFinding(
                        finding.id(),
                        finding.check(),
                        finding.title(),
                        finding.severity(),
                        ids.get(finding.causedBy()),
                        finding.operation(),
                        null))
                .toList();
    }

    static RunFinding warning(String id, String title) {
        return new RunFinding(id, id, title, Severity.WARNING, null, null, null);
    }

    RunFinding heldUntil(Instant time) {
        return new RunFinding(id, check, title, severity, causedBy, operation, time);
    }

    /** The first, unless the second is more severe. */
    static RunFinding graver(RunFinding first, RunFinding second) {
        return first.severity.reaches(second.severity) ? first : second;
    }

    /** Whether it says that the run may have failed, and cannot say why. */
    boolean suspectsFailure() {
        return (check.equals(STOPS_SHORT) || check.equals(INCOMPLETE)) && severity.reaches(Severity.WARNING);
    }

    FindingObservation observation(@Nullable String cause) {
        return new FindingObservation(id, id, check, title, severity, cause);
    }
}
