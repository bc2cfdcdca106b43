package dev.lakedoctor.web.tables;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One measurement of a table over time.
 *
 * @param check the check that measured it, if one did
 * @param threshold at which a finding is raised
 * @param points oldest first
 * @param crossesAt when it will reach the threshold at its present rate, if it is rising steadily towards it
 */
record Trend(
        @Nullable String check,
        String name,
        String unit,
        @Nullable Double threshold,
        List<Point> points,
        @Nullable Instant crossesAt) {
    record Point(Instant at, double value) {}
}
