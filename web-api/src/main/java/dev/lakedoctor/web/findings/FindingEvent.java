package dev.lakedoctor.web.findings;

import java.time.Instant;
import dev.lakedoctor.core.text.Labelled;
import org.jspecify.annotations.Nullable;
import dev.lakedoctor.core.report.Severity;
/**
 * A turn in a finding's life.
 *
 * @param note the finding's title then, or the reason for a silence
 */
record FindingEvent(Instant at, Kind kind, Severity severity, @Nullable String note) {
    enum Kind implements Labelled {
        OPENED,
        WORSENED,
        EASED,
        RESOLVED,
        REOPENED,
        ACKNOWLEDGED,
        MUTED,
        UNSILENCED
    }
}
