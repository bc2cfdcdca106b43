package dev.lakedoctor.core.facts.run;

/**
 * What one executor did for one stage attempt. All but {@code failedTasks} is over its successful tasks.
 *
 * @param taskTimeMs from launch to finish
 * @param readBytes input and shuffle together
 * @param readRecords input and shuffle together
 */
public record ExecutorShare(
        String executorId,
        String host,
        long tasks,
        long failedTasks,
        long taskTimeMs,
        long gcTimeMs,
        long readBytes,
        long readRecords) {}
