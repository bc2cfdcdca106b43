package dev.lakedoctor.table.delta;

import dev.lakedoctor.table.commits.TableDefinition;
import dev.lakedoctor.table.commits.TableDefinition.Column;
import dev.lakedoctor.table.layout.HivePaths;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A Delta table's newest {@code metaData} and {@code protocol} actions, as a replay of its log meets them. */
final class DeltaDefinition {
    /** Delta raises it with each new column. */
    private static final String COLUMN_COUNTER = "delta.columnMapping.maxColumnId";

    private @Nullable Map<String, Column> columns;
    private @Nullable List<String> partitionColumns;
    private @Nullable Map<String, String> settings;
    private @Nullable String protocol;
    private final Map<String, String> physicalNames = new HashMap<>();

    void metadata(String schema, List<String> partitionedBy, Map<String, String> configuration) {
        partitionColumns = partitionedBy;
        settings = new HashMap<>(configuration);
        settings.remove(COLUMN_COUNTER);
        physicalNames.clear();
        columns = new LinkedHashMap<>();
        try {
            addFields(JsonMapper.shared().readTree(schema), "", "", 0, columns);
        } catch (JacksonException notJson) {
            columns = null;
        }
    }

    void metadata(JsonNode action) {
        Map<String, String> configuration = new HashMap<>();
        action.path("configuration").forEachEntry((key, value) -> configuration.put(key, value.asString("")));
        metadata(action.path("schemaString").asString(""), texts(action.path("partitionColumns")), configuration);
    }

    void protocol(int reader, int writer, Collection<String> features) {
        protocol = "reader " + reader + ", writer " + writer
                + (features.isEmpty() ? "" : " (" + String.join(", ", new TreeSet<>(features)) + ")");
    }

    void protocol(JsonNode action) {
        protocol(
                action.path("minReaderVersion").asInt(0),
                action.path("minWriterVersion").asInt(0),
                texts(action.path("writerFeatures")));
    }

    TableDefinition current() {
        return new TableDefinition(
                columns,
                partitionColumns == null ? null : String.join(", ", partitionColumns),
                null,
                protocol,
                settings);
    }

    /** The path of a partition whose values the log keeps under these names. */
    String partition(Map<String, String> values) {
        return Objects.requireNonNullElseGet(partitionColumns, () -> new TreeSet<>(values.keySet())).stream()
                .map(column -> HivePaths.part(
                        column, values.get(physicalNames.getOrDefault(column.toLowerCase(Locale.ROOT), column))))
                .collect(Collectors.joining("/"));
    }

    private void addFields(JsonNode type, String parent, String prefix, int depth, Map<String, Column> found) {
        if (depth > TableDefinition.DEEPEST_FIELD) {
            return;
        }
        for (JsonNode field : type.path("fields")) {
            String name = field.path("name").asString("");
            String physical = field.path("metadata")
                    .path("delta.columnMapping.physicalName")
                    .asString(name);
            if (depth == 0) {
                physicalNames.put(name.toLowerCase(Locale.ROOT), physical);
            }
            add(field.path("type"), parent, physical, prefix + name, depth, found);
        }
        for (String part : List.of("element", "key", "value")) {
            if (type.has(part + "Type")) {
                add(type.path(part + "Type"), parent, part, prefix + part, depth, found);
            }
        }
    }

    private void add(JsonNode type, String parent, String physical, String name, int depth, Map<String, Column> found) {
        String key = parent + "/" + physical;
        found.put(key, new Column(parent, name, (type.isObject() ? type.path("type") : type).asString("")));
        addFields(type, key, name + ".", depth + 1, found);
    }

    private static List<String> texts(JsonNode array) {
        return array.valueStream().map(item -> item.asString("")).toList();
    }
}
