package dev.lakedoctor.eventlog.run;

import dev.lakedoctor.core.facts.run.Job;
import dev.lakedoctor.core.facts.run.Status;
import dev.lakedoctor.core.internal.settings.SparkKeys;
import dev.lakedoctor.eventlog.json.JsonTree;
import dev.lakedoctor.eventlog.json.StackTracePrinter;
import dev.lakedoctor.eventlog.json.TextPool;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** A job while the log is read. */
final class JobState {
    private static final int MOST_PROPERTIES = 60;
    private static final String GROUP = "spark.jobGroup.id";
    private static final String CALL_SITE = "callSite.short";
    private static final String QUERY = "spark.sql.execution.id";
    private static final String ROOT_QUERY = "spark.sql.execution.root.id";
    private static final String STREAM = "sql.streaming.queryId";
    private static final String BATCH = "streaming.sql.batchId";
    private static final String DSTREAM_BATCH = "spark.streaming.internal.batchTime";
    private static final Set<String> KEPT_ELSEWHERE = Set.of(
            SparkKeys.JOB_DESCRIPTION,
            GROUP,
            CALL_SITE,
            "callSite.long",
            QUERY,
            ROOT_QUERY,
            STREAM,
            BATCH,
            DSTREAM_BATCH);

    final int id;
    final long startMs;
    final @Nullable Long queryId;
    final @Nullable String streamId;
    final @Nullable Long batchId;
    /** Its place among the jobs that the totals count. */
    final long ordinal;

    /** What it is kept or dropped with; null if it began outside the window. */
    @Nullable
    DetailGroup detailGroup;

    /** Whether that group began with it, and so ends with it. */
    boolean ownsGroup;

    @Nullable
    BatchState batch;

    long endMs;
    Status status = Status.UNFINISHED;

    private final String description;
    private final String group;
    private final String callSite;
    private final @Nullable Long rootQueryId;
    private final List<Integer> stageIds;
    private final Map<String, String> properties;
    private @Nullable String failure;

    JobState(JsonTree start, long nowMs, long ordinal, EnvironmentFilter environment, TextPool texts) {
        JsonTree given = start.node("Properties");
        this.id = start.integer("Job ID");
        this.ordinal = ordinal;
        this.startMs = start.has("Submission Time") ? start.number("Submission Time") : nowMs;
        this.description = texts.keep(given.text(SparkKeys.JOB_DESCRIPTION), TextPool.MESSAGE);
        this.group = texts.name(given.text(GROUP));
        this.callSite = texts.name(given.has(CALL_SITE) ? given.text(CALL_SITE) : lastStageName(start));
        this.queryId = given.numberOrNull(QUERY);
        this.rootQueryId = given.numberOrNull(ROOT_QUERY);
        this.streamId = given.has(STREAM) ? texts.name(given.text(STREAM)) : null;
        this.batchId = given.numberOrNull(given.has(BATCH) ? BATCH : DSTREAM_BATCH);
        this.stageIds = start.integers("Stage IDs", true);
        BiPredicate<String, String> own =
                (name, value) -> !KEPT_ELSEWHERE.contains(name) && !environment.startedWith(name, value);
        this.properties = Map.copyOf(texts.settings(given, MOST_PROPERTIES, TextPool.NAME, own));
    }

    private static String lastStageName(JsonTree start) {
        JsonTree last = JsonTree.EMPTY;
        for (JsonTree stage : start.nodes("Stage Infos")) {
            last = stage.number("Stage ID") >= last.number("Stage ID") ? stage : last;
        }
        return last.text("Stage Name");
    }

    boolean needs(int stageId) {
        return Collections.binarySearch(stageIds, stageId) >= 0;
    }

    void ended(JsonTree end, long nowMs, TextPool texts) {
        endMs = end.has("Completion Time") ? end.number("Completion Time") : nowMs;
        JsonTree result = end.node("Job Result");
        status = result.text("Result").equals("JobFailed") ? Status.FAILED : Status.SUCCEEDED;
        if (status == Status.FAILED) {
            JsonTree exception = result.node("Exception");
            failure = texts.trace(StackTracePrinter.after(exception.text("Message"), exception));
        }
    }

    @Nullable
    String failure() {
        return failure;
    }

    /** Roughly the bytes of its facts, without its failure. */
    long weight() {
        return 300
                + 8L * stageIds.size()
                + TextPool.weight(properties)
                + TextPool.weight(description)
                + group.length()
                + callSite.length();
    }

    Job fact(boolean followsOmitted) {
        return new Job(
                id,
                startMs,
                endMs,
                status,
                description,
                group,
                callSite,
                queryId,
                rootQueryId,
                streamId,
                batchId,
                stageIds,
                properties,
                failure,
                followsOmitted);
    }
}
