package dev.lakedoctor.web.analyses;

import dev.lakedoctor.core.report.Verdict;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Which analyses to list. Scans are left out unless {@code table} or {@code source} asks for them.
 *
 * @param q words from the name or the summary
 */
public record AnalysisQuery(
        @Nullable String q,
        Analysis.@Nullable Status status,
        @Nullable Verdict verdict,
        Analysis.@Nullable Channel source,
        @Nullable UUID table,
        @Nullable UUID job) {}
