package dev.lakedoctor.table.commits;

import dev.lakedoctor.core.internal.masking.Secrets;
import org.jspecify.annotations.Nullable;

/**
 * The table whose history was read.
 *
 * @param location where it lives; absent where a copy does not tell
 */
public record TableIdentity(String name, @Nullable String location) {
    public TableIdentity {
        name = Secrets.mask(name);
        location = location == null ? null : Secrets.mask(location);
    }
}
