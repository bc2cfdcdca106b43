package dev.lakedoctor.core.facts.table.layout;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Counts sizes by powers of two. It holds only the buckets in use, since a table may have a million of these. */
public final class Histogram {
    private static final int LAST_BUCKET = 62;

    /** Triples of bucket, files and bytes. */
    private long[] cells = new long[0];

    public void add(long size) {
        addBeside(size, size);
    }

    /** Counts a size in the bucket of {@code neighbour}, for a caller whose limit is no power of two. */
    public void addBeside(long neighbour, long size) {
        int bucket = Math.min(LAST_BUCKET, Long.SIZE - Long.numberOfLeadingZeros(neighbour));
        int at = 0;
        while (at < cells.length && cells[at] < bucket) {
            at += 3;
        }
        if (at == cells.length || cells[at] != bucket) {
            long[] grown = Arrays.copyOf(cells, cells.length + 3);
            System.arraycopy(cells, at, grown, at + 3, cells.length - at);
            Arrays.fill(grown, at, at + 3, 0);
            grown[at] = bucket;
            cells = grown;
        }
        cells[at + 1]++;
        cells[at + 2] += size;
    }

    public Tally total() {
        return under(Long.MAX_VALUE);
    }

    /** What lies in those buckets that end at or under {@code limit}. */
    public Tally under(long limit) {
        long files = 0;
        long bytes = 0;
        for (int at = 0; at < cells.length && 1L << cells[at] <= limit; at += 3) {
            files += cells[at + 1];
            bytes += cells[at + 2];
        }
        return new Tally(files, bytes);
    }

    List<SizeBucket> buckets() {
        List<SizeBucket> buckets = new ArrayList<>();
        for (int at = 0; at < cells.length; at += 3) {
            long below = 1L << cells[at];
            buckets.add(new SizeBucket(below / 2, below, cells[at + 1], cells[at + 2]));
        }
        return buckets;
    }
}
