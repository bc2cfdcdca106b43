package dev.lakedoctor.eventlog.files;

import dev.lakedoctor.core.evidence.Source;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** The first and the last bytes that were read of a file, which tell one that has grown from one that was replaced. */
final class Fingerprint {
    /** Spark's first events, which hold the time of its start, fit in this. */
    private static final int KEPT = 4096;

    private byte[] head = {};
    private byte[] tail = {};
    private long length;

    /** How far the file has been read. */
    long length() {
        return length;
    }

    /** Whether the file still starts with what was read. One that is now shorter, or cannot be read, does not. */
    boolean matches(Source file) {
        try {
            return holds(file, 0, head) && holds(file, length - tail.length, tail);
        } catch (IOException shorterOrUnreadable) {
            return false;
        }
    }

    private static boolean holds(Source file, long offset, byte[] expected) throws IOException {
        try (InputStream bytes = file.storage().open(file.location(), offset)) {
            return Arrays.equals(bytes.readNBytes(expected.length), expected);
        }
    }

    /** Notes the bytes of a stream that starts at an offset. It stays at its end, even if the file grows meanwhile. */
    InputStream record(InputStream bytes, long start) {
        return new BlockStream() {
            private long position = start;
            private boolean ended;

            @Override
            public int read(byte[] into, int offset, int wanted) throws IOException {
                int read = ended ? -1 : bytes.read(into, offset, wanted);
                ended = read < 0;
                position += Math.max(0, read);
                if (position > length) {
                    add(into, offset + read - (int) (position - length), offset + read);
                }
                return read;
            }

            @Override
            public void close() throws IOException {
                bytes.close();
            }
        };
    }

    private void add(byte[] bytes, int from, int to) {
        length += to - from;
        head = join(head, bytes, from, Math.min(to, from + KEPT - head.length));
        byte[] last = join(tail, bytes, Math.max(from, to - KEPT), to);
        tail = Arrays.copyOfRange(last, Math.max(0, last.length - KEPT), last.length);
    }

    private static byte[] join(byte[] first, byte[] second, int from, int to) {
        byte[] joined = Arrays.copyOf(first, first.length + to - from);
        System.arraycopy(second, from, joined, first.length, to - from);
        return joined;
    }
}
