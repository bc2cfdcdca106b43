package dev.lakedoctor.table.keys;

import org.jspecify.annotations.Nullable;

/** One column of the current row. */
public interface KeyColumn {
    /** Adds its value to a key, or returns false for a null. */
    boolean addTo(KeyHasher key);

    /** A column with one value for a whole file, of a class that {@link KeyHasher#add(Object)} takes. */
    static KeyColumn constant(@Nullable Object value) {
        return key -> {
            if (value != null) {
                key.add(value);
            }
            return value != null;
        };
    }
}
