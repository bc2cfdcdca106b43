package dev.lakedoctor.table.delta;

import dev.lakedoctor.table.layout.HivePaths;
import io.delta.kernel.data.Row;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.internal.actions.Protocol;
import io.delta.kernel.internal.fs.Path;
import io.delta.kernel.internal.replay.ActionWrapper;
import io.delta.kernel.internal.replay.ActionsIterator;
import io.delta.kernel.internal.snapshot.LogSegment;
import io.delta.kernel.internal.snapshot.SnapshotManager;
import io.delta.kernel.internal.tablefeatures.TableFeatures;
import io.delta.kernel.internal.util.VectorUtils;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructType;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * The newest version of a Delta log. Delta Kernel picks and decodes its files, but Kernel's own snapshot is not used:
 * that refuses column types and spellings of paths which Spark reads, and which do not matter to a table's layout.
 *
 * @param schema as JSON
 * @param partitionColumns each with the name under which the log keeps its values
 */
record DeltaSnapshot(
        Engine engine,
        LogSegment segment,
        Protocol protocol,
        Map<String, String> properties,
        String schema,
        Map<String, String> partitionColumns) {
    private static final StructType DEFINITION = new StructType()
            .add("protocol", Protocol.FULL_SCHEMA)
            .add(
                    "metaData",
                    new StructType()
                            .add("schemaString", StringType.STRING)
                            .add("partitionColumns", new ArrayType(StringType.STRING, true))
                            .add("configuration", new MapType(StringType.STRING, StringType.STRING, true)));

    static DeltaSnapshot load(Engine engine) throws IOException {
        LogSegment segment =
                new SnapshotManager(new Path(KernelEngine.ROOT)).getLogSegmentForVersion(engine, Optional.empty());
        Protocol protocol = null;
        Row metadata = null;
        try (ActionsIterator batches = newestFirst(engine, segment, DEFINITION)) {
            while ((protocol == null || metadata == null) && batches.hasNext()) {
                for (Row action : rows(batches.next())) {
                    if (protocol == null && !action.isNullAt(0)) {
                        protocol = Protocol.fromRow(action.getStruct(0));
                    }
                    if (metadata == null && !action.isNullAt(1)) {
                        metadata = action.getStruct(1);
                    }
                }
            }
        }
        if (protocol == null || metadata == null) {
            throw new IOException("the log has no " + (protocol == null ? "protocol" : "metaData") + " action");
        }
        TableFeatures.validateKernelCanReadTheTable(protocol, KernelEngine.ROOT);
        if (TableFeatures.isCatalogManagedSupported(protocol)) {
            throw new IOException("the table is catalogManaged, so only its catalog knows the newest commits");
        }
        Map<String, String> properties = metadata.isNullAt(2) ? Map.of() : VectorUtils.toJavaMap(metadata.getMap(2));
        return new DeltaSnapshot(
                engine,
                segment,
                protocol,
                properties,
                metadata.isNullAt(0) ? "{}" : metadata.getString(0),
                partitionColumns(metadata));
    }

    /** Reads the actions of the commits since the checkpoint, newest first, and then the checkpoint's. */
    ActionsIterator actions(StructType schema) {
        return newestFirst(engine, segment, schema);
    }

    /** The folder that Hive would give a file with these partition values. */
    String partitionPath(Map<String, String> recorded) {
        return partitionColumns.entrySet().stream()
                .map(column -> HivePaths.part(column.getKey(), recorded.get(column.getValue())))
                .collect(Collectors.joining("/"));
    }

    static List<Row> rows(ActionWrapper batch) {
        return batch.getColumnarBatch().getRows().toInMemoryList();
    }

    private static ActionsIterator newestFirst(Engine engine, LogSegment segment, StructType schema) {
        return new ActionsIterator(engine, segment.allLogFilesReversed(), schema, Optional.empty());
    }

    private static Map<String, String> partitionColumns(Row metadata) {
        Map<String, String> physicalNames = new LinkedHashMap<>();
        List<String> columns = metadata.isNullAt(1) ? List.of() : VectorUtils.toJavaList(metadata.getArray(1));
        for (String column : columns) {
            physicalNames.put(column, column);
            for (JsonNode field :
                    JsonMapper.shared().readTree(metadata.getString(0)).path("fields")) {
                String name = field.path("name").asString("");
                if (name.equalsIgnoreCase(column)) {
                    physicalNames.put(
                            column,
                            field.path("metadata")
                                    .path("delta.columnMapping.physicalName")
                                    .asString(name));
                }
            }
        }
        return physicalNames;
    }
}
