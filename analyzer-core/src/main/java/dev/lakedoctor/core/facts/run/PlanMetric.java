package dev.lakedoctor.core.facts.run;

/**
 * An operator's metric, summed over its tasks and the driver.
 *
 * @param accumulatorId the same wherever a reused exchange or a cached plan shows this operator again
 * @param type {@code sum}, {@code size} (bytes), {@code timing} (ms), {@code nsTiming}, {@code average} (whose sum
 *     means little), or a data source's own
 */
public record PlanMetric(long accumulatorId, String name, String type, long value) {}
