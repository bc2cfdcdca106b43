package dev.lakedoctor.table.iceberg;

import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.facts.table.layout.Commit;
import dev.lakedoctor.core.facts.table.layout.CommitKind;
import dev.lakedoctor.core.facts.table.layout.FileCounts;
import dev.lakedoctor.core.facts.table.layout.Lineage;
import dev.lakedoctor.core.facts.table.layout.RowCounts;
import dev.lakedoctor.core.facts.table.layout.TableChange;
import dev.lakedoctor.table.commits.CommitBuilder;
import dev.lakedoctor.table.commits.CommitCollector;
import dev.lakedoctor.table.commits.CommitHeader;
import dev.lakedoctor.table.commits.TableIdentity;
import dev.lakedoctor.table.files.TablePaths;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.jspecify.annotations.Nullable;

/** An Iceberg table's history: its snapshots, its rollbacks and the changes of its metadata, in the order of time. */
final class IcebergHistory {
    private final TableMetadata metadata;
    private final CommitCollector collector;
    private final MetadataFileIo io;
    private final SnapshotLineage lineage;
    private final Map<Long, RowCounts> rowsById = new HashMap<>();
    private @Nullable Snapshot current;

    private IcebergHistory(TableMetadata metadata, MetadataChoice choice, CommitCollector collector) {
        this.metadata = metadata;
        this.collector = collector;
        io = new MetadataFileIo(choice.beside());
        lineage = new SnapshotLineage(metadata);
    }

    /** Something that happened to the table, which is described when its turn comes. */
    private record Event(long timeMs, Step step) {}

    private interface Step {
        void run() throws IOException;
    }

    static void read(TableMetadata metadata, MetadataChoice choice, CommitCollector collector) throws IOException {
        new IcebergHistory(metadata, choice, collector).read();
    }

    /** Reads all of the history of the table that a folder or a metadata file belongs to. */
    static TableIdentity read(Source given, CommitCollector collector) throws IOException {
        MetadataChoice choice = MetadataChoice.among(List.of(given));
        TableMetadata metadata;
        try {
            metadata = TableMetadataParser.fromJson(choice.file().fileName(), IcebergScan.text(choice.file()));
        } catch (RuntimeException refused) {
            throw new IOException(
                    "Iceberg's library refuses " + choice.file().fileName() + " ("
                            + TablePaths.cause(refused, choice.file()) + ")",
                    refused);
        }
        collector.note(choice.reason());
        read(metadata, choice, collector);
        String location = metadata.location().replaceFirst("/+$", "");
        return new TableIdentity(TablePaths.name(location), location);
    }

    /** Whether an entry of the history is a snapshot. */
    static boolean isSnapshot(Commit commit) {
        return commit.kind() != CommitKind.ROLLBACK && commit.kind() != CommitKind.METADATA;
    }

    private void read() throws IOException {
        List<Snapshot> all = metadata.snapshots().stream()
                .sorted(Comparator.comparingLong(Snapshot::timestampMillis))
                .toList();
        List<Snapshot> snapshots = all.subList(Math.max(0, all.size() - collector.mostCommits()), all.size());
        Map<Long, CommitBuilder> withFiles = new SnapshotFiles(metadata, io, collector).describe(snapshots);
        MetadataChanges changes = new MetadataChanges(metadata, io, collector);
        List<Event> events = new ArrayList<>();
        for (MetadataChanges.Change change : changes.read(all)) {
            events.add(new Event(change.timeMs(), () -> addChange(change)));
        }
        Snapshot earlier = null;
        for (Snapshot snapshot : snapshots) {
            List<TableChange> ofSchema = changes.beforeLog(earlier, snapshot);
            events.add(new Event(
                    snapshot.timestampMillis(),
                    () -> addSnapshot(
                            snapshot,
                            Objects.requireNonNullElseGet(withFiles.remove(snapshot.snapshotId()), collector::newCommit)
                                    .changes(ofSchema))));
            earlier = snapshot;
        }
        for (SnapshotLineage.Move move : lineage.moves()) {
            events.add(new Event(move.timeMs(), () -> addMove(move)));
        }
        events.sort(Comparator.comparingLong(Event::timeMs));
        for (Event event : events) {
            event.step().run();
        }
        if (!all.isEmpty() && all.get(0).parentId() != null) {
            collector.note("Earlier snapshots have expired, and Iceberg keeps no record of them.");
        }
    }

    private void addSnapshot(Snapshot snapshot, CommitBuilder commit) throws IOException {
        SnapshotCounts summary = new SnapshotCounts(snapshot);
        Long previous = lineage.previous(snapshot);
        boolean replacesTable = previous != null && snapshot.parentId() == null;
        RowCounts rows = summary.rows(previous == null ? null : rowsById.get(previous), replacesTable);
        rowsById.put(snapshot.snapshotId(), rows);
        Lineage place = lineage.of(snapshot);
        if (place.standing() == Lineage.Standing.MAIN || place.standing() == Lineage.Standing.ROLLED_BACK) {
            current = snapshot;
        }
        if (!commit.knowsPartitions()) {
            summary.describePartitions(commit);
        }
        commit.kind(replacesTable ? CommitKind.OVERWRITE : summary.kind())
                .rows(rows)
                .files(summary.files())
                .provenance(summary.provenance())
                .lineage(place);
        collector.add(summary.header(), commit);
    }

    private void addMove(SnapshotLineage.Move move) throws IOException {
        RowCounts from = rowsById.getOrDefault(move.from(), RowCounts.UNKNOWN);
        RowCounts to = rowsById.getOrDefault(move.to(), RowCounts.UNKNOWN);
        Long net = from.after() == null || to.after() == null ? null : to.after() - from.after();
        current = metadata.snapshot(move.to());
        CommitBuilder commit = collector
                .newCommit()
                .kind(CommitKind.ROLLBACK)
                .rows(new RowCounts(
                        null,
                        null,
                        null,
                        0L,
                        net,
                        from.afterPrecision() == RowCounts.Precision.EXACT
                                ? to.afterPrecision()
                                : from.afterPrecision(),
                        to.after(),
                        to.afterPrecision()))
                .lineage(Lineage.restoring(Long.toString(move.from()), Long.toString(move.to()), move.undid()));
        collector.add(
                CommitHeader.withoutFiles(
                        "rollback-" + move.timeMs(),
                        Instant.ofEpochMilli(move.timeMs()),
                        move.backwards() ? "rollback" : "set current snapshot"),
                commit);
    }

    private void addChange(MetadataChanges.Change change) throws IOException {
        RowCounts rows =
                current == null ? RowCounts.UNKNOWN : rowsById.getOrDefault(current.snapshotId(), RowCounts.UNKNOWN);
        CommitBuilder commit = collector
                .newCommit()
                .kind(CommitKind.METADATA)
                .rows(RowCounts.unchanged(0L).leaving(rows.after(), rows.afterPrecision()))
                .files(new FileCounts(0L, 0L, 0L, 0L, null, null))
                .partitionCounts(0L, 0L)
                .changes(change.changes())
                .lineage(Lineage.after(current == null ? null : Long.toString(current.snapshotId())));
        collector.add(
                CommitHeader.withoutFiles(change.id(), Instant.ofEpochMilli(change.timeMs()), "alter table"), commit);
    }
}
