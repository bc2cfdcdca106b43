package dev.lakedoctor.eventlog.files;

import dev.lakedoctor.core.evidence.ExpansionLimit;
import dev.lakedoctor.core.evidence.FileHead;
import dev.lakedoctor.core.evidence.PastLimitException;
import dev.lakedoctor.core.evidence.Source;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.function.LongConsumer;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The text of one file of a log. Where a compressed file is cut or damaged, the text ends and {@link #broken} says so.
 * A failure of the storage is thrown, since it says nothing about the log.
 */
final class LogStream extends BlockStream {
    private static final int BUFFER = 1 << 16;

    private final Stored stored;
    private final @Nullable ResumePoints points;
    private InputStream text;
    private boolean compressed;
    private boolean broken;

    private LogStream(Stored stored, @Nullable ResumePoints points) {
        this.points = points;
        this.stored = stored;
        this.text = stored;
    }

    /** {@code progress} receives the count of stored bytes read so far. */
    static LogStream open(Source file, ExpansionLimit expansion, LongConsumer progress) throws IOException {
        return open(expansion.packed(file), null, progress).metered(file, expansion);
    }

    /** The same from where an earlier reading stopped. */
    static LogStream resume(
            Source file, ResumePoints points, Fingerprint fingerprint, ExpansionLimit expansion, LongConsumer progress)
            throws IOException {
        long offset = points.from.stored();
        return open(fingerprint.record(expansion.packed(file, offset), offset), points, progress)
                .metered(file, expansion);
    }

    private LogStream metered(Source file, ExpansionLimit expansion) {
        if (compressed) {
            text = expansion.unpacked(file.name(), text);
        }
        return this;
    }

    /** The first bytes of the text. */
    static FileHead sample(Source file) throws IOException {
        try (LogStream stream = open(file.open(), null, read -> {})) {
            return new FileHead(stream.readNBytes(FileHead.LENGTH));
        }
    }

    private static LogStream open(InputStream bytes, @Nullable ResumePoints points, LongConsumer progress)
            throws IOException {
        LogStream stream = new LogStream(new Stored(bytes, progress), points);
        try {
            stream.chooseDecoders();
        } catch (IOException failure) {
            if (stream.stored.failed) {
                stream.close();
                throw failure;
            }
            stream.broken = true;
        }
        return stream;
    }

    private void chooseDecoders() throws IOException {
        if (points != null && points.from.stored() > 0) {
            Codec known = points.from.codec();
            if (known != null) {
                compressed = true;
                text = known.decodeRest(points.watch(known, new BufferedInputStream(text, BUFFER)));
            }
            return;
        }
        FileHead start = peek();
        if (start.has(0, "\u001f\u008b")) {
            compressed = true;
            text = new GZIPInputStream(text, BUFFER);
            start = peek();
        }
        Codec codec = Codec.of(start);
        if (codec != null) {
            BufferedInputStream bytes = new BufferedInputStream(text, BUFFER);
            boolean gzipped = compressed;
            compressed = true;
            text = codec.decode(points == null || gzipped ? bytes : points.watch(codec, bytes));
        }
    }

    private FileHead peek() throws IOException {
        PushbackInputStream stream = new PushbackInputStream(text, Codec.LONGEST_MAGIC);
        text = stream;
        byte[] start = stream.readNBytes(Codec.LONGEST_MAGIC);
        stream.unread(start);
        return new FileHead(start);
    }

    boolean compressed() {
        return compressed;
    }

    boolean broken() {
        return broken;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        try {
            if (broken) {
                return -1;
            }
            return points == null ? text.read(into, offset, length) : points.read(text, into, offset, length);
        } catch (IOException | RuntimeException failure) {
            if (stored.failed || !compressed || failure instanceof PastLimitException) {
                throw failure;
            }
            broken = true;
            return -1;
        }
    }

    @Override
    public void close() throws IOException {
        text.close();
    }

    private static final class Stored extends ProxyInputStream {
        private final LongConsumer progress;
        private long count;
        boolean failed;

        Stored(InputStream bytes, LongConsumer progress) {
            super(bytes);
            this.progress = progress;
        }

        @Override
        protected void beforeRead(int wanted) {
            failed = true;
        }

        @Override
        protected void afterRead(int read) {
            count += Math.max(0, read);
            progress.accept(count);
            failed = false;
        }

        /** Gzip looks for a further member only if bytes seem to remain, and takes finding none as the end. */
        @Override
        public int available() {
            return 1;
        }
    }
}
