package dev.lakedoctor.table.delta;

import dev.lakedoctor.core.facts.table.lake.Lake;
import dev.lakedoctor.core.facts.table.layout.LayoutBuilder;
import dev.lakedoctor.core.facts.table.layout.Tally;
import dev.lakedoctor.table.lake.Folders;
import dev.lakedoctor.table.lake.NamedFiles;
import dev.lakedoctor.table.layout.HivePaths;
import io.delta.kernel.Snapshot;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.internal.InternalScanFileUtils;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.internal.actions.DeletionVectorDescriptor;
import io.delta.kernel.internal.replay.ActionsIterator;
import io.delta.kernel.internal.util.ColumnMapping;
import io.delta.kernel.types.LongType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.CloseableIterator;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The live and the removed files of a Delta snapshot, as Delta Kernel replays them. */
final class DeltaFiles {
    private static final Pattern ABSOLUTE = Pattern.compile("(?:[a-zA-Z][\\w+.-]*:)?/");
    private static final StructType TOMBSTONE = new StructType()
            .add("remove", new StructType().add("path", StringType.STRING).add("deletionTimestamp", LongType.LONG));

    private final LayoutBuilder layout;
    private final NamedFiles named;
    private final @Nullable String home;
    private long rows;
    private boolean rowsKnown = true;
    private long deletedRows;
    private Tally vectors = Tally.NONE;

    DeltaFiles(LayoutBuilder layout, NamedFiles named, @Nullable String home) {
        this.layout = layout;
        this.named = named;
        this.home = home;
    }

    /** Returns the deletes, unless there are some and the log does not say of how many rows. */
    Lake.@Nullable Deletes read(Snapshot snapshot, Engine engine, DeltaHistory history) throws IOException {
        layout.partitionedBy(snapshot.getPartitionColumnNames());
        Map<String, String> physicalNames = new LinkedHashMap<>();
        for (String column : snapshot.getPartitionColumnNames()) {
            snapshot.getSchema().fields().stream()
                    .filter(field -> field.getName().equalsIgnoreCase(column))
                    .forEach(field -> physicalNames.put(column, ColumnMapping.getPhysicalName(field)));
        }
        boolean withStatistics = snapshot.getProtocol().getReaderFeatures().contains("deletionVectors");
        String witness = "version " + snapshot.getVersion();
        try (CloseableIterator<FilteredColumnarBatch> batches =
                snapshot.getScanBuilder().build().getScanFiles(engine, withStatistics)) {
            while (batches.hasNext()) {
                for (Row row : batches.next().getRows().toInMemoryList()) {
                    AddFile file = new AddFile(row.getStruct(InternalScanFileUtils.ADD_FILE_ORDINAL));
                    Map<String, String> values = InternalScanFileUtils.getPartitionValues(row);
                    String partition = physicalNames.entrySet().stream()
                            .map(column -> HivePaths.part(column.getKey(), values.get(column.getValue())))
                            .collect(Collectors.joining("/"));
                    layout.live(partition, file.getSize(), history.versionThatAdded(file.getPath()));
                    relative(file.getPath())
                            .ifPresentOrElse(path -> named.live(path, file.getSize(), witness), named::outside);
                    if (withStatistics) {
                        countDeletes(file, witness);
                    }
                }
            }
        }
        readTombstones(snapshot, engine);
        return rowsKnown || vectors.files() == 0 ? new Lake.Deletes(rows, deletedRows, 0, vectors) : null;
    }

    private void countDeletes(AddFile file, String witness) {
        Optional<Long> records = file.getNumRecords();
        rows += records.orElse(0L);
        rowsKnown &= records.isPresent();
        DeletionVectorDescriptor vector = file.getDeletionVector().orElse(null);
        if (vector == null) {
            return;
        }
        deletedRows += vector.getCardinality();
        vectors = vectors.plus(1, vector.getSizeInBytes());
        layout.changeFile(vector.getSizeInBytes());
        if (vector.isOnDisk()) {
            Optional<String> path = vector.getStorageType().equals(DeletionVectorDescriptor.UUID_DV_MARKER)
                    ? Folders.below(LogFiles.ROOT, vector.getAbsolutePath(LogFiles.ROOT))
                    : relative(vector.getPathOrInlineDv());
            path.ifPresentOrElse(known -> named.live(known, NamedFiles.UNKNOWN_SIZE, witness), named::outside);
        }
    }

    /** A checkpoint names the files that were removed within the retention, whose commits may be gone. */
    private void readTombstones(Snapshot snapshot, Engine engine) throws IOException {
        try (ActionsIterator batches =
                new ActionsIterator(engine, snapshot.getLogSegment().getCheckpoints(), TOMBSTONE, Optional.empty())) {
            while (batches.hasNext()) {
                for (Row action : batches.next().getColumnarBatch().getRows().toInMemoryList()) {
                    if (!action.isNullAt(0)) {
                        Row remove = action.getStruct(0);
                        removed(new DeltaHistory.Removal(
                                remove.getString(0),
                                remove.isNullAt(1) ? Instant.MIN : Instant.ofEpochMilli(remove.getLong(1))));
                    }
                }
            }
        }
    }

    void removed(DeltaHistory.Removal removal) {
        relative(removal.path()).ifPresent(path -> named.kept(path, removal.time()));
    }

    /** The log holds URIs, which are relative to the table unless a clone points at another table's files. */
    private Optional<String> relative(String uri) {
        String path;
        try {
            path = URLDecoder.decode(uri.replace("+", "%2B"), StandardCharsets.UTF_8);
        } catch (IllegalArgumentException malformed) {
            return Optional.empty();
        }
        if (ABSOLUTE.matcher(uri).lookingAt()) {
            return home == null ? Optional.empty() : Folders.below(home, path);
        }
        return Folders.below(LogFiles.ROOT, LogFiles.ROOT + "/" + path.replaceFirst("^\\./", ""));
    }
}
