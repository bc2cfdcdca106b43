package dev.lakedoctor.core.facts.run;

/**
 * How a stage's task attempts ended. Times run from launch to finish.
 *
 * @param failed with an exception, a failed fetch, a lost executor or a lost result
 * @param killed killed or denied their commit, which is no failure
 * @param resubmitted successes whose output was later lost with their executor. They are in {@code succeeded} too
 * @param speculative copies that speculation launched, however they ended
 */
public record TaskCounts(
        long succeeded,
        long failed,
        long killed,
        long resubmitted,
        long speculative,
        long succeededTimeMs,
        long failedTimeMs,
        long killedTimeMs,
        long resubmittedTimeMs,
        long speculativeTimeMs) {
    /** The time for which the stage held cores. */
    public long timeMs() {
        return succeededTimeMs + failedTimeMs + killedTimeMs;
    }
}
