package dev.lakedoctor.table.layout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lakedoctor.core.evidence.FactsCollector;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.facts.table.FormatName;
import dev.lakedoctor.core.facts.table.Origin;
import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.TableCapture;
import dev.lakedoctor.core.facts.table.layout.Commit;
import dev.lakedoctor.core.facts.table.layout.Layout;
import dev.lakedoctor.core.facts.table.layout.LayoutBuilder;
import dev.lakedoctor.core.facts.table.layout.LiveFileListener;
import dev.lakedoctor.core.facts.table.layout.Tally;
import dev.lakedoctor.core.facts.table.layout.TargetSize;
import dev.lakedoctor.core.facts.table.snapshots.SnapshotFacts;
import dev.lakedoctor.core.internal.json.Json;
import dev.lakedoctor.core.report.Check;
import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.table.delta.DeltaFormat;
import dev.lakedoctor.table.folder.FolderFormat;
import dev.lakedoctor.table.iceberg.IcebergFormat;
import dev.lakedoctor.table.lake.Lakes;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class LayoutRulesTest {
    private static final Instant NOW = Instant.parse("2026-12-01T00:00:00Z");
    private static final long MIB = 1 << 20;

    @Test
    void smallFilesMustShareAPartition() {
        assertThat(ids(layout -> files(layout, 4, 50, 1000))).containsExactly("layout/small-files");
        assertThat(ids(layout -> files(layout, 300, 2, 1000))).isEmpty();
        assertThat(ids(layout -> files(layout, 4, 20, 1000))).isEmpty();
        assertThat(ids(layout -> files(layout, 4, 50, 40 * MIB))).isEmpty();
    }

    @Test
    void bucketsAreNotMergedAway() {
        assertThat(ids(layout -> {
                    files(layout, 4, 64, 1000);
                    layout.bucketed(64);
                }))
                .isEmpty();
    }

    @Test
    void factsStayBoundedAndStillCountEveryPartition() {
        LayoutBuilder layout = new LayoutBuilder(LiveFileListener.IGNORE);
        files(layout, 5000, 10, 4 * MIB);
        for (int write = 0; write < 1000; write++) {
            layout.orphan("write " + write, "a.parquet", 1, NOW.minusSeconds(write));
        }
        Table table = table(FolderFormat.NAME, layout, null);
        assertThat(Json.write(table)).hasSizeLessThan(100_000);
        assertThat(table.layout().leftovers().stream()
                        .mapToLong(group -> group.size().files())
                        .sum())
                .isEqualTo(1000);
        // The exact figure is 45,000, and the facts give a lower bound.
        assertThat(judge(table).findings().get(0).measurements().get(0).value().longValue())
                .isBetween(43_000L, 45_000L);
    }

    @Test
    void partitionsAreTooFineOnlyWhenManyAndTiny() {
        assertThat(ids(layout -> files(layout, 600, 1, 1000))).containsExactly("layout/too-many-partitions");
        assertThat(ids(layout -> files(layout, 365, 1, 1000))).isEmpty();
        assertThat(ids(layout -> files(layout, 600, 1, 60 * MIB))).isEmpty();
    }

    @Test
    void skewNeedsOneLargePartitionThatStandsAlone() {
        assertThat(ids(layout -> hot(layout, 1, 500 * MIB))).containsExactly("layout/partition-skew");
        assertThat(ids(layout -> hot(layout, 1, 30 * MIB))).isEmpty();
        assertThat(ids(layout -> hot(layout, 8, 500 * MIB))).isEmpty();
    }

    @Test
    void aStallIsJudgedByTheTablesOwnPace() {
        assertThat(ids(layout -> commits(layout, 20, Duration.ofHours(1), Duration.ofHours(9))))
                .containsExactly("ingest/stalled");
        assertThat(ids(layout -> commits(layout, 20, Duration.ofHours(1), Duration.ofHours(3))))
                .isEmpty();
        assertThat(ids(layout -> commits(layout, 20, Duration.ofDays(1), Duration.ofHours(40))))
                .isEmpty();
        assertThat(ids(layout -> commits(layout, 20, Duration.ofSeconds(3), Duration.ofDays(90))))
                .isEmpty();
        assertThat(ids(layout -> commits(layout, 3, Duration.ofHours(1), Duration.ofDays(90))))
                .isEmpty();
    }

    @Test
    void aJobThatCommitsTwiceARunStillHasAPace() {
        assertThat(ids(layout -> {
                    commits(layout, 10, Duration.ofDays(1), Duration.ofDays(9));
                    commits(layout, 10, Duration.ofDays(1), Duration.ofDays(9).plusSeconds(30));
                }))
                .containsExactly("ingest/stalled");
    }

    @Test
    void orphansWithoutTimesAreNotJudged() {
        LayoutBuilder layout = new LayoutBuilder(LiveFileListener.IGNORE);
        layout.orphan("_temporary", "_temporary/a", 1, null);
        assertThat(Lakes.check(judge(table(FolderFormat.NAME, layout, null)), "layout/orphan-files")
                        .needs())
                .startsWith("modification times");
    }

    @Test
    void aCopyCannotTellThatItsNewestFilesAreStillBeingWritten() {
        LayoutBuilder layout = new LayoutBuilder(LiveFileListener.IGNORE);
        layout.orphan("_temporary", "_temporary/a", 1, NOW);
        Layout built = table(FolderFormat.NAME, layout, null).layout();
        Table copy = new Table(
                "t", "t", FolderFormat.NAME, null, null, new TableCapture(Origin.COPY, null, NOW), built, null, null);
        assertThat(Lakes.check(judge(copy), "layout/orphan-files").needs()).contains("--as-of");
    }

    @Test
    void upkeepIsJudgedAgainstTheTablesOwnLimits() {
        List<SnapshotFacts.Waiting> monthOld =
                List.of(new SnapshotFacts.Waiting(NOW.minus(Duration.ofDays(30)), 100, MIB));
        assertThat(lakeIds(
                        IcebergFormat.NAME,
                        new SnapshotFacts.Retention(Duration.ofDays(5).toMillis(), "age", false, monthOld),
                        null,
                        null))
                .containsExactly("lake/snapshots-not-expired");
        assertThat(lakeIds(
                        IcebergFormat.NAME,
                        new SnapshotFacts.Retention(Duration.ofDays(25).toMillis(), "age", true, monthOld),
                        null,
                        null))
                .isEmpty();
        assertThat(lakeIds(DeltaFormat.NAME, null, new SnapshotFacts.Deletes(10_000, 4000, 0, new Tally(2, 100)), null))
                .containsExactly("lake/delete-files");
        assertThat(lakeIds(
                        DeltaFormat.NAME, null, new SnapshotFacts.Deletes(100_000, 4000, 0, new Tally(2, 100)), null))
                .isEmpty();
        assertThat(lakeIds(DeltaFormat.NAME, null, null, new SnapshotFacts.Metadata(new Tally(400, MIB), 10, null)))
                .containsExactly("lake/metadata-bloat");
        assertThat(lakeIds(DeltaFormat.NAME, null, null, new SnapshotFacts.Metadata(new Tally(400, MIB), 500, null)))
                .isEmpty();
        assertThat(lakeIds(
                        IcebergFormat.NAME,
                        null,
                        null,
                        new SnapshotFacts.Metadata(new Tally(400, 4 * MIB), 8 * MIB, null)))
                .containsExactly("lake/metadata-bloat");
        assertThat(lakeIds(
                        IcebergFormat.NAME,
                        null,
                        null,
                        new SnapshotFacts.Metadata(new Tally(400, 2000 * MIB), 8 * MIB, null)))
                .isEmpty();
    }

    private static void files(LayoutBuilder layout, int partitions, int each, long bytes) {
        for (int file = 0; file < partitions * each; file++) {
            layout.live("day=" + file % partitions, bytes, null);
        }
    }

    private static void hot(LayoutBuilder layout, int partitions, long bytes) {
        files(layout, 20, 1, MIB);
        files(layout, partitions, 1, bytes);
    }

    private static void commits(LayoutBuilder layout, int count, Duration gap, Duration silence) {
        for (int back = 0; back < count; back++) {
            Instant time = NOW.minus(silence).minus(gap.multipliedBy(back));
            layout.commit(new Commit(time.toString(), time, "append", false, Tally.NONE, null, null, false));
        }
    }

    private static List<String> ids(Consumer<LayoutBuilder> fill) {
        LayoutBuilder layout = new LayoutBuilder(LiveFileListener.IGNORE);
        fill.accept(layout);
        return Lakes.ids(judge(table(DeltaFormat.NAME, layout, null)));
    }

    private static List<String> lakeIds(
            FormatName format,
            SnapshotFacts.@Nullable Retention retention,
            SnapshotFacts.@Nullable Deletes deletes,
            SnapshotFacts.@Nullable Metadata metadata) {
        SnapshotFacts lake = new SnapshotFacts("", null, List.of(), retention, deletes, metadata, null, Map.of());
        return Lakes.ids(judge(table(format, new LayoutBuilder(LiveFileListener.IGNORE), lake)));
    }

    private static Table table(FormatName format, LayoutBuilder layout, @Nullable SnapshotFacts lake) {
        Layout built = layout.build(new TargetSize(128 * MIB, TargetSize.Basis.DEFAULT, null));
        return new Table(
                "clicks", "clicks", format, null, null, new TableCapture(Origin.STORAGE, NOW, null), built, null, lake);
    }

    private static Report judge(Table table) {
        FactsCollector collector = new FactsCollector(Options.defaults());
        collector.add(table);
        Report report = Lakes.ANALYZER.judge(collector.facts(), Options.defaults());
        assertThat(report.checks()).noneMatch(check -> check.outcome() == Check.Result.ERRORED);
        return report;
    }
}
