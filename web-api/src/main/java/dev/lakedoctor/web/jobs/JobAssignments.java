package dev.lakedoctor.web.jobs;

import dev.lakedoctor.core.internal.json.Json;
import dev.lakedoctor.core.report.Verdict;
import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.database.Row;
import dev.lakedoctor.web.findings.Subject;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Which job gets the runs of each name. Its methods run in the caller's transaction. */
@Component
final class JobAssignments {
    /** The first keys of this class's advisory locks. */
    private static final int ALL_JOBS = 0x4a4f4253;

    private static final int ONE_NAME = ALL_JOBS + 1;

    private final Database database;

    JobAssignments(Database database) {
        this.database = database;
    }

    /** Keeps runs from being recorded until the transaction ends. */
    void lock() {
        database.count("select count(*) from pg_advisory_xact_lock(?, 0)", ALL_JOBS);
    }

    /** The job of a run, which is made if there is none. It is locked, so that its runs are recorded one at a time. */
    Subject jobOf(RunName run) {
        database.count("select count(*) from pg_advisory_xact_lock_shared(?, 0)", ALL_JOBS);
        return find(run).orElseGet(() -> {
            // Two first runs may arrive together, on different replicas.
            database.count(
                    "select count(*) from pg_advisory_xact_lock(?, ?)",
                    ONE_NAME,
                    run.shortName().hashCode());
            return find(run).orElseGet(() -> {
                Subject job = create(run.shortName());
                assign(run.shortName(), List.of(), List.of(), job);
                return job;
            });
        });
    }

    /** A job with no runs, to which no name is assigned yet. */
    Subject create(String name) {
        UUID derived = JobIds.of(name);
        UUID id = database.count("select count(*) from jobs where id = ?", derived) == 0 ? derived : UUID.randomUUID();
        database.update(
                "insert into jobs (id, name, last_run_at, verdict) values (?, ?, now(), ?)",
                id,
                name,
                Verdict.INCONCLUSIVE);
        database.update("delete from merged_jobs where id = ?", id);
        return new Subject(Subject.Kind.JOB, id, name);
    }

    void merge(Subject from, Subject to) {
        database.update("update job_assignments set job_id = ? where job_id = ?", to.id(), from.id());
    }

    /** Of the runs that one job would get, those whose name contains a text go to the other. */
    void split(Subject from, String text, Subject to) {
        for (Assignment old : database.list(
                "delete from job_assignments where job_id = ? returning *", Row.as(Assignment.class), from.id())) {
            assign(old.shortName(), with(old.containing(), text), old.lacking(), to);
            if (!old.shortName().contains(text)) {
                assign(old.shortName(), old.containing(), with(old.lacking(), text), from);
            }
        }
    }

    /** Hands the jobs of a short name to another. Returns false, and changes nothing, if that one has a job. */
    boolean rename(String from, String to) {
        if (database.count("select count(*) from job_assignments where short_name = ?", to) > 0) {
            return false;
        }
        for (UUID job : database.ids("""
                update jobs set name = ?
                where name = ? and id in (select job_id from job_assignments where short_name = ?) returning id""", to, from, from)) {
            database.update("update tracked_findings set subject = ? where job_id = ?", to, job);
        }
        database.update("update job_assignments set short_name = ? where short_name = ?", to, from);
        return true;
    }

    /** One without conditions comes last, since it may only have replaced a deleted part of a split job. */
    private Optional<Subject> find(RunName run) {
        return database
                .list(
                        "select * from job_assignments where short_name = ? order by containing = '[]' and lacking = '[]', number",
                        Row.as(Assignment.class),
                        run.shortName())
                .stream()
                .filter(assignment -> assignment.containing().stream().allMatch(run::contains)
                        && assignment.lacking().stream().noneMatch(run::contains))
                .findFirst()
                .flatMap(assignment -> database.one(
                        "select id, name from jobs where id = ? for no key update",
                        row -> new Subject(Subject.Kind.JOB, row.id("id"), row.text("name")),
                        assignment.jobId()));
    }

    private void assign(String shortName, List<String> containing, List<String> lacking, Subject job) {
        database.update(
                "insert into job_assignments (short_name, containing, lacking, job_id) values (?, ?, ?, ?)",
                shortName,
                Json.write(containing),
                Json.write(lacking),
                job.id());
    }

    private static List<String> with(List<String> texts, String text) {
        return Stream.concat(texts.stream(), Stream.of(text)).toList();
    }

    private record Assignment(String shortName, List<String> containing, List<String> lacking, UUID jobId) {}
}
