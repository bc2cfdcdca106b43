package dev.lakedoctor.eventlog.run;

import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.facts.run.Application;
import dev.lakedoctor.core.facts.run.Coverage;
import dev.lakedoctor.core.facts.run.ResourceProfile;
import dev.lakedoctor.core.facts.run.Run;
import dev.lakedoctor.core.facts.run.Unpersist;
import dev.lakedoctor.core.internal.masking.Secrets;
import dev.lakedoctor.core.internal.settings.SparkKeys;
import dev.lakedoctor.eventlog.files.AttemptFiles;
import dev.lakedoctor.eventlog.json.EventListener;
import dev.lakedoctor.eventlog.json.JsonTree;
import dev.lakedoctor.eventlog.json.TaskEvent;
import dev.lakedoctor.eventlog.json.TextPool;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Receives the events of one application attempt, and builds its facts. */
public final class RunBuilder implements EventListener {
    private static final int MOST_UNPERSISTS = 50_000;
    private static final int MOST_PROFILES = 1_000;

    private static final Set<String> NOTHING = Set.of();
    private static final Set<String> UNWANTED_IN_JOB = Set.of("RDD Info", "Details", "Accumulables", "callSite.long");
    private static final Set<String> UNWANTED_IN_SUBMISSION = Set.of("Accumulables", "callSite.long");
    private static final Set<String> UNWANTED_IN_COMPLETION = Set.of("RDD Info");
    private static final Set<String> UNWANTED_IN_UPDATE = Set.of("Metrics Updated");
    private static final Set<String> UNWANTED_IN_PROGRESS =
            Set.of("startOffset", "endOffset", "observedMetrics", "customMetrics");

    private final TextPool texts = new TextPool();
    private final EnvironmentFilter environment = new EnvironmentFilter(texts);
    private final TaskFailures failures = new TaskFailures(texts);
    private final Map<Integer, ResourceProfile> profiles = new TreeMap<>();
    private final Deque<Unpersist> unpersists = new ArrayDeque<>();
    private final LogClock clock;
    private final ExecutorTracker executors;
    private final JobTracker jobs;
    private String sparkVersion = "";
    private @Nullable JsonTree start;
    private @Nullable JsonTree end;
    private boolean joined;

    public RunBuilder(Options options) {
        clock = new LogClock(options);
        executors = new ExecutorTracker(texts, clock);
        jobs = new JobTracker(texts, clock, environment, executors, failures);
    }

    @Override
    public @Nullable Set<String> unwantedFields(String kind) {
        return switch (kind) {
            case "SparkListenerJobStart" -> UNWANTED_IN_JOB;
            case "SparkListenerStageSubmitted" -> UNWANTED_IN_SUBMISSION;
            case "SparkListenerStageCompleted" -> UNWANTED_IN_COMPLETION;
            case "SparkListenerExecutorMetricsUpdate" -> UNWANTED_IN_UPDATE;
            case "StreamingQueryListener$QueryProgressEvent" -> UNWANTED_IN_PROGRESS;
            case "SparkListenerBlockUpdated",
                    "SparkListenerTaskGettingResult",
                    "SparkListenerSQLAdaptiveSQLMetricUpdates" -> null;
            default ->
                kind.startsWith("SparkListener")
                                || kind.startsWith("StreamingQueryListener")
                                || kind.equals("DBCEventLoggingListenerMetadata")
                        ? NOTHING
                        : null;
        };
    }

    @Override
    public void task(TaskEvent event) {
        jobs.task(event);
    }

    @Override
    public void event(String kind, JsonTree event) {
        clock.saw(event.number("Timestamp"));
        switch (kind) {
            case "SparkListenerLogStart", "DBCEventLoggingListenerMetadata" ->
                sparkVersion = event.text("Spark Version");
            case "SparkListenerApplicationStart" -> applicationStarted(event);
            case "SparkListenerApplicationEnd" -> end = event;
            case "SparkListenerEnvironmentUpdate" -> environment.updated(event);
            case "SparkListenerResourceProfileAdded" -> profileAdded(event);
            case "SparkListenerJobStart" -> jobs.jobStarted(event);
            case "SparkListenerJobEnd" -> jobs.jobEnded(event);
            case "SparkListenerStageSubmitted" -> jobs.stageSubmitted(event);
            case "SparkListenerStageCompleted" -> jobs.stageCompleted(event);
            case "SparkListenerUnpersistRDD" -> unpersisted(event);
            case "SparkListenerSQLExecutionStart" -> jobs.queries.started(event);
            case "SparkListenerSQLAdaptiveExecutionUpdate" -> jobs.queries.replanned(event);
            case "SparkListenerDriverAccumUpdates" -> jobs.queries.driverUpdated(event);
            case "SparkListenerSQLExecutionEnd" -> jobs.queries.ended(event);
            case "StreamingQueryListener$QueryStartedEvent" -> jobs.streams.started(event);
            case "StreamingQueryListener$QueryProgressEvent" -> jobs.streams.progressed(event.node("progress"));
            case "StreamingQueryListener$QueryIdleEvent" -> jobs.streams.idled(event);
            case "StreamingQueryListener$QueryTerminatedEvent" -> jobs.streams.terminated(event);
            default -> executorEvent(kind, event);
        }
    }

    private void executorEvent(String kind, JsonTree event) {
        switch (kind) {
            case "SparkListenerExecutorAdded" -> executors.added(event);
            case "SparkListenerExecutorRemoved" -> executors.removed(event);
            case "SparkListenerBlockManagerAdded" -> executors.blockManagerAdded(event);
            case "SparkListenerStageExecutorMetrics" ->
                executors.recordPeaks(event.text("Executor ID"), event.node("Executor Metrics"));
            case "SparkListenerExecutorMetricsUpdate" -> {
                for (JsonTree update : event.nodes("Executor Metrics Updated")) {
                    executors.recordPeaks(event.text("Executor ID"), update.node("Executor Metrics"));
                }
            }
            default -> {
                if (kind.contains("Excluded") || kind.contains("Blacklisted")) {
                    executors.excluded(event);
                }
            }
        }
    }

    private void applicationStarted(JsonTree event) {
        if (start == null) {
            start = event;
        } else if (start.number("Timestamp") != event.number("Timestamp")) {
            joined = true;
        }
    }

    private void profileAdded(JsonTree event) {
        Map<String, Long> executor = new HashMap<>();
        for (JsonTree request : event.nodes("Executor Resource Requests")) {
            executor.put(texts.name(request.text("Resource Name")), request.number("Amount"));
        }
        Map<String, Double> task = new HashMap<>();
        for (JsonTree request : event.nodes("Task Resource Requests")) {
            if (request.value("Amount") instanceof Number amount && Double.isFinite(amount.doubleValue())) {
                task.put(texts.name(request.text("Resource Name")), amount.doubleValue());
            }
        }
        int id = event.integer("Resource Profile Id");
        if (profiles.size() < MOST_PROFILES) {
            profiles.put(id, new ResourceProfile(id, executor, task));
        }
    }

    private void unpersisted(JsonTree event) {
        if (clock.admits(clock.lastMs())) {
            unpersists.addLast(new Unpersist(event.integer("RDD ID"), jobs.highestStageId()));
            if (unpersists.size() > MOST_UNPERSISTS) {
                unpersists.removeFirst();
            }
        }
    }

    /** Whether a second application began in the same log. Its ids would collide with the first one's. */
    @Override
    public boolean isDone() {
        return joined;
    }

    /** The first and the last time in the log, whatever the window. */
    public LogClock clock() {
        return clock;
    }

    /** The facts so far. It changes nothing, so more events may follow. */
    public Run build(AttemptFiles log, AttemptFiles.Reading reading, Instant now) {
        boolean mayBeLive =
                log.inProgress() && end == null && now.minus(Duration.ofDays(1)).toEpochMilli() < clock.lastMs();
        Application application = application();
        long fromMs = application.startMs() == 0 ? clock.firstMs() : application.startMs();
        long toMs = application.endMs() == 0 ? clock.lastMs() : application.endMs();
        Coverage coverage = new Coverage(
                end != null,
                log.inProgress(),
                reading.cut(),
                log.compacted(),
                start != null,
                reading.missingFiles(),
                reading.skippedLines(),
                clock.confine(fromMs),
                clock.confine(toMs),
                clock.windowed(),
                jobs.omittedJobs(),
                jobs.omittedStages(),
                jobs.queries.omitted(),
                clock.lastMs(),
                mayBeLive ? now.toEpochMilli() : 0,
                jobs.omittedWork());
        return new Run(
                Secrets.mask(log.name()),
                application,
                environment.fact(),
                coverage,
                jobs.totals(),
                List.copyOf(profiles.values()),
                executors.facts(),
                jobs.jobs(),
                jobs.stages(),
                failures.facts(),
                jobs.queries.facts(),
                jobs.streams.queries(),
                jobs.streams.batches(),
                List.copyOf(unpersists));
    }

    private Application application() {
        JsonTree began = start == null ? JsonTree.EMPTY : start;
        JsonTree ended = end == null ? JsonTree.EMPTY : end;
        String id = began.has("App ID") ? began.text("App ID") : environment.setting(SparkKeys.APP_ID);
        return new Application(
                texts.nameOrNull(id),
                texts.nameOrNull(began.text("App Attempt ID")),
                texts.name(began.has("App Name") ? began.text("App Name") : environment.setting("spark.app.name")),
                texts.name(began.text("User")),
                texts.nameOrNull(sparkVersion),
                began.number("Timestamp"),
                ended.number("Timestamp"),
                ended.has("ExitCode") ? ended.integer("ExitCode") : null);
    }
}
