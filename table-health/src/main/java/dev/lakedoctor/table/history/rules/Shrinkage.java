package dev.lakedoctor.table.history.rules;

import dev.lakedoctor.core.facts.table.layout.Commit;
import dev.lakedoctor.core.facts.table.layout.Layout;
import dev.lakedoctor.core.facts.table.layout.LayoutPart;
import dev.lakedoctor.core.facts.table.layout.RowCounts;
import dev.lakedoctor.core.text.Words;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * By how much one write made the table smaller.
 *
 * @param lost rows, or bytes where the table does not record the rows
 * @param before the table's size before it, in the same unit
 */
record Shrinkage(Commit commit, long lost, long before, boolean inRows) {
    /** Empty where the table grew, or its size before is not known. */
    static Optional<Shrinkage> of(Commit commit, RecentHistory history) {
        Long net = commit.rows().net();
        Long rowsBefore = commit.rows().before();
        if (net != null && (net >= 0 || rowsBefore != null)) {
            return net >= 0 || rowsBefore == null || rowsBefore <= 0
                    ? Optional.empty()
                    : Optional.of(new Shrinkage(commit, Math.min(-net, rowsBefore), rowsBefore, true));
        }
        Long growth = growth(commit, false);
        Long after = bytesAfter(commit, history);
        return growth == null || growth >= 0 || after == null
                ? Optional.empty()
                : Optional.of(new Shrinkage(commit, -growth, after - growth, false));
    }

    /** By how many rows or bytes a commit grew the table. */
    static @Nullable Long growth(Commit commit, boolean inRows) {
        if (inRows) {
            return commit.rows().net();
        }
        // A new version of a Hudi file group takes the place of one whose size is not recorded.
        boolean rewrites = Objects.requireNonNullElse(commit.files().rewritten(), 0L) > 0;
        Long removed = commit.files().removedBytes();
        return removed == null || rewrites ? null : commit.added().bytes() - removed;
    }

    /** A table too large to follow records no total, so it is worked back from the live files. */
    private static @Nullable Long bytesAfter(Commit commit, RecentHistory history) {
        if (commit.files().bytesAfter() != null) {
            return commit.files().bytesAfter();
        }
        Layout layout = history.table().layout();
        if (layout.needs(LayoutPart.LIVE_FILES).isPresent()) {
            return null;
        }
        long bytes = layout.live().bytes();
        for (Commit later : history.after(commit)) {
            bytes -= Objects.requireNonNullElse(growth(later, false), 0L);
        }
        return bytes < 0 ? null : bytes;
    }

    double share() {
        return (double) lost / (double) before;
    }

    /** Whether the table's own counts prove it. */
    boolean isExact() {
        return inRows
                && commit.rows().precision() == RowCounts.Precision.EXACT
                && commit.rows().afterPrecision() == RowCounts.Precision.EXACT;
    }

    String amount(long size) {
        return inRows ? Words.count(size, "row") : Words.bytes(size);
    }
}
