package dev.lakedoctor.web.jobs;

import dev.lakedoctor.core.evidence.BadInputException;
import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * When a job has missed a run.
 *
 * @param grace the least that a run may be late
 * @param settle how long a folder must have been listed without a break, before a log is taken to be missing from it
 */
@ConfigurationProperties("lakedoctor.missed-runs")
record MissedRunSettings(
        @DefaultValue("true") boolean enabled,
        @DefaultValue("30m") Duration grace,
        @DefaultValue("10m") Duration settle,
        @DefaultValue("1m") Duration checkEvery) {
    MissedRunSettings {
        if (grace.isNegative() || settle.isNegative() || checkEvery.isNegative() || checkEvery.isZero()) {
            throw new BadInputException(
                    "The times of lakedoctor.missed-runs cannot be negative, nor check-every zero.");
        }
    }
}
