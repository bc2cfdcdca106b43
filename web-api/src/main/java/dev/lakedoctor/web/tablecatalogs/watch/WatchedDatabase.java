package dev.lakedoctor.web.tablecatalogs.watch;

import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A database, or a namespace, whose tables are all watched.
 *
 * @param schedule of the tables that it adds, or "" for the service's default
 * @param declared whether the configuration names it, so that the API may not remove it
 * @param tables how many of its tables are watched, and {@code retired} how many it has dropped
 * @param listedAt when it was last listed whole
 * @param error why the latest listing failed, and so changed nothing
 * @param skipped the first of its tables and views that are not watched
 */
record WatchedDatabase(
        UUID id,
        String catalog,
        String database,
        String schedule,
        boolean declared,
        long tables,
        long retired,
        @Nullable Instant listedAt,
        Instant nextListAt,
        @Nullable String error,
        List<Skipped> skipped) {

    record Skipped(String table, String reason) {}

    /**
     * A database to watch.
     *
     * @param catalog the name of one that is configured
     * @param database with dots between the levels of a nested namespace
     */
    record Request(
            String catalog, String database, @Nullable String schedule) {}
}
