package dev.lakedoctor.table.keys;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Takes the keys that one thread reads. */
public final class KeySink {
    /** The name of a commit that the table no longer records. */
    static final String UNKNOWN_COMMIT = "";

    private static final int ROWS_BETWEEN_REPORTS = 1 << 16;

    private final KeyHasher hasher;
    private final SpillFile.Writer spill;
    private final NameNumbers commits;
    private final LongAdder bytesRead;
    private int partition;
    private long partBytes;
    private long reportedBytes;
    private long nullKeys;

    KeySink(KeyHasher hasher, SpillFile.Writer spill, NameNumbers commits, LongAdder bytesRead) {
        this.hasher = hasher;
        this.spill = spill;
        this.commits = commits;
        this.bytesRead = bytesRead;
    }

    public KeyHasher hasher() {
        return hasher;
    }

    /** One number for the commit that wrote a row, and for whether its key was spelt with its column's name. */
    public int stamp(@Nullable String commit, boolean prefixed) {
        return commits.of(commit == null ? UNKNOWN_COMMIT : commit) << 1 | (prefixed ? 1 : 0);
    }

    static int commitOf(int stamp) {
        return stamp >>> 1;
    }

    static int encodingOf(int stamp) {
        return stamp & 1;
    }

    /** Takes a live row. */
    public void add(long high, long low, int stamp) throws IOException {
        spill.take(high, low, partition, stamp);
    }

    /** Takes the current row of these columns. */
    public void add(List<? extends KeyColumn> key, int stamp) throws IOException {
        hasher.begin();
        for (KeyColumn column : key) {
            if (!column.addTo(hasher)) {
                nullKeys++;
                return;
            }
        }
        hasher.finish();
        add(hasher.high(), hasher.low(), stamp);
    }

    /** Takes every row of a file that one commit wrote, but for those at deleted positions. */
    public void addAll(ParquetRows rows, List<KeyColumn> key, @Nullable String commit, LongPredicate deleted)
            throws IOException {
        int stamp = stamp(commit, false);
        while (next(rows)) {
            if (!deleted.test(rows.position())) {
                add(key, stamp);
            }
        }
    }

    /** Moves to a data file's next row, and reports the progress. */
    public boolean next(ParquetRows rows) throws IOException {
        if (rows.position() % ROWS_BETWEEN_REPORTS == ROWS_BETWEEN_REPORTS - 1) {
            report((long) ((double) rows.position() / (double) rows.count() * (double) partBytes));
        }
        return rows.next();
    }

    void read(KeySource.Part part, int partitionNumber) throws IOException {
        partition = partitionNumber;
        partBytes = part.bytes();
        reportedBytes = 0;
        part.reader().read(this);
        report(partBytes);
    }

    /** Ends the reading, and returns how many rows had a null in their key. */
    long finish() throws IOException {
        spill.flush();
        return nullKeys;
    }

    private void report(long bytes) throws InterruptedIOException {
        if (Thread.currentThread().isInterrupted()) {
            throw new InterruptedIOException("the reading was stopped");
        }
        bytesRead.add(Math.max(0, bytes - reportedBytes));
        reportedBytes = Math.max(reportedBytes, bytes);
    }
}
