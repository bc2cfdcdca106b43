package dev.lakedoctor.core.report;

import dev.lakedoctor.core.text.Labelled;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One thing to do about a finding.
 *
 * @param config settings to apply, in order
 * @param command a statement or shell command, ready to run
 * @param precondition what must hold before doing it
 */
public record Remedy(
        String text,
        Map<String, String> config,
        @Nullable String command,
        Risk risk,
        @Nullable String precondition) {
    public Remedy {
        config = Collections.unmodifiableMap(new LinkedHashMap<>(config));
    }

    public static Remedy safe(String text) {
        return new Remedy(text, Map.of(), null, Risk.SAFE, null);
    }

    public static Remedy disruptive(String text) {
        return new Remedy(text, Map.of(), null, Risk.DISRUPTIVE, null);
    }

    public static Remedy explainOnly(String text) {
        return new Remedy(text, Map.of(), null, Risk.EXPLAIN_ONLY, null);
    }

    public Remedy setting(String key, Object value) {
        Map<String, String> more = new LinkedHashMap<>(config);
        more.put(key, String.valueOf(value));
        return new Remedy(text, more, command, risk, precondition);
    }

    public Remedy running(String statement) {
        return new Remedy(text, config, statement, risk, precondition);
    }

    public Remedy onlyIf(String condition) {
        return new Remedy(text, config, command, risk, condition);
    }

    /** What following a remedy can cost. An explain-only one is a person's decision, and never holds a deletion. */
    public enum Risk implements Labelled {
        SAFE,
        DISRUPTIVE,
        EXPLAIN_ONLY
    }
}
