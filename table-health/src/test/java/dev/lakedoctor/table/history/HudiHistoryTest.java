package dev.lakedoctor.table.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.lakedoctor.core.facts.table.layout.Commit;
import dev.lakedoctor.core.facts.table.layout.CommitKind;
import dev.lakedoctor.core.facts.table.layout.RowCounts.Precision;
import dev.lakedoctor.core.facts.table.layout.TableChange;
import dev.lakedoctor.core.report.HistoryReport;
import dev.lakedoctor.table.commits.CommitFilter;
import dev.lakedoctor.table.lake.Lakes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class HudiHistoryTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"hudi-cow-v6", "hudi-cow-v9", "hudi-mor-v9"})
    void agreesWithShowCommitsAndCount(String name) throws IOException {
        List<Commit> history = Histories.commits(Histories.unpack(name, folder));
        Map<String, Commit> byId = history.stream().collect(Collectors.toMap(Commit::id, commit -> commit));
        List<String> undone = history.stream()
                .flatMap(commit -> commit.lineage().undid().stream())
                .toList();
        JsonNode spark = Histories.sparksAccount(name);

        assertThat(history.stream()
                        .filter(commit -> commit.kind() != CommitKind.ROLLBACK)
                        .map(Commit::id))
                .containsExactlyElementsOf(spark.path("commits").findValuesAsString("commit_time").stream()
                        .filter(time -> !undone.contains(time))
                        .sorted()
                        .toList());
        for (JsonNode shown : spark.path("commits")) {
            Commit commit = byId.get(shown.path("commit_time").asString());
            if (commit == null) {
                continue;
            }
            assertThat(commit.added().bytes())
                    .isEqualTo(shown.path("total_bytes_written").asLong());
            assertThat(commit.added().files())
                    .isEqualTo(shown.path("total_files_added").asLong()
                            + shown.path("total_files_updated").asLong());
            assertThat(commit.rows().written())
                    .isEqualTo(shown.path("total_records_written").asLong());
            if (!commit.maintenance()) {
                assertThat(commit.rows().changed())
                        .isEqualTo(shown.path("total_update_records_written").asLong());
            }
            if (spark.path("counts").has(commit.id())) {
                assertThat(commit.rows().after())
                        .isEqualTo(spark.path("counts").path(commit.id()).asLong());
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"hudi-cow-v6", "hudi-cow-v9"})
    void tellsWhatEachCommitDid(String name) throws IOException {
        List<Commit> history = Histories.commits(Histories.unpack(name, folder));

        assertThat(history)
                .extracting(
                        Commit::operation,
                        commit -> commit.rows().added(),
                        commit -> commit.rows().removed(),
                        commit -> commit.provenance().batch())
                .containsExactly(
                        tuple("bulk_insert", 300L, 0L, null),
                        tuple("upsert", 30L, 0L, null),
                        tuple("delete", 0L, 10L, null),
                        tuple("upsert", 10L, 0L, "0"),
                        tuple("upsert", 10L, 0L, "1"),
                        tuple("insert", 10L, 0L, null),
                        tuple("cluster", 0L, 0L, null),
                        tuple("delete_partition", 0L, 117L, null),
                        tuple("upsert", 3L, 0L, null),
                        tuple("restore", null, null, null),
                        tuple("rollback", null, null, null),
                        tuple("insert_overwrite_table", 1L, 236L, null));
        assertThat(history).allMatch(commit -> commit.rows().afterPrecision() == Precision.EXACT);
        assertThat(history.get(7).partitions().removedNames()).containsExactly("day=d2");
        assertThat(history.get(11).partitions().removedNames()).containsExactly("day=d1", "day=d2");
        assertThat(history.stream().flatMap(commit -> commit.changes().stream()).map(TableChange::describe))
                .containsExactly("added column note (string)");
        assertThat(history.get(9).lineage().restored()).isEqualTo(history.get(8).id());
    }

    @Test
    void countsAreEstimatesUntilLogsAreCompacted() throws IOException {
        assertThat(Histories.commits(Histories.unpack("hudi-mor-v9", folder)))
                .extracting(Commit::kind, commit -> commit.rows().afterPrecision())
                .containsExactly(
                        tuple(CommitKind.APPEND, Precision.EXACT),
                        tuple(CommitKind.MERGE, Precision.EXACT),
                        tuple(CommitKind.DELETE, Precision.LOG_FILES),
                        tuple(CommitKind.MERGE, Precision.LOG_FILES),
                        tuple(CommitKind.MAINTENANCE, Precision.EXACT),
                        tuple(CommitKind.DELETE, Precision.LOG_FILES));
    }

    @ParameterizedTest
    @CsvSource({
        "hudi-cow-v6, .archive.1, false",
        "hudi-cow-v6, .archive.1, true",
        "hudi-cow-v9, _0.parquet, false",
        "hudi-cow-v9, _0.parquet, true"
    })
    void givesNoTotalWithoutTheFirstCommitsUntilTheTableIsOverwritten(String name, String archive, boolean deleted)
            throws IOException {
        Path table = Histories.unpack(name, folder);
        Path oldest = Lakes.files(table.resolve(".hoodie"), archive).get(0);
        if (deleted) {
            Files.delete(oldest);
        } else {
            Files.write(oldest, Arrays.copyOf(Files.readAllBytes(oldest), 500));
        }

        List<Commit> history = Histories.commits(table);

        assertThat(history.subList(0, history.size() - 1)).isNotEmpty().allSatisfy(commit -> {
            assertThat(commit.rows().after()).isNull();
            assertThat(commit.rows().afterPrecision()).isEqualTo(Precision.EARLIER_COMMITS_MISSING);
        });
        assertThat(history.get(history.size() - 1).rows().after()).isEqualTo(1);
    }

    @Test
    void dataFilesProveThatAnAppendedTableHasLostItsFirstCommits() throws IOException {
        Path table = Histories.unpack("hudi-cow-v9", folder);
        Lakes.write(table.resolve("day=a/5f0c-0_0-1-1_20200101000000000.parquet"), "older than the timeline");

        HistoryReport report = Histories.report(table, CommitFilter.ALL, List.of());

        assertThat(report.notes()).anyMatch(note -> note.contains("before its first known commit"));
        assertThat(report.rowsOverTime().get(0).rows()).isNull();
    }

    /** The second time lies between two archived commits. */
    @ParameterizedTest
    @ValueSource(strings = {"20200101000000000", "20261231061108000"})
    void aFileOfALostCommitCountsInAnyPartition(String time) throws IOException {
        Path table = Histories.unpack("hudi-mor-v9", folder);
        assertThat(Lakes.table(table).layout().history().get(0).rows().after()).isEqualTo(300);

        Lakes.write(table.resolve("day=d2/5f0c-0_0-1-1_" + time + ".parquet"), "its commit is not in the archive");

        for (List<Commit> history :
                List.of(Histories.commits(table), Lakes.table(table).layout().history())) {
            assertThat(history)
                    .extracting(commit -> commit.rows().afterPrecision())
                    .containsOnly(Precision.EARLIER_COMMITS_MISSING);
        }
    }

    @Test
    void theFilesOfATableWithinItsFolderAreNotItsOwn() throws IOException {
        Path table = Histories.unpack("hudi-mor-v9", folder);
        Lakes.write(table.resolve("a/.hoodie/hoodie.properties"), "");
        Lakes.write(table.resolve("a/5f0c-0_0-1-1_20200101000000000.parquet"), "of the other table");

        assertThat(Histories.commits(table).get(0).rows().after()).isEqualTo(300);
    }

    @Test
    void aPartitionThatMatchesNothingIsPointedOut() throws IOException {
        Path table = Histories.unpack("hudi-mor-v9", folder);

        assertThat(Histories.report(table, new CommitFilter(null, null, "d1", null), List.of())
                        .notes())
                .anyMatch(note -> note.startsWith("No commit matches the partition d1."));
        assertThat(Histories.report(table, new CommitFilter(null, null, "day=d1", null), List.of())
                        .notes())
                .noneMatch(note -> note.startsWith("No commit"));
    }

    @Test
    void aFileStandsForItsFileGroup() throws IOException {
        Path table = Histories.unpack("hudi-cow-v9", folder);
        Path file = Lakes.files(table.resolve("day=d1"), "20261231061019661").get(0);

        assertThat(Histories.commits(table, new CommitFilter(null, null, null, file.toString())))
                .extracting(Commit::operation)
                .containsExactly("cluster", "upsert", "insert_overwrite_table");
    }
}
