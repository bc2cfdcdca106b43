package dev.lakedoctor.web.jobs;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A watched folder of event logs.
 *
 * @param error why its last listing failed
 */
record EventLogFolder(
        String path, @Nullable Instant listedAt, @Nullable String error) {}
