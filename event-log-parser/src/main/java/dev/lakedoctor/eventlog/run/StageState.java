package dev.lakedoctor.eventlog.run;

import dev.lakedoctor.core.facts.run.Rdd;
import dev.lakedoctor.core.facts.run.Stage;
import dev.lakedoctor.core.facts.run.Status;
import dev.lakedoctor.core.facts.run.TaskCounts;
import dev.lakedoctor.core.internal.settings.SparkKeys;
import dev.lakedoctor.eventlog.json.Accumulators;
import dev.lakedoctor.eventlog.json.JsonTree;
import dev.lakedoctor.eventlog.json.TaskEvent;
import dev.lakedoctor.eventlog.json.TextPool;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A stage attempt while the log is read. */
final class StageState {
    private static final int MOST_RDDS = 1_000;
    private static final int LONGEST_DETAILS = 16_000;
    private static final int MOST_ACCUMULATORS = 50;

    final int id;
    final int attempt;
    final @Nullable JobState job;
    final DetailGroup detailGroup;
    /** Whether the totals count it, which they do from its submission unless it turns out to have been skipped. */
    boolean counted;

    private final TextPool texts;
    private String name = "";
    private String details = "";
    private String description = "";
    private int plannedTasks;
    private int profile;
    private List<Integer> parentIds = List.of();
    private List<Rdd> rdds = List.of();
    private long startMs;
    private long endMs;
    private long firstLaunchMs;
    private Status status = Status.UNFINISHED;
    private @Nullable String failure;
    private Map<String, Long> accumulators = Map.of();

    private final long[] sums = new long[TaskEvent.FIRST_PEAK];
    private long delayMs;
    private final Tally succeeded = new Tally();
    private final Tally failed = new Tally();
    private final Tally killed = new Tally();
    private final Tally resubmitted = new Tally();
    private final Tally speculative = new Tally();
    private final TaskPauses pauses = new TaskPauses();
    private @Nullable TaskDistributions distributions = new TaskDistributions();
    private TaskDistributions.@Nullable Summary summary;

    StageState(int id, int attempt, @Nullable JobState job, DetailGroup detailGroup, TextPool texts) {
        this.detailGroup = detailGroup;
        this.id = id;
        this.attempt = attempt;
        this.job = job;
        this.texts = texts;
    }

    static long key(long id, long attempt) {
        return (id << Integer.SIZE) + attempt;
    }

    /** Spark 1 and 2.0 post the event before they set its time, so the log's clock stands in until the stage ends. */
    void submitted(JsonTree info, JsonTree properties, long nowMs) {
        describe(info);
        description = texts.keep(properties.text(SparkKeys.JOB_DESCRIPTION), TextPool.MESSAGE);
        startMs = info.has("Submission Time") ? info.number("Submission Time") : nowMs;
        List<JsonTree> listed = info.nodes("RDD Info");
        List<Rdd> facts = new ArrayList<>();
        for (JsonTree rdd : listed.subList(0, Math.min(listed.size(), MOST_RDDS))) {
            facts.add(RddParser.fact(rdd, texts));
        }
        rdds = List.copyOf(facts);
    }

    private void describe(JsonTree info) {
        name = texts.name(info.text("Stage Name"));
        details = texts.keep(info.text("Details"), LONGEST_DETAILS);
        plannedTasks = info.integer("Number of Tasks");
        profile = info.integer("Resource Profile Id");
        parentIds = info.integers("Parent IDs", true);
    }

    void completed(JsonTree info, Accumulators sqlMetrics) {
        if (!counted) {
            describe(info);
        }
        if (info.has("Submission Time")) {
            startMs = info.number("Submission Time");
        }
        endMs = info.number("Completion Time");
        failure = info.has("Failure Reason") ? texts.trace(info.text("Failure Reason")) : null;
        status = failure == null ? Status.SUCCEEDED : Status.FAILED;
        Map<String, Long> named = new HashMap<>();
        for (JsonTree accumulable : info.nodes("Accumulables")) {
            String label = accumulable.text("Name");
            Long value = label.startsWith("internal.") ? null : accumulable.numberOrNull("Value");
            if (value == null) {
                continue;
            }
            sqlMetrics.of(accumulable.number("ID")).report(value, id);
            if (!accumulable.flag("Internal") && !accumulable.has("Metadata") && named.size() < MOST_ACCUMULATORS) {
                named.put(texts.name(label), value);
            }
        }
        accumulators = Map.copyOf(named);
    }

    boolean ranTasks() {
        return firstLaunchMs != 0;
    }

    /** Roughly the bytes that its facts will have once it is over, without its failure. */
    long weight() {
        // Two lists hold five tasks each, and up to 32 executors have a row.
        long weight = 2_700 + 1_300L * Math.min(plannedTasks, 5) + 160L * Math.min(plannedTasks, 32);
        for (Rdd rdd : rdds) {
            weight += 130
                    + rdd.name().length()
                    + rdd.scope().length()
                    + rdd.callSite().length();
        }
        return weight + name.length() + TextPool.weight(details) + TextPool.weight(description);
    }

    @Nullable
    String failure() {
        return failure;
    }

    void add(TaskEvent task) {
        long[] slots = task.slots;
        if (firstLaunchMs == 0 || slots[TaskEvent.LAUNCH] < firstLaunchMs) {
            firstLaunchMs = slots[TaskEvent.LAUNCH];
        }
        if (slots[TaskEvent.ENDED] == 0) {
            return;
        }
        for (int slot = TaskEvent.FIRST_METRIC; slot < TaskEvent.PEAK_MEMORY; slot++) {
            sums[slot] += slots[slot];
        }
        sums[TaskEvent.PEAK_MEMORY] = Math.max(sums[TaskEvent.PEAK_MEMORY], slots[TaskEvent.PEAK_MEMORY]);
        JsonTree reason = task.reason;
        if (reason == null) {
            long taskDelayMs = task.schedulerDelayMs();
            delayMs += taskDelayMs;
            succeeded.add(task);
            if (distributions != null) {
                distributions.succeeded(task, taskDelayMs, texts);
            }
        } else if (reason.text("Reason").equals("Resubmitted")) {
            resubmitted.add(task);
            return;
        } else if (task.killed()) {
            killed.add(task);
        } else {
            failed.add(task);
            if (distributions != null) {
                distributions.failed(task);
            }
        }
        pauses.ran(slots[TaskEvent.LAUNCH], slots[TaskEvent.FINISH]);
        if (slots[TaskEvent.SPECULATIVE] != 0) {
            speculative.add(task);
        }
    }

    /** Gives up the memory that distributions need. Tasks that end later still count in the sums. */
    void settle() {
        summary = summary();
        distributions = null;
    }

    private TaskDistributions.Summary summary() {
        return summary == null ? Objects.requireNonNull(distributions).summary(texts) : summary;
    }

    Stage fact(long lastTimeMs) {
        TaskDistributions.Summary settled = summary();
        TaskCounts counts = new TaskCounts(
                succeeded.count,
                failed.count,
                killed.count,
                resubmitted.count,
                speculative.count,
                succeeded.timeMs,
                failed.timeMs,
                killed.timeMs,
                resubmitted.timeMs,
                speculative.timeMs);
        return new Stage(
                id,
                attempt,
                job == null ? null : job.id,
                name,
                details,
                description,
                plannedTasks,
                parentIds,
                rdds,
                profile,
                startMs == 0 ? firstLaunchMs : startMs,
                status == Status.UNFINISHED ? lastTimeMs : endMs,
                firstLaunchMs,
                status,
                failure,
                counts,
                TaskEvent.metrics(sums, delayMs),
                settled.distributions(),
                settled.slowest(),
                settled.largest(),
                settled.shares(),
                accumulators,
                status == Status.SUCCEEDED && succeeded.count >= plannedTasks ? pauses.facts() : List.of());
    }

    private static final class Tally {
        long count;
        long timeMs;

        void add(TaskEvent task) {
            count++;
            timeMs += task.durationMs();
        }
    }
}
