package dev.lakedoctor.web.jobs;

import dev.lakedoctor.core.internal.json.Json;
import dev.lakedoctor.core.report.RunOutcome;
import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.findings.FindingObservation;
import dev.lakedoctor.web.findings.FindingTracker;
import dev.lakedoctor.web.findings.Subject;
import dev.lakedoctor.web.findings.TrackedFinding;
import dev.lakedoctor.web.work.RecurringWork;
import dev.lakedoctor.web.work.WorkSettings;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Bean;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Tracks the findings of a watched job. Which are open follows from its stored runs alone, so it is the same in
 * whatever order they arrived. One that arrives after the run that resolves it is still announced, and then resolved.
 */
@Component
final class JobFindings {
    /** How many of the runs last recorded are looked at, besides those that have an open finding. */
    private static final int RECENT_RUNS = 50;

    /** A finding that every run has is kept open by the latest ones. */
    private static final int MOST_RUNS_PER_FINDING = 10;

    private static final Duration LONGEST_WAIT = Duration.ofMinutes(5);
    private static final String UNFINISHED =
            "select count(*) from analyses where source = 'watch' and finished_at is null and verdict is null";
    private static final String DEFERRED = "select from watched_logs where deferred and read_as is null";

    private final Database database;
    private final FindingTracker tracker;
    private final MissedRuns missedRuns;

    JobFindings(Database database, FindingTracker tracker, MissedRuns missedRuns) {
        this.database = database;
        this.tracker = tracker;
        this.missedRuns = missedRuns;
    }

    /**
     * Brings the tracked findings in line with the runs. The caller's transaction must hold a lock on the job's row.
     * While other logs are being analysed, what only a comparison with earlier runs shows is not yet announced: they
     * may be the very runs that show it to be usual.
     */
    void update(Subject job, UUID analysis) {
        boolean waits = database.count("select (" + UNFINISHED + ") + (exists (" + DEFERRED + "))::integer") > 0;
        database.update("""
                update jobs set waiting_since = case when ? then coalesce(waiting_since, now()) end, last_analysis_id = ?
                where id = ?""", waits, analysis, job.id());
        update(job, analysis, waits);
    }

    /**
     * Takes up the jobs whose wait is over, since the last log to be analysed may have been another job's. The backlog
     * is read newest first, so a job that has enough runs to compare need not wait for the rest of it.
     */
    @Bean
    RecurringWork announceComparisons(WorkSettings work, TransactionTemplate transaction) {
        return new RecurringWork("announce-comparisons", work.poll(), () -> {
            boolean more;
            do {
                more = transaction.execute(status -> endOneWait());
            } while (more);
        });
    }

    private boolean endOneWait() {
        Optional<Map.Entry<Subject, UUID>> due = database.one(
                """
                update jobs set waiting_since = null where id = (
                    select id from jobs where waiting_since is not null
                        and (waiting_since < ?
                            or ((%s and created_at <= waiting_since) = 0 and (runs > ? or not exists (%s))))
                    limit 1 for no key update skip locked)
                returning *""".formatted(UNFINISHED, DEFERRED),
                row -> Map.entry(
                        new Subject(Subject.Kind.JOB, row.id("id"), row.text("name")), row.id("last_analysis_id")),
                Instant.now().minus(LONGEST_WAIT),
                Slowdown.RECENT);
        due.ifPresent(job -> update(job.getKey(), job.getValue(), false));
        return due.isPresent();
    }

    private void update(Subject job, UUID analysis, boolean waits) {
        List<StoredRun> runs = watchedRuns(job.id());
        List<Occurrence> occurrences = occurrencesIn(runs, waits);
        Map<String, Occurrence> open = new LinkedHashMap<>();
        occurrences.stream()
                .filter(Occurrence::open)
                .forEach(each -> open.merge(each.id(), each, (known, later) -> later.reaches(known) ? later : known));

        Map<FindingObservation, UUID> late = new LinkedHashMap<>();
        occurrences.stream()
                .filter(each -> needsLateAlert(each, occurrences, open.get(each.id())))
                .forEach(each -> late.put(each.observation(), analysisOf(each.run(), analysis)));
        tracker.announce(job, late);
        tracker.announce(job, changes(runs, open, tracker.open(job), analysis));
        UUID resolvedIn = occurrences.stream()
                .filter(each -> !each.run().resolved().contains(each.id()))
                .flatMap(each -> each.resolvedBy().stream())
                .max(Comparator.comparing(StoredRun::endedAt))
                .map(run -> analysisOf(run, analysis))
                .orElse(analysis);
        Set<String> staying = new TreeSet<>(open.keySet());
        if (missedRuns.isStillMissed(job.id())) {
            staying.add(RunFinding.MISSED);
        }
        tracker.resolveAllBut(job, resolvedIn, staying);
        runs.forEach(run -> store(job.id(), run, occurrences));
    }

    /** In the order of their ends. */
    private List<StoredRun> watchedRuns(UUID job) {
        return database.list("""
                select * from job_runs where job_id = ? and application_id in (
                    select application_id from job_runs where job_id = ? and open_findings <> '[]'
                    union (select application_id from job_runs where job_id = ? and news_until is not null
                        order by recorded_at desc limit ?))
                order by started_at + duration_ms * interval '1 millisecond', started_at, application_id""", StoredRun::read, job, job, job, RECENT_RUNS);
    }

    private static List<Occurrence> occurrencesIn(List<StoredRun> runs, boolean waits) {
        List<Occurrence> occurrences = new ArrayList<>();
        Map<String, Integer> openRuns = new HashMap<>();
        for (int index = runs.size() - 1; index >= 0; index--) {
            StoredRun run = runs.get(index);
            boolean alertable = run.alertUntil() != null && run.alertUntil().isAfter(Instant.now());
            List<Occurrence> own = new ArrayList<>();
            for (RunFinding finding : run.findings()) {
                if ((alertable && (!waits || run.reported().contains(finding))) || run.hasTracked(finding.id())) {
                    Optional<StoredRun> resolvedBy = Resolution.of(run, finding, runs);
                    boolean open = resolvedBy.isEmpty()
                            && !run.resolved().contains(finding.id())
                            && openRuns.merge(finding.id(), 1, Integer::sum) <= MOST_RUNS_PER_FINDING;
                    own.add(new Occurrence(run, finding, resolvedBy, open));
                }
            }
            occurrences.addAll(0, own);
        }
        return occurrences;
    }

    /** Whether a finding arrives already resolved, and no alert was sent for the same finding in a neighbouring run. */
    private static boolean needsLateAlert(
            Occurrence late, List<Occurrence> occurrences, @Nullable Occurrence stillOpen) {
        return late.resolvedBy().isPresent()
                && !late.run().hasTracked(late.id())
                && (stillOpen == null || !stillOpen.reaches(late))
                && occurrences.stream()
                        .filter(other ->
                                other.id().equals(late.id()) && other.run().hasTracked(late.id()))
                        .noneMatch(other ->
                                other.reaches(late) && other.resolvedBy().equals(late.resolvedBy()));
    }

    /**
     * The open findings that differ from those tracked. What was only suspected of a run, or said of it on less
     * evidence, joins the chain of the failure: it is neither a second alert nor resolved while the job is failing.
     */
    private static Map<FindingObservation, UUID> changes(
            List<StoredRun> runs, Map<String, Occurrence> open, Map<String, TrackedFinding> tracked, UUID analysis) {
        Optional<String> failure = failureAmong(open.values(), tracked);
        Map<FindingObservation, UUID> changes = new LinkedHashMap<>();
        for (Occurrence each : open.values()) {
            RunFinding finding = each.finding();
            FindingObservation observation = finding.causedBy() == null && finding.suspectsFailure()
                    ? finding.observation(failure.orElse(null))
                    : each.observation();
            TrackedFinding before = tracked.get(each.id());
            UUID source = analysisOf(each.run(), before == null ? analysis : before.analysisId());
            if (before == null
                    || !before.analysisId().equals(source)
                    || !observation.equals(as(before, finding.check()))) {
                changes.put(observation, source);
            }
        }
        for (StoredRun run : runs) {
            Optional<String> cause = failureAmong(
                    open.values().stream()
                            .filter(each -> run.reported().stream()
                                    .anyMatch(finding -> finding.id().equals(each.id())))
                            .toList(),
                    tracked);
            for (String id : new TreeSet<>(run.open())) {
                TrackedFinding old = tracked.get(id);
                boolean withdrawn =
                        run.findings().stream().noneMatch(each -> each.id().equals(id));
                if (cause.isPresent() && withdrawn && !open.containsKey(id) && old != null && old.causedBy() == null) {
                    changes.put(
                            new FindingObservation(id, id, id, old.title(), old.severity(), cause.get()),
                            old.analysisId());
                }
            }
        }
        return changes;
    }

    /** The root cause of a failed run. One that is already tracked comes first, so that a new one gets its own alert. */
    private static Optional<String> failureAmong(Collection<Occurrence> open, Map<String, TrackedFinding> tracked) {
        return open.stream()
                .filter(each -> each.run().is(RunOutcome.FAILED)
                        && each.finding().check().equals(RunFinding.FAILURE)
                        && each.finding().causedBy() == null)
                .min(Comparator.comparing((Occurrence each) -> each.finding().severity())
                        .thenComparing(each -> !tracked.containsKey(each.id())))
                .map(Occurrence::id);
    }

    private static FindingObservation as(TrackedFinding finding, String check) {
        return new FindingObservation(
                finding.key(), finding.findingId(), check, finding.title(), finding.severity(), finding.causedBy());
    }

    private static UUID analysisOf(StoredRun run, UUID ifExpired) {
        return Objects.requireNonNullElse(run.run().analysisId(), ifExpired);
    }

    private void store(UUID job, StoredRun run, List<Occurrence> occurrences) {
        Set<String> open = new TreeSet<>();
        Set<String> resolved = new TreeSet<>(run.resolved());
        occurrences.stream()
                .filter(each ->
                        each.run().run().applicationId().equals(run.run().applicationId()))
                .forEach(each -> (each.open() ? open : resolved).add(each.id()));
        if (!open.equals(run.open()) || !resolved.equals(run.resolved())) {
            database.update(
                    "update job_runs set open_findings = ?, resolved_findings = ? where job_id = ? and application_id = ?",
                    Json.write(open),
                    Json.write(resolved),
                    job,
                    run.run().applicationId());
        }
    }

    private record Occurrence(StoredRun run, RunFinding finding, Optional<StoredRun> resolvedBy, boolean open) {
        String id() {
            return finding.id();
        }

        boolean reaches(Occurrence other) {
            return finding.severity().reaches(other.finding.severity());
        }

        FindingObservation observation() {
            return finding.observation(finding.causedBy());
        }
    }
}
