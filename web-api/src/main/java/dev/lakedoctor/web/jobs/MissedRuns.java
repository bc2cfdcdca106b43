package dev.lakedoctor.web.jobs;

import dev.lakedoctor.core.report.RunOutcome;
import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.database.Row;
import dev.lakedoctor.web.findings.FindingTracker;
import dev.lakedoctor.web.findings.Silence;
import dev.lakedoctor.web.findings.Subject;
import dev.lakedoctor.web.work.RecurringWork;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Bean;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Opens a finding for a watched job that has missed its usual time. Each job holds the time at which it is next worth
 * a look, so a check of an idle fleet reads no run.
 */
@Component
final class MissedRuns {
    private static final Duration HISTORY = Duration.ofDays(70);
    private static final int FEWEST_RUNS = 13;
    private static final int MOST_RUNS = 25_000;
    private static final int MOST_JOBS_AT_ONCE = 500;

    /** A job that was due longer ago than this when it could first be judged is taken to be retired. */
    private static final Duration RETIRED_AFTER = Duration.ofDays(2);

    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm 'UTC'", Locale.ROOT).withZone(ZoneOffset.UTC);

    private final Database database;
    private final TransactionTemplate transaction;
    private final FindingTracker tracker;
    private final LogArrival arrival;
    private final MissedRunSettings settings;

    MissedRuns(
            Database database,
            TransactionTemplate transaction,
            FindingTracker tracker,
            LogArrival arrival,
            MissedRunSettings settings) {
        this.database = database;
        this.transaction = transaction;
        this.tracker = tracker;
        this.arrival = arrival;
        this.settings = settings;
    }

    /** Takes in that a job's runs have changed, and says whether it is still missing one. It needs the job's lock. */
    boolean isStillMissed(UUID job) {
        return database.one("""
                        update jobs set missed_check_at = least(last_run_at, now()) + ? * interval '1 second',
                            missed_after = case when not exists (select from job_runs
                                where job_id = jobs.id and started_at > missed_after and news_until is not null) then missed_after end
                        where id = ? returning missed_after is not null as missed""", row -> row.flag("missed"), settings.grace().toSeconds(), job)
                .orElse(false);
    }

    @Bean
    RecurringWork checkMissedRuns() {
        return new RecurringWork("check-missed-runs", settings.checkEvery(), this::check);
    }

    private void check() {
        Map<String, LogArrival.Listing> folders = settings.enabled() ? arrival.settledFolders() : Map.of();
        if (folders.isEmpty()) {
            return;
        }
        for (Candidate job : database.list(
                "select * from jobs where missed_check_at <= now() order by missed_check_at limit ?",
                Row.as(Candidate.class),
                MOST_JOBS_AT_ONCE)) {
            Optional<Overdue> overdue = overdue(job);
            if (overdue.isEmpty()) {
                continue;
            }
            Overdue late = overdue.get();
            boolean certain = arrival.folderOf(late.last().applicationId())
                    .map(folders::get)
                    .filter(listing -> arrival.hasReadAll(listing, late.earliest(), late.deadline()))
                    .isPresent();
            if (certain) {
                transaction.executeWithoutResult(status -> open(job, late));
            } else {
                checkAt(job, Instant.now().plus(settings.checkEvery().multipliedBy(5)));
            }
        }
    }

    /** Nothing, if it is not overdue. Its next check is then set. */
    private Optional<Overdue> overdue(Candidate job) {
        Instant now = Instant.now();
        List<Start> runs = database.list(
                """
                select application_id, started_at, duration_ms, outcome from job_runs
                where job_id = ? and news_until is not null and started_at >= least(?, (
                    select min(started_at) from (
                        select started_at from job_runs where job_id = ? order by started_at desc limit ?) latest))
                order by started_at desc limit ?""", Row.as(Start.class), job.id(), job.lastRunAt().minus(HISTORY), job.id(), FEWEST_RUNS, MOST_RUNS);
        List<Start> recent = runs.stream().limit(Slowdown.RECENT).toList();
        // The end of a run that is still going is a change to the job, which brings the next check.
        Optional<Cadence> cadence = recent.stream().anyMatch(run -> run.outcome() == RunOutcome.RUNNING)
                ? Optional.empty()
                : Cadence.of(runs.stream().map(Start::startedAt).toList(), settings.grace());
        if (cadence.isEmpty() || job.lastRunAt().isAfter(runs.get(0).startedAt())) {
            checkAt(job, null);
            return Optional.empty();
        }
        Cadence.Due due = cadence.get()
                .next(recent.stream()
                        .map(Start::endedAt)
                        .max(Comparator.naturalOrder())
                        .orElseThrow());
        // On an object store, a log may appear only when its run ends.
        Instant deadline = due.deadline()
                .plusMillis(
                        2 * recent.stream().mapToLong(Start::durationMs).max().orElseThrow());
        if (deadline.isAfter(now) || deadline.plus(RETIRED_AFTER).isBefore(now)) {
            checkAt(job, deadline.isAfter(now) ? deadline : null);
            return Optional.empty();
        }
        Instant earliest = due.expected().minus(Duration.between(due.expected(), due.deadline()));
        return Optional.of(new Overdue(runs.get(0), earliest, due.expected(), deadline));
    }

    private void open(Candidate job, Overdue late) {
        Optional<UUID> analysis = database.one(
                """
                update jobs set missed_after = ?, missed_check_at = null
                where id = ? and missed_check_at = ? and runs = ? and last_analysis_id is not null
                returning coalesce((select analysis_id from job_runs where job_id = jobs.id and application_id = ?),
                    last_analysis_id) as analysis""",
                row -> row.id("analysis"),
                late.last().startedAt(),
                job.id(),
                job.missedCheckAt(),
                job.runs(),
                late.last().applicationId());
        if (analysis.isEmpty()) {
            checkAt(job, Instant.now().plus(settings.checkEvery().multipliedBy(5)));
            return;
        }
        Subject subject = new Subject(Subject.Kind.JOB, job.id(), job.name());
        String title = job.name() + " has missed its usual time: a run was due by " + TIME.format(late.expected())
                + ", and the last started at " + TIME.format(late.last().startedAt());
        tracker.announce(
                subject, Map.of(RunFinding.warning(RunFinding.MISSED, title).observation(null), analysis.get()));
        // A finding that is muted alerts when it is next seen after the mute.
        Silence silence = Objects.requireNonNull(tracker.open(subject).get(RunFinding.MISSED))
                .silence();
        if (silence != null) {
            database.update("update jobs set missed_check_at = ? where id = ?", silence.until(), job.id());
        }
    }

    /** A run that was recorded since the job was read has set a check of its own, which stays. */
    private void checkAt(Candidate job, @Nullable Instant next) {
        database.update(
                "update jobs set missed_check_at = ? where id = ? and missed_check_at = ? and runs = ? and outcome = ?",
                next,
                job.id(),
                job.missedCheckAt(),
                job.runs(),
                job.outcome());
    }

    private record Candidate(
            UUID id, String name, int runs, RunOutcome outcome, Instant lastRunAt, Instant missedCheckAt) {}

    private record Start(String applicationId, Instant startedAt, long durationMs, RunOutcome outcome) {
        Instant endedAt() {
            return startedAt.plusMillis(durationMs);
        }
    }

    /** The missing run would have started from {@code earliest} on, and been seen by {@code deadline}. */
    private record Overdue(Start last, Instant earliest, Instant expected, Instant deadline) {}
}
