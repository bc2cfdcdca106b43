package dev.lakedoctor.web.tables;

import io.swagger.v3.oas.annotations.media.Schema;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A table to register, or changes to one. In a change, a field that is left out keeps its value.
 *
 * @param path needed to register, unless {@code catalog} and {@code table} name the table
 * @param writerProperties an object of keys and values, or the text of a file of settings
 */
record TableRequest(
        @Nullable String path,
        @Nullable String name,
        @Nullable String schedule,
        @Nullable Boolean paused,
        @Schema(types = {"object", "string"}) @Nullable Object writerProperties,
        @Nullable Map<String, Double> thresholds,
        @Nullable String catalog,
        @Nullable String table) {

    static TableRequest at(String path, @Nullable String schedule) {
        return new TableRequest(path, null, schedule, null, null, null, null, null);
    }

    static TableRequest changing(@Nullable String name, @Nullable Boolean paused) {
        return new TableRequest(null, name, null, paused, null, null, null, null);
    }

    /** The same request for the folder that a catalog names, with a name to fall back on. */
    TableRequest locatedAt(String folder, String usualName) {
        String called = name == null || name.isBlank() ? usualName : name;
        return new TableRequest(folder, called, schedule, paused, writerProperties, thresholds, null, null);
    }
}
