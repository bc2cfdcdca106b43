package dev.lakedoctor.web.jobs;

import dev.lakedoctor.core.internal.json.Json;
import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.findings.FindingMover;
import dev.lakedoctor.web.findings.Subject;
import dev.lakedoctor.web.findings.TrackedFinding;
import dev.lakedoctor.web.owners.Owners;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Moves runs between jobs, with their analyses and tracked findings. The caller holds {@link JobAssignments#lock}. */
@Component
final class RunMover {
    private final Database database;
    private final JobAssignments assignments;
    private final FindingMover findingMover;
    private final RunHistory history;
    private final JobFindings findings;
    private final Owners owners;

    RunMover(
            Database database,
            JobAssignments assignments,
            FindingMover findingMover,
            RunHistory history,
            JobFindings findings,
            Owners owners) {
        this.database = database;
        this.assignments = assignments;
        this.findingMover = findingMover;
        this.history = history;
        this.findings = findings;
        this.owners = owners;
    }

    /** A job that is left with no run is deleted. Both need {@link #judgeAgain} once all moves are made. */
    void move(Subject from, Subject to, Set<String> applications) {
        database.ids("select id from jobs where id in (?, ?) order by id for no key update", from.id(), to.id());
        Map<Boolean, List<StoredRun>> moves = runsOf(from).stream()
                .collect(Collectors.partitioningBy(
                        run -> applications.contains(run.run().applicationId())));
        List<StoredRun> moved = moves.getOrDefault(true, List.of());
        List<StoredRun> left = moves.getOrDefault(false, List.of());
        if (left.isEmpty()) {
            findingMover.merge(from, to);
        } else {
            findingMover.split(from, tracked(left), to, tracked(moved));
        }
        moved.forEach(run -> move(from, to, run.run()));
        if (left.isEmpty()) {
            assignments.merge(from, to);
            // A missed run stays missed, unless the other job has a later one.
            database.update(
                    "update jobs set missed_after = greatest(missed_after, (select missed_after from jobs where id = ?)) where id = ?",
                    from.id(),
                    to.id());
            database.update("update analyses set job_id = ? where job_id = ?", to.id(), from.id());
            database.update("update alerts set subject_id = ? where subject_id = ?", to.id(), from.id());
            database.update("update merged_jobs set job_id = ? where job_id = ?", to.id(), from.id());
            database.update("insert into merged_jobs values (?, ?)", from.id(), to.id());
            database.update("delete from jobs where id = ?", from.id());
        }
    }

    /** Compares a job's runs with their new neighbours. What only that shows is of the past, and opens no finding. */
    void judgeAgain(Subject job) {
        Map<String, Set<String>> before = new HashMap<>();
        runsOf(job).forEach(run -> before.put(run.run().applicationId(), findingIds(run)));
        if (before.isEmpty()) {
            return;
        }
        history.judgeAll(job.id());
        history.summarize(job.id());
        database.update("delete from job_tables where job_id = ?", job.id());
        List<StoredRun> runs = runsOf(job);
        history.linkTables(
                job.id(),
                runs.stream().flatMap(run -> run.run().tables().stream()).toList());
        if (runs.get(0).run().analysisId() != null) {
            // Who submits the job is read again from its latest run.
            database.update("update jobs set submission = null where id = ?", job.id());
        }
        owners.assignJob(job.id());
        for (StoredRun run : runs) {
            Set<String> past = findingIds(run);
            past.removeAll(before.getOrDefault(run.run().applicationId(), Set.of()));
            if (!past.isEmpty()) {
                past.addAll(run.resolved());
                database.update(
                        "update job_runs set resolved_findings = ? where job_id = ? and application_id = ?",
                        Json.write(past),
                        job.id(),
                        run.run().applicationId());
            }
        }
        Stream.concat(
                        runs.stream().map(run -> run.run().analysisId()).filter(Objects::nonNull),
                        database
                                .ids("select analysis_id as id from tracked_findings where job_id = ?", job.id())
                                .stream())
                .findFirst()
                .ifPresent(analysis -> findings.update(job, analysis));
    }

    /** An application that both jobs have is kept once, as a watched run if either is. */
    private void move(Subject from, Subject to, JobRun run) {
        String application = run.applicationId();
        database.update(
                "delete from job_runs where job_id = ? and application_id = ? and news_until is null",
                to.id(),
                application);
        database.update("""
                update job_runs set job_id = ? where job_id = ? and application_id = ?
                    and not exists (select from job_runs where job_id = ? and application_id = ?)""", to.id(), from.id(), application, to.id(), application);
        database.update("delete from job_runs where job_id = ? and application_id = ?", from.id(), application);
        database.update("""
                with recursive own as (
                    select id, based_on from analyses where id = ?
                    union select analyses.id, analyses.based_on from analyses join own on analyses.id = own.based_on)
                update analyses set job_id = ? where job_id = ? and id in (select id from own)""", run.analysisId(), to.id(), from.id());
    }

    /** Newest first. */
    private List<StoredRun> runsOf(Subject job) {
        return database.list(
                "select * from job_runs where job_id = ? order by started_at desc", StoredRun::read, job.id());
    }

    private static Set<String> findingIds(StoredRun run) {
        return run.findings().stream().map(RunFinding::id).collect(Collectors.toCollection(TreeSet::new));
    }

    private static Map<String, TrackedFinding.State> tracked(List<StoredRun> runs) {
        Map<String, TrackedFinding.State> states = new HashMap<>();
        runs.forEach(run -> run.resolved().forEach(id -> states.put(id, TrackedFinding.State.RESOLVED)));
        runs.forEach(run -> run.open().forEach(id -> states.put(id, TrackedFinding.State.OPEN)));
        return states;
    }
}
