package dev.lakedoctor.table.commits;

import dev.lakedoctor.core.facts.table.layout.Commit;
import dev.lakedoctor.core.facts.table.layout.CommitKind;
import dev.lakedoctor.core.facts.table.layout.FileCounts;
import dev.lakedoctor.core.facts.table.layout.Lineage;
import dev.lakedoctor.core.facts.table.layout.PartitionCounts;
import dev.lakedoctor.core.facts.table.layout.Provenance;
import dev.lakedoctor.core.facts.table.layout.RowCounts;
import dev.lakedoctor.core.facts.table.layout.TableChange;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers one commit, and notes whether its partitions and files pass a filter. It keeps only a few of their names. */
public final class CommitBuilder {
    private static final int MOST_CHANGES = 50;

    private final CommitFilter filter;
    private final List<TableChange> changes = new ArrayList<>();
    private boolean hasPartition;
    private boolean hasFile;
    private CommitKind kind = CommitKind.UNKNOWN;
    private RowCounts rows = RowCounts.UNKNOWN;
    private FileCounts files = FileCounts.UNKNOWN;
    private @Nullable Long touched;
    private @Nullable Long removed;
    private List<String> touchedNames = List.of();
    private List<String> removedNames = List.of();
    private Provenance provenance = Provenance.UNKNOWN;
    private Lineage lineage = Lineage.after(null);

    public CommitBuilder(CommitFilter filter) {
        this.filter = filter;
    }

    public CommitBuilder kind(CommitKind value) {
        kind = value;
        return this;
    }

    public CommitBuilder rows(RowCounts value) {
        rows = value;
        return this;
    }

    public CommitBuilder files(FileCounts value) {
        files = value;
        return this;
    }

    public CommitBuilder provenance(Provenance value) {
        provenance = value;
        return this;
    }

    public CommitBuilder lineage(Lineage value) {
        lineage = value;
        return this;
    }

    public CommitBuilder changes(List<TableChange> more) {
        changes.addAll(more);
        return this;
    }

    /** How many partitions it touched and removed, where their names are not known. */
    public CommitBuilder partitionCounts(@Nullable Long touchedCount, @Nullable Long removedCount) {
        touched = touchedCount;
        removed = removedCount;
        return this;
    }

    /** Every partition in which it added or removed a file, once each. */
    public CommitBuilder touched(Collection<String> partitions) {
        touched = (long) partitions.size();
        touchedNames = firstNames(partitions);
        hasPartition = filter.partition() != null && partitions.stream().anyMatch(filter::isPartition);
        return this;
    }

    public boolean knowsPartitions() {
        return touched != null;
    }

    /** Every partition that it left with no file, once each. */
    public CommitBuilder removed(Collection<String> partitions) {
        removed = (long) partitions.size();
        removedNames = firstNames(partitions);
        return this;
    }

    /** A file that it added or removed. */
    public void file(String path) {
        hasFile = hasFile || filter.isFile(path);
    }

    /** Whether it touched the partition and the file that the filter names. */
    boolean passes() {
        return (filter.partition() == null || hasPartition) && (filter.file() == null || hasFile);
    }

    @Nullable
    String writerVersion() {
        return provenance.version();
    }

    Commit build(CommitHeader header) {
        changes.sort(Comparator.comparing(TableChange::kind));
        return new Commit(
                header.id(),
                header.time(),
                header.operation(),
                header.maintenance(),
                header.added(),
                header.durationMs(),
                header.writer(),
                header.streamed(),
                kind,
                rows,
                files,
                new PartitionCounts(touched, removed, touchedNames, removedNames),
                changes.subList(0, Math.min(changes.size(), MOST_CHANGES)),
                provenance,
                lineage);
    }

    private static List<String> firstNames(Collection<String> partitions) {
        return partitions.isEmpty()
                ? List.of()
                : partitions.stream()
                        .filter(name -> !name.isEmpty())
                        .sorted()
                        .limit(PartitionCounts.MOST_NAMES)
                        .toList();
    }
}
