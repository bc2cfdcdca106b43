package dev.lakedoctor.web.alerts;

import dev.lakedoctor.core.report.Severity;
import dev.lakedoctor.web.cost.OwnerCosts;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One owner's week. Findings at info, and muted ones, are left out.
 *
 * @param event always {@code digest}
 * @param owner absent for the jobs and tables that have none
 * @param opened the findings that opened or came back in the period
 * @param costs the waste of the period, and the fixes that were made in it
 */
record Digest(
        String event,
        @Nullable String owner,
        Instant from,
        Instant to,
        long jobs,
        long tables,
        Findings open,
        Findings opened,
        Findings resolved,
        OwnerCosts.Period costs,
        String link) {
    /** A count, and the most severe few. */
    record Findings(long total, List<Entry> items) {}

    record Entry(String subject, String findingId, Severity severity, String title) {}
}
