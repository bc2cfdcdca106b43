package dev.lakedoctor.table.storage;

import dev.lakedoctor.core.evidence.Location;
import dev.lakedoctor.core.text.Words;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.hadoop.fs.UnsupportedFileSystemException;
import org.apache.hadoop.security.AccessControlException;

/** Tells denied, missing and unreachable apart, whichever store said it. Each message follows a path and a colon. */
final class StorageFailures {
    private static final int DEEPEST = 20;

    private StorageFailures() {}

    static IOException explain(Location location, Throwable failure) {
        List<Throwable> chain = Stream.<Throwable>iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(DEEPEST)
                .toList();
        IOException explained = classify(location, chain);
        explained.initCause(failure);
        return explained;
    }

    private static IOException classify(Location location, List<Throwable> chain) {
        String path = location.value();
        String said = chain.stream()
                .flatMap(cause ->
                        Objects.toString(cause.getMessage(), "").lines().limit(1))
                .reduce((outer, inner) -> inner)
                .map(line -> Words.clip(line, 300))
                .orElse(chain.get(0).toString());
        if (has(chain, "UnknownStoreException")) {
            return new FileSystemException(path, null, "no such bucket");
        }
        if (has(chain, FileNotFoundException.class)) {
            return new NoSuchFileException(path);
        }
        if (has(chain, "NoAuthWithAWSException")) {
            return new AccessDeniedException(
                    path,
                    null,
                    "no AWS credentials were found; set AWS_PROFILE, or AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY");
        }
        if (has(chain, AccessDeniedException.class) || has(chain, AccessControlException.class)) {
            return new AccessDeniedException(path, null, "lakedoctor needs to list and read it (" + said + ")");
        }
        if (has(chain, ClassNotFoundException.class) || has(chain, UnsupportedFileSystemException.class)) {
            return new FileSystemException(
                    path,
                    null,
                    "Hadoop's connector for " + location.scheme()
                            + ":// is not on the class path; add its jars to LAKEDOCTOR_CLASSPATH (" + said + ")");
        }
        if (has(chain, SocketException.class)
                || has(chain, EOFException.class)
                || has(chain, UnknownHostException.class)
                || has(chain, InterruptedIOException.class)) {
            return new FileSystemException(path, null, "its storage cannot be reached (" + said + ")");
        }
        return new FileSystemException(path, null, "its storage failed (" + said + ")");
    }

    /** By name, for the classes of S3A, which a cluster may not have. */
    private static boolean has(List<Throwable> chain, String simpleName) {
        return chain.stream().anyMatch(cause -> cause.getClass().getSimpleName().equals(simpleName));
    }

    private static boolean has(List<Throwable> chain, Class<? extends Throwable> type) {
        return chain.stream().anyMatch(type::isInstance);
    }
}
