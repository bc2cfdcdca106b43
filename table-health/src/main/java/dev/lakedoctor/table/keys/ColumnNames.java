package dev.lakedoctor.table.keys;

import dev.lakedoctor.core.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Finds the columns that a user named in a schema, as Spark does: without regard to case, and through dots. */
public record ColumnNames<F>(List<F> fields, Function<F, String> name, Function<F, List<F>> children) {
    private static final int MOST_NAMED = 20;

    /** The fields from the top of the schema down to the column. */
    public List<F> resolve(String column) throws UnverifiableException {
        List<F> path = find(column);
        if (path.isEmpty()) {
            throw new UnverifiableException("key columns that the table has. It has no " + column + ", but has "
                    + Words.list(names(fields), MOST_NAMED));
        }
        return path;
    }

    /** The same, but empty if there is no such column. */
    public List<F> find(String column) {
        return among(fields, column).map(List::of).orElseGet(() -> find(List.of(column.split("\\.", -1))));
    }

    public List<F> find(List<String> parts) {
        List<F> path = new ArrayList<>();
        List<F> level = fields;
        for (String part : parts) {
            Optional<F> field = among(level, part);
            if (field.isEmpty()) {
                return List.of();
            }
            path.add(field.get());
            level = children.apply(field.get());
        }
        return path;
    }

    public List<String> names(List<F> path) {
        return path.stream().map(name).toList();
    }

    public static UnverifiableException noneNamed(String reason) {
        return new UnverifiableException("the names of the key columns (--key-columns), since " + reason);
    }

    public static UnverifiableException notSimple(String column) {
        return new UnverifiableException("key columns of simple types, which " + column + " is not");
    }

    private Optional<F> among(List<F> level, String wanted) {
        return level.stream()
                .filter(field -> name.apply(field).equals(wanted))
                .findFirst()
                .or(() -> level.stream()
                        .filter(field -> name.apply(field).equalsIgnoreCase(wanted))
                        .findFirst());
    }
}
