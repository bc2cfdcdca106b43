package dev.lakedoctor.web.tables;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lakedoctor.core.Analyzer;
import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.evidence.Evidence;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.facts.settings.Settings;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.stereotype.Component;

/** Reads the settings of a table's writer, which sharpen its scans. */
@Component
final class WriterProperties {
    private static final String FIELD = "writerProperties";

    private final Analyzer analyzer;

    WriterProperties(Analyzer analyzer) {
        this.analyzer = analyzer;
    }

    /** From keys and values, or from text in any form that {@code lakedoctor analyze} reads settings in. */
    Map<String, String> masked(Object given) {
        Map<String, String> values = new TreeMap<>();
        if (given instanceof Map<?, ?> pairs) {
            pairs.forEach((key, value) -> {
                if (value == null || value instanceof Map || value instanceof List) {
                    throw new BadInputException(FIELD + ": " + key + " needs a string, a number or a boolean.");
                }
                values.put(key.toString(), value.toString());
            });
        } else if (given instanceof String text) {
            if (!text.isBlank()) {
                Evidence evidence = Evidence.stream(FIELD, new ByteArrayInputStream(text.getBytes(UTF_8)));
                analyzer.read(List.of(evidence), Options.defaults())
                        .settings()
                        .forEach(found -> values.putAll(found.values()));
                if (values.isEmpty()) {
                    throw new BadInputException(FIELD + " holds no settings.");
                }
            }
        } else {
            throw new BadInputException(
                    FIELD + " must be an object of keys and values, or the text of a file of settings.");
        }
        return new Settings(FIELD, Settings.Kind.WRITER, values).values();
    }
}
