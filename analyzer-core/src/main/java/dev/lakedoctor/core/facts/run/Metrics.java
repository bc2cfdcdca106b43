package dev.lakedoctor.core.facts.run;

/**
 * Spark's task metrics, for one task or summed over many.
 *
 * @param gcTimeMs the whole JVM's collection time while the task ran, so tasks that ran together each count it
 * @param schedulerDelayMs what is left of a task's duration after running, deserializing, serializing its result and
 *     having that fetched
 * @param shuffleReadBytes local and remote
 * @param memorySpillBytes the same data as {@code diskSpillBytes}, at its size in memory
 * @param peakExecutionMemoryBytes of many tasks, the highest and not the sum
 */
public record Metrics(
        long runTimeMs,
        long cpuTimeMs,
        long gcTimeMs,
        long deserializeTimeMs,
        long resultSerializeTimeMs,
        long schedulerDelayMs,
        long resultBytes,
        long inputBytes,
        long inputRecords,
        long outputBytes,
        long outputRecords,
        long shuffleReadBytes,
        long shuffleRemoteBytes,
        long shuffleReadRecords,
        long fetchWaitMs,
        long shuffleWriteBytes,
        long shuffleWriteRecords,
        long shuffleWriteTimeMs,
        long memorySpillBytes,
        long diskSpillBytes,
        long peakExecutionMemoryBytes) {
    /** From input and shuffle together. */
    public long readBytes() {
        return inputBytes + shuffleReadBytes;
    }

    /** From input and shuffle together. */
    public long readRecords() {
        return inputRecords + shuffleReadRecords;
    }
}
