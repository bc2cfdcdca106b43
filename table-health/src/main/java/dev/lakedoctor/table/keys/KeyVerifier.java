package dev.lakedoctor.table.keys;

import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.facts.table.KeyCheck;
import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.layout.Commit;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Counts a table's duplicate keys: it hashes every live key into a temporary file, and then compares the hashes. */
public final class KeyVerifier {
    private static final int MOST_ROWS_IN_MEMORY = 1 << 19;
    private static final int MOST_NAMED = 20;

    private final String tableName;
    private final KeySource source;
    private final Options options;
    private final NameNumbers partitions = new NameNumbers();
    private final NameNumbers commits = new NameNumbers();

    KeyVerifier(String tableName, KeySource source, Options options) {
        this.tableName = tableName;
        this.source = source;
        this.options = options;
    }

    /** The table, with its keys checked if the options ask for that. */
    public static Table verify(Table table, Options options, KeySource.Planner planner) throws InterruptedIOException {
        if (!options.verifyKeys()) {
            return table;
        }
        try {
            KeyVerifier verifier = new KeyVerifier(table.name(), plan(planner), options);
            return table.withKeys(
                    new KeyCheck(null, verifier.count(table.layout().history(), MOST_ROWS_IN_MEMORY)));
        } catch (IOException failure) {
            if (Thread.currentThread().isInterrupted()) {
                throw new InterruptedIOException("the reading was stopped");
            }
            return table.withKeys(
                    new KeyCheck(unreadable("the temporary file", failure).getMessage(), null));
        }
    }

    KeyCheck.Counts count(List<Commit> history, int mostRowsInMemory) throws IOException {
        try (SpillFile spill = new SpillFile(options.scratch(), 0)) {
            long nullKeys = hash(spill);
            long rows =
                    IntStream.range(0, SpillFile.BUCKETS).mapToLong(spill::rows).sum();
            CommitOrder order = new CommitOrder(commits, history, source.overlapped());
            DuplicateCounter found = compare(spill, rows, order, mostRowsInMemory);
            return new KeyCheck.Counts(
                    source.columns(),
                    source.recordKey(),
                    rows,
                    nullKeys,
                    found.duplicateKeys,
                    found.extraRows,
                    spread(partitions.names(), found.rowsByPartition, source.partitionsShowKeys() ? 0 : MOST_NAMED),
                    spread(order.ids(), found.rowsByCommit, MOST_NAMED),
                    causes(found, order));
        }
    }

    private static KeySource plan(KeySource.Planner planner) throws UnverifiableException {
        try {
            return planner.plan();
        } catch (IOException | RuntimeException failure) {
            throw unreadable("the table's list of files", failure);
        }
    }

    /** Returns how many rows have a null in their key. */
    private long hash(SpillFile spill) throws IOException {
        byte[] salt = new byte[16];
        new SecureRandom().nextBytes(salt);
        LongAdder done = new LongAdder();
        long total = source.parts().stream().mapToLong(KeySource.Part::bytes).sum();
        List<KeySink> sinks = Stream.generate(() -> new KeySink(new KeyHasher(salt), spill.new Writer(), commits, done))
                .limit(Workers.COUNT)
                .toList();
        Workers.run(
                sinks,
                source.parts().size(),
                (sink, number) -> {
                    KeySource.Part part = source.parts().get(number);
                    try {
                        sink.read(part, partitions.of(part.partition()));
                    } catch (IOException | RuntimeException | LinkageError failure) {
                        throw unreadable("the rows of " + part.fileName(), failure);
                    }
                },
                () -> options.progress().update("the keys of " + tableName, done.sum(), total));
        long nullKeys = 0;
        for (KeySink sink : sinks) {
            nullKeys += sink.finish();
        }
        return nullKeys;
    }

    private DuplicateCounter compare(SpillFile spill, long rows, CommitOrder order, int mostRows) throws IOException {
        int partitionCount = partitions.names().size();
        List<DuplicateCounter> counters = Stream.generate(() -> new DuplicateCounter(partitionCount, order, mostRows))
                .limit(Workers.COUNT)
                .toList();
        LongAdder done = new LongAdder();
        Workers.run(
                counters,
                SpillFile.BUCKETS,
                (counter, bucket) -> {
                    counter.count(spill, bucket);
                    done.add(spill.rows(bucket) * SpillFile.ROW_BYTES);
                },
                () -> options.progress()
                        .update("the key hashes of " + tableName, done.sum(), rows * SpillFile.ROW_BYTES));
        counters.stream().skip(1).forEach(counters.get(0)::add);
        return counters.get(0);
    }

    /** An unpartitioned table's one partition, like an unknown commit, has no name, and is left out. */
    private static KeyCheck.Spread spread(List<String> names, long[] rows, int mostNamed) {
        List<Integer> holders = IntStream.range(0, rows.length)
                .filter(at -> rows[at] > 0 && !names.get(at).isEmpty())
                .boxed()
                .sorted(Comparator.comparingLong((Integer at) -> -rows[at]).thenComparing(names::get))
                .toList();
        return new KeyCheck.Spread(
                holders.size(),
                holders.stream()
                        .limit(mostNamed)
                        .map(at -> new KeyCheck.Copies(names.get(at), rows[at]))
                        .toList());
    }

    private static List<KeyCheck.CauseCount> causes(DuplicateCounter found, CommitOrder order) {
        List<KeyCheck.CauseCount> causes = new ArrayList<>();
        found.byCause.forEach((cause, sum) -> causes.add(new KeyCheck.CauseCount(
                cause,
                sum.keys(),
                order.id(DuplicateCounter.earlier(sum.newestPair())),
                order.id(DuplicateCounter.later(sum.newestPair())))));
        return causes;
    }

    /** A library's message may quote a value or a partition's path, so only the kind of failure is told. */
    private static UnverifiableException unreadable(String what, Throwable failure) {
        if (failure instanceof UnverifiableException known) {
            return known;
        }
        String kind = failure instanceof NoSuchFileException || failure instanceof FileNotFoundException
                ? "a file is missing"
                : failure instanceof AccessDeniedException
                        ? "permission denied"
                        : failure.getClass().getSimpleName();
        UnverifiableException unverifiable =
                new UnverifiableException(what + ", which could not be read (" + kind + ")");
        unverifiable.initCause(failure);
        return unverifiable;
    }
}
