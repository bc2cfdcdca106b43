package dev.lakedoctor.web.jobs;

import dev.lakedoctor.core.internal.json.Json;
import dev.lakedoctor.core.report.RunOutcome;
import dev.lakedoctor.core.report.Verdict;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.storage.StorageRoots;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Compares each run of a job with the runs before it, and summarizes the job. */
@Component
final class RunHistory {
    /** A run is in the history of ten later ones, and failed runs may lie between those. */
    private static final int AFFECTED = 3 * Slowdown.RECENT;

    private static final List<Verdict> WORST_FIRST =
            List.of(Verdict.FAILED, Verdict.DEGRADED, Verdict.INCONCLUSIVE, Verdict.HEALTHY);

    private final Database database;
    private final JobSettings settings;

    RunHistory(Database database, JobSettings settings) {
        this.database = database;
        this.settings = settings;
    }

    /** Logs arrive in any order, so the runs after a new one are judged again too. */
    void judgeFrom(UUID job, Instant started) {
        judgeFrom(job, started, AFFECTED);
    }

    void judgeAll(UUID job) {
        judgeFrom(job, Instant.EPOCH, Integer.MAX_VALUE);
    }

    /**
     * Of the runs that the run of an analysis was compared with, the one nearest to their usual duration. Only a run
     * whose analysis is still kept counts.
     */
    Optional<JobRun> usualRun(UUID job, UUID analysis) {
        return database.one(
                        "select * from job_runs where job_id = ? and analysis_id = ?", StoredRun::read, job, analysis)
                .flatMap(run -> {
                    List<JobRun> baseline = baseline(run, before(job, run.run().startedAt()));
                    return baseline.stream()
                            .filter(earlier -> earlier.analysisId() != null)
                            .min(Comparator.comparing(
                                    earlier -> Math.abs(earlier.durationMs() - Slowdown.usualMs(baseline))));
                });
    }

    /** Links a job to the tables that its runs wrote, by their paths. */
    void linkTables(UUID job, List<JobRun.Written> tables) {
        tables.stream()
                .map(JobRun.Written::path)
                .filter(Objects::nonNull)
                .distinct()
                .forEach(path -> database.update(
                        "insert into job_tables values (?, ?) on conflict do nothing",
                        Words.clip(StorageRoots.place(path), 1000),
                        job));
    }

    private void judgeFrom(UUID job, Instant started, int most) {
        List<StoredRun> before = new ArrayList<>(before(job, started));
        for (StoredRun run : database.list(
                "select * from job_runs where job_id = ? and started_at >= ? order by started_at, application_id limit ?",
                StoredRun::read,
                job,
                started,
                most)) {
            StoredRun judged =
                    judge(job, run, before.stream().limit(Slowdown.RECENT).toList());
            if (run.comparable()) {
                before.add(0, judged);
            }
        }
    }

    /** The recent comparable runs, newest first. */
    private List<StoredRun> before(UUID job, Instant started) {
        return database.list("""
                select * from job_runs where job_id = ? and comparable and started_at < ?
                order by started_at desc, application_id desc limit ?""", StoredRun::read, job, started, Slowdown.RECENT);
    }

    /** A run that may have died early says how long the work takes only if it is seen to have done it. */
    private static List<JobRun> baseline(StoredRun run, List<StoredRun> recent) {
        return recent.stream()
                .filter(earlier -> earlier.is(RunOutcome.SUCCEEDED)
                        || (!earlier.stopsShort() && earlier.steps().includes(run.steps())))
                .map(StoredRun::run)
                .toList();
    }

    private StoredRun judge(UUID job, StoredRun run, List<StoredRun> recent) {
        List<String> missing = run.is(RunOutcome.SUCCEEDED) || run.is(RunOutcome.RUNNING)
                ? List.of()
                : UsualWrites.missingFrom(run.steps(), recent);
        List<JobRun> baseline = baseline(run, recent);
        boolean compared = run.comparable() && baseline.size() >= Slowdown.FEWEST;
        Slowdown slower = compared ? Slowdown.of(run.run(), baseline, settings).orElse(null) : null;
        JobRun flagged = run.run().with(slower, run.run().tables(), missing);
        if (compared != run.compared() || !flagged.equals(run.run())) {
            database.update(
                    """
                    update job_runs set slower = ?, compared = ?, missing_writes = ?
                    where job_id = ? and application_id = ?""",
                    slower == null ? null : Json.write(slower),
                    compared,
                    Json.write(missing),
                    job,
                    flagged.applicationId());
        }
        return run.with(flagged);
    }

    /** Brings the job's own row up to date. Where its latest runs overlap, it shows the worst of them. */
    void summarize(UUID job) {
        List<JobRun> latest = database.list("""
                select * from job_runs where job_id = ? and started_at + duration_ms * interval '1 millisecond' >= (
                    select started_at + duration_ms * interval '1 millisecond' from job_runs where job_id = ?
                    order by started_at desc, duration_ms limit 1)
                order by started_at desc, application_id""", JobRun::read, job, job);
        JobRun worst = latest.stream()
                .min(Comparator.comparing((JobRun run) -> WORST_FIRST.indexOf(run.verdict()))
                        .thenComparing(run -> run.outcome() == RunOutcome.SUCCEEDED))
                .orElseThrow();
        database.update(
                """
                update jobs set last_run_at = ?, verdict = ?, outcome = ?, slower = ?,
                    runs = (select count(*) from job_runs where job_id = jobs.id)
                where id = ?""",
                latest.get(0).startedAt(),
                worst.verdict(),
                worst.outcome(),
                latest.stream().anyMatch(run -> run.slower() != null),
                job);
    }
}
