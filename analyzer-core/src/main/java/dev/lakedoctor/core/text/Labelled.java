package dev.lakedoctor.core.text;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** An enum that users see in lower case with hyphens: {@code NOT_CHECKED} is {@code not-checked}. */
public interface Labelled {
    String name();

    @JsonValue
    default String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
