package dev.lakedoctor.eventlog.run;

import dev.lakedoctor.core.facts.run.Job;
import dev.lakedoctor.core.facts.run.OmittedWork;
import dev.lakedoctor.core.facts.run.Stage;
import dev.lakedoctor.core.facts.run.Status;
import dev.lakedoctor.core.facts.run.Totals;
import dev.lakedoctor.eventlog.json.Accumulators;
import dev.lakedoctor.eventlog.json.JsonTree;
import dev.lakedoctor.eventlog.json.TaskEvent;
import dev.lakedoctor.eventlog.json.TextPool;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The jobs, stages and tasks of a run: exact totals, and as much detail as {@link BoundedDetail} keeps. */
final class JobTracker {
    private static final long MEGABYTE = 1L << 20;
    /** Tasks can end after their stage has, so its distributions stay open until this many more stages have begun. */
    private static final int MOST_COMPLETED_UNSETTLED = 32;

    private static final int MOST_RUNNING = 2_000;

    final StreamTracker streams;
    final QueryTracker queries;

    private final TextPool texts;
    private final LogClock clock;
    private final EnvironmentFilter environment;
    private final ExecutorTracker executors;
    private final TaskFailures failures;
    private final Accumulators accumulators = new Accumulators();
    private final BoundedDetail detail = new BoundedDetail(10_000, 80 * MEGABYTE, this::drop);
    private final Map<Integer, JobState> jobs = new TreeMap<>();
    private final TreeMap<Integer, JobState> running = new TreeMap<>();
    private final Map<Long, StageState> stages = new TreeMap<>();
    private final Set<StageState> runningStages = new LinkedHashSet<>();
    private final Deque<StageState> unsettled = new ArrayDeque<>();
    private @Nullable StageState lastAsked;
    private int highestStageId = -1;
    private int highestDroppedStageId = -1;

    private long jobCount;
    private long stageCount;
    private long taskCount;
    private long failedTaskCount;
    private long runTimeMs;
    private long shuffleReadBytes;
    private long shuffleWriteBytes;
    private long diskSpillBytes;

    JobTracker(
            TextPool texts,
            LogClock clock,
            EnvironmentFilter environment,
            ExecutorTracker executors,
            TaskFailures failures) {
        this.texts = texts;
        this.clock = clock;
        this.environment = environment;
        this.executors = executors;
        this.failures = failures;
        this.streams = new StreamTracker(texts, clock, new BoundedDetail(100, 100 * MEGABYTE, this::drop));
        this.queries = new QueryTracker(texts, clock, accumulators, streams, detail);
    }

    void jobStarted(JsonTree event) {
        JobState job = new JobState(event, clock.lastMs(), jobCount, environment, texts);
        clock.saw(job.startMs);
        if (jobs.containsKey(job.id)) {
            return;
        }
        running.put(job.id, job);
        if (running.size() > MOST_RUNNING) {
            running.pollFirstEntry();
        }
        if (!clock.admits(job.startMs)) {
            return;
        }
        jobCount++;
        job.batch = job.batchId == null ? null : streams.batch(job.streamId, job.batchId, job.startMs);
        if (job.batch != null) {
            job.batch.jobStarted();
        }
        DetailGroup shared = job.batch == null ? queries.groupOf(job) : job.batch.detailGroup;
        DetailGroup detailGroup = shared == null ? detail.start(job.startMs) : shared;
        job.ownsGroup = shared == null;
        detailGroup.detail.grow(detailGroup, job.weight());
        job.detailGroup = detailGroup;
        detailGroup.jobs.add(job);
        jobs.put(job.id, job);
        queries.jobStarted(job);
    }

    void jobEnded(JsonTree event) {
        clock.saw(event.number("Completion Time"));
        JobState job = running.remove(event.integer("Job ID"));
        job = job == null ? jobs.get(event.integer("Job ID")) : job;
        DetailGroup detailGroup = job == null ? null : job.detailGroup;
        if (job == null || detailGroup == null) {
            return;
        }
        job.ended(event, clock.lastMs(), texts);
        if (job.status == Status.FAILED) {
            detailGroup.failed(job.failure());
            detailGroup.detail.grow(detailGroup, TextPool.weight(job.failure()));
        }
        if (job.ownsGroup) {
            detail.finish(detailGroup, job.endMs);
        } else if (job.batch != null) {
            job.batch.jobEnded(job);
        }
        queries.jobEnded(job);
    }

    void stageSubmitted(JsonTree event) {
        JsonTree info = event.node("Stage Info");
        clock.saw(info.number("Submission Time"));
        highestStageId = Math.max(highestStageId, info.integer("Stage ID"));
        StageState stage = stage(info.integer("Stage ID"), info.integer("Stage Attempt ID"), true);
        if (stage == null || stage.counted) {
            return;
        }
        stage.submitted(info, event.node("Properties"), clock.lastMs());
        count(stage, true);
        stage.detailGroup.detail.grow(stage.detailGroup, stage.weight());
    }

    private void count(StageState stage, boolean counted) {
        stage.counted = counted;
        stageCount += counted ? 1 : -1;
        if (stage.job != null && stage.job.batch != null) {
            stage.job.batch.stages += counted ? 1 : -1;
        }
    }

    void stageCompleted(JsonTree event) {
        JsonTree info = event.node("Stage Info");
        clock.saw(info.number("Completion Time"));
        StageState stage = stage(info.integer("Stage ID"), info.integer("Stage Attempt ID"), false);
        if (stage == null) {
            return;
        }
        runningStages.remove(stage);
        if (!info.has("Submission Time") && !info.has("Failure Reason") && !stage.ranTasks()) {
            if (stage.counted) {
                count(stage, false);
            }
            stages.remove(StageState.key(stage.id, stage.attempt));
            lastAsked = null;
            return;
        }
        stage.completed(info, accumulators);
        stage.detailGroup.detail.grow(stage.detailGroup, TextPool.weight(stage.failure()));
        if (stage.job == null) {
            stage.detailGroup.endMs = clock.lastMs();
        }
        unsettled.addLast(stage);
        if (unsettled.size() > MOST_COMPLETED_UNSETTLED) {
            unsettled.removeFirst().settle();
        }
    }

    void task(TaskEvent task) {
        long[] slots = task.slots;
        boolean ended = slots[TaskEvent.ENDED] != 0;
        clock.saw(slots[ended ? TaskEvent.FINISH : TaskEvent.LAUNCH]);
        StageState stage = lastAsked;
        if (stage == null || stage.id != slots[TaskEvent.STAGE] || stage.attempt != slots[TaskEvent.STAGE_ATTEMPT]) {
            stage = stage((int) slots[TaskEvent.STAGE], (int) slots[TaskEvent.STAGE_ATTEMPT], false);
            lastAsked = stage;
        }
        if (stage != null) {
            stage.add(task);
        }
        if (ended && (stage != null || !clock.windowed())) {
            taskEnded(task, stage);
        }
    }

    private void taskEnded(TaskEvent task, @Nullable StageState stage) {
        long[] slots = task.slots;
        taskCount++;
        runTimeMs += slots[TaskEvent.RUN_MS];
        shuffleReadBytes += slots[TaskEvent.LOCAL_BYTES] + slots[TaskEvent.REMOTE_BYTES];
        shuffleWriteBytes += slots[TaskEvent.SHUFFLED_BYTES];
        diskSpillBytes += slots[TaskEvent.DISK_SPILL];
        executors.taskEnded(task);
        if (stage != null && stage.job != null && stage.job.batch != null) {
            stage.job.batch.taskEnded(task);
        }
        if (task.reason != null && task.failed()) {
            failedTaskCount++;
            failures.add(task, task.reason);
        }
    }

    /**
     * The stage attempt, made now if this is its first event, since its submission may have been lost. Null if it
     * lies outside the window, or its detail was dropped.
     */
    private @Nullable StageState stage(int id, int attempt, boolean submitting) {
        StageState stage = stages.get(StageState.key(id, attempt));
        if (stage != null) {
            return stage;
        }
        JobState job = owner(id);
        if (job == null && !submitting && (id <= highestDroppedStageId || (clock.windowed() && id <= highestStageId))) {
            return null;
        }
        DetailGroup detailGroup =
                job != null ? job.detailGroup : clock.admits(clock.lastMs()) ? detail.open(clock.lastMs()) : null;
        if (detailGroup == null) {
            return null;
        }
        if (detailGroup.dropped) {
            detailGroup = detail.open(clock.lastMs());
        }
        stage = new StageState(id, attempt, job, detailGroup, texts);
        stages.put(StageState.key(id, attempt), stage);
        detailGroup.stages.add(stage);
        runningStages.add(stage);
        if (runningStages.size() > MOST_RUNNING) {
            StageState oldest = runningStages.iterator().next();
            runningStages.remove(oldest);
            oldest.settle();
        }
        return stage;
    }

    /** As in Spark's scheduler, a stage runs for the earliest running job that needs it. */
    private @Nullable JobState owner(int stageId) {
        for (JobState job : running.values()) {
            if (job.needs(stageId)) {
                return job;
            }
        }
        return null;
    }

    private void drop(DetailGroup detailGroup) {
        for (JobState job : detailGroup.jobs) {
            jobs.remove(job.id);
        }
        for (StageState stage : detailGroup.stages) {
            stages.remove(StageState.key(stage.id, stage.attempt));
            highestDroppedStageId = Math.max(highestDroppedStageId, stage.id);
        }
        queries.drop(detailGroup.queries);
        lastAsked = null;
    }

    int highestStageId() {
        return highestStageId;
    }

    Totals totals() {
        return new Totals(
                jobCount,
                stageCount,
                taskCount,
                failedTaskCount,
                runTimeMs,
                shuffleReadBytes,
                shuffleWriteBytes,
                diskSpillBytes);
    }

    long omittedJobs() {
        return jobCount - jobs.size();
    }

    long omittedStages() {
        long kept = stages.values().stream().filter(stage -> stage.counted).count();
        return stageCount - kept;
    }

    @Nullable
    OmittedWork omittedWork() {
        return detail.omitted();
    }

    List<Job> jobs() {
        Set<Long> kept = new HashSet<>();
        for (JobState job : jobs.values()) {
            kept.add(job.ordinal);
        }
        List<Job> facts = new ArrayList<>();
        for (JobState job : jobs.values()) {
            facts.add(job.fact(job.ordinal > 0 && !kept.contains(job.ordinal - 1)));
        }
        return facts;
    }

    List<Stage> stages() {
        return stages.values().stream().map(stage -> stage.fact(clock.lastMs())).toList();
    }
}
