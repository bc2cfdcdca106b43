package dev.lakedoctor.spark.cluster;

import dev.lakedoctor.core.evidence.BadInputException;
import java.time.Duration;
import picocli.CommandLine.Option;

/** The option that bounds a {@link Reading}. */
public final class TimeoutOption {
    @Option(
            names = "--timeout-minutes",
            paramLabel = "N",
            description = "Give up on a log or a table after this long. The default is 15.")
    double minutes = 15;

    public Duration duration() {
        if (!(minutes > 0 && minutes <= Duration.ofDays(7).toMinutes())) {
            throw new BadInputException("--timeout-minutes must be above 0 and at most a week, not " + minutes + ".");
        }
        return Duration.ofMillis((long) Math.ceil(minutes * 60_000));
    }
}
