package dev.lakedoctor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.examples.Expander;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BundleCommandTest {
    @TempDir
    Path scratch;

    private final StringWriter printed = new StringWriter();
    private Path table;
    private Path bundle;

    @BeforeEach
    void unpack() throws IOException {
        Path fixture = Path.of(System.getProperty("lakedoctor.root"), "fixtures/hudi/healthy-cow-v6.tar.gz");
        try (TarArchiveInputStream tar =
                new TarArchiveInputStream(new GZIPInputStream(Files.newInputStream(fixture)))) {
            new Expander().expand(tar, scratch);
        }
        table = scratch.resolve("table");
        bundle = scratch.resolve("out.tar.gz");
    }

    @Test
    void itHoldsNoKeysStatisticsCheckpointsOrSecrets() throws IOException {
        Path hoodie = table.resolve(".hoodie");
        Files.writeString(
                hoodie.resolve("hoodie.properties"), "fs.s3a.secret.key=PRIVATE\n", StandardOpenOption.APPEND);
        Files.writeString(
                Files.createDirectory(hoodie.resolve("metadata/record_index")).resolve("a_0-0-0_001.hfile"), "PRIVATE");
        try (Stream<Path> files = Files.list(hoodie)) {
            for (Path commit :
                    files.filter(file -> file.toString().endsWith(".commit")).toList()) {
                String json = Files.readString(commit)
                        .replace("\"fileId\"", "\"recordsStats\": {\"minValue\": \"PRIVATE\"}, \"fileId\"")
                        .replace("\"schema\"", "\"checkpoint\": \"PRIVATE\", \"schema\"");
                assertThat(json).contains("recordsStats", "checkpoint");
                Files.writeString(commit, json);
            }
        }

        assertThat(run("bundle", table.toString(), "-o", bundle.toString())).isZero();

        try (InputStream tar = new GZIPInputStream(Files.newInputStream(bundle))) {
            assertThat(new String(tar.readAllBytes(), StandardCharsets.ISO_8859_1))
                    .contains("partitionToWriteStats")
                    .doesNotContain("PRIVATE", "PAR1", "TRABLK");
        }
        assertThat(run("analyze", bundle.toString(), "--as-of", "2026-11-04T19:05:00Z"))
                .isZero();
        assertThat(printed.toString()).contains("HEALTHY");
    }

    @Test
    void itNeitherOverwritesNorWritesIntoTheTableNorLeavesAStub() throws IOException {
        assertThat(run("bundle", table.resolve("emea").toString(), "-o", bundle.toString()))
                .isEqualTo(2);
        assertThat(bundle).doesNotExist();
        assertThat(run(
                        "bundle",
                        table.toString(),
                        "-o",
                        table.resolve("emea/out.tar.gz").toString()))
                .isEqualTo(2);
        Files.writeString(bundle, "mine");
        assertThat(run("bundle", table.toString(), "-o", bundle.toString())).isEqualTo(2);

        assertThat(bundle).hasContent("mine");
        assertThat(printed.toString()).contains("not a Hudi table", "inside the table", "already exists");
    }

    private int run(String... arguments) {
        return Main.run(new PrintWriter(printed), new PrintWriter(printed), arguments);
    }
}
