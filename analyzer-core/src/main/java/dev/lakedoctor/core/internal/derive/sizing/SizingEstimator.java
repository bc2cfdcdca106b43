package dev.lakedoctor.core.internal.derive.sizing;

import dev.lakedoctor.core.facts.run.Executor;
import dev.lakedoctor.core.facts.run.Run;
import dev.lakedoctor.core.facts.run.Stage;
import dev.lakedoctor.core.internal.settings.Sizes;
import dev.lakedoctor.core.report.run.Sizing;
import dev.lakedoctor.core.report.run.Sizing.SizingPrediction;
import dev.lakedoctor.core.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;

/** Works out a run's {@link Sizing}. */
public final class SizingEstimator {
    /** A change in run time that is not worth paying for, or worth minding. */
    private static final double SLIGHT = 0.15;

    private static final double HOUR_MS = 3_600_000;

    private final Run run;
    private final CoreUsage coreUsage;
    private final int executors;
    private final long paidCoreMs;

    private SizingEstimator(Run run) {
        this.run = run;
        coreUsage = new CoreUsage(run);
        executors = CoreUsage.peakExecutors(run);
        paidCoreMs = coreUsage.coreMs(run.coverage().fromMs(), run.coverage().toMs());
    }

    /** Empty where the log does not show the executors. */
    public static Optional<Sizing> of(Run run) {
        SizingEstimator sizings = new SizingEstimator(run);
        return sizings.paidCoreMs > 0 ? Optional.of(sizings.sizing()) : Optional.empty();
    }

    private Sizing sizing() {
        long taskMs = 0;
        long peakHeap = ExecutorMemory.peakHeapBytes(run);
        for (Executor executor : run.executors()) {
            taskMs += executor.taskTimeMs();
        }
        long listedMs = 0;
        long listedCpuMs = 0;
        for (Stage stage : run.stages()) {
            listedMs += stage.tasks().timeMs();
            listedCpuMs += stage.metrics().cpuTimeMs();
        }
        // A task's end is stamped after its core has been given to the next, so short tasks can add up to too much.
        long used = Math.min(paidCoreMs, taskMs * coreUsage.taskCores());
        long cpu = Math.min(used, Math.round((double) listedCpuMs * (double) taskMs / (double) Math.max(1, listedMs)));
        long heap = ExecutorMemory.heapBytes(run);
        List<SizingPrediction> predictions = predictions();
        List<String> notes = new ArrayList<>();
        notes.add(coresNote(used, cpu));
        if (heap > 0) {
            notes.add(memoryNote(heap, peakHeap));
        }
        notes.add(predictionNote(predictions));
        return new Sizing(
                executors,
                coreUsage.peakCores(),
                paidCoreMs,
                used,
                cpu,
                heap > 0 ? heap : null,
                heap > 0 ? ExecutorMemory.containerBytes(run, heap) : null,
                peakHeap > 0 ? peakHeap : null,
                predictions,
                List.copyOf(notes));
    }

    private List<SizingPrediction> predictions() {
        if (!RunTimeForecast.isPossible(run)) {
            return List.of();
        }
        RunTimeForecast forecast = new RunTimeForecast(run, coreUsage);
        boolean local = ExecutorMemory.isLocal(run);
        int units = local ? coreUsage.peakCores() : executors;
        List<SizingPrediction> predictions = new ArrayList<>();
        for (int count :
                new TreeSet<>(List.of(Math.max(1, units / 4), Math.max(1, units / 2), units, units * 2, units * 4))) {
            double factor = (double) count / units;
            long duration = forecast.durationMs(factor);
            predictions.add(new SizingPrediction(
                    local ? 1 : count,
                    (int) Math.round(coreUsage.peakCores() * factor),
                    duration,
                    Math.round((double) paidCoreMs * factor * (double) duration / (double) run.durationMs()),
                    count == units));
        }
        return List.copyOf(predictions);
    }

    private String coresNote(long used, long cpu) {
        String had = Words.count(coreUsage.peakCores(), "core")
                + (ExecutorMemory.isLocal(run) ? " in local mode" : " on " + Words.count(executors, "executor"));
        return "The run had at most " + had + ". In all, " + Words.duration(paidCoreMs)
                + " of core time was allocated, and tasks occupied "
                + Words.percent((double) used / (double) paidCoreMs) + " of it."
                + (cpu > 0
                        ? " Their JVM threads were on the CPU for " + Words.percent((double) cpu / (double) used)
                                + " of that time."
                        : "");
    }

    private String memoryNote(long heap, long peakHeap) {
        long container = ExecutorMemory.containerBytes(run, heap);
        double executorHours = (double) paidCoreMs * executors / coreUsage.peakCores() / HOUR_MS;
        String paid = (ExecutorMemory.isLocal(run) ? "The driver had " : "Each executor had ") + Words.bytes(heap)
                + " of heap" + (container > heap ? " in a container of " + Words.bytes(container) : "") + ", "
                + Words.number(executorHours * (double) container / (double) Sizes.GIB) + " GiB-hours in all. ";
        if (peakHeap == 0) {
            return paid + "The log does not show how much was used: from Spark 3.0, set"
                    + " spark.eventLog.logStageExecutorMetrics=true.";
        }
        String used = "The peak heap usage, including garbage, was " + Words.bytes(peakHeap) + " ("
                + Words.percent((double) peakHeap / (double) heap) + ").";
        long enough = ExecutorMemory.smallerHeapBytes(run);
        return paid
                + used
                + (enough > 0
                        ? " Nothing spilled, so try spark.executor.memory=" + Sizes.setting(enough)
                                + "; the heap is only sampled, and a brief peak can be missed."
                        : "");
    }

    private String predictionNote(List<SizingPrediction> predictions) {
        if (predictions.isEmpty()) {
            String why = !run.batches().isEmpty()
                    ? "a stream runs until it is stopped."
                    : RunTimeForecast.stopsShort(run)
                            ? "this run did not finish its work."
                            : "that needs a log with all of the run's stages.";
            return "No run time is predicted for other sizes: " + why;
        }
        double duration = (double) run.durationMs();
        for (SizingPrediction fewer : predictions) {
            if (fewer.cores() < coreUsage.peakCores() && fewer.durationMs() <= duration * (1 + SLIGHT)) {
                return "Fewer cores would be enough: " + offer(fewer);
            }
        }
        SizingPrediction more = predictions.get(predictions.size() - 2);
        return (more.durationMs() < duration * (1 - SLIGHT)
                        ? "More cores would be faster: "
                        : "More cores would hardly help: ")
                + offer(more);
    }

    private String offer(SizingPrediction prediction) {
        String size = ExecutorMemory.isLocal(run)
                ? Words.count(prediction.cores(), "core")
                : Words.count(prediction.executors(), "executor");
        return "with " + size + " it would take about " + Words.duration(prediction.durationMs()) + " against "
                + Words.duration(run.durationMs()) + ", for "
                + Words.percent((double) prediction.paidCoreMs() / (double) paidCoreMs)
                + " of the core time, assuming the same task durations.";
    }
}
