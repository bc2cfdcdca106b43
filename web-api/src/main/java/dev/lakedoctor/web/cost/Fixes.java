package dev.lakedoctor.web.cost;

import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.evidence.Rates;
import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.database.Row;
import dev.lakedoctor.web.findings.FixResult;
import dev.lakedoctor.web.findings.FixResults;
import dev.lakedoctor.web.findings.TrackedFinding;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** What came of the changes to jobs and tables. A job's are judged when asked for, since its runs arrive in any order. */
@Component
final class Fixes implements FixResults {
    /** The runs that are read on each side of the last that had a finding. */
    private static final int RUNS = 20;

    private static final String AROUND_LAST = """
            with last (at) as (select max(started_at) from run_findings where job_id = ? and finding_id = ?),
            near as (
                (select run_costs.* from run_costs where job_id = ? and started_at <= (select at from last)
                order by started_at desc limit %1$d)
                union all
                (select run_costs.* from run_costs where job_id = ? and started_at > (select at from last)
                order by started_at limit %1$d))
            select near.*, state, duration_ms, outcome, open_findings, resolved_findings, missing_writes
            from near join run_states using (job_id, application_id) join job_runs using (job_id, application_id)
            order by near.started_at, application_id""".formatted(RUNS);

    private static final Comparator<FixResult> NEWEST_FIRST =
            Comparator.comparing(FixResult::changedAt).reversed().thenComparing(FixResult::key);

    private final Database database;
    private final FleetWaste waste;
    private final Rates rates;

    Fixes(Database database, FleetWaste waste, Options options) {
        this.database = database;
        this.waste = waste;
        this.rates = options.rates();
    }

    @Override
    public Optional<FixResult> of(TrackedFinding finding) {
        if (finding.jobId() != null) {
            return ofJob(finding.jobId(), finding.findingId());
        }
        return database.one(
                "select fix from table_findings where table_id = ? and key = ? and fix is not null",
                this::readOfTable,
                finding.tableId(),
                finding.key());
    }

    List<FixResult> ofJob(UUID job) {
        return database
                .list(
                        "select distinct finding_id from run_findings where job_id = ?",
                        row -> row.text("finding_id"),
                        job)
                .stream()
                .flatMap(findingId -> ofJob(job, findingId).stream())
                .sorted(NEWEST_FIRST)
                .toList();
    }

    List<FixResult> ofTable(UUID table) {
        return database
                .list("select fix from table_findings where table_id = ? and fix is not null", this::readOfTable, table)
                .stream()
                .sorted(NEWEST_FIRST)
                .toList();
    }

    private Optional<FixResult> ofJob(UUID job, String findingId) {
        return JobFixJudge.judge(findingId, database.list(AROUND_LAST, CostedRun::read, job, findingId, job, job))
                .map(fix -> fix.saving() == null
                        ? fix
                        : priced(fix, waste.runsPerMonth(job).orElse(null)));
    }

    private FixResult readOfTable(Row row) {
        return priced(row.json("fix", FixResult.class), null);
    }

    private FixResult priced(FixResult fix, @Nullable Double runsPerMonth) {
        FixResult.Saving saved = fix.saving();
        if (saved == null) {
            return fix;
        }
        boolean storage = saved.storedBytes() > 0;
        Double price = storage ? null : rates.compute(saved.coreHours(), saved.memoryGibHours());
        Double monthly = price == null || runsPerMonth == null ? null : price * runsPerMonth;
        return fix.withSaving(new FixResult.Saving(
                saved.durationMs(),
                saved.coreHours(),
                saved.memoryGibHours(),
                saved.storedBytes(),
                price,
                runsPerMonth,
                storage ? rates.storage(saved.storedBytes()) : monthly,
                rates.any() ? rates.currency() : null));
    }
}
