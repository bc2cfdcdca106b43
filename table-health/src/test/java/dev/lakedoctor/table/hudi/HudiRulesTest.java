package dev.lakedoctor.table.hudi;

import static dev.lakedoctor.table.hudi.Fixture.alarms;
import static dev.lakedoctor.table.hudi.Fixture.finding;
import static dev.lakedoctor.table.hudi.Fixture.outcome;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lakedoctor.core.evidence.Evidence;
import dev.lakedoctor.core.report.Check;
import dev.lakedoctor.core.report.Finding;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.core.report.Severity;
import dev.lakedoctor.core.report.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HudiRulesTest {
    @TempDir
    Path scratch;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            abandoned-write-blocks-mdt-v6  | 20261104210210547 | timeline/abandoned-write, cleaner/not-running < timeline/abandoned-write, mdt/not-compacted < timeline/abandoned-write, archival/behind < mdt/not-compacted
            stale-savepoint-v8             | 20261020062017795 | savepoint/stale, archival/behind < savepoint/stale
            compaction-never-run-v6        | 20261110161028812 | compaction/stuck, archival/behind < compaction/stuck
            clustering-never-run-v9        | 20261107060514801 | clustering/stuck, cleaner/not-running < clustering/stuck, archival/behind < clustering/stuck
            stuck-clean-v8                 | 20261117082518701 | cleaner/stuck, cleaner/not-running < cleaner/stuck
            cleaner-off-blocks-archival-v8 | old files         | cleaner/not-running, archival/behind < cleaner/not-running
            mdt-not-compacted-v9           | 108 delta commits | mdt/not-compacted, archival/behind < mdt/not-compacted
            cleaner-off-v6                 | 56 versions       | cleaner/not-running
            archival-off-v9                | 92 active commits | archival/behind
            compaction-not-scheduled-v8    | 49                | compaction/not-scheduled
            compaction-behind-v9           | 41 log files      | compaction/behind
            repeated-rollbacks-v8          | of the latest 20  | timeline/repeated-rollbacks
            mdt-out-of-sync-v8             | 8 commits         | mdt/out-of-sync
            """)
    void namesTheRootAndItsChain(String table, String mention, String chain) throws IOException {
        Report report = Fixture.unpack(table, scratch).report();

        assertThat(String.join(", ", alarms(report))).isEqualTo(chain);
        Finding root = report.findings().get(0);
        assertThat(root.title() + root.explanation()).contains(mention);
        assertThat(root.evidence()).isNotEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "healthy-cow-v6,",
        "healthy-mor-v9,",
        "insert-only-v8, cleaner/nothing-to-clean",
        "long-cleaner-retention-v9, archival/raised-by-cleaner"
    })
    void aHealthyTableIsGreen(String table, String note) throws IOException {
        Report report = Fixture.unpack(table, scratch).report();

        assertThat(report.verdict()).isEqualTo(Verdict.HEALTHY);
        assertThat(report.findings()).map(Finding::id).isEqualTo(note == null ? List.of() : List.of(note));
    }

    @ParameterizedTest
    @CsvSource({
        "write-in-flight-v8, timeline/abandoned-write",
        "compaction-running-v6, compaction/stuck",
        "stuck-rollback-v9, timeline/stuck-rollback"
    })
    void aPendingInstantIsStuckOnlyOnceItHasBeenIdle(String table, String id) throws IOException {
        Fixture fixture = Fixture.unpack(table, scratch);

        assertThat(alarms(fixture.later(Duration.ofMinutes(30)).report())).isEmpty();
        assertThat(alarms(fixture.later(Duration.ofDays(2)).report())).first().isEqualTo(id);
    }

    @ParameterizedTest
    @CsvSource({".heartbeat/%s", ".temp/%s/emea/file.marker.CREATE"})
    void aFreshHeartbeatOrMarkerClearsAnOldWrite(String sign) throws IOException {
        Fixture fixture = Fixture.unpack("write-in-flight-v8", scratch).later(Duration.ofHours(5));
        Path file = fixture.hoodie().resolve(sign.replace("%s", "20261020121552005"));

        Fixture.touch(file, fixture.now().minusSeconds(40));
        assertThat(alarms(fixture.report())).isEmpty();

        Fixture.touch(file, fixture.now().minus(Duration.ofHours(4)));
        assertThat(alarms(fixture.report())).containsExactly("timeline/abandoned-write");

        for (Path copied : Fixture.under(fixture.table())) {
            Fixture.touch(copied, fixture.now().plus(Duration.ofDays(9)));
        }
        assertThat(outcome(fixture.report(), "timeline/abandoned-write"))
                .isEqualTo(sign.contains("heartbeat") ? Check.Result.NOT_CHECKED : Check.Result.FIRED);
    }

    /** Hudi 1.1 completes a bulk insert as a commit, which is also how a compaction ends. */
    @ParameterizedTest
    @CsvSource({"BULK_INSERT, true", "BULK_INSERT, false", "UNKNOWN, true"})
    void aBulkInsertIsNoCompaction(String operation, boolean withPendingFiles) throws IOException {
        Fixture fixture = Fixture.unpack("compaction-not-scheduled-v8", scratch);
        List<Path> deltas = Fixture.in(fixture.timeline(), "\\d+_\\d+\\.deltacommit");
        String last = Collections.max(deltas).getFileName().toString();
        long time = Long.parseLong(last.substring(0, last.indexOf('_'))) - 1;
        Files.writeString(
                fixture.timeline().resolve(time + "_" + time + ".commit"),
                "{\"operationType\": \"" + operation + "\"}");
        if (withPendingFiles) {
            Files.createFile(fixture.timeline().resolve(time + ".commit.requested"));
            Files.createFile(fixture.timeline().resolve(time + ".inflight"));
        }

        Report report = fixture.report();

        assertThat(outcome(report, "compaction/not-scheduled")).isEqualTo(Check.Result.FIRED);
        assertThat(outcome(report, "compaction/behind")).isEqualTo(Check.Result.CLEAR);
    }

    @Test
    void aTableWhoseCompactionsAreAlwaysSlowIsGivenLonger() throws IOException {
        Fixture fixture = Fixture.unpack("compaction-running-v6", scratch).later(Duration.ofHours(8));
        assertThat(alarms(fixture.report())).contains("compaction/stuck");

        for (Path done : Fixture.in(fixture.timeline(), "\\d+\\.commit")) {
            Fixture.touch(done, Files.getLastModifiedTime(done).toInstant().plus(Duration.ofHours(4)));
        }
        assertThat(alarms(fixture.report())).doesNotContain("compaction/stuck");
    }

    @ParameterizedTest
    @CsvSource({
        "archival-off-v9, hoodie.keep.max.commits=100, archival/behind",
        "cleaner-off-v6, hoodie.cleaner.fileversions.retained=60, cleaner/not-running",
        "compaction-not-scheduled-v8, hoodie.compact.inline.max.delta.commits=50, compaction/not-scheduled",
        "compaction-behind-v9, hoodie.compact.inline.max.delta.commits=20, compaction/behind",
        "stale-savepoint-v8, hoodie.archive.beyond.savepoint=true, savepoint/stale"
    })
    void givenSettingsOverrideWhatIsInferred(String table, String setting, String check) throws IOException {
        assertThat(outcome(Fixture.unpack(table, scratch).report(setting), check))
                .isEqualTo(Check.Result.CLEAR);
    }

    @ParameterizedTest
    @CsvSource({
        "clustering-never-run-v9, timeline.pending.planned-hours, clustering/stuck",
        "stuck-clean-v8, timeline.pending.idle-hours, cleaner/stuck",
        "mdt-not-compacted-v9, mdt.not-compacted.floor, mdt/not-compacted"
    })
    void aThresholdCanBeRaised(String table, String threshold, String check) throws IOException {
        Fixture fixture = Fixture.unpack(table, scratch);

        Report report = Fixture.ANALYZER.analyze(
                List.of(Evidence.path(fixture.hoodie().toString())),
                fixture.options().withThresholds(Map.of(threshold, 500.0)));

        assertThat(outcome(report, check)).isEqualTo(Check.Result.CLEAR);
    }

    @Test
    void aCleanerThatRetainsMoreThanArchivalKeepsNeverStarts() throws IOException {
        Finding finding = finding(
                Fixture.unpack("cleaner-off-v6", scratch).report("hoodie.clean.commits.retained=32"),
                "cleaner/not-running");

        assertThat(finding.explanation()).contains("never starts");
        assertThat(finding.remedies().get(0).config()).containsEntry("hoodie.keep.min.commits", "33");
    }

    @Test
    void aFewRollbacksOrAFreshSavepointAreNoFinding() throws IOException {
        Fixture fixture = Fixture.unpack("repeated-rollbacks-v8", scratch);
        List<Path> rollbacks = Fixture.in(fixture.timeline(), ".*\\.rollback.*");
        for (Path file : rollbacks.subList(0, rollbacks.size() - 4 * 3)) {
            Files.delete(file);
        }
        String latest =
                Fixture.name(Fixture.last(fixture.timeline(), ".*\\.commit")).replace(".commit", ".savepoint");
        Files.copy(
                Fixture.last(Fixture.unpack("stale-savepoint-v8", scratch).timeline(), ".*\\.savepoint"),
                fixture.timeline().resolve(latest));

        assertThat(fixture.report().findings()).isEmpty();
    }

    @Test
    void aPendingRestoreFailsTheTable() throws IOException {
        Fixture fixture = Fixture.unpack("stale-savepoint-v8", scratch).later(Duration.ofHours(5));
        Fixture.touch(
                fixture.timeline().resolve("20261112002500000.restore.inflight"),
                Instant.parse("2026-11-12T00:25:01Z"));

        Report report = fixture.report();

        assertThat(report.verdict()).isEqualTo(Verdict.FAILED);
        assertThat(finding(report, "timeline/stuck-rollback").remedies().get(0).command())
                .contains("rollback_to_savepoint(", "20261020062017795");
    }

    @ParameterizedTest
    @CsvSource({
        "healthy-cow-v6, \\d+\\.commit, 0.5, failed",
        "healthy-cow-v6, \\d+\\.commit, 0, degraded",
        "healthy-mor-v9, .*\\.deltacommit, 0.95, degraded",
        "healthy-mor-v9, .*\\.clean, 0.5, degraded",
        "compaction-running-v6, .*\\.compaction\\.requested, 0, degraded"
    })
    void aTimelineFileThatIsCutIsNamed(String table, String pattern, double kept, String verdict) throws IOException {
        Fixture fixture = Fixture.unpack(table, scratch);
        Path file = Fixture.last(fixture.timeline(), pattern);
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) ((double) Files.size(file) * kept)));

        Report report = fixture.report();

        assertThat(alarms(report)).containsExactly("timeline/corrupt-instant");
        assertThat(report.findings().get(0).explanation()).contains(Fixture.name(file));
        assertThat(report.verdict().label()).isEqualTo(verdict);
    }

    @ParameterizedTest
    @CsvSource({
        "healthy-cow-v6, .*hfile, false",
        "healthy-mor-v9, .*hfile, true",
        "write-in-flight-v8, .*\\.log\\..*, false"
    })
    void aZeroedOrLostFileOfTheMetadataTableIsNamed(String table, String pattern, boolean lost) throws IOException {
        Fixture fixture = Fixture.unpack(table, scratch);
        Path file = Fixture.last(fixture.hoodie().resolve("metadata/files"), pattern);
        if (lost) {
            Files.delete(file);
        } else {
            Files.write(file, new byte[(int) Files.size(file)]);
        }

        assertThat(finding(fixture.report(), "mdt/unreadable").explanation()).contains(Fixture.name(file));
    }

    @Test
    void lostPropertiesFailTheTableUnlessTheBackupServes() throws IOException {
        Fixture fixture = Fixture.unpack("healthy-mor-v9", scratch);
        Path properties = fixture.hoodie().resolve("hoodie.properties");
        String text = Files.readString(properties);
        Path backup = Files.move(properties, fixture.hoodie().resolve("hoodie.properties.backup"));
        assertThat(finding(fixture.report(), "config/missing-table-properties").severity())
                .isEqualTo(Severity.WARNING);

        Files.delete(backup);
        Report report = fixture.report();
        assertThat(alarms(report)).containsExactly("config/missing-table-properties");
        assertThat(report.verdict()).isEqualTo(Verdict.FAILED);
        assertThat(report.tables().get(0).name()).isEqualTo("shipments");

        Files.writeString(properties, text.replace("table.name=shipments", "table.name=parcels"));
        assertThat(fixture.report().summary()).contains("checksum");
    }

    @Test
    void twoAttemptsAtOneFileAreExplainedAndNeverDeleted() throws IOException {
        Fixture fixture = Fixture.unpack("healthy-cow-v6", scratch);
        Path committed = Fixture.last(fixture.table().resolve("emea"), ".*parquet");
        Files.copy(committed, committed.resolveSibling(Fixture.name(committed).replace("_0-0-0_", "_0-0-1_")));

        Report report = fixture.report();

        assertThat(alarms(report)).containsExactly("layout/duplicate-base-files");
        assertThat(report.findings().get(0).explanation()).contains("The commit names " + Fixture.name(committed));
        assertThat(report.findings().get(0).remedies()).map(Remedy::command).containsOnlyNulls();
    }

    @Test
    void aRemedyQuotesThePathAndSaysWhatItCosts() throws IOException {
        Fixture fixture = Fixture.unpack("stale-savepoint-v8", scratch.resolve("it's"));

        Remedy delete = finding(fixture.report(), "savepoint/stale").remedies().get(0);

        assertThat(delete.command())
                .endsWith("CALL delete_savepoint(path => '"
                        + fixture.table().toString().replace("'", "\\'") + "', instant_time => '20261020062017795');");
        assertThat(delete.risk()).isEqualTo(Remedy.Risk.DISRUPTIVE);
        assertThat(delete.precondition()).contains("lock");
    }
}
