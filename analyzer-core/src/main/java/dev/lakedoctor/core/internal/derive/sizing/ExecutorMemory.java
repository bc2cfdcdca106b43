package dev.lakedoctor.core.internal.derive.sizing;

import static dev.lakedoctor.core.internal.settings.Sizes.MIB;
import static dev.lakedoctor.core.internal.settings.Sizes.bytes;

import dev.lakedoctor.core.facts.run.Executor;
import dev.lakedoctor.core.facts.run.Run;
import dev.lakedoctor.core.internal.settings.SettingRegistry;
import dev.lakedoctor.core.internal.settings.Sizes;
import dev.lakedoctor.core.internal.settings.SparkKeys;
import dev.lakedoctor.core.report.run.Platform;
import java.util.Map;
import java.util.Optional;

/** The memory that a run's settings come to. */
public final class ExecutorMemory {

    /** What Spark keeps of the heap for itself, before {@code spark.memory.fraction} is applied. */
    private static final long RESERVED_HEAP = 300 * MIB;

    private static final long LEAST_OVERHEAD = 384 * MIB;

    /** The heap is sampled with each heartbeat, every ten seconds, so a shorter run shows too little of it. */
    private static final long SAMPLED_ENOUGH_MS = 300_000;

    private static final String HEAP_METRIC = "JVMHeapMemory";

    private ExecutorMemory() {}

    /** Whether tasks ran in the driver's own process. */
    public static boolean isLocal(Run run) {
        String master = run.environment().setting(SparkKeys.MASTER).orElse("");
        return master.startsWith("local") && !master.startsWith("local-cluster");
    }

    /** The heap of a process that runs tasks, or 0 if the log does not show it. */
    public static long heapBytes(Run run) {
        Map<String, String> settings = run.environment().settings();
        long set = bytes(settings.get(isLocal(run) ? SparkKeys.DRIVER_MEMORY : SparkKeys.EXECUTOR_MEMORY), MIB, 0);
        if (set > 0) {
            return set;
        }
        long managed = 0;
        for (Executor executor : run.executors()) {
            managed = executor.cores() > 0 ? Math.max(managed, executor.storageMemoryBytes()) : managed;
        }
        return heapOfManaged(run, managed);
    }

    /** The most heap that any executor was seen to use, garbage included, or 0 if the log does not show it. */
    public static long peakHeapBytes(Run run) {
        long peak = 0;
        for (Executor executor : run.executors()) {
            if (executor.cores() > 0) {
                peak = Math.max(peak, executor.peakMetrics().getOrDefault(HEAP_METRIC, 0L));
            }
        }
        return peak;
    }

    /** A heap of at most half the size that would have been enough for the executors, or 0 if nothing shows one. */
    public static long smallerHeapBytes(Run run) {
        long peak = peakHeapBytes(run);
        long enough = (peak * 3 / 2 / Sizes.GIB + 1) * Sizes.GIB;
        boolean spare = peak > 0
                && enough <= heapBytes(run) / 2
                && run.durationMs() >= SAMPLED_ENOUGH_MS
                && !isLocal(run)
                && run.totals().diskSpillBytes() == 0
                && run.totals().failedTasks() == 0;
        return spare ? enough : 0;
    }

    /** What YARN or Kubernetes adds to an executor with that heap. Other cluster managers add nothing. */
    public static long overheadBytes(Run run, long heap) {
        return overheadBytes(run, heap, SparkKeys.EXECUTOR_MEMORY_OVERHEAD, "spark.executor.memoryOverheadFactor");
    }

    /** What YARN or Kubernetes sets aside for an executor with that heap. Others set aside only the heap. */
    static long containerBytes(Run run, long heap) {
        return containerBytes(run, heap, Map.of());
    }

    /** The same for an executor whose resource profile asks for these amounts, in MiB, in place of the settings'. */
    static long containerBytes(Run run, long usualHeap, Map<String, Long> profile) {
        long heap = asked(profile, "memory", usualHeap);
        if (!usesContainers(run) || heap == 0) {
            return heap;
        }
        Map<String, String> settings = run.environment().settings();
        return heap
                + asked(profile, "memoryOverhead", overheadBytes(run, heap))
                + asked(profile, "offHeap", offHeapBytes(settings))
                + asked(profile, "pyspark.memory", bytes(settings.get("spark.executor.pyspark.memory"), MIB, 0));
    }

    /** The memory of a driver that runs no tasks, or 0 if the log does not show it. Only a container has overhead. */
    static long driverBytes(Run run) {
        long heap = bytes(run.environment().settings().get(SparkKeys.DRIVER_MEMORY), MIB, 0);
        for (Executor executor : run.executors()) {
            if (heap <= 0 && executor.id().equals(Executor.DRIVER)) {
                heap = heapOfManaged(run, executor.storageMemoryBytes());
            }
        }
        return heap > 0 && "cluster".equals(Platform.of(run).deployMode())
                ? heap + overheadBytes(run, heap, "spark.driver.memoryOverhead", "spark.driver.memoryOverheadFactor")
                : Math.max(0, heap);
    }

    /** The most that an executor was seen to hold: its processes' resident memory, or else its JVM's. 0 if unknown. */
    static long peakBytes(Executor executor) {
        Map<String, Long> peaks = executor.peakMetrics();
        long resident = peaks.getOrDefault("ProcessTreeJVMRSSMemory", 0L);
        if (resident > 0) {
            return resident
                    + peaks.getOrDefault("ProcessTreePythonRSSMemory", 0L)
                    + peaks.getOrDefault("ProcessTreeOtherRSSMemory", 0L);
        }
        long heap = peaks.getOrDefault(HEAP_METRIC, 0L);
        return heap == 0 ? 0 : heap + peaks.getOrDefault("JVMOffHeapMemory", 0L);
    }

    /** A block manager reports the part of its heap that Spark manages, with any off-heap memory. */
    private static long heapOfManaged(Run run, long reported) {
        double fraction = SettingRegistry.number(
                SparkKeys.MEMORY_FRACTION, run.environment().setting(SparkKeys.MEMORY_FRACTION));
        long managed = reported - offHeapBytes(run.environment().settings());
        return managed <= 0 || fraction <= 0 ? 0 : (long) ((double) managed / fraction) + RESERVED_HEAP;
    }

    private static boolean usesContainers(Run run) {
        String master = run.environment().setting(SparkKeys.MASTER).orElse("");
        return master.startsWith("yarn") || master.startsWith("k8s");
    }

    private static long overheadBytes(Run run, long heap, String key, String factorKey) {
        if (!usesContainers(run)) {
            return 0;
        }
        Map<String, String> settings = run.environment().settings();
        double factor = SettingRegistry.number(
                factorKey,
                Optional.ofNullable(
                        settings.getOrDefault(factorKey, settings.get("spark.kubernetes.memoryOverheadFactor"))));
        return bytes(SettingRegistry.lookUp(settings, key).orElse(null), MIB, Math.max(LEAST_OVERHEAD, (long)
                ((double) heap * factor)));
    }

    private static long asked(Map<String, Long> profile, String name, long otherwise) {
        Long mebibytes = profile.get(name);
        return mebibytes == null ? otherwise : mebibytes * MIB;
    }

    private static long offHeapBytes(Map<String, String> settings) {
        return Boolean.parseBoolean(settings.get("spark.memory.offHeap.enabled"))
                ? bytes(settings.get("spark.memory.offHeap.size"), 1, 0)
                : 0;
    }
}
