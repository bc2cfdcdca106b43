package dev.lakedoctor.table.files;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.hadoop.util.HadoopCodecs;
import org.jspecify.annotations.Nullable;

/**
 * Decompresses Parquet pages. Hudi writes gzip unless told otherwise, and the JDK reads that without Hadoop's
 * configuration, whose loading takes longer than the rest of a small table's analysis.
 */
final class PageCodecs implements CompressionCodecFactory {
    private static final int BUFFER = 1 << 14;

    private @Nullable CompressionCodecFactory hadoop;

    @Override
    public BytesInputDecompressor getDecompressor(CompressionCodecName codec) {
        if (codec == CompressionCodecName.GZIP) {
            return new Gzip();
        }
        if (hadoop == null) {
            hadoop = HadoopCodecs.newFactory(new PlainParquetConfiguration(), 0);
        }
        return hadoop.getDecompressor(codec);
    }

    @Override
    public BytesInputCompressor getCompressor(CompressionCodecName codec) {
        throw new UnsupportedOperationException("lakedoctor never writes to a table");
    }

    @Override
    public void release() {
        if (hadoop != null) {
            hadoop.release();
        }
    }

    private static final class Gzip implements BytesInputDecompressor {
        @Override
        public BytesInput decompress(BytesInput page, int size) throws IOException {
            try (InputStream in = new GZIPInputStream(page.toInputStream(), BUFFER)) {
                return BytesInput.from(IOUtils.toByteArray(in, size));
            }
        }

        @Override
        public void decompress(ByteBuffer page, int pageSize, ByteBuffer into, int size) throws IOException {
            into.put(decompress(BytesInput.from(page.slice().limit(pageSize)), size)
                    .toInputStream()
                    .readAllBytes());
        }

        @Override
        public void release() {}
    }
}
