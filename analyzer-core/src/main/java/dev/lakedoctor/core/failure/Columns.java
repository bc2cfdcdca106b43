package dev.lakedoctor.core.failure;

import dev.lakedoctor.core.catalog.Signature.Rank;
import dev.lakedoctor.core.facts.run.Query;
import dev.lakedoctor.core.json.Json;
import dev.lakedoctor.core.phase.TableOperation;
import dev.lakedoctor.core.report.Confidence;
import dev.lakedoctor.core.text.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Settles errors about columns from the schemas that the trace prints, and from the columns in the write's plan. */
final class Columns {
    private static final Pattern ATTRIBUTE = Pattern.compile("(?<!\\w)(\\w{1,200}+)#\\d");
    private static final List<String> WIDENING = List.of("int", "long", "float", "double", "string");
    private static final int MOST_NAMED = 20;

    private Columns() {}

    static void join(Diagnosis diagnosis) {
        Scene scene = diagnosis.scene;
        if (diagnosis.is("key/null-record-key")) {
            scene.setting("hoodie.datasource.write.recordkey.field")
                    .ifPresent(key -> diagnosis.values.putIfAbsent("column", key));
            nullKey(diagnosis);
        } else if (diagnosis.is("key/null-ordering-value")) {
            scene.setting("hoodie.datasource.write.precombine.field")
                    .or(() -> scene.setting("hoodie.table.ordering.fields"))
                    .ifPresent(column -> diagnosis.values.putIfAbsent("column", column));
        } else if (diagnosis.is("schema/incompatible-change")
                && !diagnosis.incident().ranks(Rank.CAUSE)) {
            Optional<JsonNode> batch = schema(diagnosis.incident().chain(), "writerSchema: ");
            schema(diagnosis.incident().chain(), "tableSchema: ")
                    .ifPresent(table -> batch.ifPresent(incoming -> compare(diagnosis, "", incoming, table)));
        }
    }

    private static void nullKey(Diagnosis diagnosis) {
        Scene scene = diagnosis.scene;
        String plan = scene.write()
                .map(TableOperation::queryId)
                .flatMap(id -> scene.run().flatMap(run -> run.query(id)))
                .map(Query::planDescription)
                .orElse("");
        List<String> columns = ATTRIBUTE
                .matcher(plan)
                .results()
                .map(found -> found.group(1))
                .distinct()
                .toList();
        List<String> keys = diagnosis.value("column").stream()
                .flatMap(key -> Pattern.compile(", ?").splitAsStream(key))
                .map(key -> key.split("\\.", -1)[0])
                .toList();
        if (columns.isEmpty() || keys.isEmpty() || diagnosis.rival == null) {
            return;
        }
        if (keys.stream().anyMatch(columns::contains)) {
            diagnosis.settle(
                    Confidence.CONFIRMED, "The write's plan has that column, so it is its values that are missing.");
        } else if (!plan.contains(" more field") && !plan.contains("…")) {
            diagnosis.become(
                    "key/missing-field",
                    Confidence.CONFIRMED,
                    "The error speaks of a null key, but the write's plan has no column of that name.");
            diagnosis.values.put("columns", Words.list(columns, MOST_NAMED));
        }
    }

    private static Optional<JsonNode> schema(Chain chain, String label) {
        for (var line : chain.lines()) {
            int at = line.text().indexOf(label + "{");
            if (at >= 0) {
                try {
                    return Optional.of(Json.read(line.text().substring(at + label.length()), JsonNode.class));
                } catch (JacksonException cut) {
                    return Optional.empty();
                }
            }
        }
        return Optional.empty();
    }

    /** Whether it found a difference that Avro does not allow. */
    private static boolean compare(Diagnosis diagnosis, String parent, JsonNode batch, JsonNode table) {
        Map<String, JsonNode> incoming = fields(batch);
        Map<String, JsonNode> stored = fields(table);
        for (Map.Entry<String, JsonNode> field : stored.entrySet()) {
            String column = parent + field.getKey();
            JsonNode other = incoming.get(field.getKey());
            if (other == null) {
                return found(diagnosis, "schema/missing-column", column);
            }
            JsonNode was = withoutNull(field.getValue().path("type"));
            JsonNode now = withoutNull(other.path("type"));
            int width = WIDENING.indexOf(name(was));
            if (!name(was).equals(name(now)) && (width < 0 || WIDENING.indexOf(name(now)) < width)) {
                diagnosis.values.put("from", name(was));
                diagnosis.values.put("to", name(now));
                return found(diagnosis, "schema/incompatible-change", column);
            }
            if (compare(diagnosis, column + ".", now, was)) {
                return true;
            }
        }
        return incoming.entrySet().stream()
                .filter(field ->
                        !stored.containsKey(field.getKey()) && !field.getValue().has("default"))
                .findFirst()
                .map(field -> found(diagnosis, "schema/null-in-required-field", parent + field.getKey()))
                .orElse(false);
    }

    private static boolean found(Diagnosis diagnosis, String id, String column) {
        diagnosis.values.put("column", column);
        diagnosis.become(id, Confidence.CONFIRMED, "That is where the two schemas in the error differ.");
        return true;
    }

    private static Map<String, JsonNode> fields(JsonNode record) {
        Map<String, JsonNode> fields = new LinkedHashMap<>();
        for (JsonNode field : record.path("fields")) {
            String name = field.path("name").asString("");
            if (!name.startsWith("_hoodie_")) {
                fields.put(name, field);
            }
        }
        return fields;
    }

    private static JsonNode withoutNull(JsonNode type) {
        return type.isArray()
                ? type.valueStream()
                        .filter(branch -> !name(branch).equals("null"))
                        .findFirst()
                        .orElse(type)
                : type;
    }

    private static String name(JsonNode type) {
        return (type.isObject() ? type.path("type") : type).asString("");
    }
}
