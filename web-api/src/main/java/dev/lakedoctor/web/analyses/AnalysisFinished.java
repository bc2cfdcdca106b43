package dev.lakedoctor.web.analyses;

/**
 * Published once for each analysis, in the transaction that stores its result: what a listener writes is stored with
 * it, or not at all.
 */
public record AnalysisFinished(Analysis analysis) {}
