package dev.lakedoctor.web.findings;

import dev.lakedoctor.core.report.Severity;
import dev.lakedoctor.core.text.Labelled;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A chain of findings, a cause with its consequences, has opened, worsened or resolved. It is published in the
 * transaction that stores the change.
 *
 * @param chainId the same from its opening to its resolving
 * @param severity the highest that has been announced for it
 * @param title of its root cause
 * @param findings the root cause first
 * @param details added when it becomes an alert. A stored alert of release 0.1 has none
 */
public record ChainChanged(
        Change event,
        UUID chainId,
        Instant at,
        Subject subject,
        Severity severity,
        String title,
        UUID analysisId,
        List<TrackedFinding> findings,
        @Nullable ChainDetails details) {
    public ChainChanged with(ChainDetails described) {
        return new ChainChanged(event, chainId, at, subject, severity, title, analysisId, findings, described);
    }

    /** What happened to it. */
    public enum Change implements Labelled {
        OPENED,
        WORSENED,
        RESOLVED
    }
}
