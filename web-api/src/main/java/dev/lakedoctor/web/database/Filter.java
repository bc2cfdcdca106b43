package dev.lakedoctor.web.database;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The conditions of a list query. A condition whose value was not given is left out. */
public final class Filter {
    private static final int TRIGRAM = 3;
    private static final List<String> WORD_STARTS = List.of("", "% ", "%-", "%\\_", "%/");

    private final List<String> conditions = new ArrayList<>();
    private final List<Object> arguments = new ArrayList<>();

    /** Adds a condition, in which every {@code ?} stands for the value. */
    public Filter where(String condition, @Nullable Object value) {
        if (value != null && !"".equals(value)) {
            conditions.add("(" + condition + ")");
            condition.chars().filter(character -> character == '?').forEach(mark -> arguments.add(value));
        }
        return this;
    }

    /** Adds a condition that has no value, if it applies. */
    public Filter when(boolean applies, String condition) {
        return where(condition, applies ? true : null);
    }

    /** Keeps rows where a column holds the text, in any letter case. */
    public Filter containing(String column, @Nullable String text) {
        return text == null || text.isBlank() ? this : where(column + " ilike ?", "%" + escaped(text) + "%");
    }

    /** The same through a trigram index, which finds one or two characters only where they start a word. */
    public Filter searching(String column, @Nullable String text) {
        if (text == null || text.isBlank() || text.strip().length() >= TRIGRAM) {
            return containing(column, text);
        }
        return where(
                WORD_STARTS.stream()
                        .map(start -> column + " ilike '" + start + "' || ? || '%'")
                        .collect(Collectors.joining(" or ")),
                escaped(text));
    }

    private static String escaped(String text) {
        return text.strip().replaceAll("[\\\\%_]", "\\\\$0");
    }

    String sql() {
        return conditions.isEmpty() ? "" : " where " + String.join(" and ", conditions);
    }

    Object[] arguments() {
        return arguments.toArray();
    }
}
