package dev.lakedoctor.core.facts.run;

/**
 * One task attempt that stood out in its stage.
 *
 * @param index its place in the stage attempt, which is its partition only in the first attempt
 * @param durationMs from launch to finish
 */
public record Task(
        long id,
        int index,
        int attempt,
        String executorId,
        String host,
        long launchMs,
        long durationMs,
        boolean speculative,
        Metrics metrics) {}
