package dev.lakedoctor.web.tables;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.facts.table.CatalogTable;
import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.web.analyses.AnalysisFinished;
import dev.lakedoctor.web.api.Problem;
import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.findings.FindingTracker;
import dev.lakedoctor.web.findings.Subject;
import dev.lakedoctor.web.storage.StorageRoots;
import dev.lakedoctor.web.tablecatalogs.CatalogAccess;
import dev.lakedoctor.web.tablecatalogs.NamedTable;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Watches tables by their names in a catalog, and retires those that it drops. A folder is watched once, under one name. */
@Component
public final class CatalogTables {
    private final Database database;
    private final TransactionTemplate transaction;
    private final Tables tables;
    private final TableRegistry registry;
    private final FindingTracker tracker;
    private final CatalogAccess catalogs;

    CatalogTables(
            Database database,
            TransactionTemplate transaction,
            Tables tables,
            TableRegistry registry,
            FindingTracker tracker,
            CatalogAccess catalogs) {
        this.database = database;
        this.transaction = transaction;
        this.tables = tables;
        this.registry = registry;
        this.tracker = tracker;
        this.catalogs = catalogs;
    }

    /** Registers one table, with the request's other fields. */
    UUID register(NamedTable asked, TableRequest request) {
        if (request.path() != null) {
            throw new BadInputException("Give a table by its path or by its name in a catalog, and not both.");
        }
        return catalogs.ofTable(
                asked,
                found -> transaction.execute(status -> {
                    NamedTable name =
                            new NamedTable(asked.catalog(), found.name().toString());
                    named(name).or(() -> tables.at(found.location())).ifPresent(id -> {
                        throw Problem.CONFLICT.because(
                                name.table() + " is already registered, as the table " + id + ".");
                    });
                    return add(name, found.location(), request);
                }));
    }

    /**
     * Watches a table of a watched database. One that was watched before, under this name or at this place, keeps its
     * history. The caller's transaction is needed.
     *
     * @throws BadInputException if its folder is watched under another name, with a sentence that says so
     */
    public void include(UUID watchedDatabase, NamedTable name, String location, String schedule) {
        Optional<WatchedTable> known = named(name).or(() -> tables.at(location)).map(tables::get);
        if (known.isEmpty()) {
            UUID id = add(name, location, TableRequest.at(location, schedule));
            database.update("update tables set database_id = ? where id = ?", watchedDatabase, id);
            return;
        }
        WatchedTable table = known.get();
        boolean sameName =
                name.catalog().equals(table.catalog()) && name.table().equals(table.table());
        if (!sameName && (table.declared() || (table.table() != null && table.retiredAt() == null))) {
            throw new BadInputException("Its folder is already watched, as " + table.name() + ".");
        }
        if (table.retiredAt() != null) {
            // What returns may be a new table, which has not lost the old one's rows.
            registry.markReplaced(table.id());
        }
        boolean defaultName = table.name().equals(table.table());
        registry.change(
                table.id(),
                TableRequest.changing(defaultName ? name.table() : null, table.retiredAt() == null ? null : false));
        database.update(
                "update tables set catalog = ?, table_name = ?, database_id = ? where id = ?",
                name.catalog(),
                name.table(),
                watchedDatabase,
                table.id());
    }

    /** Stops scanning a table, and closes its findings. Its scans and their history stay. The caller's transaction is needed. */
    public void retire(NamedTable name) {
        database.one("""
                        update tables set retired_at = now(), paused = true, health = default, last_scan_asked = now(),
                            summary = 'Its catalog no longer has it.'
                        where catalog = ? and table_name = ? and retired_at is null returning id""", row -> tables.get(row.id("id")), name.catalog(), name.table())
                .ifPresent(table -> tracker.resolveAllBut(
                        new Subject(Subject.Kind.TABLE, table.id(), table.name()),
                        Objects.requireNonNullElse(table.lastScanId(), table.id()),
                        Set.of()));
    }

    /** Refuses a schedule that cannot be read. */
    public static void validate(String schedule) {
        Schedule.parse(schedule);
    }

    /** Follows a table that its catalog has moved, unless another is watched at the new place. */
    @EventListener
    void onAnalysisFinished(AnalysisFinished finished) {
        UUID id = finished.analysis().tableId();
        Stream.ofNullable(id == null ? null : finished.facts())
                .flatMap(facts -> facts.tables().stream())
                .map(Table::catalog)
                .filter(Objects::nonNull)
                .map(CatalogTable::location)
                .findFirst()
                .ifPresent(path -> move(id, path));
    }

    private void move(@Nullable UUID id, String path) {
        String place = StorageRoots.place(path);
        database.update(
                "update tables set path = ?, place = ? where id = ? and not exists (select from tables where place = ?)",
                path,
                place,
                id,
                place);
    }

    private UUID add(NamedTable name, String location, TableRequest request) {
        UUID id = registry.add(request.locatedAt(location, name.table()))
                .orElseThrow(() -> Problem.CONFLICT.because(location + " is already registered."));
        database.update("update tables set catalog = ?, table_name = ? where id = ?", name.catalog(), name.table(), id);
        return id;
    }

    private Optional<UUID> named(NamedTable name) {
        return database
                .ids("select id from tables where catalog = ? and table_name = ?", name.catalog(), name.table())
                .stream()
                .findFirst();
    }
}
