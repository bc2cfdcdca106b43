package dev.lakedoctor.web.jobs;

import dev.lakedoctor.web.analyses.Analyses;
import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.database.Row;
import dev.lakedoctor.web.findings.Subject;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Names the stored runs again when the service starts with other naming rules, so that a job's earlier runs are in the
 * job that its later runs will join.
 */
@Component
final class StoredRunNames implements SmartInitializingSingleton {
    private final Database database;
    private final TransactionTemplate transaction;
    private final JobNaming naming;
    private final JobAssignments assignments;
    private final RunMover mover;
    private final Analyses analyses;

    StoredRunNames(
            Database database,
            TransactionTemplate transaction,
            JobNaming naming,
            JobAssignments assignments,
            RunMover mover,
            Analyses analyses) {
        this.database = database;
        this.transaction = transaction;
        this.naming = naming;
        this.assignments = assignments;
        this.mover = mover;
        this.analyses = analyses;
    }

    /** Every listener is registered by then, and no work has started. */
    @Override
    public void afterSingletonsInstantiated() {
        transaction.executeWithoutResult(status -> {
            assignments.lock();
            if (database.count("select count(*) from job_naming where digest = ?", naming.digest()) == 0) {
                renameAll();
                database.update("delete from job_naming");
                database.update("insert into job_naming values (?)", naming.digest());
            }
        });
    }

    private void renameAll() {
        Map<String, List<NamedRun>> byOldName = database.list("""
                        select job_id, application_id, analysis_id, started_at, name, given_name, short_name
                        from job_runs order by started_at desc, application_id""", Row.as(NamedRun.class)).stream()
                .collect(Collectors.groupingBy(NamedRun::shortName, LinkedHashMap::new, Collectors.toList()));
        Map<NamedRun, RunName> changed = new LinkedHashMap<>();
        byOldName.forEach((old, runs) -> {
            Map<NamedRun, RunName> names = names(runs);
            // Where no run keeps the old name, the latest runs keep its job, with its id, merges and splits.
            if (names.values().stream().noneMatch(name -> name.shortName().equals(old))) {
                assignments.rename(old, names.values().iterator().next().shortName());
            }
            names.entrySet().removeIf(run -> run.getValue().equals(run.getKey().names()));
            changed.putAll(names);
        });
        database.updateEach(
                "update job_runs set given_name = ?, short_name = ? where job_id = ? and application_id = ?",
                changed.entrySet(),
                run -> Arrays.<@Nullable Object>asList(
                        run.getValue().givenName(),
                        run.getValue().shortName(),
                        run.getKey().jobId(),
                        run.getKey().applicationId()));
        regroup(changed);
    }

    /** In the order of the runs. One whose analysis has expired takes the name that a property gives all the others. */
    private Map<NamedRun, RunName> names(List<NamedRun> runs) {
        Map<NamedRun, RunName> names = new LinkedHashMap<>();
        for (NamedRun run : runs) {
            String given = naming.readsProperties(run.name()) ? givenName(run) : null;
            names.put(run, naming.of(run.name(), given, run.startedAt()));
        }
        List<RunName> known = names.entrySet().stream()
                .filter(run -> run.getKey().analysisId() != null)
                .map(Map.Entry::getValue)
                .toList();
        if (known.stream().map(RunName::shortName).distinct().count() == 1
                && known.get(0).givenName() != null) {
            RunName others = known.get(0);
            names.replaceAll((run, name) ->
                    name.givenName() == null ? new RunName(run.name(), others.givenName(), others.shortName()) : name);
        }
        return names;
    }

    private @Nullable String givenName(NamedRun run) {
        return run.analysisId() == null
                ? run.givenName()
                : naming.givenName(run.name(), analyses.facts(run.analysisId()).orElse(null));
    }

    private void regroup(Map<NamedRun, RunName> changed) {
        Map<Move, Set<String>> moves = new LinkedHashMap<>();
        changed.forEach((run, name) -> {
            UUID to = assignments.jobOf(name).id();
            if (!to.equals(run.jobId())) {
                moves.computeIfAbsent(new Move(run.jobId(), to), move -> new TreeSet<>())
                        .add(run.applicationId());
            }
        });
        Set<UUID> touched = new LinkedHashSet<>();
        changed.keySet().forEach(run -> touched.add(run.jobId()));
        moves.forEach((move, applications) -> {
            Subject from = job(move.from());
            Subject to = job(move.to());
            if (!from.equals(to)) {
                mover.move(from, to, applications);
                touched.add(to.id());
            }
        });
        touched.stream().map(this::job).distinct().toList().forEach(mover::judgeAgain);
    }

    /** An earlier move may have merged it. */
    private Subject job(UUID id) {
        return database.one(
                        "select id, name from jobs where id = coalesce((select job_id from merged_jobs where id = ?), ?)",
                        row -> new Subject(Subject.Kind.JOB, row.id("id"), row.text("name")),
                        id,
                        id)
                .orElseThrow();
    }

    private record Move(UUID from, UUID to) {}

    private record NamedRun(
            UUID jobId,
            String applicationId,
            @Nullable UUID analysisId,
            Instant startedAt,
            String name,
            @Nullable String givenName,
            String shortName) {
        RunName names() {
            return new RunName(name, givenName, shortName);
        }
    }
}
