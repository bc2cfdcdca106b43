package dev.lakedoctor.spark.backfill;

import dev.lakedoctor.core.evidence.Location;
import dev.lakedoctor.spark.cluster.ClusterFiles;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;

/**
 * Finds the log that kills executors, as running out of memory does on YARN. A retried task reads each log alone, and keeps a
 * file on storage meanwhile. A file that is still there names the log.
 *
 * @param earlier the files that were there before this batch, from a job that failed
 */
record CrashMarks(ClusterFiles files, String folder, Set<String> earlier) implements Serializable {
    static CrashMarks in(ClusterFiles files, Location folder) throws IOException {
        return new CrashMarks(files, folder.value(), names(files, folder));
    }

    boolean has(PendingLog log, boolean retried) throws IOException {
        Location mark = mark(log);
        return earlier.contains(mark.name()) || (retried && files.writable(mark).exists(ClusterFiles.path(mark)));
    }

    /** The work, with the log marked for as long as it runs. */
    <T> Callable<T> around(PendingLog log, Callable<T> work) {
        Location mark = mark(log);
        FileSystem storage;
        try {
            // Found on the task's thread, whose class loader is the cluster's.
            storage = files.writable(mark);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return () -> {
            storage.create(ClusterFiles.path(mark), true).close();
            try {
                return work.call();
            } finally {
                storage.delete(ClusterFiles.path(mark), false);
            }
        };
    }

    /** Removes the marks of logs whose results are committed, so that they can be tried again. */
    void clear(Stream<PendingLog> committed) throws IOException {
        Set<String> present = names(files, new Location(folder));
        if (!present.isEmpty()) {
            for (Location mark : committed
                    .map(this::mark)
                    .filter(each -> present.contains(each.name()))
                    .toList()) {
                files.writable(mark).delete(ClusterFiles.path(mark), false);
            }
        }
    }

    private Location mark(PendingLog log) {
        byte[] key = (log.log() + "/" + log.listed()).getBytes(StandardCharsets.UTF_8);
        return new Location(folder).child(UUID.nameUUIDFromBytes(key).toString());
    }

    private static Set<String> names(ClusterFiles files, Location folder) throws IOException {
        return new HashSet<>(Results.names(files, folder));
    }
}
