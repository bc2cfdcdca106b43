package dev.lakedoctor.core.facts.run;

/**
 * An RDD dropped from the cache. The event has no time, so it is placed among the stages.
 *
 * @param afterStageId the highest stage id submitted before it, or -1
 */
public record Unpersist(int rddId, int afterStageId) {}
