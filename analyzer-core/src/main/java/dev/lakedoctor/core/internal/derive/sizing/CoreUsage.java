package dev.lakedoctor.core.internal.derive.sizing;

import dev.lakedoctor.core.facts.run.Executor;
import dev.lakedoctor.core.facts.run.Run;
import dev.lakedoctor.core.facts.run.Span;
import dev.lakedoctor.core.facts.run.Stage;
import dev.lakedoctor.core.internal.settings.SettingRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * How many cores a run had and how many were busy, over time. A stage's tasks are taken as spread evenly from its first
 * launch to its end, its pauses aside, since the facts keep no single task's times. A slot is the cores that one task takes.
 */
public final class CoreUsage {
    /** A stage that waits, or whose tasks reported no time, still holds the run up, if it is alone. */
    private static final double LEAST_LOAD = 0.001;

    private final Steps cores = new Steps();
    private final Steps busy = new Steps();
    private final Steps inverse;
    private final int taskCores;
    private final double busiest;

    public CoreUsage(Run run) {
        taskCores = (int) Math.max(
                1, SettingRegistry.number("spark.task.cpus", run.environment().setting("spark.task.cpus")));
        for (Executor executor : run.executors()) {
            cores.add(upFrom(executor, run), upTo(executor, run), executor.cores());
        }
        double most = 1;
        for (Stage stage : run.stages()) {
            busy.add(stage.startMs(), began(stage), LEAST_LOAD);
            stage.pauses().forEach(pause -> busy.add(pause.startMs(), pause.endMs(), LEAST_LOAD));
            activeSpans(stage).forEach(span -> busy.add(span.startMs(), span.endMs(), load(stage)));
            most = Math.max(most, load(stage));
        }
        busiest = most;
        cores.close();
        busy.close();
        inverse = busy.inverse();
    }

    /** From its first task's launch to its end, less its pauses: the stage's time without its waits for cores. */
    public static long activeMs(Stage stage) {
        long activeMs = stage.endMs() - began(stage);
        for (Span pause : stage.pauses()) {
            activeMs -= pause.durationMs();
        }
        return began(stage) == 0 ? 0 : Math.max(0, activeMs);
    }

    /** The spans of {@link #activeMs}, in order. */
    static List<Span> activeSpans(Stage stage) {
        List<Span> spans = new ArrayList<>();
        long fromMs = began(stage);
        for (Span pause : stage.pauses()) {
            spans.add(new Span(fromMs, pause.startMs()));
            fromMs = pause.endMs();
        }
        spans.add(new Span(fromMs, stage.endMs()));
        return spans;
    }

    /** The stage's share of the run's wall time. Stages that ran at once share it by the cores that each held. */
    public long wallMs(Stage stage) {
        return Math.min(activeMs(stage), Math.round(load(stage) * inverse.area(activeSpans(stage))));
    }

    /** The wall time in which the stage waited for a task to be launched, and nothing else ran. */
    public long waitMs(Stage stage) {
        return stage.startMs() == 0
                ? 0
                : Math.round(LEAST_LOAD * (inverse.area(stage.startMs(), began(stage)) + inverse.area(stage.pauses())));
    }

    /** The slots that the run had while the stage ran. If the log lacks its executors, the most seen in use. */
    public double slots(Stage stage) {
        return slotsOf(cores.mean(stage));
    }

    public double slots(long fromMs, long toMs) {
        return slotsOf(cores.mean(fromMs, toMs));
    }

    private double slotsOf(double meanCores) {
        double slots = meanCores / taskCores;
        return slots > 0 ? Math.max(1, slots) : Math.rint(busiest);
    }

    /** The slots in use while the stage ran, by it and by the stages beside it. */
    public double busySlots(Stage stage) {
        return busy.mean(stage);
    }

    /** The executors' cores times the time for which they were up in that span. */
    public long coreMs(long fromMs, long toMs) {
        return Math.round(cores.area(fromMs, toMs));
    }

    /** The most cores that were up at once, or 0 if the log lacks its executors. */
    public int peakCores() {
        return (int) Math.round(cores.peak());
    }

    public int taskCores() {
        return taskCores;
    }

    public static int peakExecutors(Run run) {
        Steps executors = new Steps();
        for (Executor executor : run.executors()) {
            executors.add(upFrom(executor, run), upTo(executor, run), Math.min(1, executor.cores()));
        }
        executors.close();
        return (int) Math.round(executors.peak());
    }

    static long began(Stage stage) {
        return stage.firstLaunchMs() > 0 ? stage.firstLaunchMs() : stage.startMs();
    }

    private static double load(Stage stage) {
        return Math.max(LEAST_LOAD, (double) stage.tasks().timeMs() / Math.max(1, activeMs(stage)));
    }

    static long upFrom(Executor executor, Run run) {
        return Math.max(executor.addedMs(), run.coverage().fromMs());
    }

    static long upTo(Executor executor, Run run) {
        long end = run.coverage().toMs();
        return executor.removedMs() == 0 ? end : Math.min(end, executor.removedMs());
    }

    /** A level that changes in steps, with the area under it. Spans are added, and then it is closed and read. */
    private static final class Steps {
        /** What adding heights and taking them away again can leave behind. */
        private static final double ROUNDING = 1e-7;

        /** By time: the level from then on (until it is closed, its change), and the area up to then. */
        private final TreeMap<Long, double[]> steps = new TreeMap<>();

        void add(long fromMs, long toMs, double height) {
            if (fromMs > 0 && toMs > fromMs) {
                change(fromMs, height);
                change(toMs, -height);
            }
        }

        void close() {
            double level = 0;
            double area = 0;
            long last = 0;
            for (Map.Entry<Long, double[]> step : steps.entrySet()) {
                area += level * (double) (step.getKey() - last);
                level += step.getValue()[0];
                level = level < ROUNDING ? 0 : level;
                last = step.getKey();
                step.setValue(new double[] {level, area});
            }
        }

        Steps inverse() {
            Steps inverse = new Steps();
            double previous = 0;
            for (Map.Entry<Long, double[]> step : steps.entrySet()) {
                double level = step.getValue()[0] == 0 ? 0 : 1 / step.getValue()[0];
                inverse.change(step.getKey(), level - previous);
                previous = level;
            }
            inverse.close();
            return inverse;
        }

        double area(long fromMs, long toMs) {
            return toMs > fromMs ? areaTo(toMs) - areaTo(fromMs) : 0;
        }

        double area(List<Span> spans) {
            double area = 0;
            for (Span span : spans) {
                area += area(span.startMs(), span.endMs());
            }
            return area;
        }

        /** While the stage had tasks running. */
        double mean(Stage stage) {
            return stage.pauses().isEmpty()
                    ? mean(began(stage), stage.endMs())
                    : area(activeSpans(stage)) / (double) Math.max(1, activeMs(stage));
        }

        double mean(long fromMs, long toMs) {
            return area(fromMs, Math.max(toMs, fromMs + 1)) / (double) Math.max(1, toMs - fromMs);
        }

        double peak() {
            double peak = 0;
            for (double[] step : steps.values()) {
                peak = Math.max(peak, step[0]);
            }
            return peak;
        }

        private void change(long timeMs, double by) {
            steps.computeIfAbsent(timeMs, unused -> new double[2])[0] += by;
        }

        private double areaTo(long timeMs) {
            Map.Entry<Long, double[]> step = steps.floorEntry(timeMs);
            return step == null ? 0 : step.getValue()[1] + step.getValue()[0] * (double) (timeMs - step.getKey());
        }
    }
}
