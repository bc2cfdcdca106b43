package dev.lakedoctor.core.facts.table;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How and when a table was seen.
 *
 * @param readAt when it was read from storage, or found unchanged there; absent for a copy, so that the same copy gives the same facts
 * @param newestActivity the latest time at which anything in it is known to have happened
 * @param verifiedAt present where it was only found unchanged: when these facts were read
 * @param fingerprint a digest of its metadata's listing, where these facts may stand for as long as that is the same
 */
public record TableCapture(
        Origin origin,
        @Nullable Instant readAt,
        @Nullable Instant newestActivity,
        @Nullable Instant verifiedAt,
        @Nullable String fingerprint) {
    /** Of a table that has just been read. */
    public TableCapture(Origin origin, @Nullable Instant readAt, @Nullable Instant newestActivity) {
        this(origin, readAt, newestActivity, null, null);
    }

    public TableCapture withFingerprint(String digest) {
        return new TableCapture(origin, readAt, newestActivity, verifiedAt, digest);
    }

    /** Of the same facts, when a later scan finds the table unchanged. */
    public TableCapture unchangedAt(Instant time) {
        return new TableCapture(origin, time, newestActivity, lastFullRead(), fingerprint);
    }

    /** When the facts were read from storage. Absent for a copy. */
    public @Nullable Instant lastFullRead() {
        return verifiedAt == null ? readAt : verifiedAt;
    }
}
