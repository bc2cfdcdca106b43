package dev.lakedoctor.web.jobs;

import dev.lakedoctor.core.facts.Input;
import dev.lakedoctor.core.internal.json.Json;
import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.core.report.RunOutcome;
import dev.lakedoctor.core.report.RunSummary;
import dev.lakedoctor.core.report.Verdict;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.web.analyses.Analyses;
import dev.lakedoctor.web.analyses.Analysis;
import dev.lakedoctor.web.analyses.AnalysisFinished;
import dev.lakedoctor.web.analyses.ReportRevised;
import dev.lakedoctor.web.analyses.RetentionSettings;
import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.findings.FindingObservation;
import dev.lakedoctor.web.findings.Subject;
import dev.lakedoctor.web.owners.Owners;
import dev.lakedoctor.web.work.RecurringWork;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.annotation.Bean;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Files each analysed run under its job. */
@Component
final class JobRuns {
    private static final Instant LATEST_START = Instant.parse("9999-01-01T00:00:00Z");

    private final Database database;
    private final LogReadings readings;
    private final RunningFindings running;
    private final RunHistory history;
    private final JobFindings findings;
    private final JobNaming naming;
    private final JobAssignments assignments;
    private final Owners owners;
    private final ApplicationEventPublisher events;

    JobRuns(
            Database database,
            LogReadings readings,
            RunningFindings running,
            RunHistory history,
            JobFindings findings,
            JobNaming naming,
            JobAssignments assignments,
            Owners owners,
            ApplicationEventPublisher events) {
        this.database = database;
        this.readings = readings;
        this.running = running;
        this.history = history;
        this.findings = findings;
        this.naming = naming;
        this.assignments = assignments;
        this.owners = owners;
        this.events = events;
    }

    @EventListener
    void onAnalysisFinished(AnalysisFinished finished) {
        Analysis analysis = finished.analysis();
        Report report = analysis.report();
        RunSummary run = report == null ? null : report.lastRun().orElse(null);
        boolean fromWatch = analysis.source() == Analysis.Channel.WATCH;
        LogReadings.Reading reading =
                fromWatch ? readings.record(finished, run) : readings.unwatched(run, analysis.basedOn() != null);
        if (report == null || run == null || run.coverage().windowed() || analysis.tableId() != null || !isDated(run)) {
            return;
        }
        Instant started = Instant.ofEpochMilli(run.startMs());
        String application = Words.clip(Objects.requireNonNullElse(run.applicationId(), started.toString()), 300);
        RunName name = naming.of(run.name(), naming.givenName(run.name(), finished.facts()), started);
        Subject job = assignments.jobOf(name);
        Optional<StoredRun> old = database.one(
                "select * from job_runs where job_id = ? and application_id = ?",
                StoredRun::read,
                job.id(),
                application);
        boolean watched = fromWatch || old.map(StoredRun::alertUntil).isPresent();
        if (!fromWatch
                && watched
                && old.orElseThrow().is(RunOutcome.RUNNING)
                && !run.coverage().ended()
                && !isProved(run.outcome())) {
            // Only a reading of the log itself knows when it was last written, and so whether it has fallen silent.
            reading = new LogReadings.Reading(reading.alertable(), true, reading.quiet());
        }
        if (old.isEmpty() || replaces(finished, report, run, old.get())) {
            StoredRun.Checked checked = checked(report, reading, old);
            if (watched && reading.active() && (fromWatch || !isProved(run.outcome())) && finished.facts() != null) {
                checked = running.of(
                        report,
                        finished.facts().lastRun().orElseThrow(),
                        reading.quiet(),
                        checked,
                        old.map(StoredRun::reported).orElse(List.of()));
            }
            store(job.id(), application, analysis.id(), report, outcomeOf(run, reading), checked);
            database.update(
                    "update job_runs set given_name = ?, short_name = ? where job_id = ? and application_id = ?",
                    name.givenName(),
                    name.shortName(),
                    job.id(),
                    application);
            events.publishEvent(new RunRecorded(job.id(), application, report));
        }
        if (watched) {
            database.update(
                    """
                    update job_runs set news_until = greatest(news_until, ?), recorded_at = clock_timestamp()
                    where job_id = ? and application_id = ?""",
                    reading.alertable() ? Instant.now().plus(WatchedLogs.ALERT_WINDOW) : Instant.EPOCH,
                    job.id(),
                    application);
        }
        database.update("update analyses set job_id = ? where id = ?", job.id(), analysis.id());
        history.judgeFrom(
                job.id(),
                old.map(earlier -> earlier.run().startedAt())
                        .filter(started::isAfter)
                        .orElse(started));
        history.summarize(job.id());
        if (finished.facts() != null) {
            owners.recordRun(job.id(), analysis.id(), finished.facts());
        }
        findings.update(job, analysis.id());
    }

    /** Updates a run's verdict and outcome when its report is judged again. It raises no alert. */
    @EventListener
    void onReportRevised(ReportRevised revised) {
        Report report = revised.report();
        if (report.runs().isEmpty()) {
            return;
        }
        RunOutcome outcome = report.verdict() == Verdict.FAILED
                ? RunOutcome.FAILED
                : report.lastRun().orElseThrow().outcome();
        for (UUID job : database.ids(
                "select id from jobs where id in (select job_id from job_runs where analysis_id = ?) for no key update",
                revised.analysis())) {
            database.update("""
                    update job_runs set verdict = ?, outcome = ?, comparable = comparable and ?
                    where job_id = ? and analysis_id = ?""", report.verdict(), outcome, outcome != RunOutcome.FAILED, job, revised.analysis());
            history.summarize(job);
        }
    }

    /** Analyses of one application finish in any order, and the one with the most evidence is used. */
    private boolean replaces(AnalysisFinished finished, Report report, RunSummary run, StoredRun old) {
        Analysis analysis = finished.analysis();
        if (analysis.id().equals(old.run().analysisId())) {
            return true;
        }
        long oldStart = old.run().startedAt().toEpochMilli();
        if (run.startMs() != oldStart) {
            return run.startMs() > oldStart;
        }
        Optional<Analysis> earlier = database.one(
                "select * from analyses where id = ?",
                row -> Analyses.read(row, null),
                old.run().analysisId());
        boolean proved = isProved(run.outcome());
        boolean proofDiffers = proved != isProved(old.run().outcome());
        if (run.durationMs() != old.run().durationMs()) {
            // An exit status may have been added to a reading from before the log's end, and it still holds.
            boolean proofWasAdded = proved
                    ? analysis.basedOn() != null
                    : earlier.map(Analysis::basedOn).isPresent();
            return (proofDiffers && proofWasAdded)
                    ? proved
                    : run.durationMs() > old.run().durationMs();
        }
        // A running log's analysis is older than what was added to it, but its latest reading is not.
        boolean newer = (finished.again() && old.is(RunOutcome.RUNNING))
                || earlier.filter(it -> it.createdAt().isAfter(analysis.createdAt()))
                        .isEmpty();
        boolean fromWatch = analysis.source() == Analysis.Channel.WATCH;
        boolean addsToIt = analysis.basedOn() != null
                && analysis.basedOn().equals(old.run().analysisId());
        boolean readsItAgain = fromWatch
                && earlier.filter(it -> it.source() == Analysis.Channel.WATCH).isPresent()
                && report.inputs().stream().noneMatch(input -> input.status() == Input.Status.UNREADABLE);
        if (!addsToIt && !readsItAgain && proofDiffers) {
            return proved;
        }
        return newer && (fromWatch || analysis.basedOn() != null || old.alertUntil() == null);
    }

    /** A check that could not run this time keeps what it found in the same run before. */
    private StoredRun.Checked checked(Report report, LogReadings.Reading reading, Optional<StoredRun> old) {
        Set<String> unchecked = new TreeSet<>(FindingObservation.unchecked(report));
        List<RunFinding> found = new ArrayList<>(RunFinding.of(report));
        old.stream()
                .flatMap(earlier -> earlier.reported().stream())
                .filter(finding -> unchecked.contains(finding.check()))
                .forEach(found::add);
        found.removeIf(finding -> reading.active() && finding.id().equals(RunFinding.INCOMPLETE));
        return new StoredRun.Checked(found.stream().distinct().toList(), unchecked);
    }

    private void store(
            UUID job, String application, UUID analysis, Report report, RunOutcome outcome, StoredRun.Checked checked) {
        RunSummary run = report.lastRun().orElseThrow();
        Map<String, Long> phases = new LinkedHashMap<>();
        run.phases().forEach(time -> phases.merge(time.phase().label(), time.durationMs(), Long::sum));
        List<JobRun.Written> tables = run.tables().stream()
                .map(table -> new JobRun.Written(table.name(), table.path(), null))
                .toList();
        database.update(
                """
                insert into job_runs (job_id, application_id, analysis_id, name, started_at, duration_ms, verdict,
                    outcome, comparable, detail, steps, checked)
                values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
                on conflict (job_id, application_id) do update set
                    analysis_id = excluded.analysis_id, name = excluded.name, started_at = excluded.started_at,
                    duration_ms = excluded.duration_ms, verdict = excluded.verdict, outcome = excluded.outcome,
                    comparable = excluded.comparable, detail = excluded.detail, steps = excluded.steps,
                    checked = excluded.checked, recorded_at = now()""",
                job,
                application,
                analysis,
                run.name(),
                Instant.ofEpochMilli(run.startMs()),
                run.durationMs(),
                report.verdict(),
                outcome,
                outcome != RunOutcome.FAILED
                        && run.coverage().ended()
                        && run.batches().isEmpty(),
                Json.write(new JobRun.Detail(phases, tables)),
                Json.write(RunSteps.of(run)),
                Json.write(checked));
        history.linkTables(job, tables);
    }

    /** The service allows a quiet application to go on for {@code reread-every}. */
    private static RunOutcome outcomeOf(RunSummary run, LogReadings.Reading reading) {
        return !isProved(run.outcome()) && reading.active() ? RunOutcome.RUNNING : run.outcome();
    }

    private static boolean isProved(RunOutcome outcome) {
        return outcome == RunOutcome.SUCCEEDED || outcome == RunOutcome.FAILED;
    }

    /** A damaged log can lack its start, or give one that no calendar holds. */
    private static boolean isDated(RunSummary run) {
        return run.startMs() > 0 && run.startMs() < LATEST_START.toEpochMilli();
    }

    /** A run with an open finding stays for as long as its job keeps running. */
    @Bean
    RecurringWork expireRuns(RetentionSettings retention) {
        return new RecurringWork("expire-runs", retention.sweepEvery(), () -> {
            Instant start = retention.historyStart();
            int deleted = database.update("""
                    delete from job_runs old where recorded_at < ? and (open_findings = '[]'
                        or not exists (select from job_runs where job_id = old.job_id and recorded_at >= ?))""", start, start);
            if (deleted > 0) {
                database.update("delete from jobs where not exists (select from job_runs where job_id = jobs.id)");
            }
        });
    }
}
