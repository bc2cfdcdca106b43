package dev.lakedoctor.web.mcp;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.internal.read.TimeParser;
import dev.lakedoctor.core.text.Labelled;
import dev.lakedoctor.web.api.Labels;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The arguments of a call, whose presence and types the SDK has checked against the tool's schema. */
record ToolArguments(Map<String, Object> values) {
    String text(String name) {
        return String.valueOf(values.get(name));
    }

    @Nullable
    String textOrNull(String name) {
        return values.get(name) instanceof String text && !text.isBlank() ? text : null;
    }

    UUID id(String name) {
        try {
            return UUID.fromString(text(name).strip());
        } catch (IllegalArgumentException noId) {
            throw new BadInputException(name + " must be an id returned by one of the list tools.");
        }
    }

    @Nullable
    UUID idOrNull(String name) {
        return textOrNull(name) == null ? null : id(name);
    }

    <T extends Labelled> @Nullable T labelOrNull(String name, Class<T> type) {
        return textOrNull(name) == null ? null : Labels.parse(type, text(name));
    }

    @Nullable
    Integer integerOrNull(String name) {
        return values.get(name) instanceof Number number ? (int) number.doubleValue() : null;
    }

    @Nullable
    Instant instantOrNull(String name) {
        return textOrNull(name) == null ? null : TimeParser.instant(text(name));
    }

    boolean flag(String name) {
        return Boolean.TRUE.equals(values.get(name));
    }

    int page() {
        return values.get("page") instanceof Number number ? number.intValue() : 0;
    }
}
