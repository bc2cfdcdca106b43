package dev.lakedoctor.web.analyses;

import dev.lakedoctor.core.facts.Facts;
import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.internal.json.Json;
import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.work.RecurringWork;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.springframework.context.annotation.Bean;
import org.springframework.stereotype.Component;

/** Keeps the facts of analyses. The scans that found a table unchanged share one copy of that table's facts. */
@Component
final class StoredFacts {
    private final Database database;

    StoredFacts(Database database) {
        this.database = database;
    }

    /** Stores the result of an analysis, in the transaction that ends it. */
    void insertResult(Analysis analysis, String reportJson, Facts facts) {
        Optional<Table> unchanged = unchangedTable(analysis, facts);
        database.update(
                "insert into analysis_results (id, report, facts, unchanged_table, unchanged_at) values (?, ?, ?, ?, ?)",
                analysis.id(),
                reportJson,
                Json.write(unchanged.isPresent() ? withTables(facts, List.of()) : facts),
                unchanged.map(table -> share(analysis, table)).orElse(null),
                unchanged.map(table -> table.capture().readAt()).orElse(null));
    }

    /** The row's id comes from its content. Where the row exists, the update only locks it against the sweep. */
    private UUID share(Analysis scan, Table table) {
        Instant verified = Objects.requireNonNull(table.capture().verifiedAt());
        String json = Json.write(table.withCapture(table.capture().unchangedAt(verified)));
        UUID id = UUID.nameUUIDFromBytes((scan.tableId() + json).getBytes(StandardCharsets.UTF_8));
        database.update(
                "insert into unchanged_tables values (?, ?, ?) on conflict (id) do update set table_id = excluded.table_id",
                id,
                scan.tableId(),
                json);
        return id;
    }

    Optional<Facts> of(UUID analysis) {
        return database.one(
                """
                select facts, table_facts, unchanged_at
                from analysis_results result left join unchanged_tables on unchanged_tables.id = unchanged_table
                where result.id = ?""",
                row -> {
                    Facts own = row.json("facts", Facts.class);
                    Table table = row.jsonOrNull("table_facts", Table.class);
                    return table == null
                            ? own
                            : withTables(
                                    own,
                                    List.of(table.withCapture(table.capture().unchangedAt(row.time("unchanged_at")))));
                },
                analysis);
    }

    @Bean
    RecurringWork sweepUnchangedTables(RetentionSettings retention) {
        return new RecurringWork("sweep-unchanged-tables", retention.sweepEvery(), () -> database.update("""
                delete from unchanged_tables where id in (
                    select id from unchanged_tables
                    where not exists (select from analysis_results where unchanged_table = unchanged_tables.id)
                    for update skip locked)"""));
    }

    private static Optional<Table> unchangedTable(Analysis analysis, Facts facts) {
        return facts.tables().stream()
                .filter(table -> analysis.tableId() != null
                        && facts.tables().size() == 1
                        && table.capture().verifiedAt() != null)
                .findFirst();
    }

    private static Facts withTables(Facts facts, List<Table> tables) {
        return new Facts(
                facts.version(),
                facts.inputs(),
                facts.runs(),
                tables,
                facts.logs(),
                facts.settings(),
                facts.exitStatus());
    }
}
