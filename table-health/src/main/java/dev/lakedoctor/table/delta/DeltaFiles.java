package dev.lakedoctor.table.delta;

import dev.lakedoctor.core.facts.table.layout.LayoutBuilder;
import dev.lakedoctor.core.facts.table.layout.Tally;
import dev.lakedoctor.core.facts.table.snapshots.SnapshotFacts;
import dev.lakedoctor.table.files.PathIndex;
import dev.lakedoctor.table.files.ReferencedFiles;
import dev.lakedoctor.table.files.TablePaths;
import io.delta.kernel.data.Row;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.internal.actions.DeletionVectorDescriptor;
import io.delta.kernel.internal.replay.ActionWrapper;
import io.delta.kernel.internal.replay.ActionsIterator;
import io.delta.kernel.internal.util.VectorUtils;
import io.delta.kernel.types.LongType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructType;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The live and the removed files of a Delta snapshot, by a replay of its log. */
final class DeltaFiles {
    private static final Pattern SCHEME = Pattern.compile("[a-zA-Z][\\w+.-]*:/");
    private static final int MOST_CACHED_PARTITIONS = 10_000;
    static final StructType ADD = new StructType()
            .add("path", StringType.STRING, false)
            .add("partitionValues", new MapType(StringType.STRING, StringType.STRING, true), false)
            .add("size", LongType.LONG, false)
            .add("deletionVector", DeletionVectorDescriptor.READ_SCHEMA);
    static final StructType REMOVE = new StructType()
            .add("path", StringType.STRING)
            .add("deletionTimestamp", LongType.LONG)
            .add("deletionVector", DeletionVectorDescriptor.READ_SCHEMA);

    private final LayoutBuilder layout;
    private final ReferencedFiles referenced;
    private final @Nullable String storagePath;
    private final boolean tellsWriters;
    /** By a file's number, the version that added it. */
    private final List<@Nullable String> addedBy = new ArrayList<>();
    /** The files without a deletion vector on which a commit has had the last word, by their numbers. */
    private final BitSet decided = new BitSet();
    /** The same for files with one: a delete removes a path, and adds it again with another vector. */
    private final PathIndex decidedWithVector = new PathIndex();

    private final Map<List<@Nullable String>, String> partitionPaths = new HashMap<>();
    private long rows;
    private boolean rowsKnown = true;
    private long deletedRows;
    private Tally vectors = Tally.NONE;

    /** {@code tellsWriters} is whether anything listens for the version that added each file. */
    DeltaFiles(LayoutBuilder layout, ReferencedFiles referenced, @Nullable String storagePath, boolean tellsWriters) {
        this.tellsWriters = tellsWriters;
        this.layout = layout;
        this.referenced = referenced;
        this.storagePath = storagePath;
    }

    /** Returns the deletes, unless there are some and the log does not say of how many rows. */
    SnapshotFacts.@Nullable Deletes read(DeltaSnapshot snapshot) throws IOException {
        layout.partitionedBy(List.copyOf(snapshot.partitionColumns().keySet()));
        boolean withStatistics = snapshot.protocol().getReaderFeatures().contains("deletionVectors");
        String witness = "version " + snapshot.segment().getVersion();
        StructType schema = new StructType()
                .add("add", withStatistics ? ADD.add("stats", StringType.STRING) : ADD)
                .add("remove", REMOVE);
        try (ActionsIterator batches = snapshot.actions(schema)) {
            while (batches.hasNext()) {
                ActionWrapper batch = batches.next();
                List<Row> actions = DeltaSnapshot.rows(batch);
                for (int at = actions.size() - 1; at >= 0; at--) {
                    Row action = actions.get(at);
                    if (!action.isNullAt(0)) {
                        Row add = action.getStruct(0);
                        if (add(add, snapshot, batch.isFromCheckpoint(), witness) && withStatistics) {
                            countDeletes(new AddFile(add), witness);
                        }
                    } else if (!action.isNullAt(1)) {
                        remove(action.getStruct(1), batch.isFromCheckpoint());
                    }
                }
            }
        }
        return rowsKnown || vectors.files() == 0 ? new SnapshotFacts.Deletes(rows, deletedRows, 0, vectors) : null;
    }

    /** Returns whether the file is live. */
    private boolean add(Row add, DeltaSnapshot snapshot, boolean fromCheckpoint, String witness) {
        String uri = add.getString(0);
        Optional<String> path = relative(uri, storagePath);
        int file = number(uri, path);
        if (!isNewest(
                file, DeletionVectorDescriptor.fromRow(add.isNullAt(3) ? null : add.getStruct(3)), fromCheckpoint)) {
            return false;
        }
        long size = add.getLong(2);
        layout.live(partition(add, snapshot), size, file < addedBy.size() ? addedBy.get(file) : null);
        if (path.isPresent()) {
            referenced.live(file, size, witness);
        } else {
            referenced.outside();
        }
        return true;
    }

    private String partition(Row add, DeltaSnapshot snapshot) {
        Map<String, String> columns = snapshot.partitionColumns();
        if (columns.isEmpty()) {
            return "";
        }
        Map<String, String> recorded = VectorUtils.toJavaMap(add.getMap(1));
        List<@Nullable String> values = new ArrayList<>(columns.size());
        columns.values().forEach(column -> values.add(recorded.get(column)));
        if (partitionPaths.size() > MOST_CACHED_PARTITIONS) {
            partitionPaths.clear();
        }
        return partitionPaths.computeIfAbsent(values, unused -> snapshot.partitionPath(recorded));
    }

    /** The newest action on a file decides. A checkpoint has one for each file, so its own need not be remembered. */
    private boolean isNewest(int file, @Nullable DeletionVectorDescriptor vector, boolean fromCheckpoint) {
        if (vector == null) {
            boolean newest = !decided.get(file);
            if (!fromCheckpoint) {
                decided.set(file);
            }
            return newest;
        }
        String identity = file + " " + vector.getUniqueId();
        boolean newest = decidedWithVector.find(identity) == PathIndex.ABSENT;
        if (!fromCheckpoint) {
            decidedWithVector.add(identity);
        }
        return newest;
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
            vectorPath(vector, storagePath)
                    .ifPresentOrElse(
                            known -> referenced.live(known, ReferencedFiles.UNKNOWN_SIZE, witness),
                            referenced::outside);
        }
    }

    /** A checkpoint names the files that were removed within the retention, whose commits may be gone. */
    private void remove(Row remove, boolean fromCheckpoint) {
        String uri = remove.getString(0);
        removed(uri, remove.isNullAt(1) ? Instant.MIN : Instant.ofEpochMilli(remove.getLong(1)));
        if (!fromCheckpoint) {
            DeletionVectorDescriptor vector =
                    DeletionVectorDescriptor.fromRow(remove.isNullAt(2) ? null : remove.getStruct(2));
            isNewest(number(uri, relative(uri, storagePath)), vector, false);
        }
    }

    /** Hears of a file that a commit of the history added, by its path as the log spells it. */
    void added(String uri, String version) {
        if (tellsWriters) {
            int file = number(uri, relative(uri, storagePath));
            while (addedBy.size() <= file) {
                addedBy.add(null);
            }
            addedBy.set(file, version);
        }
    }

    /** The same for one that was removed. */
    void removed(String uri, Instant time) {
        relative(uri, storagePath).ifPresent(path -> referenced.kept(path, time));
    }

    /** A file outside the table goes by its URI. No path below the table starts with a slash. */
    private int number(String uri, Optional<String> path) {
        return referenced.paths().add(path.isPresent() ? path.get() : "/" + uri);
    }

    /** Where below the table a deletion vector's file lies. */
    static Optional<String> vectorPath(DeletionVectorDescriptor vector, @Nullable String storagePath) {
        return vector.getStorageType().equals(DeletionVectorDescriptor.UUID_DV_MARKER)
                ? TablePaths.below(KernelEngine.ROOT, vector.getAbsolutePath(KernelEngine.ROOT))
                : relative(vector.getPathOrInlineDv(), storagePath);
    }

    /** The log holds URIs, which are relative to the table unless a clone points at another table's files. */
    static Optional<String> relative(String uri, @Nullable String storagePath) {
        String path;
        try {
            path = uri.indexOf('%') < 0 ? uri : URLDecoder.decode(uri.replace("+", "%2B"), StandardCharsets.UTF_8);
        } catch (IllegalArgumentException malformed) {
            return Optional.empty();
        }
        if (uri.startsWith("/") || (uri.indexOf(':') > 0 && SCHEME.matcher(uri).lookingAt())) {
            return storagePath == null ? Optional.empty() : TablePaths.below(storagePath, path);
        }
        return TablePaths.below(
                KernelEngine.ROOT, KernelEngine.ROOT + "/" + (path.startsWith("./") ? path.substring(2) : path));
    }
}
