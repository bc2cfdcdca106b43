package dev.lakedoctor.web.cost;

import dev.lakedoctor.core.catalog.Catalog;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.evidence.Rates;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.web.api.Page;
import dev.lakedoctor.web.api.Paging;
import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.database.Row;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Sums and ranks the waste of jobs and tables. Postgres does the sums, and prices are at today's rates. */
@Component
final class FleetWaste {
    private static final String WITH_ITEMS = WasteSql.GIVEN + ", " + WasteSql.PACES + ", " + WasteSql.ITEMS;

    private static final String SUMS = """
            count(distinct coalesce(job_id, table_id)) as subjects, coalesce(sum(runs), 0) as runs,
            coalesce(sum(core), 0) as core, coalesce(sum(memory), 0) as memory, coalesce(sum(bytes), 0) as bytes,
            sum(core * months) as monthly_core, sum(memory * months) as monthly_memory,
            count(distinct job_id) as jobs, count(distinct job_id) filter (where months is null) as new_jobs,
            max(job_runs) as job_runs, max(days) as days, bool_and(months = 0) as stopped,
            sum(core * coalesce(months, 1)) as rank_core, sum(memory * coalesce(months, 1)) as rank_memory""";

    private static final String LATEST_COLUMNS =
            ", state, title, remedy, coalesce(latest.analysis_id, last_scan_id) as analysis_id";
    private static final String LATEST = """
            left join lateral (
                select state, analysis_id
                from (
                    select job_id, application_id from run_findings
                    where job_id = page.job_id and finding_id = page.finding_id and core_hours + memory_gib_hours > 0
                    order by started_at desc limit 1) newest
                    join run_states using (job_id, application_id) join job_runs using (job_id, application_id)
                ) latest on true
            left join table_findings on table_findings.table_id = page.table_id and table_findings.key = page.key
            left join tables on tables.id = page.table_id""";

    private static final String TOTALS = """
            %s
            select * from (select %s from items) wasted,
                (select count(*) as costed, count(*) filter (where partial) as partial,
                    count(*) - count(paid_memory_gib_hours) as without_memory,
                    count(used_memory_gib_hours) as with_memory_use,
                    coalesce(sum(paid_core_hours * %3$s), 0) as paid_core,
                    coalesce(sum(used_core_hours * %3$s), 0) as used_core,
                    coalesce(sum(paid_memory_gib_hours * %3$s), 0) as paid_memory,
                    sum(used_memory_gib_hours * %3$s) as used_memory
                from run_costs join chosen using (job_id), given where %4$s) paid,
                (select count(outdated.id) as pending, count(*) - count(outdated.id) as uncosted
                from job_runs run join chosen using (job_id)
                    left join outdated_reports outdated on outdated.id = analysis_id, given
                where started_at < until and duration_ms > date_part('epoch', since - started_at) * 1000 and not exists (
                    select from run_costs where job_id = run.job_id and application_id = run.application_id)) unknown""".formatted(WITH_ITEMS, SUMS, WasteSql.SHARE, WasteSql.IN_PERIOD);

    private final Database database;
    private final Rates rates;

    FleetWaste(Database database, Options options) {
        this.database = database;
        this.rates = options.rates();
    }

    Page<WasteRow> rank(WasteScope scope, WasteGrouping grouping, Paging paging) {
        List<Map.Entry<Long, WasteRow>> rows = ranked(scope, grouping, paging.limit(), paging.offset());
        List<Map.Entry<Long, WasteRow>> counted =
                rows.isEmpty() && paging.offset() > 0 ? ranked(scope, grouping, 1, 0) : rows;
        return new Page<>(
                rows.stream().map(Map.Entry::getValue).toList(),
                paging.number(),
                paging.limit(),
                counted.isEmpty() ? 0 : counted.get(0).getKey());
    }

    List<WasteRow> rankAll(WasteScope scope, WasteGrouping grouping) {
        return ranked(scope, grouping, Long.MAX_VALUE, 0).stream()
                .map(Map.Entry::getValue)
                .toList();
    }

    WasteTotals totals(WasteScope scope) {
        return database.one(
                        TOTALS,
                        row -> new WasteTotals(
                                scope.since(),
                                row.number("costed").longValue(),
                                row.number("pending").longValue(),
                                row.number("uncosted").longValue(),
                                row.number("partial").longValue(),
                                row.number("without_memory").longValue(),
                                row.number("with_memory_use").longValue(),
                                row.number("paid_core").doubleValue(),
                                row.number("used_core").doubleValue(),
                                row.number("paid_memory").doubleValue(),
                                (Double) row.numberOrNull("used_memory"),
                                rates.compute(
                                        row.number("paid_core").doubleValue(),
                                        row.number("paid_memory").doubleValue()),
                                read(row, "")),
                        WasteSql.arguments(scope, rates))
                .orElseThrow();
    }

    /** How often the job runs in 30 days, if it has run for long enough to show that. */
    Optional<Double> runsPerMonth(UUID job) {
        return database.one(
                WasteSql.GIVEN + ", " + WasteSql.PACES + " select runs * 30 / days as pace from paces where days > 0",
                row -> row.number("pace").doubleValue(),
                WasteSql.arguments(new WasteQuery(null, null, null, job, null, null).scope(), rates));
    }

    /** By a month's price, and without rates by core-hours. A job with no pace yet ranks by what it has wasted so far. Each row comes with the number of rows in the whole ranking. */
    private List<Map.Entry<Long, WasteRow>> ranked(WasteScope scope, WasteGrouping grouping, long limit, long offset) {
        boolean remedies = grouping == WasteGrouping.REMEDY;
        return database.list(
                String.format(
                        Locale.ROOT,
                        """
            %s,
            ranked as (
                select sums.*, count(*) over () as total, row_number() over (order by
                    rank_core * core_rate + rank_memory * memory_rate + bytes * byte_rate desc,
                    rank_core desc, rank_memory desc, bytes desc, core desc, %2$s) as place
                from (select %2$s, %3$s from items group by %2$s) sums,
                    (select core_rate, memory_rate, byte_rate from given) rates)
            select page.* %4$s from (select * from ranked order by place limit %5$d offset %6$d) page %7$s
            order by place""",
                        WITH_ITEMS,
                        grouping.columns(),
                        SUMS,
                        remedies ? LATEST_COLUMNS : "",
                        limit,
                        offset,
                        remedies ? LATEST : ""),
                row -> Map.entry(row.number("total").longValue(), read(row, grouping.columns())),
                WasteSql.arguments(scope, rates));
    }

    /** A row that was grouped by those columns, and has no other names. */
    private WasteRow read(Row row, String columns) {
        boolean subject = columns.contains("subject");
        String findingId = columns.contains("finding_id") ? row.text("finding_id") : null;
        Advice advice = findingId == null
                ? new Advice(null, null)
                : subject ? latestAdvice(row, findingId) : new Advice(catalogTitle(findingId), null);
        double core = row.number("core").doubleValue();
        double memory = row.number("memory").doubleValue();
        long bytes = row.number("bytes").longValue();
        Double monthlyCore = (Double) row.numberOrNull("monthly_core");
        Double monthlyMemory = (Double) row.numberOrNull("monthly_memory");
        Double hours = monthlyCore == null || monthlyMemory == null ? null : rates.compute(monthlyCore, monthlyMemory);
        Double storage = bytes == 0 ? null : rates.storage(bytes);
        return new WasteRow(
                columns.contains("owner") ? row.textOrNull("owner") : null,
                subject ? row.idOrNull("job_id") : null,
                subject ? row.idOrNull("table_id") : null,
                subject ? row.text("subject") : null,
                findingId,
                advice.title(),
                advice.remedy(),
                subject && findingId != null ? row.idOrNull("analysis_id") : null,
                row.number("subjects").longValue(),
                row.number("runs").longValue(),
                core,
                memory,
                bytes,
                rates.compute(core, memory),
                monthlyCore,
                monthlyMemory,
                hours == null ? storage : Double.valueOf(hours + Objects.requireNonNullElse(storage, 0.0)),
                rates.any() ? rates.currency() : null,
                basis(row));
    }

    private static Advice latestAdvice(Row row, String findingId) {
        RunState state = row.jsonOrNull("state", RunState.class);
        if (state == null) {
            return new Advice(row.textOrNull("title"), row.textOrNull("remedy"));
        }
        ReportedFinding finding = state.findings().get(findingId);
        return finding == null
                ? new Advice(
                        "An attempt was run again, and its event log does not say why",
                        "Add the driver's log of that attempt to the analysis.")
                : new Advice(finding.title(), finding.remedy());
    }

    private static String catalogTitle(String findingId) {
        return Catalog.ids().contains(findingId) ? Catalog.entry(findingId).title() : findingId;
    }

    private static String basis(Row row) {
        long jobs = row.number("jobs").longValue();
        long young = row.number("new_jobs").longValue();
        Number days = row.numberOrNull("days");
        if (jobs == 0) {
            return row.number("bytes").longValue() > 0 ? "A month rests on the bytes at the latest scan." : "";
        }
        if (jobs > 1 || row.number("subjects").longValue() > 1) {
            return "A month rests on each job's waste in the period, at its own pace of runs."
                    + (young == 0
                            ? ""
                            : " That leaves out " + Words.count(young, "job") + " whose runs span less than a day.");
        }
        if (row.flag("stopped") && young == 0) {
            return "The job's latest runs no longer have this waste.";
        }
        return days == null
                ? "The job's runs span less than a day, which is too little to show its pace."
                : "A month rests on the job's "
                        + Words.count(row.number("job_runs").longValue(), "run") + " in "
                        + Words.duration(Math.round(
                                days.doubleValue() * Duration.ofDays(1).toMillis()))
                        + ".";
    }

    private record Advice(@Nullable String title, @Nullable String remedy) {}
}
