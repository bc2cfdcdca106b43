package dev.lakedoctor.web.analyses;

import dev.lakedoctor.core.facts.Facts;
import org.jspecify.annotations.Nullable;

/**
 * Published in the transaction that stores the result of an analysis: what a listener writes is stored with it, or not
 * at all. That happens once, or for a watched log that is running, after each reading.
 *
 * @param facts what it was judged on. Absent if it failed
 * @param again whether an earlier reading had stored a result
 */
public record AnalysisFinished(Analysis analysis, @Nullable Facts facts, boolean again) {}
