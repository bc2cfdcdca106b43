package dev.lakedoctor.table.files;

import dev.lakedoctor.core.evidence.Source;
import java.io.IOException;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.SeekableInputStream;

/** Opens Parquet on read-only storage. */
public final class ParquetFiles {
    private ParquetFiles() {}

    public static ParquetFileReader open(Source file) throws IOException {
        return open(file, 0, file.size());
    }

    /** Opens the Parquet that lies within another file. */
    public static ParquetFileReader open(Source file, long offset, long length) throws IOException {
        ParquetReadOptions options = ParquetReadOptions.builder(new PlainParquetConfiguration())
                .withCodecFactory(new PageCodecs())
                .withUseHadoopVectoredIo(false)
                .build();
        return ParquetFileReader.open(new Input(file, offset, length), options);
    }

    private record Input(Source file, long offset, long length) implements InputFile {
        @Override
        public long getLength() {
            return length;
        }

        @Override
        public SeekableInputStream newStream() throws IOException {
            SeekableSource bytes = new SeekableSource(file);
            bytes.seek(offset);
            return new DelegatingSeekableInputStream(bytes) {
                @Override
                public long getPos() {
                    return bytes.position() - offset;
                }

                @Override
                public void seek(long position) throws IOException {
                    bytes.seek(offset + position);
                }
            };
        }
    }
}
