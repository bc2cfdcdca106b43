package dev.lakedoctor.core.facts.table.snapshots;

import dev.lakedoctor.core.facts.table.layout.Tally;
import dev.lakedoctor.core.internal.masking.Secrets;
import dev.lakedoctor.core.text.Words;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What Iceberg and Delta tables have beside their layout.
 *
 * @param current the metadata file or log version that was taken as current, and why: a sentence
 * @param catalogName a guess at {@code database.table} from an Iceberg table's location
 * @param partitionFields of all of an Iceberg table's partition specs, as far as a filter can select by them
 * @param retention absent where it could not be read, as are {@code deletes} and {@code metadata}
 * @param lacking what it would take to read those that are absent; it follows "needs "
 * @param writeSettings the few table properties that decide how changes are stored and rows are shuffled, where set
 */
public record SnapshotFacts(
        String current,
        @Nullable String catalogName,
        List<PartitionField> partitionFields,
        @Nullable Retention retention,
        @Nullable Deletes deletes,
        @Nullable Metadata metadata,
        @Nullable String lacking,
        Map<String, String> writeSettings) {
    private static final int LONGEST_VALUE = 100;

    public SnapshotFacts {
        current = Secrets.mask(current);
        catalogName = catalogName == null ? null : Secrets.mask(catalogName);
        partitionFields = List.copyOf(partitionFields);
        lacking = lacking == null ? null : Secrets.mask(lacking);
        Map<String, String> masked = new TreeMap<>();
        writeSettings.forEach(
                (key, value) -> masked.put(key, Words.clip(Secrets.maskValue(key, value), LONGEST_VALUE)));
        writeSettings = Collections.unmodifiableMap(masked);
    }

    /**
     * A part of an Iceberg partition's path.
     *
     * @param column the source column, with the structs around it first
     * @param transform identity, year, month, day or hour
     * @param text whether the column holds strings
     */
    public record PartitionField(String name, List<String> column, String transform, boolean text) {
        public PartitionField {
            column = List.copyOf(column);
        }
    }

    /**
     * What waits for snapshot expiry or a vacuum.
     *
     * @param setting the table property that holds {@code keepMs}
     * @param ownSetting whether the table sets it, in place of the format's default
     * @param waiting oldest first. What a tag, a branch or a minimum count keeps is left out
     * @param logKeepMs how long a Delta log keeps its commits; absent for Iceberg, and where it is not known
     */
    public record Retention(
            long keepMs,
            String setting,
            boolean ownSetting,
            List<Waiting> waiting,
            @Nullable Long logKeepMs) {
        public Retention {
            waiting = List.copyOf(waiting);
        }

        /** Of a table that has no log. */
        public Retention(long keepMs, String setting, boolean ownSetting, List<Waiting> waiting) {
            this(keepMs, setting, ownSetting, waiting, null);
        }
    }

    /**
     * Iceberg snapshots, or Delta's removed files that are still on storage, of one span of time.
     *
     * @param since when the newest of them was committed or removed
     * @param bytes what removing them frees, as far as that is known
     */
    public record Waiting(Instant since, long count, long bytes) {}

    /**
     * Deletes that readers of the current snapshot must apply.
     *
     * @param rows in the live data files, deleted ones included
     * @param deletedRows marked by position or in deletion vectors
     * @param equalityDeletes keys in equality delete files, each of which may match any number of rows
     * @param files delete files and deletion vectors
     */
    public record Deletes(long rows, long deletedRows, long equalityDeletes, Tally files) {}

    /**
     * What a reader must open to plan a query.
     *
     * @param files the current snapshot's manifests, or the log's commits since its last checkpoint
     * @param limit the manifests' target size in bytes, or the checkpoint interval in commits
     * @param checkpoint the version of Delta's last checkpoint
     */
    public record Metadata(
            Tally files, long limit, @Nullable Long checkpoint) {}
}
