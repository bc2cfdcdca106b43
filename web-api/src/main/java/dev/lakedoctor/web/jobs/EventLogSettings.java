package dev.lakedoctor.web.jobs;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The folders of event logs that are watched.
 *
 * @param driverFolders more folders to find driver logs in, besides the watched ones
 * @param poll the pause between looks at the folders
 * @param listEvery how often even a large folder that shows no change is listed and compared with what was read
 * @param followEvery the pause between readings of a log that is growing
 * @param rereadEvery the longest pause between readings of a running application, and how long it may be silent
 */
@ConfigurationProperties("lakedoctor.event-logs")
record EventLogSettings(
        @DefaultValue List<String> folders,
        @DefaultValue List<String> driverFolders,
        @DefaultValue("15s") Duration poll,
        @DefaultValue("30m") Duration listEvery,
        @DefaultValue("30s") Duration followEvery,
        @DefaultValue("1h") Duration rereadEvery) {
    /** How long a finished log must stay the same before it is read. */
    Duration confirmAfter() {
        return Collections.min(List.of(poll, Duration.ofSeconds(5)));
    }

    /** The shortest pause between readings of a running application. */
    Duration pause() {
        return followEvery.compareTo(rereadEvery) < 0 ? followEvery : rereadEvery;
    }
}
