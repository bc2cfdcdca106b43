package dev.lakedoctor.web.jobs;

import dev.lakedoctor.web.api.Page;
import dev.lakedoctor.web.api.Paging;
import dev.lakedoctor.web.api.Problem;
import dev.lakedoctor.web.api.Sorting;
import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.database.Filter;
import dev.lakedoctor.web.database.Row;
import dev.lakedoctor.web.tables.Tables;
import io.swagger.v3.oas.annotations.Operation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1")
class JobRoutes {
    private static final Map<String, String> SORTABLE =
            Map.of("name", "lower(name)", "runs", "runs", "lastRunAt", "last_run_at");

    private final Database database;
    private final Tables tables;
    private final WatchedLogs watched;
    private final JobGrouping grouping;
    private final RunHistory history;

    JobRoutes(Database database, Tables tables, WatchedLogs watched, JobGrouping grouping, RunHistory history) {
        this.database = database;
        this.tables = tables;
        this.watched = watched;
        this.grouping = grouping;
        this.history = history;
    }

    @Operation(summary = "List jobs, the most recently run first, or those that write a watched table")
    @GetMapping("/jobs")
    Page<Job> listJobs(
            @RequestParam(required = false) @Nullable String q,
            @RequestParam(required = false) @Nullable UUID table,
            @RequestParam(required = false) @Nullable String owner,
            @RequestParam(required = false) @Nullable Boolean owned,
            @ParameterObject Sorting sorting,
            @ParameterObject Paging paging) {
        Filter filter = new Filter()
                .containing("name", q)
                .where("owner = ?", owner)
                .where("(owner is not null) = ?", owned)
                .where("id in (select job_id from job_tables join tables using (place) where tables.id = ?)", table);
        return database.page(
                "jobs", filter, sorting.order("last_run_at desc, id", SORTABLE), paging, Row.as(Job.class));
    }

    @Operation(summary = "Get a job, or the job that it was merged into")
    @GetMapping("/jobs/{id}")
    Job getJob(@PathVariable UUID id) {
        return database.one(
                        "select * from jobs where id = coalesce((select job_id from merged_jobs where id = ?), ?)",
                        Row.as(Job.class),
                        id,
                        id)
                .orElseThrow(() -> Problem.NOT_FOUND.because("There is no job " + id + "."));
    }

    @Operation(summary = "Delete a job, with its run history and tracked findings. Its analyses are kept")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Transactional
    @DeleteMapping("/jobs/{id}")
    void deleteJob(@PathVariable UUID id) {
        if (database.update("delete from jobs where id = ?", id) == 0) {
            throw Problem.NOT_FOUND.because("There is no job " + id + ".");
        }
        database.update("update analyses set job_id = null where job_id = ?", id);
    }

    /** The jobs whose runs are taken over. */
    record MergeRequest(List<UUID> jobs) {}

    @Operation(summary = "Merge other jobs into this one, with their runs, findings and later runs")
    @PostMapping("/jobs/{id}/merges")
    Job mergeJobs(@PathVariable UUID id, @RequestBody MergeRequest request) {
        grouping.merge(id, Objects.requireNonNullElse(request.jobs(), List.of()));
        return getJob(id);
    }

    /**
     * Which runs become a job of their own.
     *
     * @param containing a text in their names, in the same letter case
     * @param name of the new job
     */
    record SplitRequest(String containing, @Nullable String name) {}

    @Operation(summary = "Make a new job of this job's runs whose names contain a text, and of later such runs")
    @ResponseStatus(HttpStatus.CREATED)
    @PostMapping("/jobs/{id}/splits")
    Job splitJob(@PathVariable UUID id, @RequestBody SplitRequest request) {
        return getJob(grouping.split(id, Objects.requireNonNullElse(request.containing(), ""), request.name()));
    }

    @Operation(summary = "Get an earlier run of the usual duration, to compare the run of an analysis with")
    @GetMapping("/jobs/{id}/usual-run")
    JobRun getUsualRun(@PathVariable UUID id, @RequestParam UUID analysis) {
        return history.usualRun(getJob(id).id(), analysis)
                .orElseThrow(() ->
                        Problem.NOT_FOUND.because("No earlier run that did the same work still has its analysis."));
    }

    @Operation(summary = "List a job's runs, newest first")
    @GetMapping("/jobs/{id}/runs")
    Page<JobRun> listJobRuns(@PathVariable UUID id, @ParameterObject Paging paging) {
        Filter ofJob = new Filter().where("job_id = ?", getJob(id).id());
        Page<JobRun> runs = database.page("job_runs", ofJob, "started_at desc, application_id", paging, JobRun::read);
        Map<JobRun.Written, JobRun.Written> links = new HashMap<>();
        UnaryOperator<JobRun.Written> link = table -> links.computeIfAbsent(table, this::link);
        List<JobRun> linked = runs.items().stream()
                .map(run ->
                        run.with(run.slower(), run.tables().stream().map(link).toList(), run.missingWrites()))
                .toList();
        return new Page<>(linked, runs.page(), runs.size(), runs.total());
    }

    @Operation(
            summary = "List the watched folders of event logs and driver logs, with the result of their last listing")
    @GetMapping("/event-log-folders")
    Page<EventLogFolder> listEventLogFolders(@ParameterObject Paging paging) {
        return Page.of(watched.folders(), paging);
    }

    private JobRun.Written link(JobRun.Written table) {
        return new JobRun.Written(
                table.name(),
                table.path(),
                Optional.ofNullable(table.path()).flatMap(tables::at).orElse(null));
    }
}
