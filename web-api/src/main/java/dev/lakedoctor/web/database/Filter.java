package dev.lakedoctor.web.database;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The conditions of a list query. A condition whose value was not given is left out. */
public final class Filter {
    private static final int TRIGRAM = 3;
    private static final Pattern TERM = Pattern.compile("\"([^\"]++)\"|\\S++");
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

    /** Keeps rows where a column holds each word of the text, in any order and letter case. Quotes join words. */
    public Filter containing(String column, @Nullable String text) {
        terms(text).forEach(term -> where(column + " ilike ?", "%" + escaped(term) + "%"));
        return this;
    }

    /** The same through a trigram index, which finds one or two characters alone only where they start a word. */
    public Filter searching(String column, @Nullable String text) {
        List<String> terms = terms(text);
        if (terms.stream().anyMatch(term -> term.length() >= TRIGRAM)) {
            return containing(column, text);
        }
        String atWordStart = WORD_STARTS.stream()
                .map(start -> column + " ilike '" + start + "' || ? || '%'")
                .collect(Collectors.joining(" or "));
        terms.forEach(term -> where(atWordStart, escaped(term)));
        return this;
    }

    private static List<String> terms(@Nullable String text) {
        return TERM.matcher(text == null ? "" : text)
                .results()
                .map(term -> (term.group(1) == null ? term.group() : term.group(1)).strip())
                .filter(term -> !term.isEmpty())
                .distinct()
                .toList();
    }

    private static String escaped(String text) {
        return text.replaceAll("[\\\\%_]", "\\\\$0");
    }

    String sql() {
        return conditions.isEmpty() ? "" : " where " + String.join(" and ", conditions);
    }

    Object[] arguments() {
        return arguments.toArray();
    }
}
