package dev.lakedoctor.table.catalog;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.internal.remedy.Quoting;
import dev.lakedoctor.core.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A table's name within its catalog, written as in Spark SQL: dots between the parts, and backticks around a part that
 * holds a dot.
 *
 * @param namespace the database, or the levels of a nested namespace
 */
public record TableName(List<String> namespace, String table) {
    private static final int LONGEST = 1000;

    public TableName {
        namespace = List.copyOf(namespace);
    }

    public static TableName parse(String text) {
        List<String> parts = parts(text);
        if (parts.size() < 2) {
            throw new BadInputException("Give the table with its database, as in sales.orders, and not " + text + ".");
        }
        return new TableName(parts.subList(0, parts.size() - 1), parts.get(parts.size() - 1));
    }

    /** The parts of a table's or a namespace's name. */
    public static List<String> parts(String text) {
        List<String> parts = new ArrayList<>();
        StringBuilder part = new StringBuilder();
        String name = text.strip();
        boolean quoted = false;
        int at = 0;
        while (at < name.length()) {
            char next = name.charAt(at++);
            if (next == '`' && quoted && name.startsWith("`", at)) {
                part.append(name.charAt(at++));
            } else if (next == '`') {
                quoted = !quoted;
            } else if (next == '.' && !quoted) {
                parts.add(part.toString());
                part.setLength(0);
            } else {
                part.append(next);
            }
        }
        parts.add(part.toString());
        // A REST catalog gets each part in its URL, where dots alone would lead to another route.
        if (quoted
                || name.length() > LONGEST
                || name.chars().anyMatch(next -> Character.isISOControl(next) || next == '/')
                || parts.stream().anyMatch(each -> each.replace(".", "").isBlank())) {
            throw new BadInputException("\"" + Words.clip(text, 200) + "\" is not a name in a catalog. Write it as in"
                    + " Spark SQL, such as sales.orders or sales.`orders.v2`, and give no path or URL.");
        }
        return parts;
    }

    /** The text that {@link #parts} reads back. */
    public static String join(List<String> parts) {
        return parts.stream().map(Quoting::sqlName).collect(Collectors.joining("."));
    }

    public List<String> parts() {
        return Stream.concat(namespace.stream(), Stream.of(table)).toList();
    }

    @Override
    public String toString() {
        return join(parts());
    }
}
