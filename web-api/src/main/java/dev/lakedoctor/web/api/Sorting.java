package dev.lakedoctor.web.api;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.text.Words;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The order of a list, where the usual one is not wanted.
 *
 * @param sort a field, after a minus sign or before {@code ,desc} for descending order
 */
public record Sorting(@Nullable String sort) {
    public static final Sorting USUAL = new Sorting(null);

    /**
     * The SQL of the order. The usual one decides between equal rows.
     *
     * @param columns the SQL that sorts by each field
     * @throws BadInputException if the list cannot be sorted by the field
     */
    public String order(String usual, Map<String, String> columns) {
        if (sort == null || sort.isBlank()) {
            return usual;
        }
        String field = sort.strip().replaceFirst("^-|(?i),(asc|desc)$", "");
        String column = columns.get(field);
        if (column == null) {
            throw new BadInputException("This list cannot be sorted by '" + Words.clip(sort, 60) + "'. Give one of "
                    + String.join(", ", new TreeSet<>(columns.keySet()))
                    + ", after a minus sign for descending order.");
        }
        return column + (sort.strip().matches("(?i)-.*|.*,desc") ? " desc" : "") + " nulls last, " + usual;
    }
}
