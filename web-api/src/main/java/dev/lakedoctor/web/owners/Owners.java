package dev.lakedoctor.web.owners;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.facts.Facts;
import dev.lakedoctor.core.internal.json.Json;
import dev.lakedoctor.web.analyses.Analyses;
import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.storage.StorageRoots;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Keeps the column {@code owner} of jobs and tables in line with the operator's rules. It is null for the unowned. */
@Component
public final class Owners implements InitializingBean {
    private static final String LATEST_RUN =
            "select analysis_id from job_runs where job_id = jobs.id order by started_at desc, application_id limit 1";

    /** Rows are locked in one order, and only if they change, since the runs of several jobs may ask at once. */
    private static final String DERIVE_TABLE_OWNERS = """
            update tables set owner = changed.derived from (
                select id, derived from tables, lateral (
                    select coalesce(rule_owner, case when count(distinct jobs.owner) = 1 then min(jobs.owner) end) derived
                    from job_tables join jobs on jobs.id = job_id where job_tables.place = tables.place) writers
                where %s and owner is distinct from derived order by id for no key update of tables) changed
            where tables.id = changed.id""";

    private final Database database;
    private final Analyses analyses;
    private final OwnerSettings settings;
    private final TransactionTemplate transaction;

    Owners(Database database, Analyses analyses, OwnerSettings settings, TransactionTemplate transaction) {
        this.database = database;
        this.analyses = analyses;
        this.settings = settings;
        this.transaction = transaction;
    }

    /** The rules may have changed since the last start. */
    @Override
    public void afterPropertiesSet() {
        for (UUID job : database.ids(
                "select id from jobs where ? or owner is not null",
                !settings.rules().isEmpty())) {
            transaction.executeWithoutResult(status -> applyToJob(job));
        }
        database.ids("select id from tables").forEach(this::applyToTable);
        database.update(DERIVE_TABLE_OWNERS.formatted("true"));
    }

    /** The owner of a job or watched table. */
    public Optional<String> of(UUID subject) {
        return database.one("""
                select owner from (select id, owner from jobs union all select id, owner from tables) subjects
                where id = ? and owner is not null""", row -> row.text("owner"), subject);
    }

    /** Takes in a run that was just stored under its job. Only the job's latest run says who submits it. */
    public void recordRun(UUID job, UUID analysis, Facts facts) {
        facts.lastRun()
                .ifPresent(run -> database.update(
                        "update jobs set submission = ? where id = ? and (" + LATEST_RUN + ") = ?",
                        Json.write(Submission.of(run)),
                        job,
                        analysis));
        assignJob(job);
    }

    /** Applies the rules to a job whose name or runs have changed, and to the tables that it writes. */
    public void assignJob(UUID job) {
        if (!settings.rules().isEmpty()) {
            applyToJob(job);
            database.update(
                    DERIVE_TABLE_OWNERS.formatted("place in (select place from job_tables where job_id = ?)"), job);
        }
    }

    /** Applies the rules to a table that is new, renamed or moved. */
    public void assignTable(UUID table) {
        applyToTable(table);
        database.update(DERIVE_TABLE_OWNERS.formatted("id = ?"), table);
    }

    private void applyToJob(UUID id) {
        database.one(
                        "select name, submission, (" + LATEST_RUN + ") from jobs where id = ? for no key update",
                        row -> new StoredJob(
                                row.text("name"),
                                row.jsonOrNull("submission", Submission.class),
                                row.idOrNull("analysis_id")),
                        id)
                .ifPresent(job -> {
                    Submission submission =
                            Objects.requireNonNullElseGet(job.submission(), () -> recover(id, job.analysis()));
                    List<String> places = new ArrayList<>(database.list(
                            "select place from job_tables where job_id = ?", row -> row.text("place"), id));
                    placeOf(submission.log()).ifPresent(places::add);
                    String owner =
                            settings.ownerOf(job.name(), places, submission).orElse(null);
                    database.update(
                            "update jobs set owner = ? where id = ? and owner is distinct from ?", owner, id, owner);
                });
    }

    /** A job that has no submission stored takes it from its latest analysis, unless that has expired. */
    private Submission recover(UUID job, @Nullable UUID analysis) {
        Submission submission = Optional.ofNullable(analysis)
                .flatMap(analyses::facts)
                .flatMap(Facts::lastRun)
                .map(Submission::of)
                .orElse(Submission.UNKNOWN);
        database.update("update jobs set submission = ? where id = ?", Json.write(submission), job);
        return submission;
    }

    private void applyToTable(UUID id) {
        String owner = database.one(
                        "select name, place from tables where id = ?",
                        row -> settings.ownerOf(row.text("name"), List.of(row.text("place")), Submission.UNKNOWN),
                        id)
                .flatMap(found -> found)
                .orElse(null);
        database.update(
                "update tables set rule_owner = ? where id = ? and rule_owner is distinct from ?", owner, id, owner);
    }

    /** An upload has a name, and no place. */
    private static Optional<String> placeOf(String log) {
        try {
            return log.startsWith("/") || log.contains(":/") ? Optional.of(StorageRoots.place(log)) : Optional.empty();
        } catch (BadInputException | IllegalArgumentException notAPath) {
            return Optional.empty();
        }
    }

    private record StoredJob(
            String name,
            @Nullable Submission submission,
            @Nullable UUID analysis) {}
}
