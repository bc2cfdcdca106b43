package dev.lakedoctor.web.analyses;

import dev.lakedoctor.core.facts.Facts;
import org.jspecify.annotations.Nullable;

/**
 * Published once for each analysis, in the transaction that stores its result: what a listener writes is stored with
 * it, or not at all.
 *
 * @param facts what it was judged on. Absent if it failed
 */
public record AnalysisFinished(Analysis analysis, @Nullable Facts facts) {}
