package dev.lakedoctor.eventlog.json;

import dev.lakedoctor.core.evidence.Limits;
import dev.lakedoctor.core.evidence.PastLimitException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/**
 * The part of a stream that is in memory. A line passes through it without being held, unless that is asked for.
 *
 * <p>The byte at {@code limit} is always a line feed. No JSON value on a line contains one, so a scanning loop needs no
 * other test for the end.
 */
public final class InputBuffer {
    /** Small enough to stay in the processor's cache. */
    public static final int SIZE = 1 << 18;

    private static final int LONGEST_HELD = 1 << 26;

    byte[] bytes;
    int at;
    int limit;
    /** Rises whenever the bytes move, which makes earlier positions void. */
    int moves;

    final String name;
    final Limits limits;

    private final InputStream source;
    /** Where the line at hand starts, which is below zero once that has left the buffer. */
    private long lineStart;

    /** How many bytes have left the buffer. */
    private long passed;

    private int held = -1;
    private boolean drained;

    public InputBuffer(InputStream source, int size, String name, Limits limits) {
        this.name = name;
        this.limits = limits;
        this.source = source;
        this.bytes = new byte[size + 1];
        this.bytes[0] = '\n';
    }

    /** Whether {@code count} more bytes are there, after reading if need be. The count must be far below the size. */
    boolean has(int count) throws IOException {
        while (limit - at < count) {
            if (!fill()) {
                return false;
            }
        }
        return true;
    }

    /** Reads more, and tells whether there was any. */
    boolean fill() throws IOException {
        if (drained) {
            return false;
        }
        checkLineLength();
        int keep = held >= 0 ? held : at;
        if (keep > 0) {
            System.arraycopy(bytes, keep, bytes, 0, limit - keep + 1);
            limit -= keep;
            at -= keep;
            lineStart -= keep;
            passed += keep;
            held = Math.min(held, 0);
            moves++;
        }
        if (limit == bytes.length - 1) {
            if (limit >= LONGEST_HELD) {
                throw new MalformedLineException();
            }
            bytes = Arrays.copyOf(bytes, 2 * limit + 1);
        }
        int read = source.read(bytes, limit, bytes.length - 1 - limit);
        drained = read < 0;
        limit += Math.max(read, 0);
        bytes[limit] = '\n';
        return !drained;
    }

    /** Notes that the line at hand has ended, and the next starts here. */
    void startLine() {
        checkLineLength();
        lineStart = at;
    }

    /** Where in the stream the line at hand starts. */
    long lineOffset() {
        return passed + lineStart;
    }

    /** How many bytes have been taken from the stream. */
    long taken() {
        return passed + limit;
    }

    private void checkLineLength() {
        if (at - lineStart - 1 > limits.lineLength()) {
            throw PastLimitException.lineLength(name, limits);
        }
    }

    /** Keeps the bytes from here on, for {@link #rewind}. */
    void hold() {
        held = at;
    }

    void rewind() {
        at = held;
        held = -1;
    }

    /** Moves past the next line feed, and tells whether there was one. */
    boolean skipLine() throws IOException {
        held = -1;
        do {
            byte[] data = bytes;
            int next = at;
            while (data[next] != '\n') {
                next++;
            }
            at = next;
            if (next < limit) {
                at++;
                return true;
            }
        } while (fill());
        return false;
    }
}
