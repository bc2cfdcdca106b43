package dev.lakedoctor.table.design;

import dev.lakedoctor.core.facts.table.layout.Commit;
import dev.lakedoctor.core.facts.table.layout.CommitKind;
import dev.lakedoctor.core.facts.table.layout.FileCounts;
import dev.lakedoctor.core.facts.table.layout.RowCounts;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One commit that changed a table's rows. A count that the table does not record is null.
 *
 * @param changed the stored rows that it updated or deleted
 * @param fresh the rows that it inserted, and the new versions of those that it updated
 * @param newFiles the data files by which it grew the table
 */
public record Write(
        Commit commit,
        Style style,
        @Nullable Long changed,
        @Nullable Long fresh,
        long newFiles) {
    /** How a write treats the rows that are already stored. */
    public enum Style {
        /** It leaves them alone. */
        ADDS,
        /** It replaces or drops whole files, as an overwrite does. */
        REPLACES,
        /** It rewrites the files that hold the rows which it changes. */
        COPIES,
        /** It records its changes in change files. */
        DEFERS
    }

    /** Nothing for a service, an empty commit, and one whose figures are not known. */
    static Optional<Write> of(Commit commit, DesignDialect dialect) {
        boolean changesRows = switch (commit.kind()) {
            case APPEND, MERGE, DELETE, OVERWRITE, OVERWRITE_OR_MERGE, UNKNOWN -> true;
            case MAINTENANCE, METADATA, ROLLBACK -> false;
        };
        long changeFiles = orZero(commit.files().changeFiles());
        long removed = orZero(commit.files().removed());
        if (!changesRows
                || commit.files().changeFiles() == null
                || commit.added().files() + changeFiles + removed == 0) {
            return Optional.empty();
        }
        RowCounts rows = commit.rows();
        Long changed = sum(rows.changed(), rows.removed());
        Long fresh = sum(rows.added(), rows.changed());
        if (changed == null && changeFiles > 0 && rows.written() != null && rows.net() != null) {
            // Nothing is copied, so each row that it wrote either grew the table or replaced one.
            changed = Math.max(0, rows.written() - rows.net());
            fresh = rows.written();
        }
        Style style = style(commit, changed);
        long newFiles = dialect.newDataFiles(commit) - (style == Style.COPIES ? removed : 0);
        return Optional.of(new Write(commit, style, changed, fresh, Math.max(0, newFiles)));
    }

    private static Style style(Commit commit, @Nullable Long changed) {
        if (commit.kind() == CommitKind.OVERWRITE) {
            return Style.REPLACES;
        }
        if (commit.kind() == CommitKind.APPEND || (changed != null && changed == 0)) {
            return Style.ADDS;
        }
        if (orZero(commit.files().changeFiles()) > 0) {
            return Style.DEFERS;
        }
        return commit.added().files() > 0 ? Style.COPIES : Style.REPLACES;
    }

    /** The same write, taken for a delete of as many rows as the table lost by it. */
    Write asDelete() {
        return new Write(commit, style, -orZero(commit.rows().net()), 0L, newFiles);
    }

    long bytes() {
        return commit.added().bytes();
    }

    /** With the rows that it only copied. */
    public long rowsWritten() {
        return orZero(commit.rows().written());
    }

    /** The rows that it inserted, updated or deleted, or 0 where that is not known. */
    public long rowsAffected() {
        return orZero(fresh) + Math.max(0, orZero(changed) - updated());
    }

    private long updated() {
        Long recorded = commit.rows().changed();
        return recorded == null ? Math.min(orZero(changed), orZero(fresh)) : recorded;
    }

    /** The stored files that it rewrote, removed or gave a change file. */
    long filesChanged() {
        FileCounts files = commit.files();
        return orZero(files.changeFiles()) + orZero(files.rewritten()) + orZero(files.removed());
    }

    /** At least one, which is also the answer where the table does not record it. */
    long partitions() {
        return Math.max(1, orZero(commit.partitions().touched()));
    }

    static long orZero(@Nullable Long count) {
        return count == null ? 0 : count;
    }

    private static @Nullable Long sum(@Nullable Long one, @Nullable Long other) {
        return one == null || other == null ? null : one + other;
    }
}
