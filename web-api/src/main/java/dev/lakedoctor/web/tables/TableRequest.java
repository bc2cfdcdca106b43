package dev.lakedoctor.web.tables;

import io.swagger.v3.oas.annotations.media.Schema;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A table to register, or changes to one. In a change, a field that is left out keeps its value.
 *
 * @param path needed to register
 * @param writerProperties an object of keys and values, or the text of a file of settings
 */
record TableRequest(
        @Nullable String path,
        @Nullable String name,
        @Nullable String schedule,
        @Nullable Boolean paused,
        @Schema(types = {"object", "string"}) @Nullable Object writerProperties,
        @Nullable Map<String, Double> thresholds) {}
