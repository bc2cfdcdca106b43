package dev.lakedoctor.web.database;

import dev.lakedoctor.core.evidence.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;

/** Where the service keeps what it has on disk. No other user may enter the folders that it makes. */
@Component
public final class DataFolder {
    private final Path root;

    DataFolder(@Value("${lakedoctor.data-dir}") String root) {
        this.root = Path.of(root).toAbsolutePath().normalize();
    }

    /** A folder in it, or wherever an absolute path says, made if need be. */
    public Path folder(String path) {
        Path folder = root.resolve(path);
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

    @Override
    public String toString() {
        return root.toString();
    }
}
