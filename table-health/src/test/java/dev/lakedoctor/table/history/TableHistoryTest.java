package dev.lakedoctor.table.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.layout.Commit;
import dev.lakedoctor.core.internal.json.Json;
import dev.lakedoctor.core.report.HistoryReport;
import dev.lakedoctor.table.commits.CommitFilter;
import dev.lakedoctor.table.lake.Lakes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableHistoryTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"hudi-cow-v6", "hudi-cow-v9", "hudi-mor-v9", "iceberg", "delta"})
    void anAnalysisKeepsTheSameHistoryAndNeitherChangesAByte(String name) throws IOException {
        Path table = Histories.unpack(name, folder);
        Map<Path, String> before = contents(table);

        List<Commit> whole = Histories.commits(table);
        Table analysed = Lakes.table(table);

        assertThat(analysed.layout().history())
                .usingRecursiveFieldByFieldElementComparatorIgnoringFields(
                        "partitions.touchedNames", "partitions.removed")
                .containsExactlyElementsOf(whole);
        assertThat(Json.read(Json.write(analysed), Table.class)).isEqualTo(analysed);
        assertThat(Json.write(analysed)).doesNotContain("hunter2x", "minValues");
        assertThat(contents(table)).isEqualTo(before);
    }

    private static Map<Path, String> contents(Path table) throws IOException {
        Map<Path, String> contents = new HashMap<>();
        for (Path file : Lakes.files(table, "")) {
            contents.put(file, Files.getLastModifiedTime(file) + " " + Arrays.hashCode(Files.readAllBytes(file)));
        }
        return contents;
    }

    @ParameterizedTest
    @CsvSource({"hudi-cow-v6, 10", "iceberg, 11", "delta, 9"})
    void filtersByPartitionAndTime(String name, int touching) throws IOException {
        Path table = Histories.unpack(name, folder);
        List<Commit> all = Histories.commits(table);

        assertThat(Histories.commits(table, new CommitFilter(null, null, "day=d2/", null)))
                .hasSize(touching)
                .containsExactlyElementsOf(all.stream()
                        .filter(commit -> commit.partitions().touchedNames().contains("day=d2"))
                        .toList());
        assertThat(Histories.commits(table, new CommitFilter(null, null, "day=d", null)))
                .isEmpty();
        assertThat(Histories.commits(
                        table, new CommitFilter(all.get(2).time(), all.get(4).time(), null, null)))
                .containsExactlyElementsOf(all.subList(2, 5));
    }

    @ParameterizedTest
    @CsvSource({"iceberg, data/day=d2", "delta, day=d2"})
    void findsTheCommitsThatAddedAndRemovedAFile(String name, String partition) throws IOException {
        Path table = Histories.unpack(name, folder);
        List<Path> files = new ArrayList<>(Lakes.files(table.resolve(partition), ".parquet"));
        files.sort(Comparator.comparingLong(file -> file.toFile().lastModified()));
        List<Commit> all = Histories.commits(table).stream()
                .filter(commit -> commit.added().files() > 0)
                .toList();

        assertThat(Histories.commits(
                        table,
                        new CommitFilter(
                                null, null, null, files.get(0).getFileName().toString())))
                .containsExactlyElementsOf(all.subList(0, 2));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2026-03-01T08:00Z",
                "2026-03-01 08:00:00Z",
                "2026-03-01 08:00:00 UTC",
                "2026-03-01 10:00:00 +0200",
                "2026-03-01T03:00:00.000-05:00"
            })
    void aTimeIsReadInItsUsualSpellings(String since) {
        assertThat(CommitFilter.parse(since, null, null, null).since()).isEqualTo("2026-03-01T08:00:00Z");
    }

    @Test
    void aDateIsThatWholeDayInUtc() {
        CommitFilter day = CommitFilter.parse("2026-03-01", "2026-03-01", null, null);
        assertThat(day.since()).isEqualTo("2026-03-01T00:00:00Z");
        assertThat(day.until()).isEqualTo("2026-03-01T23:59:59.999999999Z");
    }

    @Test
    void aLongHistoryIsPagedAndItsChartKeepsADrop() throws IOException {
        for (int version = 0; version < 1000; version++) {
            String file =
                    "{\"%s\":{\"path\":\"%d.parquet\",\"partitionValues\":{},\"size\":1,\"dataChange\":true,\"stats\":\"{\\\"numRecords\\\":%d}\"}}\n";
            Lakes.write(
                    folder.resolve("_delta_log/%020d.json".formatted(version)),
                    file.formatted("add", version, version == 501 ? 3 : 5000)
                            + (version == 0 ? "" : file.formatted("remove", version - 1, 0)));
        }

        HistoryReport report = TableHistory.read(Source.of(folder), CommitFilter.ALL, Options.defaults())
                .report(commits -> List.of(), 10, 2);

        assertThat(report.total()).isEqualTo(1000);
        assertThat(report.commits()).extracting(entry -> entry.commit().id()).containsExactly("989", "988");
        assertThat(report.rowsOverTime())
                .hasSizeLessThan(600)
                .filteredOn(point -> point.rows() == 3)
                .extracting(HistoryReport.Point::commit)
                .containsExactly("501");
    }

    @Test
    void refusesWhatIsNoTable() throws IOException {
        Lakes.write(folder.resolve("part-0.parquet"), "PAR1");

        assertThatThrownBy(() -> Histories.commits(folder))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("not a Hudi, Iceberg or Delta table");
    }
}
