package dev.lakedoctor.web.alerts;

import dev.lakedoctor.core.report.Severity;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A destination of the configuration, without its URL and its addresses.
 *
 * @param owners whose jobs and tables it takes. With none, and without {@code unowned}, it takes all
 * @param error why the last message that it was sent failed
 * @param pending the messages that wait for it
 */
record DestinationStatus(
        String name,
        Destination.Channel format,
        Severity minSeverity,
        List<String> owners,
        boolean unowned,
        List<String> ids,
        List<String> exceptIds,
        boolean fallback,
        boolean alerts,
        boolean digest,
        @Nullable Instant lastDeliveredAt,
        @Nullable Instant failingSince,
        @Nullable String error,
        long pending) {}
