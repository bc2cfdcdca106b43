package dev.lakedoctor.web.jobs;

import dev.lakedoctor.web.database.Row;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An application in a watched folder, as the last poll recorded it. The table {@code watched_logs} explains the rest.
 *
 * @param application by the name of its log
 * @param applicationId by what its log holds, which differs if someone renamed it
 * @param lastQueued when it was last queued, or else first seen
 * @param backlog whether it was too old to alert when it was found
 */
record TrackedLog(
        String application,
        @Nullable String applicationId,
        List<String> entries,
        String seenAs,
        @Nullable String readAs,
        List<String> driversSeenAs,
        List<String> driversReadAs,
        Instant lastQueued,
        @Nullable UUID analysisId,
        Instant notBefore,
        Instant dueAt,
        boolean running,
        boolean pending,
        boolean deferred,
        boolean followed,
        boolean unsettled,
        boolean backlog) {

    /** {@link Row#as} takes too long for a whole folder. */
    static TrackedLog read(Row row) {
        Instant readAt = row.timeOrNull("read_at");
        return new TrackedLog(
                row.text("application"),
                row.textOrNull("application_id"),
                row.strings("entries"),
                row.text("seen_as"),
                row.textOrNull("read_as"),
                row.strings("drivers_seen_as"),
                row.strings("drivers_read_as"),
                readAt == null ? row.time("first_seen") : readAt,
                row.idOrNull("analysis_id"),
                row.time("not_before"),
                row.time("due_at"),
                row.flag("running"),
                row.flag("pending"),
                row.flag("deferred"),
                row.flag("followed") || row.number("failures").intValue() > 0,
                row.flag("unsettled"),
                row.flag("backlog"));
    }

    List<String> names() {
        return applicationId == null ? List.of(application) : List.of(application, applicationId);
    }
}
