package dev.lakedoctor.web.findings;

import dev.lakedoctor.core.report.Check;
import dev.lakedoctor.core.report.Finding;
import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.core.report.Severity;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A finding as one analysis saw it.
 *
 * @param key what makes it the same finding the next time
 * @param check the check that must run without it for it to be resolved
 * @param causedBy the key of the finding that it follows from
 */
public record FindingObservation(
        String key,
        String id,
        String check,
        String title,
        Severity severity,
        @Nullable String causedBy) {
    public static FindingObservation of(Finding finding) {
        return new FindingObservation(
                finding.key(), finding.id(), finding.check(), finding.title(), finding.severity(), finding.causedBy());
    }

    /** Whether a scan found its table gone, so that the absence of other findings shows nothing. */
    public static boolean isTableLost(Report report) {
        return report.findings().stream()
                .map(Finding::id)
                .anyMatch(Set.of("table/destroyed", "catalog/location-missing")::contains);
    }

    /** The checks of a report that did not run on all of their subjects, and so can resolve nothing. */
    public static Set<String> unchecked(Report report) {
        return report.checks().stream()
                .filter(check -> check.outcome() == Check.Result.NOT_CHECKED || check.outcome() == Check.Result.ERRORED)
                .map(Check::name)
                .collect(Collectors.toSet());
    }
}
