package dev.lakedoctor.core.internal.summary;

import dev.lakedoctor.core.facts.run.Batch;
import dev.lakedoctor.core.facts.run.Distribution;
import dev.lakedoctor.core.facts.run.EventTime;
import dev.lakedoctor.core.facts.run.Executor;
import dev.lakedoctor.core.facts.run.Job;
import dev.lakedoctor.core.facts.run.Query;
import dev.lakedoctor.core.facts.run.Run;
import dev.lakedoctor.core.facts.run.Stage;
import dev.lakedoctor.core.facts.run.Status;
import dev.lakedoctor.core.internal.derive.Isolation;
import dev.lakedoctor.core.internal.derive.JobDescriptions;
import dev.lakedoctor.core.internal.derive.phases.RunPhases;
import dev.lakedoctor.core.internal.derive.phases.StagePhase;
import dev.lakedoctor.core.internal.derive.sizing.SizingEstimator;
import dev.lakedoctor.core.internal.derive.streams.StreamTrends;
import dev.lakedoctor.core.internal.rules.failure.RunOutcomes;
import dev.lakedoctor.core.report.Finding;
import dev.lakedoctor.core.report.RunSummary;
import dev.lakedoctor.core.report.RunSummary.BatchRow;
import dev.lakedoctor.core.report.RunSummary.ExecutorRow;
import dev.lakedoctor.core.report.RunSummary.StageRow;
import dev.lakedoctor.core.report.run.DriverGap;
import dev.lakedoctor.core.report.run.SqlWrite;
import dev.lakedoctor.core.report.run.TableOperation;
import dev.lakedoctor.core.rule.Context;
import dev.lakedoctor.core.text.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Describes runs for the report. Every list has a bound, past which it keeps what failed and what took longest. */
public final class RunSummaries {
    private static final int MOST_STAGES = 10_000;
    private static final int MOST_BATCHES = 10_000;
    private static final int MOST_GAPS = 2_000;
    private static final int MOST_ROWS = 2_000;
    private static final int MOST_QUERIES = 500;
    private static final int SHORT_TEXT = 120;
    private static final int LONG_TEXT = 500;
    private static final long FIRST = Long.MAX_VALUE;

    private final Run run;
    private final Context context;
    private final RunPhases phases;
    private final List<String> omitted = new ArrayList<>();

    private RunSummaries(Run run, Context context) {
        this.run = run;
        this.context = context;
        this.phases = RunPhases.orUnknown(run, context);
    }

    static RunSummary of(Run run, List<Finding> findings, Costs costs, Context context) {
        return new RunSummaries(run, context).summary(findings, costs);
    }

    private RunSummary summary(List<Finding> findings, Costs costs) {
        omitted.addAll(OmittedDetail.phrases(run.coverage()));
        List<TableOperation> operations = phases.operations();
        List<Query> queries = keep(run.queries(), MOST_QUERIES, "short SQL execution", RunSummaries::weight);
        return new RunSummary(
                run.applicationId(),
                run.application().attemptId(),
                run.application().name(),
                run.source(),
                run.application().sparkVersion(),
                phases.platform(),
                RunOutcomes.of(run, context),
                run.coverage().fromMs(),
                run.coverage().toMs(),
                run.durationMs(),
                run.coverage(),
                run.totals(),
                part("phase-times", phases::timeByPhase),
                part("time-parts", () -> TimeParts.of(run, findings, context)),
                keep(RunOutcomes.tables(run, context), MOST_ROWS, "table", table -> 0),
                keep(operations, MOST_ROWS, "short operation", each -> each.failed() ? FIRST : each.durationMs()),
                keep(run.stages(), MOST_STAGES, "short stage", RunSummaries::weight).stream()
                        .map(this::stage)
                        .toList(),
                keep(phases.gaps(), MOST_GAPS, "short driver gap", DriverGap::durationMs),
                keep(run.executors(), MOST_ROWS, "little-used executor", Executor::taskTimeMs).stream()
                        .map(RunSummaries::executor)
                        .toList(),
                keep(part("writes", phases::writes), MOST_ROWS, "short SQL write", RunSummaries::weight),
                keep(
                        part("scans", phases::scans),
                        MOST_ROWS,
                        "small scan",
                        scan -> scan.bytes() == null ? 0 : scan.bytes()),
                part("plans", () -> RunPlans.of(run, queries, omitted)),
                part("streams", () -> StreamTrends.of(run, context)),
                part("batches", this::batches),
                part("settings", () -> RunSettings.of(run, phases)),
                Isolation.of(context)
                        .attempt("run/sizing", run.source(), () -> SizingEstimator.of(run))
                        .flatMap(sizing -> sizing)
                        .orElse(null),
                Isolation.of(context)
                        .attempt("run/cost", run.source(), () -> costs.add(run))
                        .orElse(null),
                omitted);
    }

    /** A part that cannot be worked out is left empty, and an errored check names it. */
    private <T> List<T> part(String name, Supplier<List<T>> work) {
        return Isolation.of(context).attempt("run/" + name, run.source(), work).orElse(List.of());
    }

    private StageRow stage(Stage stage) {
        StagePhase phase = phases.of(stage);
        TableOperation operation = phase.operation();
        return new StageRow(
                stage.id(),
                stage.attempt(),
                phase.operationName(),
                phase.phase(),
                stage.durationMs(),
                phase.phases().subList(1, phase.phases().size()),
                operation == null ? null : operation.id(),
                stage.jobId(),
                run.jobOf(stage).map(Job::queryId).orElse(null),
                Words.clip(stage.name(), SHORT_TEXT),
                Words.clip(JobDescriptions.plain(stage.description()), SHORT_TEXT),
                stage.status(),
                clip(stage.failureReason()),
                stage.startMs(),
                stage.plannedTasks(),
                stage.tasks().failed(),
                stage.metrics().runTimeMs(),
                stage.metrics().gcTimeMs(),
                stage.metrics().inputBytes(),
                stage.metrics().outputBytes(),
                stage.metrics().shuffleReadBytes(),
                stage.metrics().shuffleWriteBytes(),
                stage.metrics().diskSpillBytes(),
                quartiles(stage.distributions().durationMs()),
                quartiles(stage.distributions().readBytes()));
    }

    private static List<Long> quartiles(Distribution spread) {
        return spread.count() == 0
                ? List.of()
                : List.of(spread.min(), spread.p25(), spread.median(), spread.p75(), spread.max());
    }

    private static ExecutorRow executor(Executor executor) {
        return new ExecutorRow(
                executor.id(),
                executor.host(),
                executor.cores(),
                executor.addedMs(),
                executor.removedMs() == 0 ? null : executor.removedMs(),
                clip(executor.removedReason()),
                executor.tasks(),
                executor.failedTasks());
    }

    /** A batch holds the stages and gaps of its stream that lie in its span, those of asynchronous services aside. */
    private List<BatchRow> batches() {
        if (run.batches().isEmpty()) {
            return List.of();
        }
        Map<String, List<Stage>> stages = new HashMap<>();
        Map<Integer, String> batchOfStage = new HashMap<>();
        for (Stage stage : run.stages()) {
            Job job = run.jobOf(stage).orElse(null);
            TableOperation operation = phases.of(stage).operation();
            boolean async = operation != null && operation.mode() == TableOperation.Mode.ASYNC;
            if (job != null && job.batchId() != null && !async) {
                Long id = operation != null && operation.batchId() != null ? operation.batchId() : job.batchId();
                stages.computeIfAbsent(job.streamId() + "/" + id, unused -> new ArrayList<>())
                        .add(stage);
                batchOfStage.put(stage.id(), job.streamId() + "/" + id);
            }
        }
        Map<String, List<DriverGap>> gaps = new HashMap<>();
        for (DriverGap gap : phases.gaps()) {
            for (Integer stageId : new Integer[] {gap.previousStageId(), gap.nextStageId()}) {
                List<DriverGap> beside = gaps.computeIfAbsent(batchOfStage.get(stageId), unused -> new ArrayList<>());
                if (beside.isEmpty() || beside.get(beside.size() - 1).startMs() != gap.startMs()) {
                    beside.add(gap);
                }
            }
        }
        List<BatchRow> rows = new ArrayList<>();
        for (Batch batch : keep(run.batches(), MOST_BATCHES, "early batch row", RunSummaries::weight)) {
            String key = batch.streamId() + "/" + batch.id();
            List<DriverGap> inside = gaps.getOrDefault(key, List.of()).stream()
                    .filter(gap ->
                            gap.startMs() >= batch.startMs() && gap.endMs() <= batch.startMs() + batch.durationMs())
                    .toList();
            EventTime eventTime = batch.eventTime();
            rows.add(new BatchRow(
                    batch.streamId(),
                    batch.id(),
                    batch.startMs(),
                    batch.durationMs(),
                    batch.reported() ? batch.inputRows() : null,
                    batch.tasks(),
                    batch.failedJobs() > 0,
                    batch.detailed() ? phases.timeByPhase(stages.getOrDefault(key, List.of()), inside) : List.of(),
                    batch.backlog(),
                    batch.stateRows() > 0 || batch.stateBytes() > 0 ? batch.stateRows() : null,
                    eventTime == null || eventTime.watermarkMs() == 0 ? null : eventTime.watermarkMs()));
        }
        return rows;
    }

    private static long weight(Batch batch) {
        return batch.detailed() ? FIRST : batch.startMs();
    }

    private static long weight(Stage stage) {
        return stage.status() == Status.SUCCEEDED ? stage.durationMs() : FIRST;
    }

    private static long weight(Query query) {
        return query.status() == Status.SUCCEEDED ? query.durationMs() : FIRST;
    }

    private static long weight(SqlWrite write) {
        return write.failed() ? FIRST : write.durationMs();
    }

    private static @Nullable String clip(@Nullable String text) {
        return text == null ? null : Words.clip(text, LONG_TEXT);
    }

    /** The heaviest, in their own order. */
    private <T> List<T> keep(List<T> items, int most, String noun, ToLongFunction<T> weight) {
        if (items.size() <= most) {
            return items;
        }
        long[] weights = items.stream().mapToLong(weight).sorted().toArray();
        long least = weights[items.size() - most];
        long ties = most
                - items.stream()
                        .filter(item -> weight.applyAsLong(item) > least)
                        .count();
        List<T> kept = new ArrayList<>();
        for (T item : items) {
            long own = weight.applyAsLong(item);
            if (own > least || (own == least && ties-- > 0)) {
                kept.add(item);
            }
        }
        omitted.add(Words.count(items.size() - most, noun));
        return kept;
    }
}
