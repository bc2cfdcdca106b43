package dev.lakedoctor.table.delta;

import dev.lakedoctor.table.keys.ColumnNames;
import dev.lakedoctor.table.keys.KeyColumn;
import dev.lakedoctor.table.keys.ParquetColumn;
import dev.lakedoctor.table.keys.ParquetRows;
import dev.lakedoctor.table.keys.UnverifiableException;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A key column of a Delta table, under the names that column mapping gives it in data files and partition values. */
final class DeltaColumn {
    private final List<String> path;
    private final List<String> physicalPath;
    private final @Nullable Integer fieldId;
    private final String type;
    private final boolean partition;
    private final ColumnNames<JsonNode> schema;
    /** Whether the partition values seen so far give a timestamp in UTC. */
    private final AtomicReference<@Nullable Boolean> inUtc = new AtomicReference<>();

    private DeltaColumn(ColumnNames<JsonNode> schema, List<JsonNode> fields, DeltaSnapshot snapshot) {
        String mode = snapshot.properties().getOrDefault("delta.columnMapping.mode", "none");
        JsonNode field = fields.get(fields.size() - 1);
        this.schema = schema;
        path = schema.names(fields);
        physicalPath = mode.equalsIgnoreCase("none")
                ? path
                : fields.stream()
                        .map(each -> each.path("metadata")
                                .path("delta.columnMapping.physicalName")
                                .asString(""))
                        .toList();
        fieldId = mode.equalsIgnoreCase("id")
                ? field.path("metadata").path("delta.columnMapping.id").asInt(-1)
                : null;
        type = field.path("type").asString("");
        partition = path.size() == 1
                && snapshot.partitionColumns().keySet().stream().anyMatch(path.get(0)::equalsIgnoreCase);
    }

    static DeltaColumn named(String name, DeltaSnapshot snapshot) throws UnverifiableException {
        ColumnNames<JsonNode> schema = new ColumnNames<>(
                fields(JsonMapper.shared().readTree(snapshot.schema())),
                field -> field.path("name").asString(""),
                field -> fields(field.path("type")));
        List<JsonNode> fields = schema.resolve(name);
        JsonNode type = fields.get(fields.size() - 1).path("type");
        if (!type.isString() || type.asString().equals("variant")) {
            throw ColumnNames.notSimple(name);
        }
        return new DeltaColumn(schema, fields, snapshot);
    }

    List<String> path() {
        return path;
    }

    /** Whether it is a partition column, or may be what one is generated from. */
    boolean showsInPartitions(DeltaSnapshot snapshot) {
        return partition
                || snapshot.partitionColumns().keySet().stream()
                        .flatMap(column -> schema.find(column).stream())
                        .map(field -> field.path("metadata")
                                .path("delta.generationExpression")
                                .asString(""))
                        .anyMatch(expression -> expression
                                .toLowerCase(Locale.ROOT)
                                .contains(path.get(0).toLowerCase(Locale.ROOT)));
    }

    /** A file from before the column was added has nulls in it. */
    KeyColumn in(ParquetRows rows, Map<String, String> partitionValues) throws UnverifiableException {
        if (partition) {
            String text = partitionValues.get(physicalPath.get(0));
            return KeyColumn.constant(text == null || text.isEmpty() ? null : parse(text));
        }
        Optional<ParquetColumn> stored =
                fieldId != null && rows.hasFieldIds() ? rows.column(fieldId) : rows.column(physicalPath);
        return stored.isPresent() ? stored.get() : KeyColumn.constant(null);
    }

    /** A partition column is one in every file, so its values need only agree with each other. */
    private Object parse(String text) throws UnverifiableException {
        if (type.matches("byte|short|integer|long|decimal.*")) {
            return new BigDecimal(text);
        }
        if (type.matches("float|double")) {
            return Double.valueOf(text);
        }
        if (!type.startsWith("timestamp")) {
            return text;
        }
        Boolean utc = text.endsWith("Z");
        if (!utc.equals(inUtc.updateAndGet(seen -> seen == null ? utc : seen))) {
            throw new UnverifiableException("partition values of " + path.get(0)
                    + " in one form. Some are in UTC, and others in a time zone that the log does not record");
        }
        return LocalDateTime.parse(text.replace(' ', 'T').replace("Z", "")).toString();
    }

    private static List<JsonNode> fields(JsonNode struct) {
        return List.copyOf(struct.path("fields").values());
    }
}
