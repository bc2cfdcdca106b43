package dev.lakedoctor.web.analyses;

import dev.lakedoctor.core.report.Category;
import dev.lakedoctor.core.report.Confidence;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import dev.lakedoctor.core.report.Severity;
import java.util.UUID;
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
