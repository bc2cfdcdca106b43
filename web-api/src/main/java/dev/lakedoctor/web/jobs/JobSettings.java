package dev.lakedoctor.web.jobs;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * When a run is much slower than its job's recent ones.
 *
 * @param slowerRatio of its duration to their median
 * @param slowerFloor the least that it must have taken over that median
 */
@ConfigurationProperties("lakedoctor.jobs")
record JobSettings(
        @DefaultValue("1.5") double slowerRatio,
        @DefaultValue("10s") Duration slowerFloor) {}
