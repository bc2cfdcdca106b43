package dev.lakedoctor.web.findings;

import dev.lakedoctor.core.report.Severity;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Which tracked findings to list.
 *
 * @param q words from the title, the id, or the name of the table or job
 * @param id from the catalog
 * @param since the earliest time at which it opened or came back
 */
public record TrackedFindingQuery(
        @Nullable String q,
        @Nullable UUID table,
        @Nullable UUID job,
        TrackedFinding.@Nullable State state,
        @Nullable Severity severity,
        @Nullable String id,
        @Nullable Instant since) {}
