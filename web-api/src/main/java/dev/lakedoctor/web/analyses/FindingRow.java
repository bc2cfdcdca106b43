package dev.lakedoctor.web.analyses;

import dev.lakedoctor.core.report.Category;
import dev.lakedoctor.core.report.Confidence;
import dev.lakedoctor.core.report.Severity;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A finding of one analysis, in brief. The analysis's report has the rest, under the same key. */
record FindingRow(
        UUID analysisId,
        Instant foundAt,
        String id,
        String key,
        Severity severity,
        Category category,
        Confidence confidence,
        String title,
        @Nullable String causedBy) {}
