package dev.lakedoctor.table.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.lakedoctor.core.facts.table.layout.Commit;
import dev.lakedoctor.core.facts.table.layout.CommitKind;
import dev.lakedoctor.core.facts.table.layout.Lineage;
import dev.lakedoctor.core.facts.table.layout.RowCounts;
import dev.lakedoctor.core.facts.table.layout.RowCounts.Precision;
import dev.lakedoctor.core.facts.table.layout.TableChange;
import dev.lakedoctor.table.lake.Lakes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.Table;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class IcebergHistoryTest {
    @TempDir
    Path folder;

    @Test
    void agreesWithTheSnapshotsTableAndCount() throws IOException {
        JsonNode spark = Histories.sparksAccount("iceberg");
        List<Commit> snapshots = Histories.commits(Histories.unpack("iceberg", folder)).stream()
                .filter(commit -> commit.id().matches("\\d+"))
                .toList();

        assertThat(snapshots).hasSize(spark.path("snapshots").size());
        for (int at = 0; at < snapshots.size(); at++) {
            Commit commit = snapshots.get(at);
            JsonNode shown = spark.path("snapshots").get(at);
            JsonNode summary = shown.path("summary");
            assertThat(commit.id()).isEqualTo(shown.path("snapshot_id").asString());
            assertThat(commit.lineage().previous())
                    .isEqualTo(shown.path("parent_id").asString(null));
            assertThat(commit.operation()).isEqualTo(shown.path("operation").asString());
            assertThat(commit.rows().written())
                    .isEqualTo(summary.path("added-records").asLong(0));
            assertThat(commit.files().removed())
                    .isEqualTo(summary.path("deleted-data-files").asLong(0));
            assertThat(commit.partitions().touched())
                    .isEqualTo(summary.path("changed-partition-count").asLong());
            assertThat(commit.provenance().applicationId())
                    .isEqualTo(summary.path("app-id").asString());
            assertThat(commit.provenance().batch())
                    .isEqualTo(summary.path("spark.sql.streaming.epochId").asString(null));
            assertThat(commit.rows().after())
                    .isEqualTo(spark.path("counts").path(commit.id()).asLong());
        }
    }

    @Test
    void tellsBranchesRollbacksAndChangesOfMetadata() throws IOException {
        List<Commit> history = Histories.commits(Histories.unpack("iceberg", folder));

        assertThat(history.get(4).lineage().branch()).isEqualTo("audit");
        Commit overwrite = history.get(5);
        assertThat(overwrite.lineage().standing()).isEqualTo(Lineage.Standing.ROLLED_BACK);
        assertThat(overwrite.rows().net()).isEqualTo(-349);
        assertThat(overwrite.rows().removed())
                .as("which of them were only copied is not recorded")
                .isNull();
        assertThat(overwrite.partitions().removedNames()).containsExactly("day=d1", "day=d2");
        assertThat(history.get(6).lineage())
                .isEqualTo(Lineage.restoring(overwrite.id(), history.get(3).id(), List.of(overwrite.id())));
        assertThat(history.get(6).rows().after()).isEqualTo(350);
        assertThat(history.get(9).rows().afterPrecision()).isEqualTo(Precision.POSITION_DELETES);
        assertThat(history.stream().flatMap(commit -> commit.changes().stream()).map(TableChange::describe))
                .containsExactly(
                        "set db.password to *****",
                        "set write.delete.mode to merge-on-read",
                        "set write.merge.mode to merge-on-read",
                        "dropped column amount (int)",
                        "changed the partitioning from day to day, bucket[2](id)");
    }

    @Test
    void withoutEarlierMetadataFilesASchemaChangeShowsInTheNextSnapshot() throws IOException {
        Path table = Histories.unpack("iceberg", folder);
        for (int version = 1; version < 18; version++) {
            Files.delete(table.resolve("metadata/v" + version + ".metadata.json"));
        }

        assertThat(Histories.commits(table))
                .filteredOn(commit -> !commit.changes().isEmpty())
                .extracting(Commit::operation, commit -> commit.changes().get(0).describe())
                .containsExactly(tuple("overwrite", "dropped column amount (int)"));
    }

    @Test
    void anEqualityDeleteLeavesTheChangeUnknown() throws IOException {
        Table table = Lakes.createIceberg(folder, Map.of());
        table.newAppend()
                .appendFile(Lakes.icebergFile(folder + "/data/a.parquet"))
                .commit();
        table.newRowDelta()
                .addDeletes(FileMetadata.deleteFileBuilder(table.spec())
                        .ofEqualityDeletes(1)
                        .withPath(folder + "/data/d.parquet")
                        .withFileSizeInBytes(10)
                        .withRecordCount(1)
                        .build())
                .commit();

        RowCounts rows = Histories.commits(folder).get(1).rows();

        assertThat(rows.net()).isNull();
        assertThat(rows.removed()).isNull();
        assertThat(rows.afterPrecision()).isEqualTo(Precision.EQUALITY_DELETES);
    }

    @Test
    void tellsARenameFromADropAndAStagedSnapshotFromAPublishedOne() throws IOException {
        Table table = Lakes.createIceberg(folder, Map.of());
        table.newAppend()
                .appendFile(Lakes.icebergFile(folder + "/data/a.parquet"))
                .commit();
        table.newAppend()
                .appendFile(Lakes.icebergFile(folder + "/data/b.parquet"))
                .stageOnly()
                .commit();
        table.updateSchema()
                .renameColumn("id", "key")
                .addColumn("size", Types.IntegerType.get())
                .commit();
        table.updateSchema().updateColumn("size", Types.LongType.get()).commit();

        List<Commit> history = Histories.commits(folder);

        assertThat(history.get(1).lineage().standing()).isEqualTo(Lineage.Standing.DETACHED);
        assertThat(history.get(3).rows().after()).isEqualTo(1);
        assertThat(history.stream().flatMap(commit -> commit.changes().stream()).map(TableChange::describe))
                .containsExactly(
                        "renamed column id to key",
                        "added column size (int)",
                        "changed the type of size from int to long");
    }

    @Test
    void replacingTheTableIsAnOverwriteThoughItsSnapshotIsAnAppend() throws IOException {
        Table table = Lakes.createIceberg(folder, Map.of());
        table.newAppend()
                .appendFile(Lakes.icebergFile(folder + "/data/a.parquet"))
                .appendFile(Lakes.icebergFile(folder + "/data/b.parquet"))
                .commit();
        Transaction replace = new HadoopTables(new Configuration())
                .buildTable(folder.toString(), table.schema())
                .replaceTransaction();
        replace.newAppend()
                .appendFile(Lakes.icebergFile(folder + "/data/c.parquet"))
                .commit();
        replace.commitTransaction();

        List<Commit> history = Histories.commits(folder);

        assertThat(history)
                .extracting(
                        Commit::kind,
                        commit -> commit.rows().removed(),
                        commit -> commit.rows().after(),
                        commit -> commit.lineage().standing())
                .containsExactly(
                        tuple(CommitKind.APPEND, 0L, 2L, Lineage.Standing.MAIN),
                        tuple(CommitKind.OVERWRITE, 2L, 1L, Lineage.Standing.MAIN));
    }
}
