package dev.lakedoctor.core.evidence;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.lakedoctor.core.facts.Facts;
import dev.lakedoctor.core.facts.Input;
import dev.lakedoctor.core.facts.settings.Settings;
import dev.lakedoctor.core.settings.SettingsReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SurveyTest {
    private static final byte[] SETTINGS = "hoodie.table.name=orders\n".getBytes(UTF_8);

    @TempDir
    Path upload;

    @TempDir
    Path scratch;

    @TempDir
    Path elsewhere;

    @AfterEach
    void nothingIsLeftBehind() {
        assertThat(scratch).isEmptyDirectory();
    }

    @Test
    void nestedArchivesAreOpenedWhateverTheirNames() throws IOException {
        Files.write(upload.resolve("download"), zip("inner.bin", tar(new TarArchiveEntry("conf/job"), SETTINGS)));
        assertThat(read(Limits.DEFAULT).settings())
                .extracting(Settings::source)
                .containsExactly("download/inner.bin/conf/job");
    }

    @Test
    void badFilesAreNamedAndTheRestAreRead() throws IOException {
        byte[] archive = zip("job", SETTINGS);
        Files.write(upload.resolve("broken.zip"), Arrays.copyOf(archive, archive.length / 2));
        Files.write(upload.resolve("good"), SETTINGS);
        Files.write(upload.resolve("shot.png"), "\u0089PNG\r\n\0\0\0".getBytes(ISO_8859_1));
        assertThat(read(Limits.DEFAULT).inputs())
                .extracting(Input::name, Input::status)
                .containsExactly(
                        tuple("broken.zip", Input.Status.UNREADABLE),
                        tuple("good", Input.Status.READ),
                        tuple("shot.png", Input.Status.SKIPPED));
    }

    @Test
    void aRefusalNamesTheFileTheCauseAndWhatIsAccepted() throws IOException {
        Files.createFile(upload.resolve("nothing.log"));
        assertThatThrownBy(() -> read(Limits.DEFAULT))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("nothing.log: it is empty", "lakedoctor reads writer settings");
    }

    @Test
    void entriesReachNothingOutsideTheArchive() throws IOException {
        Path outside = Files.write(elsewhere.resolve("private"), "hoodie.table.name=private\n".getBytes(UTF_8));
        TarArchiveEntry link = new TarArchiveEntry("link", TarConstants.LF_SYMLINK);
        link.setLinkName(outside.toString());
        Files.write(upload.resolve("link.tgz"), tar(link, new byte[0]));
        Files.write(upload.resolve("climb.zip"), zip("../../../../../../.." + outside, SETTINGS));
        Files.write(upload.resolve("absolute.zip"), zip(outside.toString(), SETTINGS));
        assertThat(read(Limits.DEFAULT).settings())
                .extracting(Settings::source)
                .containsExactly("absolute.zip" + outside);
        assertThat(outside).hasContent("hoodie.table.name=private");
    }

    @Test
    void eachLimitIsNamed() throws IOException {
        Files.write(upload.resolve("a.zip"), zip("b.zip", zip("big", new byte[1 << 20])));
        assertThatThrownBy(() -> read(new Limits(1 << 19, 9, 9))).hasMessageContaining("limit of 512 KiB unpacked");
        assertThatThrownBy(() -> read(new Limits(1 << 30, 1, 9))).hasMessageContaining("limit of 1 entries");
        assertThatThrownBy(() -> read(new Limits(1 << 30, 9, 1)))
                .hasMessageContaining("limit of archives nested 1 deep");
    }

    @Test
    void aDamagedArchiveGivesFactsOrAClearError() throws IOException {
        Random random = new Random(7);
        for (byte[] whole : List.of(zip("job", SETTINGS), tar(new TarArchiveEntry("job"), SETTINGS))) {
            for (int round = 0; round < 200; round++) {
                byte[] damaged = Arrays.copyOf(whole, round % 2 == 0 ? whole.length : 1 + random.nextInt(whole.length));
                damaged[random.nextInt(damaged.length)] = (byte) random.nextInt();
                Files.write(upload.resolve("damaged"), damaged);
                try {
                    assertThat(read(Limits.DEFAULT).settings()).hasSize(1);
                } catch (BadInputException refused) {
                    assertThat(refused).hasMessageStartingWith("damaged").hasMessageNotContaining(scratch.toString());
                }
            }
        }
    }

    private Facts read(Limits limits) {
        return Survey.read(
                List.of(Evidence.upload(upload)),
                List.of(new SettingsReader()),
                List.of(new LocalStorage()),
                Options.defaults().withScratch(scratch).withLimits(limits));
    }

    private static byte[] zip(String name, byte[] content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            ZipEntry entry = new ZipEntry(name);
            entry.setTime(1_700_000_000_000L);
            zip.putNextEntry(entry);
            zip.write(content);
        }
        return bytes.toByteArray();
    }

    private static byte[] tar(TarArchiveEntry entry, byte[] content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(new GZIPOutputStream(bytes))) {
            entry.setSize(content.length);
            entry.setModTime(1_700_000_000_000L);
            tar.putArchiveEntry(entry);
            tar.write(content);
            tar.closeArchiveEntry();
        }
        return bytes.toByteArray();
    }
}
