package dev.lakedoctor.web.tablecatalogs;

import dev.lakedoctor.core.Analyzer;
import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.table.catalog.ResolvedTable;
import dev.lakedoctor.table.catalog.TableCatalog;
import dev.lakedoctor.table.catalog.TableCatalogs;
import dev.lakedoctor.table.catalog.TableName;
import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.storage.StorageAccess;
import dev.lakedoctor.web.storage.StorageRoots;
import dev.lakedoctor.web.work.AbandonedThreads;
import dev.lakedoctor.web.work.TimeLimit;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The service's way from a table's name to its files. A catalog can lead it nowhere outside the storage roots. */
@Component
public final class CatalogAccess {
    private final TableCatalogs catalogs;
    private final StorageRoots roots;
    private final TimeLimit timeLimit;
    private final StorageAccess storage;
    private final Analyzer analyzer;
    private final Database database;
    private final AbandonedThreads abandoned;

    CatalogAccess(
            TableCatalogs catalogs,
            StorageRoots roots,
            TimeLimit timeLimit,
            StorageAccess storage,
            Analyzer analyzer,
            Database database,
            AbandonedThreads abandoned) {
        this.abandoned = abandoned;
        this.storage = storage;
        this.analyzer = analyzer;
        this.database = database;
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
        abandoned.requireRoom();
        return timeLimit.reading(name.table(), () -> work.apply(resolve(name)));
    }

    /**
     * What some work makes of a table's files while a request waits. The path of a table that is watched by its name
     * also leads through its catalog, so that every page shows the same version of it.
     *
     * @param path the table's name, if {@code catalog} is given
     */
    public <T> T ofFiles(String path, @Nullable String catalog, Options options, Work<T> work) {
        Optional<NamedTable> name = catalog == null ? watchedAt(path) : NamedTable.of(catalog, path);
        if (name.isEmpty()) {
            return storage.ofFolder(path, folder -> work.on(path, folder, options));
        }
        return ofTable(name.get(), table -> {
            try {
                return work.on(table.location(), table.locate(analyzer), table.options(options));
            } catch (IOException failure) {
                throw BadInputException.unreadable(path, failure);
            }
        });
    }

    private Optional<NamedTable> watchedAt(String path) {
        return database.one(
                "select catalog, table_name from tables where place = ? and catalog is not null and retired_at is null",
                row -> new NamedTable(row.text("catalog"), row.text("table_name")),
                StorageRoots.place(roots.admit(path)));
    }

    /** Work that reads a table, from its folder or from the metadata file that its catalog names. */
    public interface Work<T> {
        T on(String folder, Source table, Options options) throws IOException;
    }
}
