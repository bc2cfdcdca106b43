package dev.lakedoctor.spark.backfill;

import dev.lakedoctor.core.internal.json.Json;
import dev.lakedoctor.core.report.Finding;
import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.core.report.RunSummary;
import dev.lakedoctor.core.report.Waste;
import dev.lakedoctor.core.report.run.RunCost;
import dev.lakedoctor.eventlog.files.ApplicationLog;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/** The columns of the three tables, and of the one row for each log that they are made from. Columns are only ever added. */
final class Tables {
    static final String LOGS = "logs";
    static final String RUNS = "runs";
    static final String FINDINGS = "findings";

    private static final Instant LATEST = Instant.parse("9999-01-01T00:00:00Z");

    static final List<Field<RunSummary>> RUN = List.of(
            new Field<>("application_id", "string", RunSummary::applicationId),
            new Field<>("attempt_id", "string", RunSummary::attemptId),
            new Field<>("name", "string", RunSummary::name),
            new Field<>("spark_version", "string", RunSummary::sparkVersion),
            new Field<>("outcome", "string", RunSummary::outcome),
            new Field<>("started_at", "timestamp", run -> time(run.startMs())),
            new Field<>("ended_at", "timestamp", run -> time(run.endMs())),
            new Field<>("duration_ms", "bigint", RunSummary::durationMs),
            new Field<>("jobs", "bigint", run -> run.totals().jobs()),
            new Field<>("stages", "bigint", run -> run.totals().stages()),
            new Field<>("tasks", "bigint", run -> run.totals().tasks()),
            new Field<>("failed_tasks", "bigint", run -> run.totals().failedTasks()),
            new Field<>("executor_run_time_ms", "bigint", run -> run.totals().executorRunTimeMs()),
            new Field<>("shuffle_read_bytes", "bigint", run -> run.totals().shuffleReadBytes()),
            new Field<>("shuffle_write_bytes", "bigint", run -> run.totals().shuffleWriteBytes()),
            new Field<>("disk_spill_bytes", "bigint", run -> run.totals().diskSpillBytes()),
            new Field<>("tables_written", "array<string>", Tables::tablesWritten),
            new Field<>("paid_core_hours", "double", cost(RunCost::paidCoreHours)),
            new Field<>("used_core_hours", "double", cost(RunCost::usedCoreHours)),
            new Field<>("wasted_core_hours", "double", cost(RunCost::wastedCoreHours)),
            new Field<>("paid_memory_gib_hours", "double", cost(RunCost::paidMemoryGibHours)),
            new Field<>("used_memory_gib_hours", "double", cost(RunCost::usedMemoryGibHours)),
            new Field<>("wasted_memory_gib_hours", "double", cost(RunCost::wastedMemoryGibHours)),
            new Field<>("price", "double", cost(RunCost::price)),
            new Field<>("wasted_price", "double", cost(RunCost::wastedPrice)),
            new Field<>("currency", "string", cost(RunCost::currency)),
            new Field<>("cost_is_partial", "boolean", cost(RunCost::partial)));

    static final List<Field<Finding>> FINDING = List.of(
            new Field<>("id", "string", Finding::id),
            new Field<>("key", "string", Finding::key),
            new Field<>("severity", "string", Finding::severity),
            new Field<>("category", "string", Finding::category),
            new Field<>("confidence", "string", Finding::confidence),
            new Field<>("title", "string", Finding::title),
            new Field<>("explanation", "string", Finding::explanation),
            new Field<>("operation", "string", Finding::operation),
            new Field<>("phase", "string", Finding::phase),
            new Field<>("caused_by", "string", Finding::causedBy),
            new Field<>("data_landed", "string", Finding::dataLanded),
            new Field<>("retry", "string", Finding::retry),
            new Field<>(
                    "time_at_stake_ms", "bigint", finding -> finding.atStake().timeMs()),
            new Field<>("wasted_core_hours", "double", waste(Waste::coreHours)),
            new Field<>("wasted_memory_gib_hours", "double", waste(Waste::memoryGibHours)),
            new Field<>("wasted_price", "double", waste(Waste::price)),
            new Field<>("currency", "string", waste(Waste::currency)),
            new Field<>("counted_in", "string", waste(Waste::countedIn)),
            new Field<>("remedies", "string", finding -> Json.write(finding.remedies())));

    static final List<Field<LogResult>> LOG = List.of(
            new Field<>("log", "string", result -> result.log().log()),
            new Field<>("application_id", "string", lastRun(RunSummary::applicationId)),
            new Field<>("name", "string", lastRun(RunSummary::name)),
            new Field<>("started_at", "timestamp", lastRun(run -> time(run.startMs()))),
            new Field<>("files", "array<string>", result -> result.log().names()),
            new Field<>(
                    "running",
                    "boolean",
                    result -> result.files() != null && result.files().running()),
            new Field<>("verdict", "string", of(LogResult::report, Report::verdict)),
            new Field<>("summary", "string", of(LogResult::report, Report::summary)),
            new Field<>("error", "string", LogResult::error),
            new Field<>("sent_to", "string", LogResult::sentTo),
            new Field<>("analysed_at", "timestamp", result -> time(System.currentTimeMillis())));

    private static final List<Field<LogResult>> RESULT = Stream.concat(
                    LOG.stream(),
                    Stream.<Field<LogResult>>of(
                            new Field<>(
                                    "listed", "string", result -> result.log().listed()),
                            new Field<>("state", "string", of(LogResult::files, ApplicationLog::state)),
                            new Field<>("settled", "boolean", LogResult::settled),
                            nested(RUNS, RUN, Report::runs),
                            nested(FINDINGS, FINDING, Report::findings)))
            .toList();

    static final String SCHEMA = declare(RESULT, " ");

    private Tables() {}

    /** A column: its name, its type in SQL, and its value. */
    record Field<T>(String name, String type, Value<T> value) {}

    interface Value<T> {
        @Nullable
        Object of(T row);
    }

    private interface Part<T, P> {
        @Nullable
        P of(T row);
    }

    /** A row of {@link #SCHEMA}, as JSON. */
    static String line(LogResult result) {
        return Json.write(row(RESULT, result));
    }

    /** One of the tables, from rows of {@link #SCHEMA}. */
    static Dataset<Row> select(String table, Dataset<Row> results) {
        return switch (table) {
            case RUNS ->
                results.selectExpr("log", "size(runs) as attempts", "posexplode(runs) as (position, run)")
                        .selectExpr("log", "position = attempts - 1 as last_attempt", "run.*");
            case FINDINGS ->
                results.selectExpr(
                                "log",
                                "application_id",
                                "name",
                                "started_at",
                                "posexplode(findings) as (position, finding)")
                        .selectExpr(
                                "log", "application_id", "name", "started_at", "position + 1 as position", "finding.*");
            default -> results.selectExpr(LOG.stream().map(Field::name).toArray(String[]::new));
        };
    }

    private static <T> Map<String, @Nullable Object> row(List<Field<T>> fields, T value) {
        Map<String, @Nullable Object> row = new LinkedHashMap<>();
        fields.forEach(field -> row.put(field.name(), field.value().of(value)));
        return row;
    }

    private static <T> String declare(List<Field<T>> fields, String separator) {
        return fields.stream()
                .map(field -> "`" + field.name() + "`" + separator + field.type())
                .collect(Collectors.joining(", "));
    }

    private static <T> Field<LogResult> nested(String name, List<Field<T>> fields, Function<Report, List<T>> items) {
        return new Field<>(
                name,
                "array<struct<" + declare(fields, ": ") + ">>",
                of(
                        LogResult::report,
                        report -> items.apply(report).stream()
                                .map(item -> row(fields, item))
                                .toList()));
    }

    private static <T, P> Value<T> of(Part<T, P> part, Value<P> value) {
        return row -> {
            P found = part.of(row);
            return found == null ? null : value.of(found);
        };
    }

    private static Value<RunSummary> cost(Value<RunCost> value) {
        return of(RunSummary::cost, value);
    }

    private static Value<Finding> waste(Value<Waste> value) {
        return of(Finding::waste, value);
    }

    private static Value<LogResult> lastRun(Value<RunSummary> value) {
        return of(LogResult::report, report -> report.lastRun().map(value::of).orElse(null));
    }

    private static List<String> tablesWritten(RunSummary run) {
        return run.tables().stream()
                .flatMap(table -> Stream.ofNullable(table.name() == null ? table.path() : table.name()))
                .toList();
    }

    /** A damaged log can lack a time, or give one that Spark would refuse to write. */
    private static @Nullable String time(long epochMs) {
        return epochMs > 0 && epochMs < LATEST.toEpochMilli()
                ? Instant.ofEpochMilli(epochMs).toString()
                : null;
    }
}
