package dev.lakedoctor.web.tablecatalogs.watch;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.internal.json.Json;
import dev.lakedoctor.core.internal.masking.Secrets;
import dev.lakedoctor.table.catalog.TableCatalog;
import dev.lakedoctor.table.catalog.TableCatalogs;
import dev.lakedoctor.table.catalog.TableName;
import dev.lakedoctor.web.api.Page;
import dev.lakedoctor.web.api.Paging;
import dev.lakedoctor.web.api.Problem;
import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.database.Filter;
import dev.lakedoctor.web.database.Row;
import dev.lakedoctor.web.storage.StorageRoots;
import dev.lakedoctor.web.tablecatalogs.NamedTable;
import dev.lakedoctor.web.tablecatalogs.watch.WatchedDatabase.Skipped;
import dev.lakedoctor.web.tables.CatalogTables;
import dev.lakedoctor.web.work.RecurringWork;
import dev.lakedoctor.web.work.TimeLimit;
import dev.lakedoctor.web.work.WorkSettings;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.web.ErrorResponseException;

/** Keeps the watched tables in step with the watched databases. Only a whole listing changes anything. */
@Component
final class WatchedDatabases implements InitializingBean {
    private static final int MOST_SKIPPED = 100;
    private static final String VIEW = """
            (select watched_databases.*, counted.* from watched_databases, lateral (
                select count(*) filter (where retired_at is null) as tables, count(retired_at) as retired
                from tables where database_id = watched_databases.id) counted) databases""";

    private final Database database;
    private final TransactionTemplate transaction;
    private final TableCatalogs catalogs;
    private final CatalogTables tables;
    private final StorageRoots roots;
    private final TimeLimit timeLimit;
    private final DatabaseSettings settings;
    private final List<Definition> declared;

    WatchedDatabases(
            Database database,
            TransactionTemplate transaction,
            TableCatalogs catalogs,
            CatalogTables tables,
            StorageRoots roots,
            TimeLimit timeLimit,
            DatabaseSettings settings,
            DeclaredDatabases declarations) {
        this.database = database;
        this.transaction = transaction;
        this.catalogs = catalogs;
        this.tables = tables;
        this.roots = roots;
        this.timeLimit = timeLimit;
        this.settings = settings;
        declared = declarations.databases().stream().map(this::define).toList();
    }

    /** Registers the configuration's databases. They are listed later, so a catalog that is down does not stop the start. */
    @Override
    public void afterPropertiesSet() {
        declared.forEach(each -> database.update("""
                insert into watched_databases (id, catalog, database, schedule, next_list_at) values (?, ?, ?, ?, now())
                on conflict (catalog, database) do update set schedule = excluded.schedule""", UUID.randomUUID(), each.catalog(), each.name(), each.schedule()));
    }

    @Bean
    RecurringWork listDueDatabases(WorkSettings work) {
        return new RecurringWork(
                "list-due-databases",
                work.poll(),
                () -> database.list(
                                "select * from " + VIEW + " where next_list_at <= now() order by next_list_at",
                                this::read)
                        .forEach(this::refresh));
    }

    Page<WatchedDatabase> list(Paging paging) {
        return database.page(VIEW, new Filter(), "catalog, database", paging, this::read);
    }

    WatchedDatabase get(UUID id) {
        return database.one("select * from " + VIEW + " where id = ?", this::read, id)
                .orElseThrow(() -> Problem.NOT_FOUND.because("There is no watched database " + id + "."));
    }

    /** One that cannot be listed is refused, and not kept. */
    UUID add(WatchedDatabase.Request request) {
        Definition asked = define(request);
        String catalog = asked.catalog();
        String name = asked.name();
        TableCatalog.Changes changes = changes(catalog, name, Set.of());
        UUID id = UUID.randomUUID();
        transaction.executeWithoutResult(status -> {
            int added = database.update("""
                    insert into watched_databases (id, catalog, database, schedule, next_list_at)
                    values (?, ?, ?, ?, now()) on conflict do nothing""", id, catalog, name, asked.schedule());
            if (added == 0) {
                throw Problem.CONFLICT.because(name + " in the catalog " + catalog + " is already watched.");
            }
            apply(get(id), changes);
        });
        return id;
    }

    private Definition define(WatchedDatabase.Request request) {
        String catalog = catalogs.named(Objects.toString(request.catalog(), "")).name();
        String name = TableName.join(TableName.parts(Objects.toString(request.database(), "")));
        String schedule = Objects.toString(request.schedule(), "").strip();
        if (!schedule.isEmpty()) {
            CatalogTables.validate(schedule);
        }
        return new Definition(catalog, name, schedule);
    }

    /** Its tables stay watched. */
    void remove(UUID id) {
        WatchedDatabase watched = get(id);
        if (watched.declared()) {
            throw Problem.CONFLICT.because(watched.database()
                    + " is declared in the configuration (lakedoctor.databases). Remove it there first.");
        }
        database.update("delete from watched_databases where id = ?", id);
    }

    /** Lists it, and records a failure in place of throwing it. */
    void refresh(WatchedDatabase watched) {
        // The next time is set first, so that no failure of any kind has the catalog asked again at once.
        Optional<Integer> failures = database.one(
                "update watched_databases set failures = failures + 1 where id = ? returning failures",
                row -> row.number("failures").intValue(),
                watched.id());
        database.update(
                "update watched_databases set next_list_at = ? where id = ?",
                Instant.now().plus(settings.pauseAfter(failures.orElse(0))),
                watched.id());
        Set<TableName> known = Set.copyOf(database.list(
                "select table_name from tables where database_id = ? and retired_at is null",
                row -> TableName.parse(row.text("table_name")),
                watched.id()));
        try {
            TableCatalog.Changes changes = changes(watched.catalog(), watched.database(), known);
            transaction.executeWithoutResult(status -> apply(watched, changes));
        } catch (BadInputException failure) {
            database.update("update watched_databases set error = ? where id = ?", failure.getMessage(), watched.id());
        }
    }

    private TableCatalog.Changes changes(String catalog, String name, Set<TableName> known) {
        return timeLimit.reading(name, () -> catalogs.named(catalog).changes(TableName.parts(name), known));
    }

    /** Drops come first, so that a renamed table finds its old entry free, and keeps its history. */
    private void apply(WatchedDatabase watched, TableCatalog.Changes changes) {
        if (database.ids("select id from watched_databases where id = ? for update", watched.id())
                .isEmpty()) {
            return;
        }
        changes.dropped().forEach(name -> tables.retire(new NamedTable(watched.catalog(), name.toString())));
        List<Skipped> skipped = new ArrayList<>();
        for (TableCatalog.Listed table : changes.added()) {
            include(watched, table)
                    .ifPresent(reason ->
                            skipped.add(new Skipped(Secrets.mask(table.name().toString()), reason)));
        }
        database.update(
                """
                update watched_databases set listed_at = now(), next_list_at = ?, error = null, failures = 0, skipped = ?
                where id = ?""",
                Instant.now().plus(settings.listEvery()),
                Json.write(skipped.stream().limit(MOST_SKIPPED).toList()),
                watched.id());
    }

    /** Gives the reason if the table cannot be watched. */
    private Optional<String> include(WatchedDatabase watched, TableCatalog.Listed table) {
        String location = table.location();
        if (location == null) {
            return Optional.of("It " + table.obstacle() + ".");
        }
        try {
            NamedTable name =
                    NamedTable.of(watched.catalog(), table.name().toString()).orElseThrow();
            tables.include(watched.id(), name, roots.admit(location), watched.schedule());
            return Optional.empty();
        } catch (BadInputException refused) {
            return Optional.ofNullable(refused.getMessage());
        } catch (ErrorResponseException refused) {
            return Optional.ofNullable(refused.getBody().getDetail());
        }
    }

    private WatchedDatabase read(Row row) {
        String catalog = row.text("catalog");
        String name = row.text("database");
        return new WatchedDatabase(
                row.id("id"),
                catalog,
                name,
                row.text("schedule"),
                declared.stream()
                        .anyMatch(each ->
                                each.catalog().equals(catalog) && each.name().equals(name)),
                row.number("tables").longValue(),
                row.number("retired").longValue(),
                row.timeOrNull("listed_at"),
                row.time("next_list_at"),
                row.textOrNull("error"),
                List.of(row.json("skipped", Skipped[].class)));
    }

    private record Definition(String catalog, String name, String schedule) {}
}
