package dev.lakedoctor.eventlog;

import static dev.lakedoctor.eventlog.OrdersLog.TEXT;
import static dev.lakedoctor.eventlog.OrdersLog.compress;
import static dev.lakedoctor.eventlog.OrdersLog.read;
import static dev.lakedoctor.eventlog.OrdersLog.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.facts.Facts;
import dev.lakedoctor.core.facts.Input;
import dev.lakedoctor.core.facts.run.Coverage;
import dev.lakedoctor.core.facts.run.Run;
import dev.lakedoctor.core.internal.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The forms in which one log reaches us. */
class LogFormsTest {
    private static final List<String> LINES = TEXT.lines().toList();

    @TempDir
    Path folder;

    Run whole;

    @BeforeEach
    void readPlain(@TempDir Path elsewhere) throws IOException {
        whole = run(elsewhere, TEXT);
    }

    @ParameterizedTest
    @ValueSource(strings = {"gzip", "zstd", "lz4", "lzf", "snappy"})
    void aCodecIsKnownByContent(String codec) throws IOException {
        assertWhole(run(Files.write(folder.resolve("renamed.txt"), compress(codec, TEXT))));
    }

    @ParameterizedTest
    @ValueSource(strings = {"plain", "gzip", "zstd", "lz4", "lzf", "snappy"})
    void aCutLogGivesWhatItHolds(String codec) throws IOException {
        byte[] stored = compress(codec, TEXT);
        Path file = folder.resolve("log");
        long before = 0;
        for (int tenths = 5; tenths < 10; tenths++) {
            Facts facts = read(Files.write(file, Arrays.copyOf(stored, stored.length * tenths / 10)));
            Run run = facts.lastRun().orElseThrow();

            assertThat(run.coverage().ended()).isFalse();
            assertThat(run.coverage().skippedLines()).isZero();
            assertThat(facts.inputs().get(0).note()).containsAnyOf("cut short", "stops before");
            assertThat(run.totals().tasks()).isBetween(before, whole.totals().tasks());
            before = run.totals().tasks();
        }
        assertThat(before).isGreaterThan(whole.totals().tasks() / 2);
    }

    @Test
    void aLargeCompressedLogIsReadAheadWithTheSameResult() throws IOException {
        byte[] noise = new byte[1 << 20];
        new Random(1).nextBytes(noise);
        String event = "{\"Event\":\"com.vendor.Event\",\"blob\":\""
                + java.util.HexFormat.of().formatHex(noise) + "\"}\n";
        String text = TEXT.replaceFirst("\n", "\n" + event);

        assertWhole(run(Files.write(folder.resolve("log"), compress("zstd", text))));
    }

    @Test
    void aLogSavedByHandReadsTheSame() throws IOException {
        assertWhole(run(folder, "\uFEFF" + TEXT.replace("\n", "\r\n")));
        assertWhole(run(folder, "Last night's run:\n\n```\n" + TEXT.replace("\n", "\n\n  ") + "```\n"));
        assertWhole(run(folder, TEXT.strip()));
    }

    @Test
    void aMalformedLineIsCountedAndPassed() throws IOException {
        Facts facts = read(Files.writeString(
                folder.resolve("log"),
                TEXT.replaceFirst("\n", "\n{\"Event\":\"SparkListenerTaskEnd\",\"Sta\nnoise\n")));

        assertThat(facts.runs().get(0).totals()).isEqualTo(whole.totals());
        assertThat(facts.inputs().get(0).note()).contains("2 malformed lines");
    }

    @Test
    void rollingPartsAreReadInTheOrderOfTheirNumbers() throws IOException {
        roll(12);
        Files.createFile(folder.resolve("appstatus_app"));

        assertWhole(run(folder));
    }

    @Test
    void aRollingLogTellsOfItsStatusAndItsLostParts() throws IOException {
        roll(12);
        Files.createFile(folder.resolve("appstatus_app.inprogress"));
        Files.createFile(folder.resolve("events_13_app.zstd"));
        Files.delete(folder.resolve("events_1_app.zstd"));
        Files.delete(folder.resolve("events_5_app.zstd"));
        Coverage coverage = run(folder).coverage();

        assertThat(coverage.missingFiles()).isEqualTo(2);
        assertThat(coverage.inProgress()).isTrue();
        assertThat(coverage.started()).isFalse();
    }

    @Test
    void aCompactedPartStandsForThoseBeforeIt() throws IOException {
        roll(4);
        Files.writeString(folder.resolve("events_2_app.compact"), part(0, 2));
        Run run = run(folder);

        assertThat(run.totals()).isEqualTo(whole.totals());
        assertThat(run.coverage().compacted()).isTrue();
        assertThat(run.coverage().missingFiles()).isZero();
    }

    @Test
    void databricksUndatedFileIsTheLast() throws IOException {
        Files.write(folder.resolve("eventlog-2026-01-01--17-00.gz"), compress("gzip", part(0, 3)));
        Files.write(folder.resolve("eventlog-2026-01-01--18-00.gz"), compress("gzip", part(1, 3)));
        Files.writeString(folder.resolve("eventlog"), part(2, 3));

        assertWhole(run(folder));
    }

    @Test
    void theHistoryServersZipGivesItsAttemptsOldestFirst() throws IOException {
        Path zip = folder.resolve("eventLogs.zip");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip))) {
            for (int attempt : new int[] {10, 9}) {
                out.putNextEntry(new ZipEntry("app_" + attempt + ".lz4"));
                String start = "\"App Attempt ID\":\"" + attempt + "\",\"App Name\"";
                String text = TEXT.replace("\"App Name\"", start).replace(":17982", attempt == 9 ? ":17982" : ":17983");
                out.write(compress("lz4", text));
            }
        }

        assertThat(read(zip).runs())
                .extracting(run -> run.application().attemptId())
                .containsExactly("9", "10");
    }

    @Test
    void ofTwoCopiesTheFullerIsRead() throws IOException {
        Files.writeString(folder.resolve("a.inprogress"), part(0, 2));
        Files.writeString(folder.resolve("b"), TEXT);
        Facts facts = read(folder);

        assertThat(facts.runs()).singleElement().satisfies(this::assertWhole);
        assertThat(facts.inputs()).extracting(Input::status).containsExactly(Input.Status.SKIPPED, Input.Status.READ);
    }

    @Test
    void ofSeveralApplicationsOneMustBePicked() throws IOException {
        String id = whole.applicationId();
        Files.writeString(folder.resolve("a"), TEXT);
        Files.writeString(folder.resolve("b"), TEXT.replace(id, "app-2"));

        assertThatThrownBy(() -> read(folder))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("--app", id + "  orders", "app-2");
        assertThatThrownBy(() -> read(folder, Options.defaults().withApplication("app-3")))
                .hasMessageContainingAll("app-3", id, "app-2");
        assertThat(read(folder, Options.defaults().withApplication("app-2")).runs())
                .extracting(Run::applicationId)
                .containsExactly("app-2");
    }

    @Test
    void whatCannotBeReadIsRefusedWithItsCause() {
        assertThatThrownBy(() -> run(folder, TEXT + TEXT.replace(":17982", ":17983")))
                .hasMessageContaining("joins the event logs of several runs");
        assertThatThrownBy(() -> run(folder, TEXT.substring(0, 40))).hasMessageContaining("no whole event");
        assertThatThrownBy(() -> run(Files.write(folder.resolve("log"), Arrays.copyOf(compress("lz4", TEXT), 100))))
                .hasMessageContaining("before its first block is whole");
    }

    private void assertWhole(Run run) {
        assertThat(Json.write(run).replace(run.source() + '"', ""))
                .isEqualTo(Json.write(whole).replace(whole.source() + '"', ""));
    }

    private void roll(int parts) throws IOException {
        for (int index = 0; index < parts; index++) {
            Files.write(folder.resolve("events_" + (index + 1) + "_app.zstd"), compress("zstd", part(index, parts)));
        }
    }

    private static String part(int index, int parts) {
        return String.join("\n", LINES.subList(LINES.size() * index / parts, LINES.size() * (index + 1) / parts))
                + "\n";
    }
}
