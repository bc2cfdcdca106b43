package dev.lakedoctor.table.hudi.trials;

import static dev.lakedoctor.core.internal.lakehouse.hudi.procedure.Procedure.ARCHIVE;
import static dev.lakedoctor.core.internal.lakehouse.hudi.procedure.Procedure.ARCHIVE_LEFT_BEHIND;
import static dev.lakedoctor.core.internal.lakehouse.hudi.procedure.Procedure.CLEAN;
import static dev.lakedoctor.core.internal.lakehouse.hudi.procedure.Procedure.CLUSTER;
import static dev.lakedoctor.core.internal.lakehouse.hudi.procedure.Procedure.COMPACT;
import static dev.lakedoctor.core.internal.lakehouse.hudi.procedure.Procedure.CREATE_METADATA_TABLE;
import static dev.lakedoctor.core.internal.lakehouse.hudi.procedure.Procedure.CREATE_SAVEPOINT;
import static dev.lakedoctor.core.internal.lakehouse.hudi.procedure.Procedure.DELETE_METADATA_TABLE;
import static dev.lakedoctor.core.internal.lakehouse.hudi.procedure.Procedure.DELETE_SAVEPOINT;
import static dev.lakedoctor.core.internal.lakehouse.hudi.procedure.Procedure.DROP_CLEAN_PLAN;
import static dev.lakedoctor.core.internal.lakehouse.hudi.procedure.Procedure.DROP_CLUSTERING_PLAN;
import static dev.lakedoctor.core.internal.lakehouse.hudi.procedure.Procedure.FINISH_RESTORE;
import static dev.lakedoctor.core.internal.lakehouse.hudi.procedure.Procedure.RESTORE;
import static dev.lakedoctor.core.internal.lakehouse.hudi.procedure.Procedure.ROLL_BACK_FAILED_WRITES;
import static dev.lakedoctor.core.internal.lakehouse.hudi.procedure.Procedure.RUN_CLUSTERING_PLAN;
import static dev.lakedoctor.core.internal.lakehouse.hudi.procedure.Procedure.RUN_COMPACTION_PLAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lakedoctor.core.catalog.Catalog;
import dev.lakedoctor.core.catalog.Template;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.internal.lakehouse.hudi.procedure.Procedure;
import dev.lakedoctor.core.internal.smallfiles.SmallFilesRequest;
import dev.lakedoctor.core.report.Finding;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.text.SqlText;
import dev.lakedoctor.table.hudi.Fixture;
import dev.lakedoctor.table.hudi.trials.Trial.Steps;
import dev.lakedoctor.table.smallfiles.SmallFilesAnalyzer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;

/** The trial of every Hudi command that a remedy can print, and of the settings that start a table service. */
final class Trials {
    /** The catalog's queries on Hudi tables, each with its answer on a trial's table. */
    static final Map<String, List<String>> QUERIES =
            Map.of("key/encoding-changed", List.of("false 6"), "mdt/duplicate-index-key", List.of());

    private static final String TIMEZONE = "hoodie.table.timeline.timezone";
    private static final String ABANDONED = "timeline/abandoned-write";
    private static final String CORRUPT = "timeline/corrupt-instant";
    private static final String[] SHORT_RETENTION = {
        "hoodie.keep.min.commits=2", "hoodie.keep.max.commits=3", "hoodie.cleaner.commits.retained=1"
    };

    private Trials() {}

    static List<Trial> all() {
        List<Trial> trials = new ArrayList<>();
        Kind merged = Kind.EVENT_TIME;
        Kind copied = Kind.COPY_ON_WRITE;
        trials.add(now("compaction plan", merged, "compaction/stuck", RUN_COMPACTION_PLAN, TrialTable::planCompaction));
        trials.add(now("clustering plan", merged, "clustering/stuck", RUN_CLUSTERING_PLAN, TrialTable::planClustering));
        for (Kind kind : List.of(merged, Kind.COMMIT_TIME, Kind.PARTIAL_UPDATE)) {
            trials.add(late("compact", kind, "compaction/not-scheduled", COMPACT, table -> {}, TrialTable::writeAgain));
        }
        for (Kind kind : Kind.values()) {
            trials.add(late("cluster", kind, "layout/small-files", CLUSTER, table -> {}, TrialTable::writeAgain));
        }
        trials.addAll(List.of(
                late(
                        "compaction plan",
                        merged,
                        "compaction/stuck",
                        RUN_COMPACTION_PLAN,
                        TrialTable::planCompaction,
                        TrialTable::writeAgain),
                late(
                        "clustering plan",
                        merged,
                        "clustering/stuck",
                        RUN_CLUSTERING_PLAN,
                        TrialTable::beginClustering,
                        TrialTable::insert),
                new Trial("small-files plan", merged, List.of(CLUSTER), Trials::smallFilesPlan),
                new Trial("writers' lock", Kind.COMMIT_TIME, List.of(COMPACT), Trials::waitsForTheLock),
                now("drop plan", copied, "clustering/stuck", DROP_CLUSTERING_PLAN, TrialTable::beginClustering),
                now("failed write", copied, ABANDONED, ROLL_BACK_FAILED_WRITES, TrialTable::failWrite),
                late(
                        "write that commits",
                        copied,
                        ABANDONED,
                        ROLL_BACK_FAILED_WRITES,
                        TrialTable::holdBackCommit,
                        TrialTable::completeCommit),
                now(
                        "rollback",
                        copied,
                        "timeline/stuck-rollback",
                        ROLL_BACK_FAILED_WRITES,
                        TrialTable::interruptRollback),
                now("failed write", merged, ABANDONED, ROLL_BACK_FAILED_WRITES, table -> {
                    table.writeAgain();
                    table.holdBackCommit();
                }),
                clean("commits", "KEEP_LATEST_COMMITS"),
                clean("hours", "KEEP_LATEST_BY_HOURS"),
                clean("fileversions", "KEEP_LATEST_FILE_VERSIONS"),
                now("clean plan", copied, CORRUPT, DROP_CLEAN_PLAN, TrialTable::damageCleanPlan),
                new Trial("timeline in UTC", Kind.PARTIAL_UPDATE, List.of(DROP_CLEAN_PLAN), Trials::keepsTheTimeZone),
                now("archive", copied, "archival/behind", ARCHIVE, table -> {
                    // With fewer commits before it, the metadata table's compaction is taken for what holds archival.
                    for (int more = 0; more < 9; more++) {
                        table.writeAgain("hoodie.metadata.compact.max.delta.commits=" + (more < 8 ? 100 : 1));
                    }
                    table.set(SHORT_RETENTION);
                }),
                new Trial("hidden commits", copied, List.of(DELETE_SAVEPOINT, ARCHIVE_LEFT_BEHIND), Trials::hidden),
                now("savepoint", copied, "savepoint/stale", DELETE_SAVEPOINT, table -> {
                    table.savepoint(5);
                    table.set(SHORT_RETENTION);
                }),
                new Trial("restore", copied, List.of(FINISH_RESTORE), Trials::restore),
                new Trial("go back", merged, List.of(CREATE_SAVEPOINT, RESTORE), Trials::goBack),
                rebuild("damaged metadata", copied, TrialTable::damageMetadata),
                rebuild("lost files partition", merged, table -> table.loseMetadataPartition("files")),
                rebuild("lost record index", merged, table -> table.loseMetadataPartition("record_index")),
                new Trial("without the ordering field", merged, List.of(), Trials::needsTheOrderingField),
                new Trial("queries", merged, List.of(), Trials::queries),
                onWriter("hoodie.compact.inline", merged, "compaction/stuck", TrialTable::planCompaction),
                onWriter("hoodie.clean.automatic", copied, "cleaner/stuck", TrialTable::interruptClean),
                onWriter("hoodie.archive.automatic", copied, "archival/behind", table -> {
                    table.set(SHORT_RETENTION);
                    table.set("hoodie.metadata.enable=false");
                })));
        return trials;
    }

    /** Runs the command at once, and again after the writer's next commit, when it may fail but must do no harm. */
    private static Trial now(String name, Kind kind, String finding, Procedure procedure, Steps harm) {
        return new Trial(name, kind, List.of(procedure), table -> {
            harm.on(table);
            String command = command(table, finding, procedure);
            leavesTheRows(table, command);
            isGone(table, finding);
            runAgainLater(table, command);
        });
    }

    /** Prints the command, lets the writer go on, and only then runs it. */
    private static Trial late(String name, Kind kind, String finding, Procedure procedure, Steps harm, Steps since) {
        return new Trial(name + ", run late", kind, List.of(procedure), table -> {
            harm.on(table);
            String command = command(table, finding, procedure);
            since.on(table);
            leavesTheRows(table, command);
            isGone(table, finding);
        });
    }

    private static Trial clean(String unit, String policy) {
        return now("clean by " + unit, Kind.COPY_ON_WRITE, "cleaner/stuck", CLEAN, table -> {
            table.interruptClean();
            table.set("hoodie.cleaner.policy=" + policy, "hoodie.cleaner." + unit + ".retained=1");
        });
    }

    private static Trial rebuild(String name, Kind kind, Steps harm) {
        return new Trial(name, kind, List.of(DELETE_METADATA_TABLE, CREATE_METADATA_TABLE), table -> {
            List<String> before = table.rows();
            harm.on(table);
            String command = command(table, "mdt/unreadable", CREATE_METADATA_TABLE);
            table.spark.run(command);
            assertThat(table.rows()).isEqualTo(before);
            isGone(table, "mdt/unreadable");
            runAgainLater(table, command);
        });
    }

    /** Gives the writer the settings of the remedy that has this key, and has it write. */
    private static Trial onWriter(String key, Kind kind, String finding, Steps harm) {
        return new Trial(key, kind, List.of(), table -> {
            harm.on(table);
            List<String> expected = new ArrayList<>(table.rows());
            Fixture.finding(table.report(), finding).remedies().stream()
                    .filter(remedy -> remedy.config().containsKey(key))
                    .findFirst()
                    .orElseThrow()
                    .config()
                    .forEach((name, value) -> table.set(name + "=" + value));
            expected.add(table.insert());
            assertThat(table.rows()).containsExactlyInAnyOrderElementsOf(expected);
            isGone(table, finding);
        });
    }

    private static void smallFilesPlan(TrialTable table) throws IOException {
        String script = SmallFilesAnalyzer.of(
                        Source.of(table.path), SmallFilesRequest.of(1, null, null), Options.defaults())
                .plan()
                .script();
        assertThat(script).contains("selected_partitions");
        assertThat(script.contains("partition.regex.pattern")).isEqualTo(table.release.tableVersion() > 6);
        table.writeAgain();
        leavesTheRows(table, script);
        assertThat(Fixture.in(table.timeline(), ".*\\.replacecommit")).hasSize(2);
        isGone(table, "layout/small-files");
    }

    private static void waitsForTheLock(TrialTable table) throws IOException {
        Path locks = Files.createDirectory(table.path.resolveSibling("locks"));
        table.set(
                "hoodie.metadata.enable=true",
                "hoodie.write.concurrency.mode=OPTIMISTIC_CONCURRENCY_CONTROL",
                "hoodie.cleaner.policy.failed.writes=LAZY",
                "hoodie.write.lock.provider=org.apache.hudi.client.transaction.lock.FileSystemBasedLockProvider",
                "hoodie.write.lock.filesystem.path=" + locks,
                "hoodie.write.lock.client.num_retries=1",
                "hoodie.write.lock.client.wait_time_ms_between_retry=10",
                "hoodie.write.lock.wait_time_ms=10");
        table.writeAgain();
        String command = command(table, "compaction/not-scheduled", COMPACT);
        Path held = Files.createFile(locks.resolve("lock"));
        assertThatThrownBy(() -> table.spark.run(command)).hasMessageContaining("HoodieLockException");
        Files.deleteIfExists(held);
        leavesTheRows(table, command);
        isGone(table, "compaction/not-scheduled");
    }

    private static void restore(TrialTable table) throws IOException {
        String savepoint = table.savepoint(0);
        List<String> saved = table.rows();
        table.writeAgain();
        table.planRestore(savepoint);
        String command = command(table, "timeline/stuck-rollback", FINISH_RESTORE);
        table.spark.run(command);
        assertThat(table.rows()).isEqualTo(saved);
        isGone(table, "timeline/stuck-rollback");
        table.writeAgain();
        List<String> since = table.rows();
        assertThatThrownBy(() -> table.spark.run(command)).hasMessageContaining("is not pending");
        assertThat(table.rows()).isEqualTo(since).isNotEqualTo(saved);
    }

    /** A script that is run after a further write stops before it deletes anything. */
    private static void goBack(TrialTable table) throws IOException {
        String finding = "history/rows-removed";
        List<String> before = table.rows();
        table.writeAgain("hoodie.datasource.write.operation=insert_overwrite_table");
        String count =
                Fixture.finding(table.report(), finding).remedies().get(0).command();
        assertThat(table.spark.run(count)).containsExactly("before " + before.size(), "now 3");
        String late = command(table, finding, RESTORE);
        table.insert();
        assertThatThrownBy(() -> table.spark.run(late)).hasMessageContaining("has changed since the report");
        assertThat(table.rows()).hasSize(4);

        table.spark.run(command(table, finding, RESTORE));
        assertThat(table.rows()).isEqualTo(before);
        assertThat(Fixture.in(table.timeline(), ".*\\.savepoint")).isEmpty();
        isGone(table, finding);
        table.writeAgain();
        assertThat(table.rows())
                .hasSize(before.size() + 1)
                .contains("1 update 10 200 eu")
                .anyMatch(row -> row.startsWith("3 again"));
    }

    private static void hidden(TrialTable table) throws IOException {
        List<String> committed = new ArrayList<>(table.rows());
        table.savepoint(5);
        table.set(
                "hoodie.archive.automatic=true",
                "hoodie.archive.beyond.savepoint=true",
                "hoodie.keep.min.commits=4",
                "hoodie.keep.max.commits=5",
                "hoodie.cleaner.commits.retained=1",
                "hoodie.metadata.compact.max.delta.commits=1");
        committed.add(table.insert());
        assertThat(table.rows()).noneMatch(row -> row.startsWith("7 "));
        String script = command(table, "timeline/hidden-commits", DELETE_SAVEPOINT)
                + command(table, "timeline/hidden-commits", ARCHIVE_LEFT_BEHIND);
        table.spark.run(script);
        assertThat(table.rows()).containsExactlyInAnyOrderElementsOf(committed);
        isGone(table, "timeline/hidden-commits");
    }

    /** Entering a table in a catalog can rewrite its properties. A release that drops the zone then gets no command. */
    private static void keepsTheTimeZone(TrialTable table) throws IOException {
        table.damageCleanPlan();
        String command = command(table, CORRUPT, DROP_CLEAN_PLAN);
        table.keepTimelineInUtc();
        boolean offered = Fixture.finding(table.report(), CORRUPT).remedies().stream()
                .anyMatch(remedy -> remedy.command() != null);
        List<String> before = table.rows();
        table.spark.run(command);
        assertThat(table.rows()).isEqualTo(before);
        assertThat("UTC".equals(table.properties().getProperty(TIMEZONE))).isEqualTo(offered);
    }

    /** Shows that these tables catch a wrong merge, which leaves the number of rows as it was. */
    private static void needsTheOrderingField(TrialTable table) throws IOException {
        List<String> before = table.rows();
        String bare = command(table, "compaction/not-scheduled", COMPACT).replaceFirst("SET \\S*precombine.*;", "");
        if (table.release.tableVersion() == 8) {
            // Hudi 1.0 orders by a column named ts instead, which this table lacks.
            assertThatThrownBy(() -> table.spark.run(bare)).hasMessageContaining("Could not compact");
            return;
        }
        table.spark.run(bare);
        List<String> after = table.rows();
        assertThat(after).hasSameSizeAs(before);
        assertThat(after.equals(before)).isEqualTo(table.release.minor().isAtLeast(1, 1));
    }

    private static void queries(TrialTable table) throws IOException {
        Map<String, String> values = Map.of("table path", SqlText.literal(table.path.toString()));
        for (Map.Entry<String, List<String>> query : QUERIES.entrySet()) {
            String template = Catalog.entry(query.getKey()).fixes().stream()
                    .flatMap(fix -> Stream.ofNullable(fix.command()))
                    .findFirst()
                    .orElseThrow();
            assertThat(table.spark.run(Template.fill(template, values).orElseThrow()))
                    .isEqualTo(query.getValue());
        }
    }

    private static String command(TrialTable table, String finding, Procedure procedure) throws IOException {
        return Fixture.finding(table.report(), finding).remedies().stream()
                .map(Remedy::command)
                .filter(command -> command != null && command.contains("CALL " + procedure.sqlName() + "("))
                .findFirst()
                .orElseThrow();
    }

    /** Every value stays, and so does every property, with the table's version and its list of indexes. */
    private static void leavesTheRows(TrialTable table, String command) throws IOException {
        List<String> before = table.rows();
        Properties properties = table.properties();
        // These two mean the same when they are absent.
        properties.values().removeIf(""::equals);
        properties.remove(TIMEZONE, "LOCAL");
        // It covers the database's name, which a table gains when it is entered in a catalog.
        properties.remove("hoodie.table.checksum");
        table.spark.run(command);
        assertThat(table.rows()).isNotEmpty().isEqualTo(before);
        assertThat(table.properties()).containsAllEntriesOf(properties);
    }

    private static void runAgainLater(TrialTable table, String command) throws IOException {
        table.writeAgain();
        List<String> before = table.rows();
        assertThat(before)
                .contains("1 update 10 200 eu", "2 first 2 100 eu")
                .anyMatch(row -> row.startsWith("3 again"));
        try {
            table.spark.run(command);
        } catch (Spark.Failure refused) {
            assertThat(refused).hasMessageMatching(".*(is not exist|no pending instant|no completed savepoint).*");
        }
        assertThat(table.rows()).isEqualTo(before);
    }

    private static void isGone(TrialTable table, String finding) throws IOException {
        assertThat(table.report().findings())
                .extracting(Finding::id)
                .doesNotContain(finding, "mdt/unreadable", "mdt/out-of-sync", "layout/missing-files");
    }
}
