package dev.lakedoctor.web.tables;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.facts.settings.SettingsFile;
import dev.lakedoctor.web.analyses.PastedText;
import dev.lakedoctor.web.analyses.Submissions;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.stereotype.Component;

/** Reads the settings of a table's writer, which let its scans check more. */
@Component
final class WriterProperties {
    private static final String FIELD = "Writer settings (field writerProperties)";

    private final PastedText pasted;

    WriterProperties(PastedText pasted) {
        this.pasted = pasted;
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
                pasted.read(FIELD, text).settings().forEach(found -> values.putAll(found.values()));
                if (values.isEmpty()) {
                    throw new BadInputException(FIELD + ": the text holds no settings.");
                }
            }
        } else {
            throw new BadInputException(
                    FIELD + " must be an object of keys and values, or the text of a file of settings.");
        }
        return new SettingsFile(Submissions.WRITER_SETTINGS, SettingsFile.Kind.WRITER, values).values();
    }
}
