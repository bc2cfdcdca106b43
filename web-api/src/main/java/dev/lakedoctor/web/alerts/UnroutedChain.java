package dev.lakedoctor.web.alerts;

import dev.lakedoctor.core.report.Severity;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An open chain of findings of which no destination was told. */
record UnroutedChain(
        UUID id,
        @Nullable UUID tableId,
        @Nullable UUID jobId,
        String subject,
        @Nullable String owner,
        Severity severity,
        String title) {}
