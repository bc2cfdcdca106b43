package dev.lakedoctor.web.tables;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * When tables are scanned.
 *
 * @param schedule of a table that is given none
 * @param spread over which the tables of one cron line, and the first scans of new tables, start
 * @param fullReadEvery the longest that a table which is not paused goes without a full read, whatever its schedule
 * @param gaugesEvery how often each replica reads the fleet for its Prometheus gauges
 */
@ConfigurationProperties("lakedoctor.scans")
record ScanSettings(
        @DefaultValue("1h") String schedule,
        @DefaultValue("1m") Duration spread,
        @DefaultValue("24h") Duration fullReadEvery,
        @DefaultValue("15s") Duration gaugesEvery) {
    ScanSettings {
        Schedule.parse(schedule);
        if (fullReadEvery.toSeconds() < 1 || fullReadEvery.toDays() > 36_500) {
            throw new IllegalArgumentException("lakedoctor.scans.full-read-every must be from a second to 100 years.");
        }
    }
}
