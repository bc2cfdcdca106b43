package dev.lakedoctor.table.hudi.read;

import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.table.hudi.read.MergeRules.Version;
import dev.lakedoctor.table.keys.HashIndex;
import dev.lakedoctor.table.keys.KeyHasher;
import dev.lakedoctor.table.keys.KeySink;
import dev.lakedoctor.table.keys.KeySource;
import dev.lakedoctor.table.keys.ParquetColumn;
import dev.lakedoctor.table.keys.ParquetRows;
import dev.lakedoctor.table.keys.UnverifiableException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.apache.parquet.io.api.Binary;
import org.jspecify.annotations.Nullable;

/**
 * Reads the keys that a snapshot query sees in a base file and its logs. Logs with more keys than memory holds are read
 * several times, for a share of the keys each time.
 *
 * @param mostLogKeys how many keys of the logs are held at once
 */
record FileSlice(
        @Nullable Source base,
        String baseInstant,
        List<Source> logs,
        RecordKeys keys,
        MergeRules rules,
        FileSystemView view,
        int mostLogKeys)
        implements KeySource.PartReader {

    static UnverifiableException noKey() {
        return new UnverifiableException("a record key in every row's " + RecordKeys.KEY);
    }

    @Override
    public void read(KeySink sink) throws IOException {
        if (keys.inMetaField()) {
            new Pass(sink, LogBlock.live(logs, view), 0, 0).run();
        } else if (base != null) {
            readColumns(base, sink);
        }
    }

    private void readColumns(Source file, KeySink sink) throws IOException {
        try (ParquetRows rows = new ParquetRows(file)) {
            List<ParquetColumn> key = new ArrayList<>();
            for (List<String> path : keys.columns()) {
                key.add(rows.column(path)
                        .orElseThrow(() -> new UnverifiableException("key columns that every data file has, and "
                                + file.fileName() + " has no " + String.join(".", path))));
            }
            Stamps stamps = new Stamps(rows, sink);
            while (sink.next(rows)) {
                sink.add(key, stamps.current(false));
            }
        }
    }

    /** The commit of each row of a base file. Without meta fields it is the commit that wrote the file. */
    private final class Stamps {
        private final @Nullable ParquetColumn commits;
        private final KeySink sink;
        private Binary lastCommit = Binary.EMPTY;
        private boolean lastPrefixed;
        private int lastStamp = -1;

        Stamps(ParquetRows rows, KeySink sink) throws UnverifiableException {
            commits = rows.column(List.of(RecordKeys.COMMIT)).orElse(null);
            this.sink = sink;
        }

        int current(boolean prefixed) {
            Binary commit = commits == null || commits.isNull() ? Binary.EMPTY : commits.binary();
            if (lastStamp < 0 || prefixed != lastPrefixed || !commit.equals(lastCommit)) {
                lastStamp = sink.stamp(commit.length() == 0 ? baseInstant : commit.toStringUsingUTF8(), prefixed);
                lastCommit = commit;
                lastPrefixed = prefixed;
            }
            return lastStamp;
        }
    }

    /** Merges the keys whose hashes have {@code share} in the bits of {@code mask}. */
    private final class Pass {
        private final KeySink sink;
        private final KeyHasher hasher;
        private final List<LogBlock> blocks;
        private final long mask;
        private final long share;

        Pass(KeySink sink, List<LogBlock> blocks, long mask, long share) {
            this.sink = sink;
            this.hasher = sink.hasher();
            this.blocks = blocks;
            this.mask = mask;
            this.share = share;
        }

        void run() throws IOException {
            if (!merge()) {
                new Pass(sink, blocks, mask << 1 | 1, share).run();
                new Pass(sink, blocks, mask << 1 | 1, share | (mask + 1)).run();
            }
        }

        /** Returns false, having given the sink nothing, if the logs have too many keys. */
        private boolean merge() throws IOException {
            HashIndex index = new HashIndex(0);
            List<Version> versions = new ArrayList<>();
            BitSet prefixedKeys = new BitSet();
            for (LogBlock block : blocks) {
                LogRecords.read(block, rules.orderingField(), (key, ordering, deleted) -> {
                    boolean prefixed = keys.hash(key, hasher);
                    if ((hasher.high() & mask) != share || versions.size() > mostLogKeys) {
                        return;
                    }
                    Version version = new Version(sink.stamp(block.instant(), prefixed), ordering, deleted);
                    int number = index.add(hasher.high(), spelling(hasher.low(), prefixed));
                    if (number == versions.size()) {
                        versions.add(version);
                        prefixedKeys.set(number, prefixed);
                    } else {
                        versions.set(number, rules.merge(versions.get(number), version));
                    }
                });
                if (versions.size() > mostLogKeys) {
                    return false;
                }
            }
            BitSet inBase = base == null ? new BitSet() : mergeBase(base, index, versions);
            for (int number = inBase.nextClearBit(0);
                    number < versions.size();
                    number = inBase.nextClearBit(number + 1)) {
                if (!versions.get(number).deleted()) {
                    sink.add(
                            index.high(number),
                            spelling(index.low(number), prefixedKeys.get(number)),
                            versions.get(number).stamp());
                }
            }
            return true;
        }

        /** Returns the keys of the logs that the base file has too. */
        private BitSet mergeBase(Source file, HashIndex index, List<Version> versions) throws IOException {
            BitSet inBase = new BitSet();
            try (ParquetRows rows = new ParquetRows(file)) {
                ParquetColumn key = rows.column(List.of(RecordKeys.KEY)).orElseThrow(FileSlice::noKey);
                Optional<ParquetColumn> ordering =
                        rows.column(rules.ordersBase() && !versions.isEmpty() ? rules.orderingField() : List.of());
                Stamps stamps = new Stamps(rows, sink);
                while (sink.next(rows)) {
                    if (key.isNull() || key.binary().length() == 0) {
                        throw noKey();
                    }
                    boolean prefixed = keys.hash(key.binary().toByteBuffer(), hasher);
                    if ((hasher.high() & mask) != share) {
                        continue;
                    }
                    int number = index.find(hasher.high(), spelling(hasher.low(), prefixed));
                    if (number == HashIndex.ABSENT) {
                        sink.add(hasher.high(), hasher.low(), stamps.current(prefixed));
                        continue;
                    }
                    Version logged = versions.get(number);
                    if (inBase.get(number) && logged.deleted()) {
                        throw new UnverifiableException(
                                "a compaction first, since a log deletes a key that " + file.fileName()
                                        + " holds twice, and readers differ on whether one copy goes or both");
                    }
                    inBase.set(number);
                    Version stored = new Version(
                            stamps.current(prefixed),
                            ordering.map(ParquetColumn::value).orElse(null),
                            false);
                    Version merged = rules.ordersBase() ? rules.merge(stored, logged) : logged;
                    if (!merged.deleted()) {
                        sink.add(hasher.high(), hasher.low(), merged.stamp());
                    }
                }
            }
            return inBase;
        }
    }

    /** To Hudi's merge, the two spellings of a key are different keys. Applied twice, this gives the hash back. */
    private static long spelling(long low, boolean prefixed) {
        return prefixed ? ~low : low;
    }
}
