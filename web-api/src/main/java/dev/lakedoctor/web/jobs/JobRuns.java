package dev.lakedoctor.web.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lakedoctor.core.json.Json;
import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.core.report.RunSummary;
import dev.lakedoctor.core.report.Verdict;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.web.analyses.Analysis;
import dev.lakedoctor.web.analyses.AnalysisFinished;
import dev.lakedoctor.web.analyses.RetentionSettings;
import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.findings.Subject;
import dev.lakedoctor.web.storage.StorageRoots;
import dev.lakedoctor.web.work.Chore;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.springframework.context.annotation.Bean;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Files each analysed run under its job, and holds it against the runs before it. */
@Component
final class JobRuns {
    private static final Instant LATEST_START = Instant.parse("9999-01-01T00:00:00Z");

    private final Database database;
    private final JobSettings settings;
    private final WatchedLogs watched;
    private final JobFindings findings;

    JobRuns(Database database, JobSettings settings, WatchedLogs watched, JobFindings findings) {
        this.database = database;
        this.settings = settings;
        this.watched = watched;
        this.findings = findings;
    }

    @EventListener
    void takeIn(AnalysisFinished finished) {
        Analysis analysis = finished.analysis();
        Report report = analysis.report();
        RunSummary run = report == null || report.runs().isEmpty()
                ? null
                : report.runs().get(report.runs().size() - 1);
        boolean news = analysis.source() == Analysis.Channel.WATCH && watched.noteRead(analysis, run);
        if (report == null || run == null || run.coverage().windowed() || analysis.tableId() != null || !isDated(run)) {
            return;
        }
        String name = JobNames.of(run.name());
        Subject job = new Subject(Subject.Kind.JOB, UUID.nameUUIDFromBytes(name.getBytes(UTF_8)), name);
        Instant started = Instant.ofEpochMilli(run.startMs());
        String application = Words.clip(Objects.requireNonNullElse(run.applicationId(), started.toString()), 300);
        store(job, application, analysis.id(), report.verdict(), run);
        List<JobRun> recent = flagSlowerFrom(job.id(), started);
        JobRun latest = summarize(job.id());
        if (news && latest.applicationId().equals(application)) {
            boolean compared = isComparable(report.verdict(), run) && recent.size() >= Slowdown.FEWEST;
            findings.remember(job, analysis.id(), report, latest, watched.isAtWork(run), compared);
        }
    }

    /** The first statement also locks the job, so that its runs are taken in one at a time. */
    private void store(Subject job, String application, UUID analysis, Verdict verdict, RunSummary run) {
        Instant started = Instant.ofEpochMilli(run.startMs());
        database.update("""
                insert into jobs (id, name, last_run_at, verdict) values (?, ?, ?, ?)
                on conflict (id) do update set name = excluded.name""", job.id(), job.name(), started, verdict);
        Map<String, Long> phases = new LinkedHashMap<>();
        run.phases().forEach(time -> phases.merge(time.phase().label(), time.durationMs(), Long::sum));
        List<JobRun.Written> tables = run.tables().stream()
                .map(table -> new JobRun.Written(table.name(), table.path(), null))
                .toList();
        // A copy that was cut short does not replace the whole run.
        database.update(
                """
                insert into job_runs as old (job_id, application_id, analysis_id, name, started_at, duration_ms, verdict,
                    comparable, detail)
                values (?, ?, ?, ?, ?, ?, ?, ?, ?)
                on conflict (job_id, application_id) do update set
                    analysis_id = excluded.analysis_id, name = excluded.name, started_at = excluded.started_at,
                    duration_ms = excluded.duration_ms, verdict = excluded.verdict, comparable = excluded.comparable,
                    detail = excluded.detail, slower = null, recorded_at = now()
                where (excluded.started_at, excluded.duration_ms) >= (old.started_at, old.duration_ms)""",
                job.id(),
                application,
                analysis,
                run.name(),
                started,
                run.durationMs(),
                verdict,
                isComparable(verdict, run),
                Json.write(new JobRun.Detail(phases, tables)));
        for (JobRun.Written table : tables) {
            if (table.path() != null) {
                database.update(
                        "insert into job_tables values (?, ?) on conflict do nothing",
                        Words.clip(StorageRoots.place(table.path()), 1000),
                        job.id());
            }
        }
        database.update("update analyses set job_id = ? where id = ?", job.id(), analysis);
    }

    /**
     * Logs arrive in any order, so the runs after a new one are judged again too.
     *
     * @return the recent runs before that time
     */
    private List<JobRun> flagSlowerFrom(UUID job, Instant started) {
        String comparable = "select * from job_runs where job_id = ? and comparable and started_at ";
        List<JobRun> before = database.list(
                comparable + "< ? order by started_at desc limit ?", JobRun::read, job, started, Slowdown.RECENT);
        List<JobRun> recent = new ArrayList<>(before);
        for (JobRun run : database.list(
                comparable + ">= ? order by started_at limit ?", JobRun::read, job, started, Slowdown.RECENT + 1)) {
            Optional<Slowdown> slower =
                    Slowdown.of(run, recent.stream().limit(Slowdown.RECENT).toList(), settings);
            database.update(
                    "update job_runs set slower = ? where job_id = ? and application_id = ?",
                    slower.map(Json::write).orElse(null),
                    job,
                    run.applicationId());
            recent.add(0, run);
        }
        return before;
    }

    /** Brings the job's own row up to date, and gives its latest run. */
    private JobRun summarize(UUID job) {
        JobRun latest = database.one(
                        "select * from job_runs where job_id = ? order by started_at desc, recorded_at desc limit 1",
                        JobRun::read,
                        job)
                .orElseThrow();
        database.update("""
                update jobs set last_run_at = ?, verdict = ?, slower = ?,
                    runs = (select count(*) from job_runs where job_id = jobs.id)
                where id = ?""", latest.startedAt(), latest.verdict(), latest.slower() != null, job);
        return latest;
    }

    /** A damaged log can lack its start, or give one that no calendar holds. */
    private static boolean isDated(RunSummary run) {
        return run.startMs() > 0 && run.startMs() < LATEST_START.toEpochMilli();
    }

    private static boolean isComparable(Verdict verdict, RunSummary run) {
        return verdict != Verdict.FAILED
                && run.coverage().ended()
                && run.batches().isEmpty();
    }

    @Bean
    Chore expireRuns(RetentionSettings retention) {
        return new Chore("expire-runs", retention.sweepEvery(), () -> {
            if (database.update("delete from job_runs where recorded_at < ?", retention.historyStart()) > 0) {
                database.update("delete from jobs where not exists (select from job_runs where job_id = jobs.id)");
            }
        });
    }
}
