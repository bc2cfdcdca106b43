package dev.lakedoctor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lakedoctor.cli.terminal.ExitStatus;
import dev.lakedoctor.core.internal.json.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.examples.Expander;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class HistoryCommandTest {
    private static final Path FIXTURES = Path.of(System.getProperty("lakedoctor.root"), "fixtures", "history");

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @TempDir
    Path folder;

    @Test
    void showsEstimatesAsSuchAndLeavesUnknownFiguresNull() throws IOException {
        String table = unpack("iceberg");

        assertThat(run(table, "--limit", "3")).isZero();
        assertThat(out.toString())
                .contains(
                        "16 commits, of which 3 are shown",
                        "~240",
                        "dropped column amount (int)",
                        "Position deletes may")
                .doesNotContain("rollback");

        out.getBuffer().setLength(0);
        assertThat(run(table, "--format", "json", "--until", "2026-12-31T06:15:05Z"))
                .isZero();
        JsonNode merge = Json.read(out.toString(), JsonNode.class).at("/commits/0/commit/rows");
        assertThat(merge.get("changed").isNull()).isTrue();
        assertThat(merge.get("net").asInt()).isEqualTo(30);
    }

    @Test
    void linksACopiedHudiTablesCommitsToTheRunInAnEventLog() throws IOException {
        assertThat(run(
                        unpack("linked-hudi"),
                        "--event-log",
                        FIXTURES.resolve("linked.events.gz").toString()))
                .isZero();

        assertThat(out.toString().lines().filter(line -> line.equals("    by load-orders (local-1798697556708)")))
                .hasSize(2);
    }

    @Test
    void badInputNamesItsCause() throws IOException {
        String table = unpack("delta");

        assertThat(List.of(
                        run(folder.resolve("absent").toString()),
                        run(table, "--limit", "0"),
                        run(table, "--since", "2027-01-01T00:00:00Z", "--until", "2026-01-01T00:00:00Z")))
                .containsOnly(ExitStatus.BAD_INPUT);
        assertThat(err.toString()).contains("absent: no such file or folder", "1 or more", "must come before");
        assertThat(out.toString()).isEmpty();
    }

    private String unpack(String name) throws IOException {
        try (TarArchiveInputStream tar = new TarArchiveInputStream(
                new GZIPInputStream(Files.newInputStream(FIXTURES.resolve(name + ".tar.gz"))))) {
            new Expander().expand(tar, folder);
        }
        return folder.resolve("table").toString();
    }

    private int run(String... arguments) {
        String[] command =
                Stream.concat(Stream.of("history"), Stream.of(arguments)).toArray(String[]::new);
        return Main.run(new PrintWriter(out), new PrintWriter(err), command);
    }
}
