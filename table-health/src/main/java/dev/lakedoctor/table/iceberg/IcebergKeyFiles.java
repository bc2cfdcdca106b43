package dev.lakedoctor.table.iceberg;

import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.table.files.TablePaths;
import dev.lakedoctor.table.keys.ColumnNames;
import dev.lakedoctor.table.keys.KeyColumn;
import dev.lakedoctor.table.keys.KeySink;
import dev.lakedoctor.table.keys.KeySource;
import dev.lakedoctor.table.keys.ParquetRows;
import dev.lakedoctor.table.keys.UnverifiableException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** Finds the data files of an Iceberg table's current snapshot. Iceberg's own planner says which deletes apply to each. */
final class IcebergKeyFiles {
    private final TableMetadata metadata;
    private final Source root;
    private final IcebergColumns columns;
    private final List<Integer> keyIds = new ArrayList<>();

    private IcebergKeyFiles(TableMetadata metadata, Source root) {
        this.metadata = metadata;
        this.root = root;
        columns = new IcebergColumns(metadata);
    }

    static KeySource plan(TableMetadata metadata, MetadataChoice choice, List<String> named) throws IOException {
        if (choice.root() == null) {
            throw UnverifiableException.noDataFiles();
        }
        List<String> wanted = named.isEmpty()
                ? metadata.schema().identifierFieldNames().stream().sorted().toList()
                : named;
        if (wanted.isEmpty()) {
            throw ColumnNames.noneNamed("this table has no identifier fields");
        }
        IcebergKeyFiles files = new IcebergKeyFiles(metadata, choice.root());
        ColumnNames<NestedField> names = new ColumnNames<>(
                metadata.schema().columns(),
                NestedField::name,
                field -> field.type().isStructType()
                        ? field.type().asStructType().fields()
                        : List.of());
        List<List<String>> paths = new ArrayList<>();
        for (String column : wanted) {
            List<NestedField> path = names.resolve(column);
            NestedField field = path.get(path.size() - 1);
            if (!field.type().isPrimitiveType()) {
                throw ColumnNames.notSimple(column);
            }
            paths.add(names.names(path));
            files.keyIds.add(field.fieldId());
        }
        boolean shown = metadata.specs().stream()
                .flatMap(spec -> spec.fields().stream())
                .anyMatch(field -> files.keyIds.contains(field.sourceId()));
        Snapshot current = metadata.currentSnapshot();
        return new KeySource(
                paths, shown, current == null ? List.of() : files.parts(current, new MetadataFileIo(choice.beside())));
    }

    private List<KeySource.Part> parts(Snapshot current, MetadataFileIo io) throws IOException {
        Map<Long, Long> bySequence = new HashMap<>();
        metadata.snapshots().stream()
                .filter(snapshot -> snapshot.sequenceNumber() > 0)
                .forEach(snapshot -> bySequence.put(snapshot.sequenceNumber(), snapshot.snapshotId()));
        Map<String, Long> byManifest = new HashMap<>();
        for (ManifestFile manifest : current.allManifests(io)) {
            if (io.find(manifest.path())
                    .filter(file -> file.size() >= manifest.length())
                    .isEmpty()) {
                throw new UnverifiableException("the whole of the manifest " + TablePaths.name(manifest.path()));
            }
            if (!manifest.hasExistingFiles() && manifest.snapshotId() != null) {
                byManifest.put(manifest.path(), manifest.snapshotId());
            }
        }
        List<KeySource.Part> parts = new ArrayList<>();
        BaseTable table = new BaseTable(new StaticTableOperations(metadata, io), "table", report -> {});
        try (CloseableIterable<FileScanTask> tasks = table.newScan().planFiles()) {
            for (FileScanTask task : tasks) {
                DataFile file = task.file();
                Long snapshot =
                        byManifest.getOrDefault(file.manifestLocation(), bySequence.get(file.fileSequenceNumber()));
                parts.add(new KeySource.Part(
                        TablePaths.name(file.location()),
                        task.spec().partitionToPath(file.partition()),
                        file.fileSizeInBytes(),
                        sink -> read(task, snapshot == null ? null : snapshot.toString(), sink)));
            }
        }
        parts.sort(Comparator.comparing(KeySource.Part::fileName));
        return parts;
    }

    private void read(FileScanTask task, @Nullable String commit, KeySink sink) throws IOException {
        try (ParquetRows rows = new ParquetRows(locate(task.file()))) {
            List<KeyColumn> key = columns.select(keyIds, rows, task.file());
            sink.addAll(rows, key, commit, new IcebergDeletes(task, rows, columns, this::locate, sink.hasher()));
        }
    }

    private Source locate(ContentFile<?> file) throws IOException {
        String name = TablePaths.name(file.location());
        if (file.keyMetadata() != null || (file.format() != FileFormat.PARQUET && file.format() != FileFormat.PUFFIN)) {
            throw new UnverifiableException("files in Parquet without encryption, which " + name + " is not");
        }
        Optional<String> path = TablePaths.below(metadata.location(), file.location());
        if (path.isEmpty()) {
            throw new UnverifiableException("files within the table's folder, which " + name + " is not");
        }
        return root.child(path.get())
                .orElseThrow(() -> new UnverifiableException("the live file " + name + ", which is missing"));
    }
}
