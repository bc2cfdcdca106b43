package dev.lakedoctor.web.cost;

import dev.lakedoctor.core.evidence.Rates;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The parts that the queries on waste are made of. Each starts with {@link #GIVEN}, and takes {@link #arguments}. */
final class WasteSql {
    /** Names the arguments, and the jobs in scope. Postgres plans with their values, as it would with constants. */
    static final String GIVEN = """
            with given (since, until, owner, owned, job, tbl, finding, core_rate, memory_rate, byte_rate)
                as not materialized (values (?::timestamptz, coalesce(?::timestamptz, 'infinity'), ?::text, ?::boolean,
                    ?::uuid, ?::uuid, ?::text, ?::float8, ?::float8, ?::float8)),
            chosen as not materialized (
                select jobs.id as job_id, jobs.name, jobs.owner from jobs, given
                where tbl is null and (job is null or jobs.id = job)
                    and (given.owner is null or jobs.owner = given.owner)
                    and (owned is null or owned = (jobs.owner is not null)))""";

    /** The part of a run that lies in the period. */
    static final String SHARE = """
            case when started_at >= since and ended_at <= until then 1
                else date_part('epoch', least(ended_at, until) - greatest(started_at, since))
                    / greatest(0.001, date_part('epoch', ended_at - started_at)) end""";

    static final String IN_PERIOD = "ended_at > since and started_at < until";

    /**
     * Each job's runs in the period, and the days that they stand for: the whole period if the job is older, or else
     * from its first run to now, and at least one usual gap for each run. A job that is not a day old has no pace.
     */
    static final String PACES = """
            periods as (
                select job_id, count(*) as runs, min(started_at) as first_start, max(started_at) as last_start,
                    max(ended_at) as last_end
                from run_costs join chosen using (job_id), given where %s group by job_id),
            paces as (
                select job_id, runs, first_start, last_start, gap,
                    date_part('epoch', case
                        when runs = 1 and earlier is not null then greatest(least(until, now()) - since, last_start - earlier)
                        when earlier is not null or first_start < since then least(until, now()) - since
                        when last_end - first_start >= interval '20 hours'
                            then greatest(least(until, now()), last_end, last_start + gap) - first_start
                        end) / 86400 as days
                from periods, given, lateral (
                    select max(started_at) as earlier from run_costs
                    where run_costs.job_id = periods.job_id and started_at < first_start) older,
                    lateral (select (last_start - first_start) / greatest(1, runs - 1) as gap) usual)""".formatted(IN_PERIOD);

    /**
     * One row for each cause in each job or table, where {@code months} turns the period's hours into a month's. A cause
     * has stopped once the job has run without it for three times the usual time between its occurrences.
     */
    static final String ITEMS = """
            causes as (
                select job_id, finding_id, count(*) as runs, max(started_at) as last_seen,
                    sum(core_hours * %1$s) as core, sum(memory_gib_hours * %1$s) as memory
                from run_findings join chosen using (job_id), given
                where %2$s and (finding is null or finding_id = finding) and core_hours + memory_gib_hours > 0
                group by job_id, finding_id),
            items as (
                select owner, job_id, null::uuid as table_id, name as subject, finding_id, finding_id as key, causes.runs,
                    core, memory, 0::bigint as bytes, paces.runs as job_runs, days,
                    case when last_start > last_seen
                            and last_start - last_seen >= 2.75 * (last_seen - first_start + gap) / causes.runs then 0
                        else 30 / nullif(days, 0) end as months
                from causes join paces using (job_id) join chosen using (job_id)
                union all
                select tables.owner, null, table_id, name, finding_id, key, 0, 0, 0, stored_bytes, 0, null, null
                from table_findings join tables on tables.id = table_id, given
                where stored_bytes > 0 and job is null and (tbl is null or table_id = tbl)
                    and (finding is null or finding_id = finding)
                    and (given.owner is null or tables.owner = given.owner)
                    and (owned is null or owned = (tables.owner is not null)))""".formatted(SHARE, IN_PERIOD);

    private WasteSql() {}

    static @Nullable Object[] arguments(WasteScope scope, Rates rates) {
        return new @Nullable Object[] {
            scope.since(),
            scope.until(),
            scope.owner(),
            scope.owned(),
            scope.job(),
            scope.table(),
            scope.findingId(),
            Objects.requireNonNullElse(rates.compute(1, 0), 0.0),
            Objects.requireNonNullElse(rates.compute(0, 1), 0.0),
            Objects.requireNonNullElse(rates.storage(1), 0.0)
        };
    }
}
