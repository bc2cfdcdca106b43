package dev.lakedoctor.table.delta;

import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.table.commits.CommitCollector;
import dev.lakedoctor.table.files.TablePaths;
import dev.lakedoctor.table.keys.ColumnNames;
import dev.lakedoctor.table.keys.KeyColumn;
import dev.lakedoctor.table.keys.KeySink;
import dev.lakedoctor.table.keys.KeySource;
import dev.lakedoctor.table.keys.ParquetRows;
import dev.lakedoctor.table.keys.UnverifiableException;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.internal.actions.DeletionVectorDescriptor;
import io.delta.kernel.internal.deletionvectors.DeletionVectorUtils;
import io.delta.kernel.internal.replay.ActionWrapper;
import io.delta.kernel.internal.replay.ActionsIterator;
import io.delta.kernel.internal.util.VectorUtils;
import io.delta.kernel.types.StructType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Finds the live files of a Delta snapshot, with their partition values and deletion vectors. */
final class DeltaKeyFiles {
    private final DeltaSnapshot snapshot;
    private final Source root;
    private final List<DeltaColumn> key = new ArrayList<>();
    /** By a live file's path, the version that first added it, where the log still has that. */
    private final Map<String, String> addedBy = new HashMap<>();

    private record LiveFile(
            String uri,
            Map<String, String> partitionValues,
            long size,
            @Nullable DeletionVectorDescriptor vector) {}

    private DeltaKeyFiles(DeltaSnapshot snapshot, Source root) {
        this.snapshot = snapshot;
        this.root = root;
    }

    static KeySource plan(DeltaSnapshot snapshot, @Nullable Source root, Source log, List<String> named)
            throws IOException {
        if (root == null) {
            throw UnverifiableException.noDataFiles();
        }
        if (named.isEmpty()) {
            throw ColumnNames.noneNamed("a Delta table records no key");
        }
        DeltaKeyFiles files = new DeltaKeyFiles(snapshot, root);
        for (String name : named) {
            files.key.add(DeltaColumn.named(name, snapshot));
        }
        List<LiveFile> live = files.liveFiles();
        files.findWriters(log, live);
        return new KeySource(
                files.key.stream().map(DeltaColumn::path).toList(),
                files.key.stream().anyMatch(column -> column.showsInPartitions(snapshot)),
                live.stream()
                        .map(file -> new KeySource.Part(
                                TablePaths.name(file.uri()),
                                snapshot.partitionPath(file.partitionValues()),
                                file.size(),
                                sink -> files.read(file, sink)))
                        .toList());
    }

    /** The newest action on a path and its deletion vector decides. */
    private List<LiveFile> liveFiles() throws IOException {
        List<LiveFile> live = new ArrayList<>();
        Set<String> decided = new HashSet<>();
        try (ActionsIterator batches =
                snapshot.actions(new StructType().add("add", DeltaFiles.ADD).add("remove", DeltaFiles.REMOVE))) {
            while (batches.hasNext()) {
                ActionWrapper batch = batches.next();
                List<Row> actions = DeltaSnapshot.rows(batch);
                for (int at = actions.size() - 1; at >= 0; at--) {
                    Row action = actions.get(at);
                    boolean added = !action.isNullAt(0);
                    if (!added && (action.isNullAt(1) || batch.isFromCheckpoint())) {
                        continue;
                    }
                    Row file = action.getStruct(added ? 0 : 1);
                    int vectorAt = file.getSchema().indexOf("deletionVector");
                    DeletionVectorDescriptor vector =
                            DeletionVectorDescriptor.fromRow(file.isNullAt(vectorAt) ? null : file.getStruct(vectorAt));
                    String uri = file.getString(0);
                    String identity = relative(uri).orElse(uri) + " " + (vector == null ? "" : vector.getUniqueId());
                    boolean newest = batch.isFromCheckpoint() ? !decided.contains(identity) : decided.add(identity);
                    if (newest && added) {
                        live.add(new LiveFile(uri, VectorUtils.toJavaMap(file.getMap(1)), file.getLong(2), vector));
                    }
                }
            }
        }
        return live;
    }

    /** A delete adds a file again with a vector, and so is not what wrote it. */
    private void findWriters(Source log, List<LiveFile> live) throws IOException {
        Set<String> unknown = new HashSet<>(live.stream().map(LiveFile::uri).toList());
        List<Source> children = log.children();
        new LogReplay(log, children, CommitCollector.recent())
                .read(children.stream().filter(DeltaFormat::isCommit).toList(), new LogReplay.Listener() {
                    @Override
                    public void onLine(String version, CommitLine line) {
                        if (line.add != null && line.add.vector().isEmpty() && unknown.remove(line.add.path())) {
                            addedBy.put(line.add.path(), version);
                        }
                    }
                });
    }

    private void read(LiveFile file, KeySink sink) throws IOException {
        try (ParquetRows rows = new ParquetRows(locate(file.uri(), relative(file.uri())))) {
            List<KeyColumn> columns = new ArrayList<>();
            for (DeltaColumn column : key) {
                columns.add(column.in(rows, file.partitionValues()));
            }
            sink.addAll(rows, columns, addedBy.get(file.uri()), deleted(file.vector()));
        }
    }

    private LongPredicate deleted(@Nullable DeletionVectorDescriptor vector) throws IOException {
        if (vector == null) {
            return position -> false;
        }
        KernelEngine storage = new KernelEngine(root, List.of());
        if (vector.isOnDisk()) {
            String path = vector.getAbsolutePath(KernelEngine.ROOT);
            storage.add(path, locate(path, DeltaFiles.vectorPath(vector, TablePaths.storagePath(root))));
        }
        return DeletionVectorUtils.loadNewDvAndBitmap(DefaultEngine.create(storage), KernelEngine.ROOT, vector)._2
                ::contains;
    }

    private Optional<String> relative(String uri) {
        return DeltaFiles.relative(uri, TablePaths.storagePath(root));
    }

    private Source locate(String uri, Optional<String> path) throws IOException {
        String name = TablePaths.name(uri);
        if (path.isEmpty()) {
            throw new UnverifiableException("files within the table's folder, which " + name + " is not");
        }
        return root.child(path.get())
                .orElseThrow(() -> new UnverifiableException("the live file " + name + ", which is missing"));
    }
}
