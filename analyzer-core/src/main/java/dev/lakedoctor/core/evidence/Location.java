package dev.lakedoctor.core.evidence;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;

/** Where a file or folder lies: an absolute local path, or a URI such as {@code s3a://bucket/key}, not escaped. */
public record Location(String value) {
    public static final String LOCAL = "file";

    /** Reads a path as a user gave it. A relative one is taken from the working folder. */
    public static Location parse(String path) {
        int colon = path.indexOf("://");
        if (colon > 1 && !path.startsWith("file:") && path.lastIndexOf('/', colon) < 0) {
            int end = path.length();
            while (end > colon + 3 && path.charAt(end - 1) == '/') {
                end--;
            }
            return new Location(path.substring(0, colon).toLowerCase(Locale.ROOT) + path.substring(colon, end));
        }
        return of(Path.of(path.startsWith("file:/") ? path.substring("file:".length()) : path));
    }

    public static Location of(Path path) {
        return new Location(path.toAbsolutePath().normalize().toString());
    }

    /** The URI scheme, which is {@link #LOCAL} for a local path. */
    public String scheme() {
        return value.startsWith("/") ? LOCAL : value.substring(0, value.indexOf(':'));
    }

    public String name() {
        return value.substring(value.lastIndexOf('/') + 1);
    }

    public Location child(String relativePath) {
        return new Location(value.endsWith("/") ? value + relativePath : value + "/" + relativePath);
    }

    /** The folder above, or nothing at the root of a disk or bucket. */
    public Optional<Location> parent() {
        int slash = value.lastIndexOf('/');
        if (value.equals("/") || value.startsWith("://", slash - 2)) {
            return Optional.empty();
        }
        return Optional.of(new Location(slash == 0 ? "/" : value.substring(0, slash)));
    }

    @Override
    public String toString() {
        return value;
    }
}
