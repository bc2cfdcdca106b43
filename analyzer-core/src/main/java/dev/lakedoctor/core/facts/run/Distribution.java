package dev.lakedoctor.core.facts.run;

/**
 * How one measure is spread over a stage's tasks. Quantiles are taken as Spark's UI takes them: of n sorted values,
 * the one at index floor(q * n), so the median of two is the larger. They are exact up to 1,024 tasks, and within 2%
 * above that. The other fields are always exact.
 *
 * @param zeros tasks for which the measure was 0
 */
public record Distribution(
        long count, long zeros, long sum, long min, long p25, long median, long p75, long p90, long p99, long max) {
    public static final Distribution EMPTY = new Distribution(0, 0, 0, 0, 0, 0, 0, 0, 0, 0);

    public double mean() {
        return count == 0 ? 0 : (double) sum / count;
    }
}
