package dev.lakedoctor.web.jobs;

import java.time.Duration;
import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How jobs are named, and when a run is much slower than its job's recent ones.
 *
 * @param slowerRatio of its duration to their median
 * @param slowerFloor the least that it must have taken over that median
 * @param nameProperties Spark properties, of which the first that a run sets replaces its application's name
 * @param namePatterns of which the first that matches that name gives the job's
 */
@ConfigurationProperties("lakedoctor.jobs")
record JobSettings(
        @DefaultValue("1.5") double slowerRatio,
        @DefaultValue("10s") Duration slowerFloor,
        @DefaultValue List<String> nameProperties,
        @DefaultValue List<NamePattern> namePatterns) {}
