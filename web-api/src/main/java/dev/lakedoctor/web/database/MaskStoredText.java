package dev.lakedoctor.web.database;

import dev.lakedoctor.core.internal.masking.Secrets;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.flywaydb.core.api.MigrationVersion;
import org.flywaydb.core.api.migration.Context;
import org.flywaydb.core.api.migration.JavaMigration;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.stereotype.Component;

/**
 * Masks all stored text again whenever {@link Secrets#REVISION} changes. It is a repeatable migration, so it runs on the
 * newest schema, and it finds the columns there by itself: a new one is covered unless {@link #NOT_MASKED} names it.
 */
@Component
final class MaskStoredText implements JavaMigration {
    private static final Logger LOG = LoggerFactory.getLogger(MaskStoredText.class);

    /** A token's hash, and what a watched log is known by in the next listing. */
    private static final Set<String> NOT_MASKED = Set.of(
            "tokens.hash",
            "backfilled_logs.application",
            "backfilled_logs.state",
            "watched_logs.application",
            "watched_logs.entries",
            "watched_logs.seen_as",
            "watched_logs.read_as");

    private static final long BYTES_AT_A_TIME = 4L << 20;
    private static final String UNIQUE_VIOLATION = "23505";

    private final List<DerivedIds> derivedIds;
    private final Set<String> changedTables = ConcurrentHashMap.newKeySet();

    MaskStoredText(List<DerivedIds> derivedIds) {
        this.derivedIds = derivedIds;
    }

    @Override
    public @Nullable MigrationVersion getVersion() {
        return null;
    }

    @Override
    public String getDescription() {
        return "mask stored text";
    }

    @Override
    public Integer getChecksum() {
        return Secrets.REVISION;
    }

    @Override
    public boolean canExecuteInTransaction() {
        return true;
    }

    /** The tables in which this process has masked something. */
    Set<String> changedTables() {
        return changedTables;
    }

    @Override
    public void migrate(Context context) throws SQLException {
        Connection connection = context.getConnection();
        Database database = new Database(new JdbcTemplate(new SingleConnectionDataSource(connection, true)));
        if (database.count("select count(*) from (select from analyses limit 1) any_one") > 0) {
            LOG.info("Stored text is being masked with this release's rules. The service starts when that is done.");
        }
        for (Column column : columns(database)) {
            if (!NOT_MASKED.contains(column.table() + "." + column.name())) {
                mask(connection, database, column);
            }
        }
        derivedIds.forEach(ids -> ids.renew(new StoredIds(database)));
    }

    private static List<Column> columns(Database database) {
        return database.list("""
                select quote_ident(relname) as relation, quote_ident(attname) as name,
                    exists (select from pg_index where indrelid = attrelid and indisunique and attnum = any(indkey)) as in_key
                from pg_attribute join pg_class on pg_class.oid = attrelid
                where relnamespace = (select relnamespace from pg_class where oid = 'analyses'::regclass)
                    and relkind = 'r' and relname <> 'flyway_schema_history' and relname not like 'queue\\_%'
                    and atttypid = 'text'::regtype and attgenerated = '' and not attisdropped
                order by relname, attnum""", row -> new Column(row.text("relation"), row.text("name"), row.flag("in_key")));
    }

    /** Reads through a cursor, a few megabytes or one row at a time, and writes only what changes. */
    private void mask(Connection connection, Database database, Column column) throws SQLException {
        long largest = database.count(column.in("select coalesce(max(octet_length(%2$s)), 0) from %1$s"));
        String change = "update %1$s set %2$s = ? where ctid = ?::tid";
        if (column.table().equals("analysis_results")) {
            // A report may quote a part of a secret that only the facts hold whole, so it is judged again.
            change = "with masked as (" + change + " returning id)"
                    + " insert into outdated_reports select id from masked on conflict do nothing";
        } else if (column.table().equals("unchanged_tables")) {
            change = "with masked as (" + change + " returning id) insert into outdated_reports select result.id"
                    + " from analysis_results result join masked on masked.id = unchanged_table on conflict do nothing";
        }
        try (PreparedStatement select =
                        connection.prepareStatement(column.in("select ctid::text, %2$s from %1$s where %2$s <> ''"));
                PreparedStatement update = connection.prepareStatement(column.in(change))) {
            select.setFetchSize((int) Math.min(1_000, 1 + BYTES_AT_A_TIME / (largest + 1)));
            try (ResultSet rows = select.executeQuery()) {
                while (rows.next()) {
                    String stored = rows.getString(2);
                    String masked = StoredText.mask(stored);
                    if (!masked.equals(stored)) {
                        update.setString(2, rows.getString(1));
                        store(connection, update, column, masked);
                        changedTables.add(column.table());
                    }
                }
            }
        }
    }

    /** Two keys that differed only in a secret stay two: the later one gets a number. */
    private static void store(Connection connection, PreparedStatement update, Column column, String masked)
            throws SQLException {
        for (int copy = 1; ; copy++) {
            Savepoint before = column.inKey() ? connection.setSavepoint() : null;
            try {
                update.setString(1, copy == 1 ? masked : masked + " (" + copy + ")");
                update.executeUpdate();
                return;
            } catch (SQLException failure) {
                if (before == null || !UNIQUE_VIOLATION.equals(failure.getSQLState())) {
                    throw failure;
                }
                connection.rollback(before);
            }
        }
    }

    private record Column(String table, String name, boolean inKey) {
        @SuppressWarnings("AnnotateFormatMethod") // The arguments are always the table and the column.
        String in(String sql) {
            return sql.formatted(table, name);
        }
    }
}
