package dev.lakedoctor.web.api;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.text.Labelled;
import java.util.Arrays;
import java.util.List;

/** Enums by the labels that users see. */
public final class Labels {
    private Labels() {}

    /**
     * The constant with a label, in any letter case.
     *
     * @throws BadInputException if there is none
     */
    public static <T extends Labelled> T parse(Class<T> type, String label) {
        return Arrays.stream(type.getEnumConstants())
                .filter(constant -> constant.label().equalsIgnoreCase(label.strip()))
                .findFirst()
                .orElseThrow(() ->
                        new BadInputException("'" + label + "' is not one of " + String.join(", ", of(type)) + "."));
    }

    static List<String> of(Class<? extends Labelled> type) {
        return Arrays.stream(type.getEnumConstants()).map(Labelled::label).toList();
    }
}
