package dev.lakedoctor.eventlog.run;

import dev.lakedoctor.core.facts.run.Query;
import dev.lakedoctor.core.facts.run.Status;
import dev.lakedoctor.eventlog.json.Accumulators;
import dev.lakedoctor.eventlog.json.JsonTree;
import dev.lakedoctor.eventlog.json.LoggedPlan;
import dev.lakedoctor.eventlog.json.TextPool;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A SQL execution while the log is read. */
final class QueryState {
    private static final int MOST_SETTINGS = 300;
    private static final int MOST_JOBS = 10_000;
    private static final int LONGEST_DETAILS = 16_000;

    final long id;
    final long rootId;
    final long startMs;
    final String description;
    long endMs;
    Status status = Status.UNFINISHED;

    /** The micro-batch that it or its jobs named. */
    @Nullable
    BatchState batch;

    /** What it and its jobs are kept or dropped with; null while it runs in a micro-batch. */
    @Nullable
    DetailGroup detailGroup;

    /** Whether that group began with it, and so ends with it. */
    boolean ownsGroup;

    private final TextPool texts;
    private final String details;
    private final Map<String, String> settings;
    private final List<Integer> jobIds = new ArrayList<>();
    private boolean lastJobFailed;
    private @Nullable String error;
    private String planDescription = "";
    private LoggedPlan plan = LoggedPlan.NONE;
    private int replans;
    /** Roughly the bytes of its facts, when it was last weighed. */
    private long weight;

    QueryState(JsonTree start, TextPool texts, Accumulators accumulators) {
        this.texts = texts;
        this.id = start.number("executionId");
        this.rootId = start.has("rootExecutionId") ? start.number("rootExecutionId") : id;
        this.startMs = start.number("time");
        this.description = texts.keep(start.text("description"), TextPool.MESSAGE);
        this.details = texts.keep(start.text("details"), LONGEST_DETAILS);
        JsonTree modified = start.node("modifiedConfigs");
        this.settings = Map.copyOf(texts.settings(modified, MOST_SETTINGS, TextPool.MESSAGE, (name, value) -> true));
        takePlan(start, accumulators);
    }

    void replanned(JsonTree update, Accumulators accumulators) {
        replans++;
        takePlan(update, accumulators);
    }

    private void takePlan(JsonTree event, Accumulators accumulators) {
        planDescription = TextPool.shortenPlan(event.text("physicalPlanDescription"));
        if (event.value("sparkPlanInfo") instanceof LoggedPlan given) {
            plan = given;
            plan.join(accumulators);
        }
    }

    void jobStarted(JobState job) {
        if (jobIds.size() < MOST_JOBS) {
            jobIds.add(job.id);
        }
    }

    void jobEnded(JobState job) {
        lastJobFailed = job.status == Status.FAILED;
    }

    /** Spark 3.4 writes an empty object for no error. */
    static boolean hasError(JsonTree end) {
        String message = end.text("errorMessage");
        return !message.isBlank() && !message.equals("{}");
    }

    void ended(JsonTree end) {
        endMs = end.number("time");
        error = hasError(end) ? texts.trace(end.text("errorMessage")) : null;
        status = error != null || (lastJobFailed && !end.has("errorMessage")) ? Status.FAILED : Status.SUCCEEDED;
    }

    @Nullable
    String error() {
        return error;
    }

    /** The text of the operator that writes, if it has one. */
    @Nullable
    String write() {
        return plan.write();
    }

    /** Counts its present size in that group, and no longer in the one before. */
    void weighIn(DetailGroup next) {
        if (detailGroup != null) {
            detailGroup.detail.grow(detailGroup, -weight);
        }
        weight = 250
                + plan.weight()
                + 8L * jobIds.size()
                + TextPool.weight(settings)
                + TextPool.weight(description)
                + TextPool.weight(details)
                + TextPool.weight(planDescription)
                + TextPool.weight(error);
        detailGroup = next;
        next.detail.grow(next, weight);
    }

    Query fact() {
        Collections.sort(jobIds);
        return new Query(
                id,
                rootId < 0 ? id : rootId,
                description,
                details,
                startMs,
                endMs,
                status,
                error,
                settings,
                texts.mask(planDescription),
                plan.facts(texts),
                replans,
                jobIds);
    }
}
