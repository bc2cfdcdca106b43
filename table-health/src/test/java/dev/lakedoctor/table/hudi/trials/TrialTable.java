package dev.lakedoctor.table.hudi.trials;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lakedoctor.core.evidence.Evidence;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.table.hudi.Fixture;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import org.apache.hudi.avro.model.HoodieInstantInfo;
import org.apache.hudi.avro.model.HoodieRestorePlan;
import org.apache.hudi.common.table.timeline.TimelineMetadataUtils;

/** One trial's own table, its writer, and the ways to make it ill. */
final class TrialTable {
    /** Low enough for a table of a few commits to raise findings. */
    private static final Map<String, Double> THRESHOLDS = Map.of(
            "compaction.overdue.floor",
            2.0,
            "compaction.overdue.ratio",
            0.1,
            "cleaner.not-running.floor",
            1.0,
            "archival.behind.margin",
            0.0,
            "history.rows-removed.floor",
            1.0,
            "history.rows-removed.ratio",
            1.5,
            "history.rows-removed.share",
            0.4,
            "history.rows-removed.days",
            100.0,
            "layout.small-files.floor",
            1.0,
            "layout.small-files.share",
            0.1);

    private static final String COMPLETED_COMMIT = "\\d+(_\\d+)?\\.(delta)?commit";

    final Spark spark;
    final Path path;
    final Release release;
    private final Kind kind;
    private final List<String> options;
    private int laterWrites;

    TrialTable(Spark spark, Release release, Kind kind, Path path) {
        this.spark = spark;
        this.release = release;
        this.kind = kind;
        this.path = path;
        this.options = kind.options(release);
    }

    void create() throws IOException {
        for (String rows : kind.commits(release)) {
            write(rows, List.of());
        }
    }

    void copyFrom(Path original) throws IOException {
        Files.createDirectories(path.getParent());
        for (Path file : Fixture.under(original)) {
            Files.copy(file, path.resolve(original.relativize(file).toString()), StandardCopyOption.COPY_ATTRIBUTES);
        }
    }

    /** Changes the writer's settings from here on. */
    void set(String... settings) {
        options.addAll(List.of(settings));
    }

    /** Commits a new row, an update and a late row. */
    void writeAgain(String... settings) throws IOException {
        int at = ++laterWrites;
        write(
                "(" + (100 + at) + ", 'new', 0, 400, 'eu', false), (3, 'again', " + at + ", " + (400 + at)
                        + ", 'eu', false), (1, 'late again', 0, 10, 'eu', false)",
                List.of(settings));
    }

    /** Commits a new row alone, as a writer still can while clustering is pending, and returns it. */
    String insert() throws IOException {
        write("(" + (100 + ++laterWrites) + ", 'new', 0, 400, 'eu', false)", List.of());
        return (100 + laterWrites) + " new 0 400 eu";
    }

    private void write(String rows, List<String> settings) throws IOException {
        List<String> all = new ArrayList<>(options);
        all.addAll(settings);
        spark.write(
                path,
                "SELECT id, nullif(note, '') AS note, amount, bigint(at) AS updated_at, region, gone AS"
                        + " _hoodie_is_deleted FROM VALUES " + rows + " AS t(id, note, amount, at, region, gone)",
                all);
    }

    List<String> rows() throws IOException {
        return spark.read(path, "hoodie.metadata.enable=true");
    }

    /** The report on the table and its writer's settings, long after. */
    Report report() throws IOException {
        Map<String, String> latest = new TreeMap<>();
        options.forEach(option -> latest.put(option.substring(0, option.indexOf('=')), option));
        Path settings = Files.write(path.resolveSibling("writer.properties"), latest.values());
        return Fixture.ANALYZER.analyze(
                List.of(Evidence.path(path.toString()), Evidence.path(settings.toString())),
                Options.defaults()
                        .withThresholds(THRESHOLDS)
                        .withAsOf(Instant.now().plus(Duration.ofDays(40))));
    }

    Properties properties() throws IOException {
        Properties properties = new Properties();
        try (Reader in = Files.newBufferedReader(path.resolve(".hoodie/hoodie.properties"))) {
            properties.load(in);
        }
        return properties;
    }

    /** The trials' clock is UTC, so the instants stay as they are. */
    void keepTimelineInUtc() throws IOException {
        Path file = path.resolve(".hoodie/hoodie.properties");
        String changed = Files.readString(file).replace("timezone=LOCAL", "timezone=UTC");
        delete(file);
        Files.writeString(file, changed);
    }

    Path timeline() {
        return new Fixture(path, Instant.EPOCH).timeline();
    }

    Path last(String pattern) {
        return Fixture.last(timeline(), pattern);
    }

    void planCompaction() throws IOException {
        plan("run_compaction", "hoodie.compact.inline.max.delta.commits=1");
    }

    void planClustering() throws IOException {
        plan("run_clustering", "hoodie.clustering.plan.strategy.max.num.groups=10");
    }

    private void plan(String procedure, String setting) throws IOException {
        call(procedure + "(op => 'schedule', path => '" + path + "')", setting);
    }

    void beginClustering() throws IOException {
        planClustering();
        Path plan = last(".*(clustering|replacecommit)\\.requested");
        Files.createFile(plan.resolveSibling(Fixture.name(plan).replace("requested", "inflight")));
    }

    /** A write that dies after its files are written and before its commit. */
    void failWrite() {
        assertThatThrownBy(() -> writeAgain("hoodie.precommit.validators=no.such.Validator"))
                .isInstanceOf(Spark.Failure.class);
    }

    /** Takes away the file that says that the latest commit completed, as if it were still being written. */
    void holdBackCommit() throws IOException {
        Path completed = last(COMPLETED_COMMIT);
        Files.move(completed, Files.createDirectory(path.resolveSibling("held")).resolve(completed.getFileName()));
    }

    void completeCommit() throws IOException {
        Path held = Fixture.last(path.resolveSibling("held"), COMPLETED_COMMIT);
        Files.move(held, timeline().resolve(held.getFileName()));
    }

    void interruptRollback() throws IOException {
        failWrite();
        writeAgain();
        delete(last(".*\\.rollback"));
    }

    void interruptClean() throws IOException {
        writeAgain("hoodie.clean.automatic=true", "hoodie.cleaner.commits.retained=4");
        delete(last(".*\\.clean"));
    }

    void damageCleanPlan() throws IOException {
        for (String state : List.of("requested", "inflight")) {
            Files.write(timeline().resolve(timeOf(last(COMPLETED_COMMIT), 1) + ".clean." + state), new byte[100]);
        }
    }

    /** Savepoints the commit that is so many before the latest. */
    String savepoint(int back) throws IOException {
        List<Path> commits = Fixture.in(timeline(), COMPLETED_COMMIT);
        String time = timeOf(commits.get(commits.size() - 1 - back), 0);
        call("create_savepoint(path => '" + path + "', commit_time => '" + time + "')");
        return time;
    }

    /** Plans a restore to the savepoint, which is of the last commit but one, and leaves it unrun. */
    void planRestore(String savepoint) throws IOException {
        Path latest = last(COMPLETED_COMMIT);
        HoodieRestorePlan plan =
                new HoodieRestorePlan(List.of(new HoodieInstantInfo(timeOf(latest, 0), "commit")), 2, savepoint);
        Files.write(
                timeline().resolve(timeOf(latest, 1) + ".restore.requested"),
                TimelineMetadataUtils.serializeAvroMetadata(plan, HoodieRestorePlan.class)
                        .get());
    }

    void damageMetadata() throws IOException {
        Path file = Fixture.last(path.resolve(".hoodie/metadata/files"), "[^.].*hfile");
        delete(file);
        Files.write(file, new byte[100]);
    }

    void loseMetadataPartition(String name) throws IOException {
        Fixture.remove(path.resolve(".hoodie/metadata").resolve(name));
    }

    /** Calls a procedure under the writer's settings. */
    private void call(String procedure, String... settings) throws IOException {
        List<String> all = new ArrayList<>(options);
        all.addAll(List.of(settings));
        spark.run("SET " + String.join("; SET ", all) + "; CALL " + procedure);
    }

    /** With the checksum that Hadoop keeps beside it. */
    private static void delete(Path file) throws IOException {
        Files.delete(file);
        Files.deleteIfExists(file.resolveSibling("." + Fixture.name(file) + ".crc"));
    }

    /** The instant time in a file's name, plus milliseconds. */
    private static String timeOf(Path file, int later) {
        return Long.toString(Long.parseLong(Fixture.name(file).substring(0, 17)) + later);
    }
}
