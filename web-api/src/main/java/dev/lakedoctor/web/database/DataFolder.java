package dev.lakedoctor.web.database;

import static java.nio.file.attribute.PosixFilePermission.GROUP_EXECUTE;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_EXECUTE;

import com.sun.security.auth.module.UnixSystem;
import dev.lakedoctor.core.evidence.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.Set;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;

/** Where the service keeps what it has on disk. No other user may enter the folders that it makes. */
@Component
public final class DataFolder {
    static final String POSTGRES = "postgres";

    private final Path root;

    DataFolder(
            @Value("${lakedoctor.data-dir}") String root,
            @Value("${spring.datasource.url:false}") String externalDatabase) {
        this.root = Path.of(root).toAbsolutePath().normalize();
        if (externalDatabase.equals("false")) {
            requireOwnDatabase();
        }
    }

    public boolean contains(Path path) {
        return path.startsWith(root);
    }

    /** A folder in it, or wherever an absolute path says, made if need be. */
    public Path folder(String path) {
        Path folder = root.resolve(path);
        Path existing = nearestExisting(folder);
        if (!Files.isWritable(existing) || !Files.isExecutable(existing)) {
            throw unusable(existing, "cannot write to it");
        }
        try {
            return Files.isDirectory(folder)
                    ? folder
                    : Files.createDirectories(
                            folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        } catch (IOException failure) {
            throw new BadInputException("The folder " + folder + " cannot be made ("
                    + failure.getClass().getSimpleName() + "). Choose another with --data-dir.");
        }
    }

    /**
     * Postgres must own its folder. It runs without root's privileges, so root is refused another user's folder too,
     * before it leaves files there that the owner could not open.
     */
    private void requireOwnDatabase() {
        Path folder = root.resolve(POSTGRES);
        try {
            if (Files.exists(folder) && !isOwn(folder)) {
                throw unusable(folder, "must own the embedded database");
            }
            if (Files.isDirectory(root)
                    && !isOwn(root)
                    && isRoot()
                    && Collections.disjoint(
                            Files.getPosixFilePermissions(root), Set.of(GROUP_EXECUTE, OTHERS_EXECUTE))) {
                throw unusable(root, "must own the embedded database");
            }
        } catch (IOException failure) {
            throw BadInputException.unreadable(folder.toString(), failure);
        }
    }

    private static Path nearestExisting(Path path) {
        Path parent = path.getParent();
        return parent == null || Files.exists(path) ? path : nearestExisting(parent);
    }

    private static boolean isOwn(Path path) throws IOException {
        return Files.getAttribute(path, "unix:uid").equals(userId());
    }

    static boolean isRoot() throws IOException {
        return userId().equals(0);
    }

    /** Java 17's {@link UnixSystem} takes a user who has no name, as in many containers, for root. Linux itself knows. */
    private static Object userId() throws IOException {
        Path self = Path.of("/proc/self");
        return Files.exists(self) ? Files.getAttribute(self, "unix:uid") : (int) new UnixSystem().getUid();
    }

    private static BadInputException unusable(Path path, String need) {
        try {
            if (Files.isDirectory(path) && !isOwn(path)) {
                String owner = Files.getOwner(path).getName();
                String user = ProcessHandle.current().info().user().orElse(userId().toString());
                return new BadInputException("The folder " + path + " belongs to the user " + owner
                        + ". lakedoctor runs as " + user + ", and " + need + ". Start it as " + owner
                        + ", change the folder's owner, or choose another folder with --data-dir.");
            }
            return new BadInputException(
                    path + " is not a folder that lakedoctor can write to. Choose another with --data-dir.");
        } catch (IOException failure) {
            return BadInputException.unreadable(path.toString(), failure);
        }
    }

    @Override
    public String toString() {
        return root.toString();
    }
}
