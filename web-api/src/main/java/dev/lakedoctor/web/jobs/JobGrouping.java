package dev.lakedoctor.web.jobs;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.internal.masking.Secrets;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.web.api.Problem;
import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.database.Row;
import dev.lakedoctor.web.findings.Subject;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** Merges and splits jobs as an operator asks. */
@Component
class JobGrouping {
    private final Database database;
    private final JobAssignments assignments;
    private final RunMover mover;

    JobGrouping(Database database, JobAssignments assignments, RunMover mover) {
        this.database = database;
        this.assignments = assignments;
        this.mover = mover;
    }

    @Transactional
    void merge(UUID into, List<UUID> others) {
        if (others.isEmpty() || others.stream().anyMatch(other -> other == null || other.equals(into))) {
            throw new BadInputException("Give one or more other jobs to merge into this one.");
        }
        assignments.lock();
        Subject target = job(into);
        for (UUID other : new LinkedHashSet<>(others)) {
            mover.move(job(other), target, runsOf(other).keySet());
        }
        mover.judgeAgain(target);
    }

    /** Returns the new job. */
    @Transactional
    UUID split(UUID id, String containing, @Nullable String name) {
        if (containing.isBlank() || containing.length() > StepNames.LONGEST) {
            throw new BadInputException("Give a text of up to " + StepNames.LONGEST
                    + " characters that the names of the runs to split off contain.");
        }
        assignments.lock();
        Subject source = job(id);
        Map<String, RunName> runs = runsOf(id);
        int all = runs.size();
        runs.values().removeIf(run -> !run.contains(containing));
        if (runs.isEmpty() || runs.size() == all) {
            throw Problem.CONFLICT.because((runs.isEmpty() ? "No" : "Every") + " run of " + source.name() + " has '"
                    + containing + "' in its name, so there is nothing to split.");
        }
        String title = name == null || name.isBlank() ? nameFor(runs.values(), source, containing) : name.strip();
        Subject target = assignments.create(Words.clip(Secrets.mask(title), StepNames.LONGEST));
        assignments.split(source, containing, target);
        mover.move(source, target, runs.keySet());
        mover.judgeAgain(source);
        mover.judgeAgain(target);
        return target.id();
    }

    /** A job that was merged gets its name back. */
    private static String nameFor(Collection<RunName> runs, Subject source, String text) {
        List<String> names = runs.stream().map(RunName::shortName).distinct().toList();
        return names.size() == 1 && !names.contains(source.name()) ? names.get(0) : source.name() + " (" + text + ")";
    }

    /** By application id. */
    private Map<String, RunName> runsOf(UUID job) {
        Map<String, RunName> runs = new TreeMap<>();
        database.list(
                        "select application_id, name, given_name, short_name from job_runs where job_id = ?",
                        row -> Map.entry(
                                row.text("application_id"),
                                Row.as(RunName.class).apply(row)),
                        job)
                .forEach(run -> runs.put(run.getKey(), run.getValue()));
        return runs;
    }

    private Subject job(UUID id) {
        return database.one(
                        "select name from jobs where id = ?",
                        row -> new Subject(Subject.Kind.JOB, id, row.text("name")),
                        id)
                .orElseThrow(() -> Problem.NOT_FOUND.because("There is no job " + id + "."));
    }
}
