package dev.lakedoctor.eventlog.files;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Follows one reading of a file, to find where the next can start. Plain text can be entered anywhere, zstd at a frame,
 * Spark's other codecs at a block, and gzip only at the top.
 */
final class ResumePoints {
    /**
     * Where a reading starts.
     *
     * @param codec that of the file, which cannot be told from its middle
     * @param stored the offset to open the file at
     * @param skip how much of the text from there on has been read before
     */
    record Position(@Nullable Codec codec, long stored, long skip) {
        static final Position TOP = new Position(null, 0, 0);
    }

    private record Boundary(long stored, long text) {}

    final Position from;

    private @Nullable Codec codec;
    private long stored;
    private long text;
    private boolean decoderCalled;
    private Boundary latest;
    private Boundary beforeLastLineFeed;

    ResumePoints(Position from) {
        this.from = from;
        this.stored = from.stored();
        this.latest = new Boundary(from.stored(), 0);
        this.beforeLastLineFeed = latest;
    }

    /**
     * The bytes for a decoder. Those of lz4, lzf and snappy take exactly one block, when they have given out the one
     * before. That of zstd takes what it can get, so it is never given more than the rest of a frame.
     */
    InputStream watch(Codec found, BufferedInputStream bytes) {
        codec = found;
        ZstdFrames frames = found == Codec.ZSTD ? new ZstdFrames(bytes) : null;
        return new ProxyInputStream(frames == null ? bytes : frames) {
            @Override
            protected void beforeRead(int wanted) {
                if (frames == null ? decoderCalled : frames.isBetweenFrames()) {
                    latest = new Boundary(stored, text);
                }
                decoderCalled = false;
            }

            @Override
            protected void afterRead(int read) {
                stored += Math.max(0, read);
            }
        };
    }

    /** Reads text from the decoder. */
    int read(InputStream decoder, byte[] into, int offset, int length) throws IOException {
        decoderCalled = true;
        int read = decoder.read(into, offset, length);
        text += Math.max(0, read);
        for (int at = offset + read - 1; at >= offset; at--) {
            if (into[at] == '\n') {
                beforeLastLineFeed = latest;
                break;
            }
        }
        return read;
    }

    /** The position after so much new text, which must reach at least to the last line feed. */
    Position after(long newText, boolean compressed) {
        long offset = from.skip() + newText;
        if (!compressed) {
            return new Position(null, from.stored() + offset, 0);
        }
        Boundary start = latest.text() <= offset ? latest : beforeLastLineFeed;
        return new Position(codec, start.stored(), offset - start.text());
    }
}
