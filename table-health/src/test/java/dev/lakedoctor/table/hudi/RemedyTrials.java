package dev.lakedoctor.table.hudi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lakedoctor.core.report.Finding;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.report.Report;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.hudi.avro.model.HoodieInstantInfo;
import org.apache.hudi.avro.model.HoodieRestorePlan;
import org.apache.hudi.common.table.timeline.TimelineMetadataUtils;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs remedies, exactly as reports give them, with real Spark and the Hudi release that wrote each table, and checks
 * that the finding goes. It takes minutes, so only the Maven profile {@code remedies} runs it.
 */
class RemedyTrials {
    private static final Map<String, String> RELEASES = Map.of("v6", "0.15.0", "v8", "1.0.2", "v9", "1.1.1");

    private static final List<Trial> TRIALS = List.of(
            new Trial("abandoned-write-blocks-mdt-v6", "timeline/abandoned-write", "rollback_to_instant"),
            new Trial(
                    "abandoned-write-blocks-mdt-v6", "timeline/abandoned-write", "hoodie.cleaner.policy.failed.writes"),
            new Trial("compaction-never-run-v6", "compaction/stuck", "run_compaction"),
            new Trial("compaction-never-run-v6", "compaction/stuck", "hoodie.compact.inline"),
            new Trial("cleaner-off-v6", "cleaner/not-running", "run_clean"),
            new Trial(
                    "healthy-cow-v6",
                    "mdt/unreadable",
                    "delete_metadata_table",
                    fixture -> Files.write(
                            Fixture.last(fixture.hoodie().resolve("metadata/files"), ".*hfile"), new byte[100])),
            new Trial("write-in-flight-v8", "timeline/abandoned-write", "rollback_to_instant"),
            new Trial("write-in-flight-v8", "timeline/abandoned-write", "run it again"),
            new Trial("compaction-not-scheduled-v8", "compaction/not-scheduled", "run_compaction"),
            new Trial("stale-savepoint-v8", "savepoint/stale", "delete_savepoint"),
            new Trial("stale-savepoint-v8", "savepoint/stale", "hoodie.archive.beyond.savepoint"),
            new Trial(
                    "stale-savepoint-v8",
                    "timeline/stuck-rollback",
                    "rollback_to_savepoint",
                    RemedyTrials::beginRestore),
            new Trial("stuck-clean-v8", "cleaner/stuck", "run_clean"),
            new Trial("stuck-clean-v8", "timeline/corrupt-instant", "repair_corrupted_clean_files", fixture -> {
                for (String state : List.of("requested", "inflight")) {
                    Files.write(Fixture.last(fixture.timeline(), ".*clean." + state), new byte[100]);
                }
            }),
            new Trial("cleaner-off-blocks-archival-v8", "cleaner/not-running", "hoodie.clean.automatic"),
            new Trial("mdt-out-of-sync-v8", "mdt/out-of-sync", "delete_metadata_table"),
            new Trial("archival-off-v9", "archival/behind", "archive_commits"),
            new Trial("archival-off-v9", "archival/behind", "hoodie.archive.automatic"),
            new Trial("clustering-never-run-v9", "clustering/stuck", "run_clustering"),
            new Trial("clustering-never-run-v9", "clustering/stuck", "run_rollback_inflight_tableservice", fixture -> {
                Path plan = Fixture.last(fixture.timeline(), ".*clustering.requested");
                Fixture.touch(
                        plan.resolveSibling(Fixture.name(plan).replace("requested", "inflight")),
                        Files.getLastModifiedTime(plan).toInstant());
            }),
            new Trial("compaction-behind-v9", "compaction/behind", "run_compaction"),
            new Trial("stuck-rollback-v9", "timeline/stuck-rollback", "Run the writer again"),
            new Trial("stuck-rollback-v9", "timeline/stuck-rollback", "run_clean"),
            new Trial("mdt-not-compacted-v9", "mdt/not-compacted", "hoodie.metadata.compact.max.delta.commits"));

    @TempDir
    static Path scratch;

    /** {@code remedy} is a piece of the remedy's text, command or settings. One with no command is tried by a write. */
    private record Trial(String table, String finding, String remedy, Harm harm) {
        Trial(String table, String finding, String remedy) {
            this(table, finding, remedy, fixture -> {});
        }

        @Override
        public String toString() {
            return table + " " + finding + " " + remedy;
        }
    }

    private interface Harm {
        void to(Fixture fixture) throws IOException;
    }

    /** {@code -Dlakedoctor.remedies.only=REGEX} picks some. */
    @TestFactory
    Stream<DynamicTest> eachRemedyClearsItsFinding() throws IOException, InterruptedException {
        String only = ".*(" + System.getProperty("lakedoctor.remedies.only", "") + ").*";
        List<DynamicTest> tests = new ArrayList<>();
        for (String version : RELEASES.keySet().stream().sorted().toList()) {
            List<String> folders = new ArrayList<>();
            for (Trial trial : TRIALS) {
                if (trial.table().endsWith(version) && trial.toString().matches(only)) {
                    Fixture fixture = prepare(trial, scratch.resolve("trial-" + tests.size()));
                    folders.add(fixture.table().getParent().toString());
                    tests.add(DynamicTest.dynamicTest(trial.toString(), () -> verify(trial, fixture)));
                }
            }
            if (!folders.isEmpty()) {
                runSpark(RELEASES.get(version), folders);
            }
        }
        return tests.stream();
    }

    /** Savepoints the last commit but one, and plans a restore to it that nobody runs. */
    private static void beginRestore(Fixture fixture) throws IOException {
        String saved = "20261111182318660";
        for (Path file : Fixture.in(fixture.timeline(), ".*savepoint.*")) {
            String name = Fixture.name(file)
                    .replace("20261020062017795", saved)
                    .replace("20261020062920103", "20261111183000000");
            Files.copy(file, file.resolveSibling(name));
        }
        HoodieRestorePlan plan =
                new HoodieRestorePlan(List.of(new HoodieInstantInfo("20261112002243029", "commit")), 2, saved);
        Path requested = Files.write(
                fixture.timeline().resolve("20261112002500000.restore.requested"),
                TimelineMetadataUtils.serializeAvroMetadata(plan, HoodieRestorePlan.class)
                        .get());
        Fixture.touch(requested, Instant.parse("2026-11-12T00:25:01Z"));
    }

    private static Fixture prepare(Trial trial, Path folder) throws IOException {
        Fixture fixture = Fixture.unpack(trial.table(), folder).later(Duration.ofDays(2));
        for (Path plan : Fixture.in(fixture.timeline(), ".*\\.(clean|clustering|rollback)\\.(requested|inflight)")) {
            Instant modified = Files.getLastModifiedTime(plan).toInstant();
            relocate(plan, fixture.table());
            Fixture.touch(plan, modified);
        }
        trial.harm().to(fixture);
        Report report = fixture.report();
        Remedy remedy = Fixture.finding(report, trial.finding()).remedies().stream()
                .filter(offered -> offered.toString().contains(trial.remedy()))
                .filter(offered -> (offered.command() == null) != trial.remedy().contains("_"))
                .findFirst()
                .orElseThrow();
        Files.writeString(
                fixture.table().resolveSibling("remedy.sql"), remedy.command() == null ? "" : remedy.command());
        List<String> settings = new ArrayList<>();
        remedy.config().forEach((key, value) -> settings.add(key + "=" + value));
        Files.write(fixture.table().resolveSibling("remedy.properties"), settings);
        return fixture;
    }

    private static void verify(Trial trial, Fixture fixture) throws IOException {
        assertThat(fixture.table().resolveSibling("outcome.txt"))
                .content()
                .as(trial.toString())
                .isEqualTo("done");
        Report after = new Fixture(fixture.table(), Instant.now()).report();
        System.out.println(trial + ": left " + Fixture.alarms(after));
        assertThat(Fixture.alarms(after)).as(trial.toString()).noneMatch(id -> id.startsWith(trial.finding()));
        assertThat(after.findings())
                .extracting(Finding::id)
                .as(trial.toString())
                .noneMatch(id -> id.matches("mdt/(un|out).*|layout/m.*"));
    }

    private static void runSpark(String release, List<String> folders) throws IOException, InterruptedException {
        Path module = Path.of(System.getProperty("lakedoctor.root"), "table-health");
        Path jars = module.resolve("target/remedies");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx2g",
                "-XX:+UseSerialGC",
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:-BytecodeVerificationRemote",
                "-XX:TieredStopAtLevel=1"));
        Stream.of(
                        "java.lang",
                        "java.lang.invoke",
                        "java.net",
                        "java.nio",
                        "java.util",
                        "java.util.concurrent",
                        "java.util.concurrent.atomic",
                        "sun.nio.ch")
                .forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
        command.addAll(List.of(
                "-Duser.timezone=UTC",
                "-cp",
                jars.resolve("spark") + "/*" + File.pathSeparator
                        + jars.resolve("hudi-spark3.5-bundle_2.12-" + release + ".jar"),
                module.resolve("src/remedies/RunRemedies.java").toString()));
        command.addAll(folders);
        Path log = jars.resolve("spark-" + release + ".log");
        Process spark = new ProcessBuilder(command)
                .directory(scratch.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        assertThat(spark.waitFor()).as("the exit status of Spark; see " + log).isZero();
    }

    /** Plans hold absolute paths from where the table was written, and Hudi would follow them there. */
    private static void relocate(Path plan, Path table) throws IOException {
        if (Files.size(plan) == 0) {
            return;
        }
        GenericRecord record;
        try (DataFileStream<GenericRecord> in =
                new DataFileStream<>(Files.newInputStream(plan), new GenericDatumReader<>())) {
            record = in.next();
        }
        relocated(record, table);
        try (DataFileWriter<GenericRecord> out = new DataFileWriter<>(new GenericDatumWriter<GenericRecord>())) {
            out.create(record.getSchema(), plan.toFile()).append(record);
        }
    }

    private static Object relocated(Object value, Path table) {
        if (value instanceof GenericRecord record) {
            for (Schema.Field field : record.getSchema().getFields()) {
                record.put(field.pos(), relocated(record.get(field.pos()), table));
            }
        } else if (value instanceof List<?> items) {
            return items.stream().map(item -> relocated(item, table)).toList();
        } else if (value instanceof Map<?, ?> entries) {
            Map<Object, Object> moved = new LinkedHashMap<>();
            entries.forEach((key, item) -> moved.put(relocated(key, table), relocated(item, table)));
            return moved;
        } else if (value instanceof CharSequence text) {
            return text.toString().replaceFirst("/data/tables/\\w+/\\w+", table.toString());
        }
        return value;
    }
}
