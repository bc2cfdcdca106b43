package dev.lakedoctor.table.hudi.read;

import dev.lakedoctor.table.commits.TableDefinition;
import dev.lakedoctor.table.commits.TableDefinition.Column;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;

/** The Avro schemas that commits record, as columns. Each is parsed once, since most commits repeat the last one. */
final class CommitSchemas {
    private static final int MOST_SCHEMAS = 100;
    private static final int MOST_COLUMNS = 20_000;

    private final Map<String, Optional<TableDefinition>> parsed = new HashMap<>();

    /** Empty for a commit that records no schema, as some deletes do. */
    Optional<TableDefinition> parse(String json) {
        if (parsed.size() > MOST_SCHEMAS) {
            parsed.clear();
        }
        return parsed.computeIfAbsent(json, CommitSchemas::definition);
    }

    private static Optional<TableDefinition> definition(String json) {
        Schema schema;
        try {
            schema = new Schema.Parser(NameValidator.NO_VALIDATION)
                    .setValidateDefaults(false)
                    .parse(json);
        } catch (RuntimeException noSchema) {
            return Optional.empty();
        }
        Map<String, Column> columns = new LinkedHashMap<>();
        addFields(schema, "", 0, columns);
        columns.keySet().removeIf(name -> name.startsWith("_hoodie_"));
        return columns.isEmpty() ? Optional.empty() : Optional.of(TableDefinition.ofColumns(columns));
    }

    private static void addFields(Schema schema, String parent, int depth, Map<String, Column> columns) {
        switch (schema.getType()) {
            case RECORD ->
                schema.getFields().forEach(field -> add(field.name(), field.schema(), parent, depth, columns));
            case ARRAY -> add("element", schema.getElementType(), parent, depth, columns);
            case MAP -> add("value", schema.getValueType(), parent, depth, columns);
            default -> {}
        }
    }

    private static void add(String field, Schema declared, String parent, int depth, Map<String, Column> columns) {
        if (depth > TableDefinition.DEEPEST_FIELD || columns.size() > MOST_COLUMNS) {
            return;
        }
        List<Schema> choices = declared.isUnion()
                ? declared.getTypes().stream()
                        .filter(type -> type.getType() != Schema.Type.NULL)
                        .toList()
                : List.of(declared);
        Schema type = choices.size() == 1 ? choices.get(0) : declared;
        String name = parent.isEmpty() ? field : parent + "." + field;
        columns.put(name, new Column(parent, name, typeName(type)));
        addFields(type, name, depth + 1, columns);
    }

    private static String typeName(Schema type) {
        LogicalType logical = type.getLogicalType();
        if (logical instanceof LogicalTypes.Decimal decimal) {
            return "decimal(" + decimal.getPrecision() + "," + decimal.getScale() + ")";
        }
        return logical == null ? type.getType().getName() : logical.getName();
    }
}
