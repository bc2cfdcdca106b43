package dev.lakedoctor.web.tablecatalogs;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.table.catalog.TableName;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A table by its name in one of the configured catalogs. It is stored with an analysis. */
public record NamedTable(String catalog, String table) {

    /** Nothing if a request gives neither. */
    public static Optional<NamedTable> of(@Nullable String catalog, @Nullable String table) {
        if (catalog == null && table == null) {
            return Optional.empty();
        }
        if (catalog == null || table == null) {
            throw new BadInputException("A table by name needs both its catalog and its name.");
        }
        return Optional.of(new NamedTable(catalog, TableName.parse(table).toString()));
    }
}
