package dev.lakedoctor.core.facts.run;

/**
 * The SQL statements, and jobs outside any, that a very long run's facts have no detail of. Micro-batches are not here,
 * since each keeps a row of its own.
 *
 * @param durationMs the sum of their durations
 * @param longestMs the duration of the longest
 * @param failures how many of them failed
 * @param writes how many of them were SQL writes
 * @param concurrent whether any ran beside other work, so that cores which look idle may have been busy
 */
public record OmittedWork(long durationMs, long longestMs, long failures, long writes, boolean concurrent) {}
