package dev.lakedoctor.table.delta;

import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.table.files.SeekableSource;
import io.delta.kernel.defaults.engine.fileio.FileIO;
import io.delta.kernel.defaults.engine.fileio.InputFile;
import io.delta.kernel.defaults.engine.fileio.OutputFile;
import io.delta.kernel.defaults.engine.fileio.SeekableInputStream;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Delta Kernel's view of storage: one listing of the log folder, under a made-up root. So a commit during the scan
 * changes nothing, no recorded path can lead out of the log, and nothing can be written.
 */
final class KernelEngine implements FileIO {
    static final String ROOT = "/table";

    private static final String LOG = ROOT + "/" + DeltaFormat.LOG + "/";

    private final Source folder;
    private final NavigableMap<String, Source> listed = new TreeMap<>();

    KernelEngine(Source folder, List<Source> children) {
        this.folder = folder;
        children.stream()
                .filter(child -> !child.isFolder())
                .forEach(child -> listed.put(LOG + child.fileName(), child));
        // Kernel insists that the checkpoint's own commit is listed, though it replays only later ones.
        children.stream()
                .filter(DeltaFormat::isCheckpoint)
                .max(Comparator.comparing(Source::fileName))
                .ifPresent(checkpoint ->
                        listed.putIfAbsent(LOG + checkpoint.fileName().substring(0, 20) + ".json", checkpoint));
    }

    /** Lets Kernel read one more file, under the path by which it will ask. */
    void add(String path, Source file) {
        listed.put(path, file);
    }

    private Source find(String path) throws IOException {
        Source known = listed.get(path);
        Optional<Source> found = known == null && path.startsWith(LOG + "_sidecars/")
                ? folder.child(path.substring(LOG.length()))
                : Optional.ofNullable(known);
        return found.orElseThrow(() -> new FileNotFoundException(path + " is not in the table's log"));
    }

    private static FileStatus status(String path, Source file) {
        return FileStatus.of(path, file.size(), file.info().modified().toEpochMilli());
    }

    @Override
    public CloseableIterator<FileStatus> listFrom(String path) {
        return Utils.toCloseableIterator(listed.tailMap(path, true).entrySet().stream()
                .map(entry -> status(entry.getKey(), entry.getValue()))
                .iterator());
    }

    @Override
    public FileStatus getFileStatus(String path) throws IOException {
        return status(path, find(path));
    }

    @Override
    public String resolvePath(String path) {
        return path;
    }

    @Override
    public Optional<String> getConf(String key) {
        return Optional.empty();
    }

    @Override
    public InputFile newInputFile(String path, long size) {
        return new InputFile() {
            @Override
            public long length() throws IOException {
                return find(path).size();
            }

            @Override
            public String path() {
                return path;
            }

            @Override
            public SeekableInputStream newStream() throws IOException {
                Source file = find(path);
                if (!path.endsWith("/" + file.fileName())) {
                    throw new FileNotFoundException(path + " is not in the table's log");
                }
                SeekableSource bytes = new SeekableSource(file);
                return path.endsWith(".json") || path.endsWith("/_last_checkpoint")
                        ? new JsonLines(bytes, file.fileName())
                        : new Bytes(bytes);
            }
        };
    }

    @Override
    public OutputFile newOutputFile(String path) {
        throw refusal();
    }

    @Override
    public boolean mkdirs(String path) {
        throw refusal();
    }

    @Override
    public boolean delete(String path) {
        throw refusal();
    }

    @Override
    public void copyFileAtomically(String from, String to, boolean overwrite) {
        throw refusal();
    }

    private static UnsupportedOperationException refusal() {
        return new UnsupportedOperationException("lakedoctor never writes to a table");
    }

    /** Leaves out blank lines and a byte-order mark, at which Kernel fails. Kernel reads JSON only from start to end. */
    private static final class JsonLines extends Bytes {
        private static final String LEADING = " \t\r\n\u00ef\u00bb\u00bf";

        private final InputStream stored;
        private boolean inLine;

        JsonLines(SeekableSource bytes, String fileName) {
            super(bytes);
            stored = new BoundedLines(bytes, fileName);
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            int kept = 0;
            while (kept == 0 && length > 0) {
                int count = stored.read(into, offset, length);
                if (count < 0) {
                    return -1;
                }
                for (int at = offset; at < offset + count; at++) {
                    byte next = into[at];
                    if (inLine || LEADING.indexOf(next & 0xff) < 0) {
                        into[offset + kept++] = next;
                        inLine = next != '\n';
                    }
                }
            }
            return kept;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
        }
    }

    private static class Bytes extends SeekableInputStream {
        private final SeekableSource bytes;

        Bytes(SeekableSource bytes) {
            this.bytes = bytes;
        }

        @Override
        public long getPos() {
            return bytes.position();
        }

        @Override
        public void seek(long position) throws IOException {
            bytes.seek(position);
        }

        @Override
        public void readFully(byte[] into, int offset, int length) throws IOException {
            org.apache.commons.io.IOUtils.readFully(bytes, into, offset, length);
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
    }
}
