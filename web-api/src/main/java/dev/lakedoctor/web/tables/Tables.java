package dev.lakedoctor.web.tables;

import dev.lakedoctor.web.api.Page;
import dev.lakedoctor.web.api.Paging;
import dev.lakedoctor.web.api.Problem;
import dev.lakedoctor.web.api.Sorting;
import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.database.Filter;
import dev.lakedoctor.web.database.Row;
import dev.lakedoctor.web.storage.StorageRoots;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** The watched tables, as other features read them. */
@Component
public final class Tables {
    private static final Map<String, String> SORTABLE =
            Map.of("name", "lower(name)", "path", "path", "health", "rank", "lastScanAt", "last_scan_at");

    private final Database database;

    Tables(Database database) {
        this.database = database;
    }

    /** Worst first. */
    public Page<WatchedTable> list(TableQuery query, Sorting sorting, Paging paging) {
        Filter filter = new Filter()
                .containing("(name || ' ' || path)", query.q())
                .where("health = ? and retired_at is null", query.health())
                .where("format = ?", query.format())
                .where("paused = ?", query.paused())
                .where("owner = ?", query.owner())
                .where("(owner is not null) = ?", query.owned());
        return database.page(
                WatchedTable.VIEW,
                filter,
                sorting.order("rank, critical desc, warnings desc, name, id", SORTABLE),
                paging,
                Row.as(WatchedTable.class));
    }

    public WatchedTable get(UUID id) {
        return database.one("select * from " + WatchedTable.VIEW + " where id = ?", Row.as(WatchedTable.class), id)
                .orElseThrow(() -> Problem.NOT_FOUND.because("There is no table " + id + "."));
    }

    /** The id of the table at a path, however the path is spelt. */
    public Optional<UUID> at(String path) {
        return database.one("select id from tables where place = ?", row -> row.id("id"), StorageRoots.place(path));
    }
}
