package dev.lakedoctor.table.iceberg;

import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.table.files.SeekableSource;
import dev.lakedoctor.table.files.TablePaths;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.SeekableInputStream;

/**
 * Iceberg's view of storage: the files beside the metadata file, found by their names alone. So a table that has moved
 * opens, no recorded path can lead anywhere else, and nothing can be written.
 */
@SuppressWarnings("serial") // FileIO is serializable for Spark's sake; this one never leaves its process.
final class MetadataFileIo implements FileIO {
    private final Map<String, Source> byName;

    MetadataFileIo(Map<String, Source> byName) {
        this.byName = byName;
    }

    /** How many of the files may be read at once. */
    int parallelism() {
        return byName.values().stream()
                .findFirst()
                .map(file -> file.storage().parallelism())
                .orElse(1);
    }

    Optional<Source> find(String recordedPath) {
        return Optional.ofNullable(byName.get(TablePaths.name(recordedPath)));
    }

    @Override
    public InputFile newInputFile(String path) {
        return new Input(
                path,
                find(path)
                        .orElseThrow(() -> new UncheckedIOException(
                                new FileNotFoundException(TablePaths.name(path) + " is absent"))));
    }

    @Override
    public OutputFile newOutputFile(String path) {
        throw new UnsupportedOperationException("lakedoctor never writes to a table");
    }

    @Override
    public void deleteFile(String path) {
        throw new UnsupportedOperationException("lakedoctor never writes to a table");
    }

    private record Input(String location, Source file) implements InputFile {
        @Override
        public long getLength() {
            return file.size();
        }

        @Override
        public boolean exists() {
            return true;
        }

        @Override
        public SeekableInputStream newStream() {
            SeekableSource bytes = new SeekableSource(file);
            return new SeekableInputStream() {
                @Override
                public long getPos() {
                    return bytes.position();
                }

                @Override
                public void seek(long position) throws IOException {
                    bytes.seek(position);
                }

                @Override
                public int read() throws IOException {
                    return bytes.read();
                }

                @Override
                public int read(byte[] into, int offset, int length) throws IOException {
                    return bytes.read(into, offset, length);
                }

                @Override
                public void close() throws IOException {
                    bytes.close();
                }
            };
        }
    }
}
