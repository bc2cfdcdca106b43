package dev.lakedoctor.core.facts.run;

/**
 * The counts that Spark's History Server gives for the same log.
 *
 * @param jobs jobs started
 * @param stages stage attempts submitted, without the skipped ones
 * @param tasks task attempts ended, whatever the reason
 * @param failedTasks those that did not succeed and were neither killed nor denied their commit. A task whose output
 *     was lost with its executor ends a second time, and counts once more in both
 */
public record Totals(
        long jobs,
        long stages,
        long tasks,
        long failedTasks,
        long executorRunTimeMs,
        long shuffleReadBytes,
        long shuffleWriteBytes,
        long diskSpillBytes) {}
