package dev.lakedoctor.web.database;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorInputStream;
import org.springframework.util.FileSystemUtils;

/** The Postgres programs that ship with lakedoctor, unpacked into a folder. */
final class PostgresPrograms {
    private final Path home;
    private final boolean root;

    private PostgresPrograms(Path home, boolean root) {
        this.home = home;
        this.root = root;
    }

    /** Unpacks them, unless an earlier start has. */
    static PostgresPrograms in(Path folder) throws IOException {
        Path home = folder.resolve("programs-17");
        if (!Files.isDirectory(home)) {
            Path partial = folder.resolve("programs.partial");
            FileSystemUtils.deleteRecursively(partial);
            unpack(partial);
            Files.move(partial, home);
        }
        return new PostgresPrograms(home.toRealPath(), DataFolder.isRoot());
    }

    /**
     * The start of the command line that runs one of them. Postgres refuses to run as root, so root runs it in a user
     * namespace of its own, where it has no privilege and yet no other user is given the files.
     */
    List<String> command(String program) {
        String path = home.resolve("bin").resolve(program).toString();
        return root ? List.of("unshare", "--user", path) : List.of(path);
    }

    boolean areRunBy(ProcessHandle process) {
        return process.info()
                .command()
                .filter(command -> Path.of(command).startsWith(home))
                .isPresent();
    }

    private static void unpack(Path folder) throws IOException {
        String system = System.getProperty("os.name").startsWith("Mac") ? "darwin" : "linux";
        String processor = System.getProperty("os.arch").equals("aarch64") ? "arm_64" : "x86_64";
        InputStream packed =
                PostgresPrograms.class.getResourceAsStream("/postgres-" + system + "-" + processor + ".txz");
        if (packed == null) {
            throw new IOException("this build has no Postgres for " + system + " on " + processor);
        }
        try (TarArchiveInputStream tar =
                new TarArchiveInputStream(new XZCompressorInputStream(new BufferedInputStream(packed)))) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                Path file = folder.resolve(entry.getName());
                Files.createDirectories(file.getParent());
                if (entry.isSymbolicLink()) {
                    Files.createSymbolicLink(file, Path.of(entry.getLinkName()));
                } else if (!entry.isDirectory()) {
                    Files.copy(tar, file);
                    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
                }
            }
        }
    }
}
