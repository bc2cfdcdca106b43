package dev.lakedoctor.eventlog;

import static dev.lakedoctor.eventlog.OrdersLog.TEXT;
import static dev.lakedoctor.eventlog.OrdersLog.bytes;
import static dev.lakedoctor.eventlog.OrdersLog.compress;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lakedoctor.core.Analyzer;
import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.evidence.Evidence;
import dev.lakedoctor.core.evidence.FileInfo;
import dev.lakedoctor.core.evidence.Location;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.evidence.Storage;
import dev.lakedoctor.core.facts.Facts;
import dev.lakedoctor.core.internal.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.SortedSet;
import java.util.TreeSet;
import org.apache.commons.io.input.ProxyInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A log that is read as it grows gives, at every point, the facts of one reading from the top. */
class ResumedReadingTest {
    private static final Analyzer FROM_THE_TOP = Analyzer.load();
    private static final Options OPTIONS = Options.defaults().withAsOf(Instant.parse("2027-01-01T00:00:00Z"));
    private static final List<String> LINES = TEXT.lines().toList();

    @TempDir
    Path folder;

    private final ReadingState state = new ReadingState();
    private final List<String> opened = new ArrayList<>();
    private final Analyzer resuming =
            FROM_THE_TOP.withReader(new EventLogReader(state)).through(Counting::new);
    private long bytesRead;

    @ParameterizedTest
    @ValueSource(strings = {"plain", "gzip", "zstd", "lz4", "lzf", "snappy"})
    void aFileIsCutAnywhereAndThenRenamed(String codec) throws IOException {
        String untidy = "\uFEFF"
                + TEXT.replace(
                        "\n{\"Event\":\"SparkListenerJobEnd", "\nnote\n{\"Eve\n{\"Event\":\"SparkListenerJobEnd");
        growAndRename(compress(codec, TEXT), new Random(codec.hashCode()));
        growAndRename(compress(codec, untidy), new Random(codec.length()));
    }

    @Test
    void theFramesThatSparkWroteAreCutAnywhere() throws IOException {
        growAndRename(Files.readAllBytes(hudiStream()), new Random(1));
    }

    @Test
    void aLineIsCutJustBeforeAndAfterItsLineFeed() throws IOException {
        Path file = folder.resolve("app.inprogress");
        byte[] stored = bytes(TEXT);
        for (int at = 0, line = 0; at < stored.length; at++) {
            if (stored[at] == '\n' && line++ % 9 == 0) {
                for (int cut = at - 1; cut <= at + 1; cut++) {
                    assertSame(Files.write(file, Arrays.copyOf(stored, cut)));
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"plain", "zstd", "lz4", "lzf", "snappy"})
    void onlyNewBytesAreReadBesideAFixedSample(String codec) throws IOException {
        Random random = new Random(1);
        StringBuilder text = new StringBuilder(part(0, 2));
        while (text.length() < 3_000_000) {
            text.append("{\"Event\":\"vendor.SparkListenerJobNote\",\"noise\":\"");
            random.longs(500).forEach(text::append);
            text.append("\"}\n");
        }
        byte[] stored = compress(codec, text + part(1, 2));
        int added = 100_000;
        Path file = Files.write(folder.resolve("app.inprogress"), Arrays.copyOf(stored, stored.length - added));
        assertSame(file);
        assertThat(bytesRead).isGreaterThan(1_000_000);

        assertSame(Files.move(Files.write(file, stored), folder.resolve("app")));
        assertThat(bytesRead).isBetween((long) added, added + 256_000L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"plain", "zstd", "lz4"})
    void aRollingLogIsCutAnywhereAndItsClosedFilesAreNotOpenedAgain(String codec) throws IOException {
        Random random = new Random(codec.hashCode());
        Path status = Files.createFile(folder.resolve("appstatus_app.inprogress"));
        Files.createFile(folder.resolve(".appstatus_app.inprogress.crc"));
        for (int index = 0; index < 4; index++) {
            byte[] stored = compress(codec, part(index, 4));
            for (int cut : cuts(stored.length, 3, random)) {
                Files.write(folder.resolve("events_" + (index + 1) + "_app"), Arrays.copyOf(stored, cut));
                assertSame(folder);
            }
        }
        Files.move(status, folder.resolve("appstatus_app"));
        assertSame(folder);
        assertThat(opened).containsOnly("appstatus_app", "events_4_app");
        assertThat(state.isEmpty()).isTrue();
    }

    @Test
    void aFileThatWasTruncatedOrReplacedIsReadFromTheTop() throws IOException {
        Path file = folder.resolve("app.inprogress");
        String start = part(0, 2);
        assertSame(Files.writeString(file, start));
        assertSame(Files.writeString(file, part(0, 3)));
        assertSame(Files.writeString(file, start.replace(":17982", ":17983")));
        assertSame(Files.writeString(file, TEXT.replace(":17982", ":17983").replaceFirst("3\\.5\\.7", "3.5.8")));
        assertSame(Files.write(file, compress("zstd", start)));
        assertSame(Files.writeString(file, start + start.replace(":17982", ":17983")));
        assertSame(Files.writeString(file, ""));
        assertSame(Files.writeString(file, start));
    }

    @Test
    void aRollingLogThatWasCompactedOrLostAFileIsReadFromTheTop() throws IOException {
        Files.createFile(folder.resolve("appstatus_app.inprogress"));
        for (int index = 0; index < 5; index++) {
            Files.writeString(folder.resolve("events_" + (index + 1) + "_app"), part(index, 6));
        }
        assertSame(folder);
        Files.writeString(folder.resolve("events_2_app.compact"), part(0, 12));
        assertSame(folder);
        Files.delete(folder.resolve("events_1_app"));
        Files.delete(folder.resolve("events_2_app"));
        Files.writeString(folder.resolve("events_2_app.compact"), part(0, 6));
        assertSame(folder);
        Files.delete(folder.resolve("events_4_app"));
        assertSame(folder);
        Files.writeString(folder.resolve("events_4_app"), part(3, 6));
        assertSame(folder);
    }

    @Test
    void anEarlierAttemptIsKeptWhileALaterOneRuns() throws IOException {
        Files.writeString(folder.resolve("app_1"), TEXT);
        Path second = folder.resolve("app_2.inprogress");
        for (int parts = 4; parts > 0; parts--) {
            Files.writeString(second, part(0, parts).replace(":17982", ":17983"));
            assertSame(folder);
        }
        assertThat(resuming.read(List.of(Evidence.path(folder.toString())), OPTIONS)
                        .runs())
                .hasSize(2);
    }

    private void growAndRename(byte[] stored, Random random) throws IOException {
        Path file = folder.resolve("app.inprogress");
        for (int cut : cuts(stored.length, 8, random)) {
            assertSame(Files.write(file, Arrays.copyOf(stored, cut)));
        }
        assertThat(state.isEmpty()).isFalse();
        Path finished = Files.move(file, folder.resolve("app"));
        List<Evidence> evidence = List.of(Evidence.path(finished.toString()));
        assertThat(Json.write(resuming.analyze(evidence, OPTIONS)))
                .isEqualTo(Json.write(FROM_THE_TOP.analyze(evidence, OPTIONS)));
        assertThat(state.isEmpty()).isTrue();
        Files.delete(finished);
    }

    /** Some cuts are a few bytes apart, so that a reading can add less than a line or a block. */
    private static SortedSet<Integer> cuts(int length, int count, Random random) {
        SortedSet<Integer> cuts = new TreeSet<>(List.of(0, 1 + random.nextInt(20), length));
        random.ints(count * Integer.getInteger("cuts", 1), 0, length)
                .forEach(cut -> cuts.addAll(List.of(cut, Math.min(length, cut + random.nextInt(40)))));
        return cuts;
    }

    private void assertSame(Path path) throws IOException {
        bytesRead = 0;
        opened.clear();
        assertThat(read(resuming, path)).as("at %d bytes", Files.size(path)).isEqualTo(read(FROM_THE_TOP, path));
    }

    /** The facts, or else the refusal. */
    private static Object read(Analyzer analyzer, Path path) {
        try {
            Facts facts = analyzer.read(List.of(Evidence.path(path.toString())), OPTIONS);
            return Json.write(facts);
        } catch (BadInputException refusal) {
            return refusal.getMessage();
        }
    }

    private static Path hudiStream() {
        return Path.of(System.getProperty("lakedoctor.root"), "fixtures/phases/streams-1.2.0.zstd");
    }

    private static String part(int index, int parts) {
        return String.join("\n", LINES.subList(LINES.size() * index / parts, LINES.size() * (index + 1) / parts))
                + "\n";
    }

    private final class Counting implements Storage {
        private final Storage storage;

        Counting(Storage storage) {
            this.storage = storage;
        }

        @Override
        public boolean serves(String scheme) {
            return storage.serves(scheme);
        }

        @Override
        public Optional<FileInfo> stat(Location location) throws IOException {
            return storage.stat(location);
        }

        @Override
        public List<FileInfo> list(Location listed) throws IOException {
            return storage.list(listed);
        }

        @Override
        public InputStream open(Location file) throws IOException {
            return open(file, 0);
        }

        @Override
        public InputStream open(Location file, long offset) throws IOException {
            opened.add(file.name());
            return new ProxyInputStream(storage.open(file, offset)) {
                @Override
                protected void afterRead(int read) {
                    bytesRead += Math.max(0, read);
                }
            };
        }
    }
}
