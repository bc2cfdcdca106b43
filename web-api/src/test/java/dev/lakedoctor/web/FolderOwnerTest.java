package dev.lakedoctor.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lakedoctor.core.evidence.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderOwnerTest {
    private static final int NOBODY = 65534;

    @Test
    void anotherUsersDataFolderIsRefusedWithItsOwnersNameAndLeftAsItWas(@TempDir Path folder) throws IOException {
        // Only root can give a folder away. For anyone else, a link stands in for a folder of root's.
        Path postgres = folder.resolve("postgres");
        if (Files.getAttribute(folder, "unix:uid").equals(0)) {
            Files.setAttribute(Files.createDirectory(postgres), "unix:uid", NOBODY);
        } else {
            Files.createSymbolicLink(postgres, Path.of("/usr"));
        }
        String owner = Files.getOwner(postgres).getName();

        assertThatThrownBy(() -> Server.start(TestServer.quick(folder)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(
                        postgres + " belongs to the user " + owner, "Start it as " + owner, "--data-dir");
        assertThat(folder.toFile().list()).containsExactly("postgres");
    }

    @Test
    void aFileIsNoDataFolder(@TempDir Path folder) throws IOException {
        Path file = Files.createFile(folder.resolve("data"));

        assertThatThrownBy(() -> Server.start(TestServer.quick(file)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(file + " is not a folder");
    }
}
