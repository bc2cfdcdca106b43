package dev.lakedoctor.table.keys;

import dev.lakedoctor.core.facts.table.KeyCheck.Cause;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.Map;

/** Finds the duplicate keys of one bucket at a time, and sums what it finds. The order of rows changes no sum. */
final class DuplicateCounter {
    /** A bucket that two splits leave large holds many rows of a few keys, which take no more memory than one each. */
    private static final int DEEPEST_LEVEL = 2;

    private static final long PARTITION_SPREAD = 0x9E3779B97F4A7C15L;

    final long[] rowsByPartition;
    final long[] rowsByCommit;
    final Map<Cause, CauseSum> byCause = new EnumMap<>(Cause.class);

    long duplicateKeys;
    long extraRows;

    private final CommitOrder commits;
    private final int mostRows;

    /** {@code mostRows} is the largest bucket that is counted without being split. */
    DuplicateCounter(int partitions, CommitOrder commits, int mostRows) {
        this.commits = commits;
        this.mostRows = mostRows;
        rowsByPartition = new long[partitions];
        rowsByCommit = new long[commits.ids().size()];
    }

    void count(SpillFile spill, int bucket) throws IOException {
        long rows = spill.rows(bucket);
        if (rows > mostRows && spill.level() < DEEPEST_LEVEL) {
            try (SpillFile finer = spill.split(bucket)) {
                for (int part = 0; part < SpillFile.BUCKETS; part++) {
                    count(finer, part);
                }
            }
        } else if (rows > 1) {
            int expected = (int) Math.min(rows, mostRows);
            HashIndex keys = new HashIndex(expected);
            BitSet repeated = new BitSet();
            spill.read(bucket, (high, low, partition, stamp) -> {
                int before = keys.size();
                int key = keys.add(high, low);
                if (key < before) {
                    repeated.set(key);
                }
            });
            if (!repeated.isEmpty()) {
                duplicateKeys += repeated.cardinality();
                extraRows += rows - keys.size();
                describe(spill, bucket, keys, repeated);
            }
        }
    }

    void add(DuplicateCounter other) {
        duplicateKeys += other.duplicateKeys;
        extraRows += other.extraRows;
        Arrays.setAll(rowsByPartition, at -> rowsByPartition[at] + other.rowsByPartition[at]);
        Arrays.setAll(rowsByCommit, at -> rowsByCommit[at] + other.rowsByCommit[at]);
        other.byCause.forEach((cause, sum) -> byCause.merge(cause, sum, CauseSum::plus));
    }

    static int earlier(long pair) {
        return (int) pair;
    }

    static int later(long pair) {
        return (int) (pair >>> Integer.SIZE);
    }

    private void describe(SpillFile spill, int bucket, HashIndex keys, BitSet repeated) throws IOException {
        Groups inTable = new Groups(keys.size());
        Groups inPartition = new Groups(repeated.cardinality());
        HashIndex places = new HashIndex(repeated.cardinality());
        spill.read(bucket, (high, low, partition, stamp) -> {
            int key = keys.find(high, low);
            if (repeated.get(key)) {
                int rank = commits.rank(stamp);
                rowsByPartition[partition]++;
                rowsByCommit[rank]++;
                inTable.add(key, key, rank, stamp);
                inPartition.add(places.add(high, low + partition * PARTITION_SPREAD), key, rank, stamp);
            }
        });

        Cause[] causes = new Cause[keys.size()];
        long[] pairs = new long[keys.size()];
        repeated.stream().forEach(key -> {
            long pair = inTable.pair(key);
            boolean oneCommit = earlier(pair) == later(pair) && commits.id(later(pair)) != null;
            causes[key] = oneCommit ? Cause.SEVERAL_PARTITIONS : Cause.MOVED_PARTITION;
            pairs[key] = pair;
        });
        for (int place = 0; place < places.size(); place++) {
            if (inPartition.isRepeated(place)) {
                int key = inPartition.key(place);
                long pair = inPartition.pair(place);
                Cause cause = inPartition.hasBothEncodings(place)
                        ? Cause.KEY_ENCODING
                        : commits.withinPartition(earlier(pair), later(pair));
                if (cause.compareTo(causes[key]) < 0 || (cause == causes[key] && pair > pairs[key])) {
                    causes[key] = cause;
                    pairs[key] = pair;
                }
            }
        }
        repeated.stream().forEach(key -> byCause.merge(causes[key], new CauseSum(1, pairs[key]), CauseSum::plus));
    }

    /** The keys that have one cause, and the greatest {@linkplain Groups#pair pair} of commits among them. */
    record CauseSum(long keys, long newestPair) {
        CauseSum plus(CauseSum other) {
            return new CauseSum(keys + other.keys, Math.max(newestPair, other.newestPair));
        }
    }

    /** Numbered groups of one key's rows. Each is four numbers: its key, its first and last commits, and flags. */
    private static final class Groups {
        private static final int WIDTH = 4;
        private static final int BOTH_ENCODINGS = 3;
        private static final int REPEATED = 4;

        private int[] fields;

        Groups(int expected) {
            fields = new int[WIDTH * expected];
        }

        void add(int group, int key, int rank, int stamp) {
            int at = WIDTH * group;
            if (at == fields.length) {
                fields = Arrays.copyOf(fields, 2 * at);
            }
            boolean first = fields[at + 3] == 0;
            fields[at] = key;
            fields[at + 1] = first ? rank : Math.min(rank, fields[at + 1]);
            fields[at + 2] = Math.max(rank, fields[at + 2]);
            fields[at + 3] |= 1 << KeySink.encodingOf(stamp) | (first ? 0 : REPEATED);
        }

        int key(int group) {
            return fields[WIDTH * group];
        }

        /** The ranks of its last and first commits, in one number that is greater for a newer pair. */
        long pair(int group) {
            return (long) fields[WIDTH * group + 2] << Integer.SIZE | fields[WIDTH * group + 1];
        }

        boolean isRepeated(int group) {
            return (fields[WIDTH * group + 3] & REPEATED) != 0;
        }

        boolean hasBothEncodings(int group) {
            return (fields[WIDTH * group + 3] & BOTH_ENCODINGS) == BOTH_ENCODINGS;
        }
    }
}
