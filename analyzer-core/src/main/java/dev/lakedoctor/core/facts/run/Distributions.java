package dev.lakedoctor.core.facts.run;

/**
 * The spread of each measure over a stage's successful tasks.
 *
 * @param durationMs from launch to finish
 * @param readBytes input and shuffle together
 * @param readRecords input and shuffle together
 */
public record Distributions(
        Distribution durationMs,
        Distribution runTimeMs,
        Distribution gcTimeMs,
        Distribution schedulerDelayMs,
        Distribution readBytes,
        Distribution readRecords,
        Distribution inputBytes,
        Distribution shuffleReadBytes,
        Distribution shuffleWriteBytes,
        Distribution shuffleWriteRecords,
        Distribution outputBytes,
        Distribution diskSpillBytes) {}
