package dev.lakedoctor.table.storage;

import dev.lakedoctor.core.evidence.FileInfo;
import dev.lakedoctor.core.evidence.Location;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/** The only code that reads through a Hadoop file system, and it makes three calls on one: status, list and open. */
final class FileSystems {
    private static final List<String> OBJECT_STORES = List.of("s3", "s3a", "s3n", "gs", "abfs", "abfss");

    private final HadoopStorage.Connector connector;
    private final boolean s3IsS3a;
    private final Map<URI, FileSystem> byRoot = new ConcurrentHashMap<>();

    FileSystems(Map<String, String> environment) throws IOException {
        Configuration configuration = HadoopSettings.from(environment);
        HadoopSettings.logIn(environment, configuration);
        connector = root -> root.getScheme().startsWith("abfs")
                ? FlatAzureFileSystem.wrapIfFlat(
                        FileSystem.newInstance(root, AzureSettings.of(root, configuration, environment)))
                : FileSystem.newInstance(root, configuration);
        s3IsS3a = true;
    }

    /** On a cluster a scheme means what it means there: EMR has a file system of its own for s3. */
    FileSystems(HadoopStorage.Connector cluster) {
        connector = cluster;
        s3IsS3a = false;
    }

    Optional<FileInfo> stat(Location location) throws IOException {
        try {
            return Optional.of(call(location, (files, path) -> describe(location, files.getFileStatus(path))));
        } catch (NoSuchFileException absent) {
            return Optional.empty();
        } catch (AccessDeniedException denied) {
            // A reader of objects may not ask Google about the bucket itself. Listing it shows any other refusal.
            if (location.scheme().equals("gs") && location.parent().isEmpty()) {
                return Optional.of(new FileInfo(location, true, 0, Instant.EPOCH));
            }
            throw denied;
        }
    }

    void list(Location folder, Consumer<FileInfo> each) throws IOException {
        RemoteIterator<FileStatus> children = call(folder, FileSystem::listStatusIterator);
        try {
            while (children.hasNext()) {
                FileStatus child = children.next();
                if (!child.isSymlink()) {
                    each.accept(describe(folder.child(child.getPath().getName()), child));
                }
            }
        } catch (IOException failure) {
            throw StorageFailures.explain(folder, failure);
        }
    }

    Optional<List<FileInfo>> listBetween(Location folder, String after, @Nullable String before) throws IOException {
        return folder.scheme().startsWith("s3")
                ? call(folder, (files, path) -> S3Ranges.list(files, path, folder, after, before))
                : Optional.empty();
    }

    InputStream open(Location file, long offset) throws IOException {
        return call(file, (files, path) -> {
            FSDataInputStream bytes = files.open(path);
            try {
                bytes.seek(offset);
                return bytes;
            } catch (IOException failure) {
                bytes.close();
                // Google's connector alone refuses to seek to the very end of a file.
                if (failure instanceof EOFException && files.getFileStatus(path).getLen() == offset) {
                    return InputStream.nullInputStream();
                }
                throw failure;
            }
        });
    }

    private <T> T call(Location location, Call<T> call) throws IOException {
        try {
            if (UserGroupInformation.isSecurityEnabled()) {
                UserGroupInformation.getLoginUser().checkTGTAndReloginFromKeytab();
            }
            Path path = path(location);
            return call.on(fileSystem(path), path);
        } catch (IOException | RuntimeException | LinkageError failure) {
            throw StorageFailures.explain(location, failure);
        }
    }

    /** Connects outside any lock, so that one store that hangs holds up no other. */
    private FileSystem fileSystem(Path path) throws IOException {
        URI root = path.toUri().resolve("/");
        FileSystem known = byRoot.get(root);
        if (known != null) {
            return known;
        }
        FileSystem made = connect(root);
        FileSystem raced = byRoot.putIfAbsent(root, made);
        if (raced == null || raced == made) {
            return made;
        }
        made.close();
        return raced;
    }

    private FileSystem connect(URI root) throws IOException {
        try {
            return connector.connect(root);
        } catch (IOException failure) {
            throw new StorageFailures.NotConnected(failure);
        }
    }

    private Path path(Location location) {
        String uri = s3IsS3a ? location.value().replaceFirst("^s3n?://", "s3a://") : location.value();
        return new Path(location.parent().isEmpty() ? uri + "/" : uri);
    }

    /**
     * An object store's folder has no time to rely on. A connector gives the moment of asking, which would pass for
     * activity, or the time at which the folder or its marker was made.
     */
    private static FileInfo describe(Location location, FileStatus status) {
        boolean undated = status.isDirectory() && OBJECT_STORES.contains(location.scheme());
        Instant modified = undated ? Instant.EPOCH : Instant.ofEpochMilli(status.getModificationTime());
        return new FileInfo(location, status.isDirectory(), status.getLen(), modified);
    }

    private interface Call<T> {
        T on(FileSystem files, Path path) throws IOException;
    }
}
