package dev.lakedoctor.table.delta;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/**
 * What a history needs of an {@code add} or {@code remove} action. Of the statistics it keeps only the row count.
 *
 * @param vector identifies its deletion vector; empty without one
 * @param partitionValues absent, like {@code bytes}, in a {@code remove} that an old writer made
 * @param rows those that its deletion vector leaves; absent without statistics
 * @param deletionTimestamp 0 where the action has none
 */
record FileAction(
        String path,
        String vector,
        @Nullable Map<String, String> partitionValues,
        @Nullable Long bytes,
        @Nullable Long rows,
        long deletionTimestamp,
        boolean dataChange) {
    private static final Pattern LEADING_COUNT = Pattern.compile("\\{\"numRecords\":(\\d{1,18})[,}]");

    /** Reads the object that the parser is at. Null if it is at anything else. */
    static @Nullable FileAction read(JsonParser json) {
        if (json.currentToken() != JsonToken.START_OBJECT) {
            json.skipChildren();
            return null;
        }
        String path = "";
        Map<String, String> values = null;
        Long bytes = null;
        Long records = null;
        JsonNode vector = MissingNode.getInstance();
        long deletionTimestamp = 0;
        boolean dataChange = false;
        while (json.nextToken() == JsonToken.PROPERTY_NAME) {
            String field = json.currentName();
            if (json.nextToken() == JsonToken.VALUE_NULL) {
                continue;
            }
            switch (field) {
                case "path" -> path = json.getValueAsString("");
                case "partitionValues" -> values = texts(json);
                case "size" -> bytes = json.getValueAsLong(0);
                case "stats" -> records = records(json.getValueAsString(""));
                case "deletionVector" -> vector = json.readValueAsTree();
                case "deletionTimestamp" -> deletionTimestamp = json.getValueAsLong(0);
                case "dataChange" -> dataChange = json.getValueAsBoolean(false);
                default -> {}
            }
            json.skipChildren();
        }
        return new FileAction(
                path,
                vector.isObject()
                        ? vectorId(
                                vector.path("pathOrInlineDv").asString(""),
                                vector.path("offset").asInt(0))
                        : "",
                values,
                bytes,
                records == null ? null : records - vector.path("cardinality").asLong(0),
                deletionTimestamp,
                dataChange);
    }

    private static @Nullable Map<String, String> texts(JsonParser json) {
        if (json.currentToken() != JsonToken.START_OBJECT) {
            return null;
        }
        Map<String, String> values = new HashMap<>(4);
        while (json.nextToken() == JsonToken.PROPERTY_NAME) {
            String key = json.currentName();
            json.nextToken();
            values.put(key, json.getValueAsString(""));
            json.skipChildren();
        }
        return values;
    }

    static String vectorId(String pathOrInline, int offset) {
        return pathOrInline + "@" + offset;
    }

    /** Spark puts the count first, so the columns' statistics are seldom parsed. */
    static @Nullable Long records(String statistics) {
        Matcher leading = LEADING_COUNT.matcher(statistics);
        if (leading.lookingAt()) {
            return Long.valueOf(leading.group(1));
        }
        try {
            JsonNode count = JsonMapper.shared().readTree(statistics).path("numRecords");
            return count.isIntegralNumber() ? count.asLong(0) : null;
        } catch (JacksonException notJson) {
            return null;
        }
    }

    /** What the protocol calls a logical file: a delete removes a path, and adds it again with another vector. */
    String identity() {
        return vector.isEmpty() ? path : path + " " + vector;
    }
}
