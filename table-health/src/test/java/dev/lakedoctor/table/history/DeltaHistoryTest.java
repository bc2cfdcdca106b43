package dev.lakedoctor.table.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.lakedoctor.core.facts.table.layout.Commit;
import dev.lakedoctor.core.facts.table.layout.CommitKind;
import dev.lakedoctor.core.facts.table.layout.Lineage;
import dev.lakedoctor.core.facts.table.layout.RowCounts.Precision;
import dev.lakedoctor.core.facts.table.layout.TableChange;
import dev.lakedoctor.core.report.HistoryReport;
import dev.lakedoctor.table.commits.CommitFilter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class DeltaHistoryTest {
    private static final JsonNode SPARK = Histories.sparksAccount("delta");

    @TempDir
    Path folder;

    private Path table() throws IOException {
        return Histories.unpack("delta", folder);
    }

    private static Path commit(Path table, int version) {
        return table.resolve("_delta_log/%020d.json".formatted(version));
    }

    private static void assertCounted(List<Commit> commits) {
        assertThat(commits).isNotEmpty().allSatisfy(commit -> {
            assertThat(commit.rows().after())
                    .isEqualTo(SPARK.path("counts").path(commit.id()).asLong());
            assertThat(commit.rows().afterPrecision()).isEqualTo(Precision.EXACT);
        });
    }

    @Test
    void agreesWithDescribeHistoryAndCount() throws IOException {
        List<Commit> history = Histories.commits(table());

        assertThat(history).hasSize(SPARK.path("history").size());
        assertCounted(history);
        for (JsonNode shown : SPARK.path("history")) {
            Commit commit = history.get(shown.path("version").asInt());
            assertThat(commit.operation()).isEqualTo(shown.path("operation").asString());
            shown.path("operationMetrics").forEachEntry((name, value) -> {
                Object ours = switch (name) {
                    case "numFiles", "numAddedFiles", "numTargetFilesAdded", "numRestoredFiles" ->
                        commit.added().files();
                    case "numOutputBytes", "numAddedBytes", "numTargetBytesAdded" ->
                        commit.added().bytes();
                    case "numRemovedBytes", "numTargetBytesRemoved", "removedFilesSize" ->
                        commit.files().removedBytes();
                    case "numOutputRows" -> commit.rows().written();
                    case "numDeletedRows" -> commit.rows().removed();
                    case "numUpdatedRows", "numTargetRowsUpdated" ->
                        commit.rows().changed();
                    case "numDeletionVectorsAdded" -> commit.files().changeFiles();
                    default -> value.asString();
                };
                assertThat(ours).as("%s of version %s", name, commit.id()).hasToString(value.asString());
            });
        }
    }

    @Test
    void tellsChangesBatchesAndRestores() throws IOException {
        List<Commit> history = Histories.commits(table());

        assertThat(history.get(4).changes())
                .extracting(TableChange::describe)
                .containsExactly(
                        "changed the format version from reader 1, writer 2 to reader 3, writer 7 (appendOnly, deletionVectors, invariants)",
                        "set db.password to *****",
                        "set delta.enableDeletionVectors to true");
        assertThat(history.get(8).provenance().batch()).isEqualTo("1");
        assertThat(history.get(8).provenance().stream())
                .isEqualTo(history.get(7).provenance().stream())
                .hasSize(36);
        Commit overwrite = history.get(11);
        assertThat(overwrite.kind()).isEqualTo(CommitKind.OVERWRITE);
        assertThat(overwrite.rows().removed()).isEqualTo(216);
        assertThat(overwrite.partitions().removedNames()).containsExactly("day=d1");
        assertThat(overwrite.changes())
                .extracting(TableChange::describe)
                .containsExactly("dropped column amount (integer)", "added column note (string)");
        assertThat(history)
                .filteredOn(commit -> commit.lineage().standing() == Lineage.Standing.ROLLED_BACK)
                .containsExactly(overwrite);
        assertThat(history.get(12).lineage().restored()).isEqualTo("10");
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 5, 6})
    void startsFromACheckpointWhereTheFirstCommitsWereCleanedUp(int first) throws IOException {
        Path table = table();
        for (int version = 0; version < first; version++) {
            Files.delete(commit(table, version));
        }

        List<Commit> history = Histories.commits(table);

        int beforeCheckpoint = Math.max(0, 5 - first);
        assertThat(history.subList(0, beforeCheckpoint))
                .allMatch(commit -> commit.rows().after() == null);
        assertCounted(history.subList(beforeCheckpoint, history.size()));
        assertThat(history.get(11 - first).changes()).hasSize(2);
    }

    @Test
    void aDamagedCommitLeavesTotalsUnknownUntilTheNextCheckpoint() throws IOException {
        Path table = table();
        Files.writeString(commit(table, 7), "{\"add\":");

        HistoryReport report = Histories.report(table, CommitFilter.ALL, List.of());

        assertThat(report.rowsOverTime())
                .filteredOn(point -> point.rows() == null)
                .extracting(HistoryReport.Point::commit)
                .containsExactly("8", "9");
        assertThat(report.notes()).anyMatch(note -> note.contains("00007.json is not valid JSON"));
    }

    @Test
    void filesWithoutStatisticsLeaveTheTotalUnknownWhileTheyAreLive() throws IOException {
        Path table = table();
        Files.writeString(commit(table, 1), Files.readString(commit(table, 1)).replace("\"stats\":", "\"other\":"));

        assertThat(Histories.commits(table).subList(1, 3))
                .extracting(
                        commit -> commit.rows().net(),
                        commit -> commit.rows().after(),
                        commit -> commit.rows().afterPrecision())
                .containsExactly(tuple(300L, null, Precision.NO_STATISTICS), tuple(30L, 330L, Precision.EXACT));
    }

    @Test
    void onlyTheFirstCommitOfANewWriterVersionIsAChange() throws IOException {
        Path table = table();
        for (int version : List.of(7, 9)) {
            Files.writeString(
                    commit(table, version),
                    Files.readString(commit(table, version)).replace("Delta-Lake/3.3.2", "Delta-Lake/4.0.0"));
        }

        assertThat(Histories.commits(table))
                .filteredOn(commit ->
                        commit.changes().stream().anyMatch(change -> change.kind() == TableChange.Kind.WRITER_VERSION))
                .extracting(Commit::id)
                .containsExactly("7");
    }
}
