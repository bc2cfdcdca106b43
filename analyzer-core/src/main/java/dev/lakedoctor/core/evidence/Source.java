package dev.lakedoctor.core.evidence;

import dev.lakedoctor.core.facts.table.Origin;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A file or folder of evidence.
 *
 * @param name what the user calls it, for every message and report: never a scratch or spool path. Inside an archive
 *     it reads {@code logs.zip/inner/path}
 * @param boundary the folder that a copy was unpacked or spooled into, above which nothing is evidence
 */
public record Source(
        Storage storage,
        FileInfo info,
        String name,
        Origin origin,
        @Nullable Location boundary) {
    private static final int BUFFER = 1 << 16;

    /** A local file or folder, read where it lives. */
    public static Source of(Path path) throws IOException {
        Storage local = new LocalStorage();
        FileInfo info = local.stat(Location.of(path)).orElseThrow(() -> new NoSuchFileException(path.toString()));
        return new Source(local, info, path.toString(), Origin.STORAGE, null);
    }

    /** What a path or URI names, on the first of the storages that serves its scheme. */
    public static Source locate(String path, List<Storage> storages) throws IOException {
        if (path.isBlank() || path.indexOf('\0') >= 0) {
            throw new FileSystemException(path, null, "it is not a path");
        }
        Location location = Location.parse(path);
        Storage storage = storages.stream()
                .filter(candidate -> candidate.serves(location.scheme()))
                .findFirst()
                .orElseThrow(() -> new FileSystemException(
                        path, null, "there is no support for " + location.scheme() + ":// paths"));
        FileInfo info = storage.stat(location).orElseThrow(() -> new NoSuchFileException(path));
        return new Source(storage, info, path, Origin.STORAGE, null);
    }

    public Location location() {
        return info.location();
    }

    /** The last part of the path. */
    public String fileName() {
        return location().name();
    }

    public boolean isFolder() {
        return info.folder();
    }

    public long size() {
        return info.size();
    }

    /** The modification time, unless copying lost it. */
    public Optional<Instant> modified() {
        return origin == Origin.COPY_WITHOUT_TIMES ? Optional.empty() : Optional.of(info.modified());
    }

    /** What lies directly in this folder, by name. */
    public List<Source> children() throws IOException {
        return children(storage.list(location()));
    }

    /** A part of this folder's listing, by name. */
    public List<Source> children(List<FileInfo> listed) {
        return listed.stream()
                .sorted(Comparator.comparing(child -> child.location().value()))
                .map(child -> below(child, child.location().name()))
                .toList();
    }

    /** The file or folder at a relative path, if it exists. A path that climbs with {@code ..} finds nothing. */
    public Optional<Source> child(String relativePath) throws IOException {
        if (("/" + relativePath + "/").contains("/../")) {
            return Optional.empty();
        }
        return storage.stat(location().child(relativePath)).map(child -> below(child, relativePath));
    }

    /** The bytes as stored. */
    public InputStream open() throws IOException {
        return storage.open(location());
    }

    /** The bytes, with gzip undone if they are gzipped. */
    public InputStream openGunzipped() throws IOException {
        return gunzipped(open());
    }

    /** A {@link GZIPInputStream} over the bytes if they are gzipped, and otherwise the bytes themselves. */
    public static InputStream gunzipped(InputStream bytes) throws IOException {
        InputStream stored = new BufferedInputStream(bytes, BUFFER);
        try {
            stored.mark(2);
            boolean gzipped = (stored.read() | stored.read() << 8) == GZIPInputStream.GZIP_MAGIC;
            stored.reset();
            return gzipped ? new GZIPInputStream(stored, BUFFER) : stored;
        } catch (IOException failure) {
            stored.close();
            throw failure;
        }
    }

    /** The content as UTF-8 text, gunzipped and without a byte-order mark. */
    public BufferedReader openText() throws IOException {
        return text(openGunzipped());
    }

    /** The bytes as UTF-8 text, without a byte-order mark. */
    public static BufferedReader text(InputStream bytes) throws IOException {
        InputStream content = BOMInputStream.builder().setInputStream(bytes).get();
        return new BufferedReader(new InputStreamReader(content, StandardCharsets.UTF_8), BUFFER);
    }

    private Source below(FileInfo child, String relativePath) {
        String path = name.isEmpty() || name.endsWith("/") ? name + relativePath : name + "/" + relativePath;
        return new Source(storage, child, path, origin, boundary);
    }
}
