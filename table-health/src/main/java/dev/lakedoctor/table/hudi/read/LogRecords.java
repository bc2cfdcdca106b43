package dev.lakedoctor.table.hudi.read;

import dev.lakedoctor.table.keys.ParquetColumn;
import dev.lakedoctor.table.keys.ParquetRows;
import dev.lakedoctor.table.keys.UnverifiableException;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.hudi.common.model.DeleteRecord;
import org.apache.hudi.common.table.log.block.HoodieDeleteBlock;
import org.apache.hudi.common.table.log.block.HoodieLogBlock.HeaderMetadataType;
import org.apache.hudi.common.util.Option;
import org.jspecify.annotations.Nullable;

/** Decodes the key, the ordering value and the delete flag of each record in a log block. */
final class LogRecords {
    private static final String DELETED = "_hoodie_is_deleted";
    private static final String OPERATION = "_hoodie_operation";
    /** Earlier delete blocks hold serialized Java objects, which are not safe to read. */
    private static final int FIRST_AVRO_DELETES = 3;
    /** Decoding takes many times a delete block's size. */
    private static final long LONGEST_DELETES = Runtime.getRuntime().maxMemory() / 32;

    private LogRecords() {}

    interface Listener {
        void take(ByteBuffer key, @Nullable Object ordering, boolean deleted) throws IOException;
    }

    /** {@code orderingField} is empty if the ordering value is not needed. */
    static void read(LogBlock block, List<String> orderingField, Listener each) throws IOException {
        switch (block.type()) {
            case AVRO_DATA_BLOCK -> readAvro(block, orderingField, each);
            case PARQUET_DATA_BLOCK -> readParquet(block, orderingField, each);
            case DELETE_BLOCK -> readDeletes(block, each);
            default ->
                throw new UnverifiableException("a compaction first, since a log has a block of type " + block.type());
        }
    }

    private static void readAvro(LogBlock block, List<String> orderingField, Listener each) throws IOException {
        Schema written = new Schema.Parser().parse(block.header().getOrDefault(HeaderMetadataType.SCHEMA, ""));
        requireKnownFields(written.getField(RecordKeys.KEY) != null, written.getField(OPERATION) != null);
        Schema wanted = Schema.createRecord(
                written.getName(),
                null,
                written.getNamespace(),
                false,
                Stream.concat(
                                Stream.of(RecordKeys.KEY, DELETED),
                                orderingField.stream().limit(1))
                        .distinct()
                        .map(written::getField)
                        .filter(Objects::nonNull)
                        .map(field -> new Schema.Field(field.name(), field.schema()))
                        .toList());
        GenericDatumReader<GenericRecord> reader = new GenericDatumReader<>(written, wanted);
        BinaryDecoder decoder = null;
        try (DataInputStream in = block.open()) {
            // The content's version.
            in.readInt();
            for (int left = in.readInt(); left > 0; left--) {
                decoder = DecoderFactory.get().binaryDecoder(in.readNBytes(in.readInt()), decoder);
                GenericRecord record = reader.read(null, decoder);
                each.take(
                        bytes(record.get(RecordKeys.KEY)),
                        orderingField.isEmpty() ? null : valueAt(record, orderingField),
                        Boolean.TRUE.equals(valueAt(record, List.of(DELETED))));
            }
        }
    }

    private static void readParquet(LogBlock block, List<String> orderingField, Listener each) throws IOException {
        try (ParquetRows rows = new ParquetRows(block.file(), block.offset(), block.length())) {
            Optional<ParquetColumn> key = rows.column(List.of(RecordKeys.KEY));
            requireKnownFields(key.isPresent(), !rows.names().find(OPERATION).isEmpty());
            Optional<ParquetColumn> ordering = rows.column(orderingField);
            Optional<ParquetColumn> deleted = rows.column(List.of(DELETED));
            while (rows.next()) {
                each.take(
                        bytes(key.orElseThrow().value()),
                        ordering.map(ParquetColumn::value).orElse(null),
                        deleted.map(ParquetColumn::value)
                                .filter(Boolean.TRUE::equals)
                                .isPresent());
            }
        }
    }

    private static void readDeletes(LogBlock block, Listener each) throws IOException {
        if (block.length() > LONGEST_DELETES) {
            throw new UnverifiableException(
                    "a compaction first, or a heap 32 times the size of the largest delete block");
        }
        byte[] content;
        try (DataInputStream in = block.open()) {
            content = in.readNBytes((int) block.length());
        }
        ByteBuffer lengths = ByteBuffer.wrap(content);
        if (lengths.getInt() != FIRST_AVRO_DELETES || lengths.getInt() > content.length) {
            throw new UnverifiableException(
                    "a compaction first, since a log has deletes that are not in the format of Hudi 0.14 and later");
        }
        HoodieDeleteBlock deletes =
                new HoodieDeleteBlock(Option.of(content), null, false, Option.empty(), block.header(), Map.of());
        for (DeleteRecord delete : deletes.getRecordsToDelete()) {
            each.take(bytes(delete.getRecordKey()), delete.getOrderingValue(), true);
        }
    }

    private static void requireKnownFields(boolean hasKey, boolean hasOperation) throws UnverifiableException {
        if (!hasKey || hasOperation) {
            throw new UnverifiableException(
                    "a compaction first, since the logs " + (hasKey ? "are a change log" : "lack " + RecordKeys.KEY));
        }
    }

    private static ByteBuffer bytes(@Nullable Object key) throws UnverifiableException {
        if (key == null) {
            throw FileSlice.noKey();
        }
        return ByteBuffer.wrap(key.toString().getBytes(StandardCharsets.UTF_8));
    }

    private static @Nullable Object valueAt(GenericRecord record, List<String> path) {
        Object value = record;
        for (String name : path) {
            value = value instanceof GenericRecord parent && parent.hasField(name) ? parent.get(name) : null;
        }
        return value;
    }
}
