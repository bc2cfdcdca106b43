package dev.lakedoctor.web.database;

import dev.lakedoctor.core.internal.masking.Secrets;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Masks the value of a text column. JSON is masked string by string, so it keeps its shape whichever release wrote it. */
public final class StoredText {
    private static final JsonMapper MAPPER = JsonMapper.builder()
            .enable(JsonNodeFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();

    private boolean changed;

    private StoredText() {}

    /** Text that holds no secret comes back as it is. */
    public static String mask(String stored) {
        if (!stored.startsWith("{\"") && !stored.startsWith("[\"") && !stored.startsWith("[{")) {
            return Secrets.mask(stored);
        }
        JsonNode document;
        try {
            document = MAPPER.readTree(stored);
        } catch (JacksonException onlyLooksLikeJson) {
            return Secrets.mask(stored);
        }
        StoredText text = new StoredText();
        JsonNode masked = text.mask("", document);
        return text.changed ? MAPPER.writeValueAsString(masked) : stored;
    }

    private JsonNode mask(String field, JsonNode node) {
        if (node.isString()) {
            return MAPPER.stringNode(noted(node.asString(), maskString(field, node.asString())));
        }
        if (node instanceof ObjectNode object) {
            return maskObject(object);
        }
        if (node instanceof ArrayNode array) {
            if (field.equals("lines")
                    && array.valueStream().allMatch(line -> textOf(line).isString())) {
                maskLines(array);
            } else {
                for (int index = 0; index < array.size(); index++) {
                    array.set(index, mask(field, array.get(index)));
                }
            }
        }
        return node;
    }

    /** The field is a setting's name in a map of settings, and otherwise says nothing of its value. */
    private static String maskString(String field, String value) {
        String masked = Secrets.maskValue(field, value);
        return field.equals("name") ? Secrets.mask(masked) : masked;
    }

    private ObjectNode maskObject(ObjectNode object) {
        ObjectNode masked = MAPPER.createObjectNode();
        for (Map.Entry<String, JsonNode> entry : object.properties()) {
            String name = noted(entry.getKey(), Secrets.mask(entry.getKey()));
            String free = name;
            for (int copy = 2; masked.has(free); copy++) {
                free = name + " (" + copy + ")";
            }
            masked.set(free, mask(entry.getKey(), entry.getValue()));
        }
        return masked;
    }

    /** The lines of an error are strings in a report, and objects with a number and a text in facts. */
    private void maskLines(ArrayNode lines) {
        List<String> texts =
                lines.valueStream().map(line -> textOf(line).asString()).toList();
        Iterator<String> masked = Secrets.maskLines(texts).iterator();
        for (int index = 0; index < lines.size(); index++) {
            String text = noted(texts.get(index), masked.next());
            if (lines.get(index) instanceof ObjectNode line) {
                line.put("text", text);
            } else {
                lines.set(index, text);
            }
        }
    }

    private static JsonNode textOf(JsonNode line) {
        return line.isObject() ? line.path("text") : line;
    }

    private String noted(String stored, String masked) {
        changed |= !masked.equals(stored);
        return masked;
    }
}
