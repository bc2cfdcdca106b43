package dev.lakedoctor.web.cost;

import dev.lakedoctor.core.evidence.BadInputException;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Which waste is asked for.
 *
 * @param days how far back the period reaches: 30 days unless told otherwise
 * @param owned false for the jobs and tables that have no owner
 * @param id a finding's id, to keep only that cause. It leaves what was paid for as it is
 */
record WasteQuery(
        @Nullable Integer days,
        @Nullable String owner,
        @Nullable Boolean owned,
        @Nullable UUID job,
        @Nullable UUID table,
        @Nullable String id) {
    private static final int USUAL_DAYS = 30;
    private static final int MOST_DAYS = 3650;

    WasteQuery {
        if (days != null && (days < 1 || days > MOST_DAYS)) {
            throw new BadInputException("days must be from 1 to " + MOST_DAYS + ", not " + days + ".");
        }
        owner = "".equals(owner) ? null : owner;
        id = "".equals(id) ? null : id;
    }

    /** The period has no end, so that a cluster whose clock is ahead loses no run. */
    WasteScope scope() {
        Instant since = Instant.now().minus(Duration.ofDays(days == null ? USUAL_DAYS : days));
        return new WasteScope(since, null, owner, owned, job, table, id);
    }
}
