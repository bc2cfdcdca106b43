package dev.lakedoctor.eventlog.files;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.ning.compress.lzf.LZFInputStream;
import com.ning.compress.lzf.util.ChunkDecoderFactory;
import dev.lakedoctor.core.evidence.FileHead;
import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import net.jpountz.lz4.LZ4BlockInputStream;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.xxhash.XXHashFactory;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.SnappyCodec;
import org.xerial.snappy.SnappyError;
import org.xerial.snappy.SnappyInputStream;

/** Spark's codecs, told by their first bytes. A library is loaded only when its codec is met. */
enum Codec {
    ZSTD("(\u00b5/\u00fd"),
    LZ4("LZ4Block"),
    SNAPPY("\u0082SNAPPY\0"),
    LZF("ZV");

    static final int LONGEST_MAGIC = 8;

    private final String magic;

    Codec(String magic) {
        this.magic = magic;
    }

    static @Nullable Codec of(FileHead start) {
        for (Codec codec : values()) {
            if (start.has(0, codec.magic)) {
                return codec;
            }
        }
        return null;
    }

    /** The stream gives every whole block before it throws for one that is cut. */
    InputStream decode(InputStream stored) throws IOException {
        return switch (this) {
            case ZSTD -> Zstd.open(stored);
            case LZ4 -> Lz4.open(stored);
            case SNAPPY -> Snappy.open(stored);
            case LZF -> Lzf.open(stored);
        };
    }

    /** The same for bytes that start at a later frame or block. */
    InputStream decodeRest(InputStream stored) throws IOException {
        return decode(this == SNAPPY ? new SequenceInputStream(Snappy.header(), stored) : stored);
    }

    private static final class Zstd {
        /** Spark ends a frame at each flush, and leaves the last one open while it runs. */
        static InputStream open(InputStream stored) throws IOException {
            return new ZstdInputStreamNoFinalizer(stored).setContinuous(true);
        }
    }

    private static final class Lz4 {
        private static final int CHECKSUM_SEED = 0x9747b28c;

        static InputStream open(InputStream stored) {
            return LZ4BlockInputStream.newBuilder()
                    .withStopOnEmptyBlock(false)
                    .withDecompressor(LZ4Factory.fastestInstance().safeDecompressor())
                    .withChecksum(XXHashFactory.fastestInstance()
                            .newStreamingHash32(CHECKSUM_SEED)
                            .asChecksum())
                    .build(stored);
        }
    }

    private static final class Snappy extends FilterInputStream {
        private static final int LARGEST_CHUNK = 1 << 26;

        private Snappy(InputStream decoded) {
            super(decoded);
        }

        static InputStream header() {
            byte[] bytes = new byte[SnappyCodec.headerSize()];
            SnappyCodec.currentHeader.writeHeader(bytes, 0);
            return new ByteArrayInputStream(bytes);
        }

        static InputStream open(InputStream stored) throws IOException {
            return new Snappy(new SnappyInputStream(stored, LARGEST_CHUNK));
        }

        /** One chunk at a time: a read that spans a cut chunk would lose the whole ones before it. */
        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            try {
                return in.read(into, offset, Math.min(length, Math.max(1, in.available())));
            } catch (SnappyError damaged) {
                throw new IOException(damaged.getMessage(), damaged);
            }
        }
    }

    private static final class Lzf {
        static InputStream open(InputStream stored) throws IOException {
            return new LZFInputStream(ChunkDecoderFactory.safeInstance(), stored);
        }
    }
}
