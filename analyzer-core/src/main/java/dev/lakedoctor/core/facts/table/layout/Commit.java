package dev.lakedoctor.core.facts.table.layout;

import dev.lakedoctor.core.internal.masking.Secrets;
import dev.lakedoctor.core.text.Words;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A completed commit, in the same terms for every format. A figure that the table does not record is null.
 *
 * @param id an instant time, a snapshot id or a version
 * @param operation in the format's own word: "upsert", "append", "MERGE"
 * @param maintenance whether it only rearranged data, as compaction and clustering do
 * @param added the files that it wrote
 * @param writer the application that made it, where the table records that
 * @param streamed whether a streaming query or connector made it
 * @param changes what it changed of the table's schema, partitioning, settings and writer version
 */
public record Commit(
        String id,
        Instant time,
        String operation,
        boolean maintenance,
        Tally added,
        @Nullable Long durationMs,
        @Nullable String writer,
        boolean streamed,
        CommitKind kind,
        RowCounts rows,
        FileCounts files,
        PartitionCounts partitions,
        List<TableChange> changes,
        Provenance provenance,
        Lineage lineage) {
    private static final int LONGEST_NAME = 200;

    /** Names that masking left as they were. A long history repeats a few names, and masking each anew would be most of its time. */
    private static final @Nullable String[] UNCHANGED = new String[4096];

    /** Facts that an earlier release stored have nothing after {@code streamed}. */
    public Commit {
        operation = Objects.requireNonNull(shown(operation));
        writer = shown(writer);
        kind = Objects.requireNonNullElse(kind, CommitKind.UNKNOWN);
        rows = Objects.requireNonNullElse(rows, RowCounts.UNKNOWN);
        files = Objects.requireNonNullElse(files, FileCounts.UNKNOWN);
        partitions = Objects.requireNonNullElse(partitions, PartitionCounts.UNKNOWN);
        changes = List.copyOf(changes);
        provenance = Objects.requireNonNullElse(provenance, Provenance.UNKNOWN);
        lineage = Objects.requireNonNullElse(lineage, Lineage.after(null));
    }

    /** A commit whose effect on the table is not known. */
    public Commit(
            String id,
            Instant time,
            String operation,
            boolean maintenance,
            Tally added,
            @Nullable Long durationMs,
            @Nullable String writer,
            boolean streamed) {
        this(
                id,
                time,
                operation,
                maintenance,
                added,
                durationMs,
                writer,
                streamed,
                CommitKind.UNKNOWN,
                RowCounts.UNKNOWN,
                FileCounts.UNKNOWN,
                PartitionCounts.UNKNOWN,
                List.of(),
                Provenance.UNKNOWN,
                Lineage.after(null));
    }

    /** The same commit, known to have been undone by a later one. */
    public Commit rolledBack() {
        return new Commit(
                id,
                time,
                operation,
                maintenance,
                added,
                durationMs,
                writer,
                streamed,
                kind,
                rows,
                files,
                partitions,
                changes,
                provenance,
                new Lineage(
                        lineage.previous(),
                        Lineage.Standing.ROLLED_BACK,
                        null,
                        lineage.restored(),
                        lineage.undid(),
                        lineage.bypassed()));
    }

    /** A name from a table's metadata, masked and cut to a bounded length. */
    static @Nullable String shown(@Nullable String name) {
        if (name == null) {
            return null;
        }
        int slot = Math.floorMod(name.hashCode(), UNCHANGED.length);
        String known = UNCHANGED[slot];
        if (name.equals(known)) {
            return known;
        }
        String masked = Words.clip(Secrets.mask(name), LONGEST_NAME);
        if (masked.equals(name)) {
            UNCHANGED[slot] = name;
        }
        return masked;
    }
}
