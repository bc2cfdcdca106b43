package dev.lakedoctor.table.layout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.snapshots.SnapshotFacts;
import dev.lakedoctor.core.format.SmallFilesFormat;
import dev.lakedoctor.core.internal.smallfiles.SmallFilesRequest;
import dev.lakedoctor.core.report.SmallFilesReport;
import dev.lakedoctor.core.report.SmallFilesReport.Directory;
import dev.lakedoctor.core.report.SmallFilesReport.Step;
import dev.lakedoctor.core.text.SqlText;
import dev.lakedoctor.table.format.Dialect;
import dev.lakedoctor.table.iceberg.IcebergFormat;
import dev.lakedoctor.table.lake.Lakes;
import dev.lakedoctor.table.smallfiles.SmallFilesAnalyzer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SmallFilesTest {
    private static final String JOB = "467c6fd9-615c-4521-a798-59bfb70ad0d6";

    @TempDir
    Path folder;

    @Test
    void ranksByAllThatLiesBeneathAndNeverMergesAcrossDirectories() throws IOException {
        fill("a", 2, 100);
        fill("a/x", 3, 100);
        fill("a/y", 4, 900);
        fill("b", 6, 10);
        fill("big", 5, 1000);
        SmallFilesReport report = report(folder, 1, "1000", "2000");
        assertThat(report.directories())
                .containsExactly(new Directory("a", 9, 4100, 9, 4100, 5), new Directory("b", 6, 60, 6, 60, 5));
        assertThat(report.plan().steps())
                .containsExactly(
                        new Step("b", 6, 60, 1),
                        new Step("a/x", 3, 300, 1),
                        new Step("a", 2, 200, 1),
                        new Step("a/y", 4, 3600, 2));
        assertThat(report.why().makers().get(0).examples()).containsExactly(JOB);
        assertThat(report(folder, 0, "1000", "2000").directories()).containsExactly(report.total());
        assertThat(report(folder, 2, "1000", "2000").directories())
                .extracting(Directory::path)
                .containsExactly("b", "a/y", "a/x", "a");
    }

    @Test
    void namesStayText() throws IOException {
        fill("=cmd|\"x\",y\n'z'", 3, 10);
        SmallFilesReport report = report(folder, 1, null, null);
        assertThat(SmallFilesFormat.CSV.render(report)).endsWith("\r\n\"'=cmd|\"\"x\"\",y\n'z'\",3,30,3,30,2\r\n");
        assertThat(SmallFilesFormat.PLAN.render(report))
                .contains("(\"=cmd|\\\"x\\\",y\\n'z'\", 1),", "\nSWAP = False\n");
        assertThat(SmallFilesFormat.TEXT.render(report)).contains("=cmd|\"x\",y?'z'");
        assertThat(SqlText.literal("o'k\\;${x}\n")).isEqualTo("'o\\'k\\\\\\u003b\\u0024{x}\\u000a'");
    }

    @Test
    void aTablesPlanUsesItsProcedureAndItsHistory() throws IOException {
        Path table = Lakes.unpack("delta-healthy", folder);
        Files.writeString(
                table.resolve("_delta_log/00000000000000000012.json"),
                Stream.of("a", "b")
                        .map(
                                name -> "{\"add\":{\"path\":\"" + name
                                        + "\",\"partitionValues\":{\"source\":\"it's\"},\"size\":9,\"modificationTime\":1,\"dataChange\":true}}\n")
                        .collect(Collectors.joining(
                                "", "{\"commitInfo\":{\"timestamp\":1796753000000,\"operation\":\"MERGE\"}}\n", "")));
        SmallFilesReport report = report(table, 1, null, null);
        assertThat(report.plan().script()).endsWith("OPTIMIZE delta.`" + table + "` WHERE `source` = 'it\\'s';\n");
        assertThat(report.why().makers())
                .contains(new SmallFilesReport.Maker("MERGE commits", 1, 2, 18, List.of("12")));
    }

    @Test
    void anIcebergStepSelectsItsPartitionBySourceColumns() throws IOException {
        Table read = Lakes.table(Lakes.unpack("iceberg-healthy", folder));
        List<SnapshotFacts.PartitionField> fields = List.of(
                new SnapshotFacts.PartitionField("at_month", List.of("at"), "month", false),
                new SnapshotFacts.PartitionField("tag", List.of("tag"), "identity", true));
        Table table = new Table(
                "t",
                "t",
                IcebergFormat.NAME,
                null,
                2,
                read.capture(),
                read.layout(),
                null,
                new SnapshotFacts("", "shop.t", fields, null, null, null, null, Map.of()));
        List<Step> steps = List.of(
                new Step("at_month=2026-12/tag=a+b%2F/id_bucket=0", 3, 9, 1),
                new Step("at_month=2026-12/tag=a+b%2F/id_bucket=1", 2, 9, 1));
        assertThat(Dialect.of(table).script(steps, 10, read.layout().target()))
                .containsOnlyOnce("CALL my_catalog.system.rewrite_data_files(table => 'shop.t'")
                .contains("`at` < \\'2027-01-01T00:00:00Z\\' AND `tag` = \\'a b/\\'", "5 files (18 bytes) become 2");
    }

    @Test
    void neverPlansToTouchFilesThatSomethingElseOwns() throws IOException {
        Lakes.unpack("delta-healthy", folder);
        SmallFilesReport around = report(folder, 1, null, null);
        assertThat(around.total().files()).isZero();
        assertThat(around.notes()).singleElement().asString().contains("a format of its own");
        assertThatThrownBy(() -> report(folder.resolve("table/source=web"), 1, null, null))
                .hasMessageContaining("part of a Delta table");

        fill("stream", 5, 10);
        Lakes.write(folder.resolve("stream/_spark_metadata/0"), "v1");
        assertThat(report(folder.resolve("stream"), 1, null, null).plan().script())
                .isNull();

        for (int bucket = 0; bucket < 3; bucket++) {
            Lakes.write(folder.resolve("bucketed/part-00000-" + JOB + "_0000" + bucket + ".c000.parquet"), "x");
        }
        assertThat(report(folder.resolve("bucketed"), 1, null, null).plan().script())
                .isNull();
    }

    @Test
    void readsSizesAsTheyAreTyped() {
        assertThat(SmallFilesRequest.of(null, " 1.5 KiB", "2G")).isEqualTo(new SmallFilesRequest(1, 1536L, 2L << 30));
        for (String wrong : List.of("0", "-1", "1,5m", "big", "99999t")) {
            assertThatThrownBy(() -> SmallFilesRequest.of(1, null, wrong))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContaining(wrong);
        }
        assertThatThrownBy(() -> SmallFilesRequest.of(1, "2m", "1m")).hasMessageContaining("above the target");
        assertThatThrownBy(() -> SmallFilesRequest.of(-1, null, null)).hasMessageContaining("depth");
    }

    private void fill(String directory, int files, int bytes) throws IOException {
        for (int file = 0; file < files; file++) {
            Lakes.write(
                    folder.resolve(directory).resolve("part-0000" + file + "-" + JOB + ".c000.parquet"),
                    new byte[bytes]);
        }
    }

    private static SmallFilesReport report(Path path, int depth, @Nullable String smallBelow, @Nullable String target)
            throws IOException {
        return SmallFilesAnalyzer.of(
                Source.of(path), SmallFilesRequest.of(depth, smallBelow, target), Options.defaults());
    }
}
