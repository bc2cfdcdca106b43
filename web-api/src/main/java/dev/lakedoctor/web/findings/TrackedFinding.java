package dev.lakedoctor.web.findings;

import dev.lakedoctor.core.report.Severity;
import dev.lakedoctor.core.text.Labelled;
import dev.lakedoctor.web.database.Row;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A finding of a watched table or job, through all the analyses that saw it.
 *
 * @param findingId its id in the catalog
 * @param subject the name of the table or job
 * @param analysisId the last analysis that saw it, which may have expired
 * @param openedAt when it was first seen, or last came back
 * @param recurrences how often it came back after being resolved
 * @param silence absent once it has run out
 * @param fix absent until the job's settings or the table have changed
 */
public record TrackedFinding(
        UUID id,
        String findingId,
        String key,
        String title,
        Severity severity,
        @Nullable String causedBy,
        @Nullable UUID tableId,
        @Nullable UUID jobId,
        String subject,
        UUID analysisId,
        State state,
        Instant firstSeen,
        Instant lastSeen,
        Instant openedAt,
        @Nullable Instant resolvedAt,
        int recurrences,
        @Nullable Silence silence,
        @Nullable FixResult fix) {
    /** It is open until its check runs and no longer finds it. */
    public enum State implements Labelled {
        OPEN,
        RESOLVED
    }

    static TrackedFinding read(Row row) {
        Silence.Kind silence = row.labelOrNull("silence", Silence.Kind.class);
        Instant until = row.timeOrNull("silence_until");
        return new TrackedFinding(
                row.id("id"),
                row.text("finding_id"),
                row.text("key"),
                row.text("title"),
                row.label("severity", Severity.class),
                row.textOrNull("caused_by"),
                row.idOrNull("table_id"),
                row.idOrNull("job_id"),
                row.text("subject"),
                row.id("analysis_id"),
                row.timeOrNull("resolved_at") == null ? State.OPEN : State.RESOLVED,
                row.time("first_seen"),
                row.time("last_seen"),
                row.time("opened_at"),
                row.timeOrNull("resolved_at"),
                row.number("recurrences").intValue(),
                silence == null || (until != null && until.isBefore(Instant.now()))
                        ? null
                        : new Silence(silence, row.text("silence_reason"), until),
                null);
    }

    TrackedFinding with(FixResult result) {
        return new TrackedFinding(
                id,
                findingId,
                key,
                title,
                severity,
                causedBy,
                tableId,
                jobId,
                subject,
                analysisId,
                state,
                firstSeen,
                lastSeen,
                openedAt,
                resolvedAt,
                recurrences,
                silence,
                result);
    }
}
