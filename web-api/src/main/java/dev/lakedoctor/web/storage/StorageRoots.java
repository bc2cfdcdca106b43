package dev.lakedoctor.web.storage;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.evidence.Location;
import dev.lakedoctor.core.internal.masking.Secrets;
import dev.lakedoctor.web.api.Problem;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** The only places that the service may read tables and logs from. */
@ConfigurationProperties("lakedoctor.storage")
public final class StorageRoots {
    private final List<Location> roots;

    StorageRoots(@DefaultValue List<String> roots) {
        this.roots = roots.stream()
                .filter(root -> !root.isBlank())
                .map(root -> Location.parse(root.strip()))
                .toList();
    }

    public List<String> list() {
        return roots.stream().map(root -> Secrets.mask(root.value())).toList();
    }

    /** The path in its normal form. One that lies outside the roots is refused with a problem that says so. */
    public String admit(@Nullable String path) {
        if (path == null || path.isBlank() || path.indexOf('\0') >= 0) {
            throw new BadInputException("Give a path, such as /data/lake/orders or s3a://bucket/orders.");
        }
        if (holdsSecret(path)) {
            throw new BadInputException(path + ": a path is stored and shown, so it may hold nothing that looks like a"
                    + " credential. Give the service its credentials in its environment.");
        }
        if (roots.isEmpty()) {
            throw Problem.OUTSIDE_STORAGE_ROOTS.because("The service may not read " + path
                    + ", since it has no storage roots. Start it with the places that it may read, as in"
                    + " LAKEDOCTOR_STORAGE_ROOTS=/data/lake,s3a://bucket/warehouse");
        }
        Location location = Location.parse(path.strip());
        if (!hold(location)) {
            throw Problem.OUTSIDE_STORAGE_ROOTS.because(path + " lies outside the places that the service may read: "
                    + String.join(", ", list()) + ". LAKEDOCTOR_STORAGE_ROOTS lists them.");
        }
        return location.value();
    }

    public static boolean holdsSecret(String path) {
        return !Secrets.mask(path).equals(path);
    }

    /** A path in a form that is the same however it was spelt, for telling whether two name one table. */
    public static String place(String path) {
        Location location = Location.parse(path.strip().replace("\0", ""));
        return location.scheme().equals(Location.LOCAL)
                ? real(Path.of(location.value())).toString()
                : comparable(location);
    }

    boolean hold(Location location) {
        return roots.stream().anyMatch(root -> within(root, location));
    }

    /** Whether a place is a folder or lies below it, once links are followed. */
    static boolean within(Location folder, Location location) {
        if (location.scheme().equals(Location.LOCAL)) {
            return folder.scheme().equals(Location.LOCAL)
                    && real(Path.of(location.value())).startsWith(real(Path.of(folder.value())));
        }
        String path = comparable(location);
        // Azure takes a backslash for a slash.
        return path.startsWith(comparable(folder)) && !path.replace('\\', '/').contains("/../");
    }

    /** The three names of S3 are one storage, and so are the two of Azure. */
    private static String comparable(Location location) {
        return location.child("").value().replaceFirst("^s3[an]?:", "s3:").replaceFirst("^abfs:", "abfss:");
    }

    /** Follows the links in as much of a path as exists. */
    private static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException absent) {
            Path parent = path.getParent();
            return parent == null
                    ? path
                    : real(parent).resolve(path.getFileName()).normalize();
        }
    }
}
