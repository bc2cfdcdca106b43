package dev.lakedoctor.core.facts.table.layout;

import java.util.List;

/**
 * The partitions that hold live files.
 *
 * @param listed those with the most bytes and those with the most files, largest first: all of them in most tables
 * @param sizes partitions by their total bytes; a bucket's {@code files} counts partitions
 * @param smallestFiles the smallest file of each partition, which tells how many partitions hold a file under any size
 */
public record Partitions(
        long count, long medianBytes, List<Partition> listed, List<SizeBucket> sizes, List<SizeBucket> smallestFiles) {
    public Partitions {
        listed = List.copyOf(listed);
        sizes = List.copyOf(sizes);
        smallestFiles = List.copyOf(smallestFiles);
    }
}
