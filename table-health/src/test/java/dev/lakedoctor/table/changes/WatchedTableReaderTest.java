package dev.lakedoctor.table.changes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lakedoctor.core.Analyzer;
import dev.lakedoctor.core.evidence.Evidence;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.facts.Facts;
import dev.lakedoctor.core.facts.table.Origin;
import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.TableCapture;
import dev.lakedoctor.core.facts.table.layout.SampledFile;
import dev.lakedoctor.core.internal.json.Json;
import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.table.CountingStorage;
import dev.lakedoctor.table.changes.WatchedTableReader.Depth;
import dev.lakedoctor.table.hudi.Fixture;
import dev.lakedoctor.table.hudi.read.IndexLimits;
import dev.lakedoctor.table.lake.Lakes;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Scans of tables that Spark wrote, through a storage that counts its calls. */
class WatchedTableReaderTest {
    private final AtomicInteger calls = new AtomicInteger();
    private volatile String denied = "";
    private final Analyzer analyzer = Lakes.ANALYZER.through(disk -> new CountingStorage(location -> {
        calls.incrementAndGet();
        if (location.value().equals(denied)) {
            throw new AccessDeniedException(denied);
        }
    }));
    private WatchedTableReader reader = new WatchedTableReader(analyzer);
    private Options options = Options.defaults();
    private Path table;
    private Facts last;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "delta-healthy",
                "delta-deletion-vectors",
                "delta-never-vacuumed",
                "iceberg-healthy",
                "iceberg-position-deletes",
                "iceberg-missing-file",
                "healthy-cow-v6",
                "healthy-mor-v9",
                "compaction-never-run-v6",
                "write-in-flight-v8",
                "record-index-v9"
            })
    void anUnchangedTableCostsTenCallsAndIsJudgedAsAFullReadWouldBe(String fixture) throws IOException {
        watch(fixture);
        Instant read = stored().capture().readAt();
        for (int scan = 0; scan < 2; scan++) {
            assertThat(scan().summary()).endsWith("its files were last verified at " + read);
            assertThat(calls.get()).isLessThanOrEqualTo(10);
        }
        Options nextYear = options.withAsOf(Instant.now().plus(Duration.ofDays(400)));
        assertThat(analyzer.judge(last, nextYear).findings())
                .isEqualTo(analyzer.analyze(List.of(Evidence.path(table.toString())), nextYear)
                        .findings());

        assertThat(scan(Depth.FULL).summary()).doesNotContain("last verified");
        assertThat(calls.get()).isGreaterThan(10);
    }

    @Test
    void agesAreJudgedAtTheNewClock() throws IOException {
        watch("stale-savepoint-v8");
        List<String> today = titles(analyzer.judge(last, options));
        Instant longAgo = Instant.now().minus(Duration.ofDays(3650));
        pretendReadAt(longAgo);
        assertThat(titles(analyzer.judge(last, options))).isNotEqualTo(today);

        Report report = scan();
        assertThat(titles(report)).isEqualTo(today);
        assertThat(report.summary()).endsWith("last verified at " + longAgo);
        assertThat(calls.get()).isLessThanOrEqualTo(10);
    }

    @ParameterizedTest
    @CsvSource({
        "delta-healthy, _delta_log",
        "iceberg-healthy, metadata",
        "healthy-cow-v6, .hoodie",
        "healthy-mor-v9, .hoodie"
    })
    void aDestroyedTableIsFoundInTheNextScan(String fixture, String metadata) throws IOException {
        watch(fixture);
        scan();
        Files.move(table.resolve(metadata), folder.resolve("kept"));
        assertThat(scan().summary()).endsWith("has lost its " + metadata + " folder");
        Files.move(folder.resolve("kept"), table.resolve(metadata));
        assertThat(Lakes.ids(scan())).doesNotContain("table/destroyed");
        scan();
        assertThat(wasRead()).isFalse();

        for (Path file : Lakes.files(table, "")) {
            if (!file.startsWith(table.resolve(metadata))) {
                Files.delete(file);
            }
        }
        assertThat(scan().summary()).endsWith("has lost all its data files");
        PathUtils.deleteDirectory(table);
        assertThat(scan().summary()).endsWith("has lost its whole folder");
    }

    @Test
    void oneLostFileWaitsForAFullReadAndItsReturnDoesNot() throws IOException {
        watch("delta-healthy");
        Files.writeString(table.resolve("_delta_log/%020d.json".formatted(nextDeltaVersion())), """
                {"add":{"path":"a.parquet","partitionValues":{},"size":1,"modificationTime":1,"dataChange":true}}
                {"add":{"path":"b.parquet","partitionValues":{},"size":1,"modificationTime":1,"dataChange":true}}
                {"add":{"path":"c.parquet","partitionValues":{},"size":1,"modificationTime":1,"dataChange":true}}
                {"add":{"path":"d.parquet","partitionValues":{},"size":1,"modificationTime":1,"dataChange":true}}
                {"add":{"path":"e.parquet","partitionValues":{},"size":1,"modificationTime":1,"dataChange":true}}
                """);
        List<String> added = List.of("a.parquet", "b.parquet", "c.parquet", "d.parquet", "e.parquet");
        for (String name : added) {
            Files.writeString(table.resolve(name), "x");
        }
        scan();
        List<String> samples =
                stored().layout().samples().stream().map(SampledFile::path).toList();
        Path lost = table.resolve(added.stream()
                .filter(name -> !samples.contains(name))
                .findFirst()
                .orElseThrow());
        Files.delete(lost);
        assertThat(Lakes.check(scan(), "layout/missing-files").detail()).endsWith("when they were last verified");
        assertThat(Lakes.ids(scan(Depth.FULL))).contains("layout/missing-files");
        assertThat(Lakes.ids(scan())).contains("layout/missing-files");
        assertThat(wasRead()).isFalse();

        Files.writeString(lost, "x");
        assertThat(Lakes.ids(scan())).doesNotContain("layout/missing-files");
    }

    @ParameterizedTest
    @CsvSource({
        "delta-healthy, _delta_log/00000000000000000000.json",
        "delta-healthy, _delta_log/_last_checkpoint",
        "iceberg-healthy, metadata/version-hint.text",
        "iceberg-healthy, metadata/v99.metadata.json",
        "healthy-cow-v6, .hoodie/hoodie.properties",
        "healthy-cow-v6, .hoodie/29990101000000000.commit.requested",
        "healthy-cow-v6, .hoodie/archived/.commits_.archive.99_1-0-1",
        "healthy-cow-v6, .hoodie/metadata/.hoodie/29990101000000000.deltacommit.requested",
        "healthy-mor-v9, .hoodie/timeline/29990101000000000.deltacommit.requested",
        "healthy-mor-v9, .hoodie/metadata/.hoodie/timeline/29990101000000000.deltacommit.requested",
        "healthy-mor-v9, .hoodie/metadata/files/.hoodie_partition_metadata",
        "write-in-flight-v8, .hoodie/.heartbeat/29990101000000000"
    })
    void aChangeToTheMetadataLeadsToAFullRead(String fixture, String changed) throws IOException {
        watch(fixture);
        scan();
        assertThat(wasRead()).isFalse();
        Path file = table.resolve(changed);
        if (Files.exists(file)) {
            Files.setLastModifiedTime(file, FileTime.from(Instant.now()));
        } else {
            Lakes.write(file, "");
        }
        scan();
        assertThat(wasRead()).isTrue();
    }

    @Test
    void aVacuumOrARemovalOfOrphansThatLeavesNoCommitIsNoticed() throws IOException {
        table = Lakes.unpack("delta-never-vacuumed", folder);
        Path orphan = Lakes.write(table.resolve("orphan.parquet"), "x");
        Files.setLastModifiedTime(orphan, FileTime.from(Instant.now().minus(Duration.ofDays(2))));
        scan();
        assertThat(Lakes.ids(scan())).contains("layout/orphan-files");
        assertThat(wasRead()).isFalse();
        Files.delete(orphan);
        assertThat(Lakes.ids(scan())).doesNotContain("layout/orphan-files");

        long before = stored().layout().reclaimable().files();
        SampledFile oldest = stored().layout().samples().stream()
                .filter(file -> !file.live())
                .findFirst()
                .orElseThrow();
        Files.delete(table.resolve(oldest.path()));
        scan();
        assertThat(stored().layout().reclaimable().files()).isEqualTo(before - 1);
    }

    @Test
    void aWriteIsCalledDeadOnlyAfterAFullRead() throws IOException {
        Fixture fixture = Fixture.unpack("write-in-flight-v8", folder);
        table = fixture.table();
        scan();
        pretendReadAt(fixture.now());
        options = options.withAsOf(fixture.now().plusSeconds(60));
        assertThat(scan().findings()).isEmpty();
        assertThat(wasRead()).isFalse();

        options = options.withAsOf(fixture.now().plus(Duration.ofDays(3)));
        assertThat(scan().findings()).isNotEmpty();
        assertThat(wasRead()).isTrue();
    }

    @Test
    void anotherReleaseOrAPartialReadLeadsToAFullRead() throws IOException {
        watch("iceberg-healthy");
        reader = new WatchedTableReader(analyzer, "another release");
        scan();
        assertThat(wasRead()).isTrue();
        scan();
        assertThat(wasRead()).isFalse();

        denied = Files.createDirectory(table.resolve("data/closed")).toString();
        scan(Depth.USUAL);
        denied = "";
        scan();
        assertThat(wasRead()).isTrue();
    }

    @Test
    void aHudiTableThatWasReadFromItsIndexIsNotCalledVerified() throws IOException {
        options =
                options.withThresholds(Map.of(IndexLimits.FROM_PARTITIONS.name(), 1.0, IndexLimits.SAMPLE.name(), 2.0));
        watch("healthy-cow-v6");
        assertThat(scan().summary()).contains("it was last read at").doesNotContain("verified");
        assertThat(calls.get()).isLessThanOrEqualTo(10);
    }

    @Test
    void aPlainFolderIsAlwaysRead() throws IOException {
        table = Lakes.unpack("delta-healthy", folder);
        PathUtils.deleteDirectory(table.resolve("_delta_log"));
        scan();
        scan();
        assertThat(wasRead()).isTrue();
    }

    private void watch(String fixture) throws IOException {
        table = fixture.matches("(delta|iceberg)-.*")
                ? Lakes.unpack(fixture, folder)
                : Fixture.unpack(fixture, folder).table();
        scan();
    }

    private Report scan() {
        return scan(Depth.CHANGES);
    }

    /** It goes by way of stored facts, as the service does. */
    private Report scan(Depth depth) {
        calls.set(0);
        last = Json.read(Json.write(reader.read(table.toString(), last, depth, options)), Facts.class);
        return analyzer.judge(last, options);
    }

    /** Without the ages, which may grow while a test runs. */
    private static List<String> titles(Report report) {
        return report.findings().stream()
                .map(finding -> finding.title().replaceAll("\\d+", "N"))
                .toList();
    }

    private Table stored() {
        return last.tables().get(0);
    }

    private boolean wasRead() {
        return stored().capture().verifiedAt() == null;
    }

    private long nextDeltaVersion() throws IOException {
        return Lakes.files(table, "_delta_log").stream()
                .map(Fixture::name)
                .filter(name -> name.matches("\\d{20}\\.json"))
                .mapToLong(name -> Long.parseLong(name.substring(0, 20)) + 1)
                .max()
                .orElseThrow();
    }

    private void pretendReadAt(Instant time) {
        TableCapture now = stored().capture();
        TableCapture then = new TableCapture(Origin.STORAGE, time, now.newestActivity(), null, now.fingerprint());
        last = new Facts(
                Facts.VERSION, last.inputs(), List.of(), List.of(stored().withCapture(then)), List.of(), List.of());
    }
}
