package dev.lakedoctor.table.keys;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The hashes of rows in a temporary file, in buckets by one byte of the hash. A bucket is a chain of chunks that each
 * point at the one before, so memory does not grow with the file. On Unix the file loses its name as it is opened, so
 * not even a killed process leaves it behind.
 */
final class SpillFile implements Closeable {
    static final int BUCKETS = 256;
    static final int ROW_BYTES = 2 * Long.BYTES + 2 * Integer.BYTES;

    private static final int HEADER_BYTES = Long.BYTES + Integer.BYTES;
    private static final int CHUNK_BYTES = HEADER_BYTES + 1024 * ROW_BYTES;

    private final Path folder;
    private final FileChannel file;
    private final int level;
    private final long[] lastChunk = new long[BUCKETS];
    private final int[] lastLength = new int[BUCKETS];
    private final long[] rows = new long[BUCKETS];
    private long end;

    /** Takes a row's hash, and the numbers of its partition and of its {@linkplain KeySink#stamp stamp}. */
    interface Rows {
        void take(long high, long low, int partition, int stamp) throws IOException;
    }

    /** {@code level} is the byte of the hash that chooses the bucket. */
    SpillFile(Path folder, int level) throws IOException {
        this.folder = folder;
        this.level = level;
        try {
            Path path = Files.createTempFile(Files.createDirectories(folder), "lakedoctor-", ".hashes");
            file = FileChannel.open(path, READ, WRITE, DELETE_ON_CLOSE);
        } catch (IOException failure) {
            throw noRoom(failure);
        }
    }

    int level() {
        return level;
    }

    synchronized long rows(int bucket) {
        return rows[bucket];
    }

    /** Spreads one bucket over the buckets of a new file, which the caller closes. */
    SpillFile split(int bucket) throws IOException {
        SpillFile finer = new SpillFile(folder, level + 1);
        try {
            Writer writer = finer.new Writer();
            read(bucket, writer);
            writer.flush();
            return finer;
        } catch (IOException | RuntimeException failure) {
            finer.close();
            throw failure;
        }
    }

    /** Reads a bucket, once every writer has been flushed. */
    void read(int bucket, Rows each) throws IOException {
        ByteBuffer chunk = newChunk();
        long at = lastChunk[bucket];
        int length = lastLength[bucket];
        while (length > 0) {
            chunk.clear().limit(length);
            while (chunk.hasRemaining()) {
                if (file.read(chunk, at + chunk.position()) < 0) {
                    throw new EOFException("the temporary file was cut short");
                }
            }
            at = chunk.flip().getLong();
            length = chunk.getInt();
            while (chunk.hasRemaining()) {
                each.take(chunk.getLong(), chunk.getLong(), chunk.getInt(), chunk.getInt());
            }
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private void append(int bucket, ByteBuffer chunk) throws IOException {
        int length = chunk.flip().limit();
        long at;
        synchronized (this) {
            chunk.putLong(0, lastChunk[bucket]).putInt(Long.BYTES, lastLength[bucket]);
            at = end;
            end += length;
            lastChunk[bucket] = at;
            lastLength[bucket] = length;
            rows[bucket] += (length - HEADER_BYTES) / ROW_BYTES;
        }
        try {
            while (chunk.hasRemaining()) {
                file.write(chunk, at + chunk.position());
            }
        } catch (IOException failure) {
            throw noRoom(failure);
        }
        chunk.clear().position(HEADER_BYTES);
    }

    private static ByteBuffer newChunk() {
        return ByteBuffer.allocate(CHUNK_BYTES).order(ByteOrder.nativeOrder()).position(HEADER_BYTES);
    }

    private static IOException noRoom(IOException cause) {
        IOException failure = new UnverifiableException(
                "a temporary folder that can be written, with " + ROW_BYTES + " bytes free for each row");
        failure.initCause(cause);
        return failure;
    }

    /** One thread's buffers. */
    final class Writer implements Rows {
        private final ByteBuffer[] chunks = new ByteBuffer[BUCKETS];

        @Override
        public void take(long high, long low, int partition, int stamp) throws IOException {
            int bucket = (int) (high >>> (Byte.SIZE * level)) & (BUCKETS - 1);
            if (chunks[bucket] == null) {
                chunks[bucket] = newChunk();
            }
            ByteBuffer chunk =
                    chunks[bucket].putLong(high).putLong(low).putInt(partition).putInt(stamp);
            if (!chunk.hasRemaining()) {
                append(bucket, chunk);
            }
        }

        void flush() throws IOException {
            for (int bucket = 0; bucket < BUCKETS; bucket++) {
                if (chunks[bucket] != null && chunks[bucket].position() > HEADER_BYTES) {
                    append(bucket, chunks[bucket]);
                }
            }
        }
    }
}
