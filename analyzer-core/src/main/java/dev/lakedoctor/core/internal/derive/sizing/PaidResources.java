package dev.lakedoctor.core.internal.derive.sizing;

import dev.lakedoctor.core.facts.run.Executor;
import dev.lakedoctor.core.facts.run.ResourceProfile;
import dev.lakedoctor.core.facts.run.Run;
import dev.lakedoctor.core.internal.settings.SettingRegistry;
import dev.lakedoctor.core.internal.settings.Sizes;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The cores and memory that a run's executors and driver held, over the span that its log covers. */
public final class PaidResources {
    private final Run run;
    private final double[] executorGib;
    private final Hours driverAnHour;
    private final Hours executors;
    private boolean memoryKnown = true;

    public PaidResources(Run run) {
        this.run = run;
        long heap = ExecutorMemory.heapBytes(run);
        double usual = gib(ExecutorMemory.containerBytes(run, heap));
        Map<Integer, Double> byProfile = new HashMap<>();
        for (ResourceProfile profile : run.resourceProfiles()) {
            // The default profile only repeats the settings, and has Spark's default where a platform set the heap.
            if (profile.id() != 0) {
                byProfile.put(profile.id(), gib(ExecutorMemory.containerBytes(run, heap, profile.executor())));
            }
        }
        executorGib = new double[run.executors().size()];
        for (int at = 0; at < executorGib.length; at++) {
            Executor executor = run.executors().get(at);
            executorGib[at] = Math.max(0, byProfile.getOrDefault(executor.resourceProfileId(), usual));
            memoryKnown &= executor.cores() <= 0 || executorGib[at] > 0;
        }
        driverAnHour = runsTasksInDriver()
                ? Hours.NONE
                : new Hours(
                        Math.max(
                                1,
                                SettingRegistry.number(
                                        "spark.driver.cores", run.environment().setting("spark.driver.cores"))),
                        memoryKnown ? gib(ExecutorMemory.driverBytes(run)) : 0);
        executors = executorsSince(0);
    }

    /**
     * Whether the log shows what the run held. A cluster's run that was given no executor held only its driver, but a log
     * with tasks and no executor lacks those events.
     */
    public boolean isKnown() {
        return executors.core() > 0
                || (run.totals().tasks() == 0 && run.coverage().started() && !total().isNone());
    }

    public boolean isMemoryKnown() {
        return memoryKnown && total().memoryGib() > 0;
    }

    public Hours total() {
        return executors.plus(driver((double) run.durationMs()));
    }

    public Hours executors() {
        return executors;
    }

    /** That much core time of the executors, with the memory that goes with it. */
    public Hours executors(double coreMs) {
        return executors.core() > 0 ? executors.times(coreMs / Hours.HOUR_MS / executors.core()) : Hours.NONE;
    }

    /** What the driver holds in that much wall time. */
    public Hours driver(double wallMs) {
        return driverAnHour.times(wallMs / Hours.HOUR_MS);
    }

    /** All that was held from that time to the end. */
    public Hours since(long fromMs) {
        long wallMs = run.coverage().toMs() - Math.max(fromMs, run.coverage().fromMs());
        return executorsSince(fromMs).plus(driver((double) Math.max(0, wallMs)));
    }

    /** The hours for which executors were up, summed over them. */
    public double executorHours() {
        double hours = 0;
        for (Executor executor : run.executors()) {
            hours += hoursUp(executor, 0);
        }
        return hours;
    }

    /** The executors that ran a task, and whose peak memory the log lacks. */
    public int executorsWithoutPeak() {
        int count = 0;
        for (Executor executor : run.executors()) {
            count += executor.tasks() > 0 && ExecutorMemory.peakBytes(executor) == 0 ? 1 : 0;
        }
        return count;
    }

    /** Each executor's peak, up to its size, times its life. Null unless every one that ran a task has a peak. */
    public @Nullable Double usedMemoryGibHours() {
        double used = 0;
        for (int at = 0; at < executorGib.length; at++) {
            Executor executor = run.executors().get(at);
            used += Math.min(executorGib[at], gib(ExecutorMemory.peakBytes(executor))) * hoursUp(executor, 0);
        }
        return memoryKnown && used > 0 && executorsWithoutPeak() == 0 ? used : null;
    }

    private Hours executorsSince(long fromMs) {
        double core = 0;
        double memory = 0;
        for (int at = 0; at < executorGib.length; at++) {
            Executor executor = run.executors().get(at);
            double hours = hoursUp(executor, fromMs);
            core += executor.cores() * hours;
            memory += executorGib[at] * hours;
        }
        return new Hours(core, memoryKnown ? memory : 0);
    }

    private double hoursUp(Executor executor, long fromMs) {
        long upFrom = CoreUsage.upFrom(executor, run);
        long upMs = CoreUsage.upTo(executor, run) - Math.max(fromMs, upFrom);
        return executor.cores() > 0 && upFrom > 0 && upMs > 0 ? (double) upMs / Hours.HOUR_MS : 0;
    }

    private boolean runsTasksInDriver() {
        for (Executor executor : run.executors()) {
            if (executor.id().equals(Executor.DRIVER) && executor.cores() > 0) {
                return true;
            }
        }
        return ExecutorMemory.isLocal(run);
    }

    private static double gib(long bytes) {
        return (double) bytes / Sizes.GIB;
    }
}
