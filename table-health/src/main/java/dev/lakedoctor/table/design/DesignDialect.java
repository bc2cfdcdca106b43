package dev.lakedoctor.table.design;

import dev.lakedoctor.core.facts.table.layout.Commit;
import dev.lakedoctor.core.report.Remedy;
import java.util.Objects;
import java.util.Optional;

/** What the design rules need to know of one table's format, and their remedies in its words. */
public interface DesignDialect {
    /** What the format calls a file that readers merge with the data files. */
    String changeFile();

    /** Whether the table is set to record deleted rows in change files, whatever its writers do. */
    boolean asksForChangeFiles();

    /** Whether a change of this setting changes the design, so that earlier writes no longer speak for the table. */
    default boolean isDesignSetting(String name) {
        return false;
    }

    /** The data files that a commit began, as against change files and new versions of a file. */
    default long newDataFiles(Commit commit) {
        return commit.added().files()
                - Objects.requireNonNullElse(commit.files().changeFiles(), 0L)
                - Objects.requireNonNullElse(commit.files().rewritten(), 0L);
    }

    /** What a row takes in a merge-on-read write beyond its size in a data file. */
    default long extraBytesPerChangedRow() {
        return 0;
    }

    /** Moves the table from copy-on-write to change files. */
    Remedy toMergeOnRead();

    /** Moves the table from change files to copy-on-write. */
    Remedy toCopyOnWrite();

    /** A setting that has appends like this one write one file for each partition, where there is one. */
    Optional<Remedy> shuffleByPartition(Commit append);

    /** A setting that has this service run once in so many writes, where the writer schedules it. */
    default Optional<Remedy> runEvery(Commit service, long writes) {
        return Optional.empty();
    }
}
