package dev.lakedoctor.core.facts.table.layout;

import org.jspecify.annotations.Nullable;

/**
 * What a commit did to a table's files, beside {@link Commit#added}. A figure that cannot be told is null.
 *
 * @param changeFiles how many log files, delete files and deletion vectors it wrote
 * @param rewritten how many of the added files are new versions of a Hudi file group. The other formats remove a file
 *     and add another
 * @param removed data files, or Hudi file groups, that it took out of the table
 * @param after the table's live data files, or Hudi file groups, once it had committed
 */
public record FileCounts(
        @Nullable Long changeFiles,
        @Nullable Long rewritten,
        @Nullable Long removed,
        @Nullable Long removedBytes,
        @Nullable Long after,
        @Nullable Long bytesAfter) {
    public static final FileCounts UNKNOWN = new FileCounts(null, null, null, null, null, null);
}
