package dev.lakedoctor.web.analyses;

import java.time.Duration;
import java.time.Instant;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How long things are kept.
 *
 * @param scans a table's latest scan is kept whatever its age
 * @param uploads files that no analysis waits for, which a crash can leave behind
 * @param history measurements, a job's runs, resolved findings and delivered alerts
 */
@ConfigurationProperties("lakedoctor.retention")
public record RetentionSettings(
        @DefaultValue("90d") Duration analyses,
        @DefaultValue("7d") Duration scans,
        @DefaultValue("1h") Duration uploads,
        @DefaultValue("400d") Duration history,
        @DefaultValue("5m") Duration sweepEvery) {
    /** History from before this time has expired. */
    public Instant historyStart() {
        return Instant.now().minus(history);
    }
}
