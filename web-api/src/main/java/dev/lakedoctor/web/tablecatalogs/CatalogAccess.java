package dev.lakedoctor.web.tablecatalogs;

import dev.lakedoctor.table.catalog.ResolvedTable;
import dev.lakedoctor.table.catalog.TableCatalog;
import dev.lakedoctor.table.catalog.TableCatalogs;
import dev.lakedoctor.table.catalog.TableName;
import dev.lakedoctor.web.storage.StorageRoots;
import dev.lakedoctor.web.work.TimeLimit;
import java.util.List;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/** The service's way from a table's name to its files. A catalog can lead it nowhere outside the storage roots. */
@Component
public final class CatalogAccess {
    private final TableCatalogs catalogs;
    private final StorageRoots roots;
    private final TimeLimit timeLimit;

    CatalogAccess(TableCatalogs catalogs, StorageRoots roots, TimeLimit timeLimit) {
        this.catalogs = catalogs;
        this.roots = roots;
        this.timeLimit = timeLimit;
    }

    public List<String> names() {
        return catalogs.all().stream().map(TableCatalog::name).toList();
    }

    /** Refuses a catalog that is not configured, without asking any. */
    public void validate(NamedTable table) {
        catalogs.named(table.catalog());
    }

    /** For work that is already under the time limit. */
    public ResolvedTable resolve(NamedTable name) {
        ResolvedTable table = catalogs.named(name.catalog()).resolve(TableName.parse(name.table()));
        roots.admit(table.location());
        roots.admit(table.path());
        return table;
    }

    /** What some work makes of the table while a request waits, within the time limit. */
    public <T> T ofTable(NamedTable name, Function<ResolvedTable, T> work) {
        return timeLimit.reading(name.table(), () -> work.apply(resolve(name)));
    }
}
