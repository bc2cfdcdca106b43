package dev.lakedoctor.table.delta;

import dev.lakedoctor.core.evidence.Source;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.internal.actions.DeletionVectorDescriptor;
import io.delta.kernel.internal.actions.Protocol;
import io.delta.kernel.internal.fs.Path;
import io.delta.kernel.internal.replay.ActionsIterator;
import io.delta.kernel.internal.snapshot.LogSegment;
import io.delta.kernel.internal.snapshot.SnapshotManager;
import io.delta.kernel.internal.util.VectorUtils;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.LongType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructType;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Starts a replay from a checkpoint, where the commits before it are gone or were not read. */
final class CheckpointRows {
    private static final StructType ACTIONS = new StructType()
            .add(
                    "add",
                    new StructType()
                            .add("path", StringType.STRING)
                            .add("partitionValues", new MapType(StringType.STRING, StringType.STRING, true))
                            .add("size", LongType.LONG)
                            .add("stats", StringType.STRING)
                            .add("stats_parsed", new StructType().add("numRecords", LongType.LONG))
                            .add("deletionVector", DeletionVectorDescriptor.READ_SCHEMA))
            .add(
                    "metaData",
                    new StructType()
                            .add("schemaString", StringType.STRING)
                            .add("partitionColumns", new ArrayType(StringType.STRING, true))
                            .add("configuration", new MapType(StringType.STRING, StringType.STRING, true)))
            .add("protocol", Protocol.FULL_SCHEMA);

    private CheckpointRows() {}

    /** {@code parts} are the files of one version's checkpoint. One of more than {@code mostFiles} is not used. */
    static void read(Source log, List<Source> parts, long mostFiles, LiveRows live, DeltaDefinition definition)
            throws IOException {
        Engine engine = DefaultEngine.create(new KernelEngine(log, parts));
        LogSegment segment =
                new SnapshotManager(new Path(KernelEngine.ROOT)).getLogSegmentForVersion(engine, Optional.empty());
        live.restart(true);
        try (ActionsIterator batches =
                new ActionsIterator(engine, segment.allLogFilesReversed(), ACTIONS, Optional.empty())) {
            while (batches.hasNext()) {
                if (Objects.requireNonNullElse(live.files(), 0L) > mostFiles) {
                    live.restart(false);
                    return;
                }
                for (Row action : batches.next().getColumnarBatch().getRows().toInMemoryList()) {
                    if (!action.isNullAt(0)) {
                        live.add(file(action.getStruct(0)));
                    } else if (!action.isNullAt(1)) {
                        Row metadata = action.getStruct(1);
                        definition.metadata(
                                metadata.getString(0),
                                metadata.isNullAt(1) ? List.of() : VectorUtils.toJavaList(metadata.getArray(1)),
                                texts(metadata, 2));
                    } else if (!action.isNullAt(2)) {
                        Protocol protocol = Protocol.fromRow(action.getStruct(2));
                        definition.protocol(
                                protocol.getMinReaderVersion(),
                                protocol.getMinWriterVersion(),
                                protocol.getWriterFeatures());
                    }
                }
            }
        }
    }

    private static FileAction file(Row add) {
        Long records = add.isNullAt(3) ? null : FileAction.records(add.getString(3));
        if (records == null && !add.isNullAt(4) && !add.getStruct(4).isNullAt(0)) {
            records = add.getStruct(4).getLong(0);
        }
        DeletionVectorDescriptor vector = add.isNullAt(5) ? null : DeletionVectorDescriptor.fromRow(add.getStruct(5));
        return new FileAction(
                add.getString(0),
                vector == null
                        ? ""
                        : FileAction.vectorId(
                                vector.getPathOrInlineDv(), vector.getOffset().orElse(0)),
                texts(add, 1),
                add.getLong(2),
                records == null ? null : records - (vector == null ? 0 : vector.getCardinality()),
                0,
                false);
    }

    /** A null value reads as empty, as Delta reads an empty partition value as null. */
    private static Map<String, String> texts(Row row, int field) {
        Map<String, String> texts = new HashMap<>();
        if (!row.isNullAt(field)) {
            VectorUtils.<String, @Nullable String>toJavaMap(row.getMap(field))
                    .forEach((key, value) -> texts.put(key, Objects.requireNonNullElse(value, "")));
        }
        return texts;
    }
}
