package dev.lakedoctor.core.facts.table;

import dev.lakedoctor.core.internal.masking.Secrets;
import dev.lakedoctor.core.text.Labelled;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What reading a table's keys showed. It holds no key's value. Either {@code needs} or {@code counts} is present.
 *
 * @param needs why the keys could not be counted exactly. It follows "needs "
 */
public record KeyCheck(@Nullable String needs, @Nullable Counts counts) {
    public KeyCheck {
        needs = needs == null ? null : Secrets.mask(needs);
    }

    /**
     * The keys of the table's live rows.
     *
     * @param columns each as its path through nested fields
     * @param recordKey whether they are the key by which the table's own index finds a row
     * @param rows those that have a key
     * @param nullKeys the other rows, which have a null in a key column
     * @param duplicateKeys the keys that more than one row has
     * @param extraRows the rows of those keys, less one for each
     * @param partitions where those rows lie. They are not named if a partition's name would show a key's value
     * @param commits what wrote those rows, as far as the table still records it
     */
    public record Counts(
            List<List<String>> columns,
            boolean recordKey,
            long rows,
            long nullKeys,
            long duplicateKeys,
            long extraRows,
            Spread partitions,
            Spread commits,
            List<CauseCount> causes) {}

    /** How many partitions or commits have rows of duplicate keys, and those with the most. */
    public record Spread(long total, List<Copies> largest) {}

    /** The rows of duplicate keys in one partition or commit. */
    public record Copies(String name, long rows) {
        public Copies {
            name = Secrets.mask(name);
        }
    }

    /** The duplicate keys that have one cause, and the commits of the newest pair of copies, where those are known. */
    public record CauseCount(
            Cause cause,
            long keys,
            @Nullable String earlierCommit,
            @Nullable String laterCommit) {}

    /** How the copies of a key differ. A key that fits several counts under the first. */
    public enum Cause implements Labelled {
        /** One partition has it both with and without its column's name. */
        KEY_ENCODING,
        /** One partition has it from two commits that ran at the same time. */
        CONCURRENT_WRITES,
        /** One partition has it again from a commit that only added rows. */
        INSERT,
        /** One partition has it twice from one commit. */
        ONE_COMMIT,
        /** One partition has it twice, and the commits do not tell why. */
        UNKNOWN,
        /** Different commits wrote it to different partitions. */
        MOVED_PARTITION,
        /** One commit wrote it to different partitions. */
        SEVERAL_PARTITIONS;

        public boolean isWithinPartition() {
            return this != MOVED_PARTITION && this != SEVERAL_PARTITIONS;
        }
    }
}
