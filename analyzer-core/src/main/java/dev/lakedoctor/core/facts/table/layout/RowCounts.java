package dev.lakedoctor.core.facts.table.layout;

import dev.lakedoctor.core.text.Labelled;
import org.jspecify.annotations.Nullable;

/**
 * What a commit did to a table's rows. A figure that cannot be told is null.
 *
 * @param changed rows that were updated in place
 * @param written rows in the data and log files that it wrote, with those that it only copied
 * @param net by how many rows the table grew; below 0 if it shrank
 * @param precision of {@code added}, {@code changed}, {@code removed} and {@code net}
 * @param after the table's rows once it had committed. On a branch, the branch's
 */
public record RowCounts(
        @Nullable Long added,
        @Nullable Long changed,
        @Nullable Long removed,
        @Nullable Long written,
        @Nullable Long net,
        Precision precision,
        @Nullable Long after,
        Precision afterPrecision) {
    public static final RowCounts UNKNOWN =
            new RowCounts(null, null, null, null, null, Precision.NOT_RECORDED, null, Precision.NOT_RECORDED);

    /** Of a commit that changes no row, and only copies {@code written} of them. */
    public static RowCounts unchanged(@Nullable Long written) {
        return new RowCounts(0L, 0L, 0L, written, 0L, Precision.EXACT, null, Precision.NOT_RECORDED);
    }

    /** The same, with the table's rows after the commit. */
    public RowCounts leaving(@Nullable Long rows, Precision known) {
        return new RowCounts(added, changed, removed, written, net, precision, rows, known);
    }

    /** The table's rows before the commit. */
    public @Nullable Long before() {
        return after == null || net == null ? null : after - net;
    }

    /** Whether a count is exact, and otherwise why it is an estimate or is absent. */
    public enum Precision implements Labelled {
        EXACT("Row counts are exact."),
        LOG_FILES(
                "Log files record the updates and deletes that were sent, and only a merge shows which of them matched a row."),
        POSITION_DELETES("Position deletes may repeat each other, or point at files that are gone."),
        EQUALITY_DELETES("An equality delete may match any number of rows, so the table may hold fewer than is shown."),
        NO_STATISTICS("Some files have no row count in the table's metadata."),
        EARLIER_COMMITS_MISSING("Earlier commits are gone, damaged or were not read, and the count depends on them."),
        NOT_RECORDED("The table does not record the count for this commit.");

        private final String reason;

        Precision(String reason) {
            this.reason = reason;
        }

        /** Whether a count that is given with it may be wrong. */
        public boolean isEstimate() {
            return this == LOG_FILES || this == POSITION_DELETES || this == EQUALITY_DELETES;
        }

        /** As a sentence. */
        public String reason() {
            return reason;
        }
    }
}
