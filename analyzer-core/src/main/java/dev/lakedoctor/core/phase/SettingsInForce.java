package dev.lakedoctor.core.phase;

import dev.lakedoctor.core.facts.run.Query;
import dev.lakedoctor.core.facts.run.Run;
import dev.lakedoctor.core.facts.settings.Settings;
import dev.lakedoctor.core.hudi.HudiSettings;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The Spark and Hudi settings that a statement is known to have had. An absent key proves nothing: a log never holds
 * {@code hudi-defaults.conf}, table properties or a streaming sink's options, and Spark cuts a long list of options.
 */
public final class SettingsInForce {
    private static final String SPARK_PREFIX = "spark.";

    private final Map<String, String> values = new TreeMap<>();

    /** From weakest to strongest: files that the user gave, the application's, the session's, the write's own. */
    SettingsInForce(Run run, List<Settings> given, @Nullable Query query, Map<String, String> options) {
        for (Settings file : given) {
            if (file.kind() == Settings.Kind.WRITER) {
                add(file.values());
            }
        }
        add(run.environment().settings());
        if (query != null) {
            add(query.modifiedSettings());
        }
        add(options);
    }

    /** The value that was set, never a default. A Hudi setting is found under any of its names. */
    public Optional<String> get(String key) {
        String value = values.get(key);
        return value != null || !key.startsWith("hoodie.")
                ? Optional.ofNullable(value)
                : HudiSettings.lookUp(values, key);
    }

    /** By key. Hudi's have no {@code spark.} in front, however they were given. */
    public Map<String, String> all() {
        return Collections.unmodifiableMap(values);
    }

    /** The value under exactly this name, which spares loading the list of Hudi's settings. */
    String exact(String key) {
        return values.getOrDefault(key, "");
    }

    private void add(Map<String, String> more) {
        for (Map.Entry<String, String> entry : more.entrySet()) {
            String key = entry.getKey();
            values.put(key.startsWith("spark.hoodie.") ? key.substring(SPARK_PREFIX.length()) : key, entry.getValue());
        }
    }
}
