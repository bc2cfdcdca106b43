package dev.lakedoctor.web.jobs;

import dev.lakedoctor.core.text.Labelled;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A watched folder of event logs or of driver logs.
 *
 * @param listed whether its last listing succeeded
 * @param error why its last listing failed, or what that could not read
 */
record EventLogFolder(
        String path,
        Holds holds,
        @Nullable Instant listedAt,
        boolean listed,
        @Nullable String error) {
    /** What it is watched for. Driver logs are also found beside event logs. */
    enum Holds implements Labelled {
        EVENT_LOGS,
        DRIVER_LOGS
    }
}
