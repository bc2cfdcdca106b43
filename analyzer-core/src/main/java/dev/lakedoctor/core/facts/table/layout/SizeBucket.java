package dev.lakedoctor.core.facts.table.layout;

import java.util.List;

/** The files of at least {@code from} and under {@code below} bytes. Bounds are powers of two, but for 0. */
public record SizeBucket(long from, long below, long files, long bytes) {
    /** What lies in those buckets that end at or under {@code limit}. */
    public static Tally under(List<SizeBucket> buckets, long limit) {
        return buckets.stream()
                .filter(bucket -> bucket.below() <= limit)
                .map(bucket -> new Tally(bucket.files(), bucket.bytes()))
                .reduce(Tally.NONE, Tally::plus);
    }
}
