package dev.lakedoctor.core.facts.run;

import java.util.List;

/**
 * An RDD, as one stage lists it.
 *
 * @param name its class, such as {@code ShuffledRDD}, or the name that it was given
 * @param scope the operator that made it: {@code mapToPair}, {@code Exchange}, {@code WholeStageCodegen (1)}
 * @param scopeId the same for all RDDs that one call of that operator made
 * @param callSite "mapToPair at HoodieJavaRDD.java:149"
 * @param storageLevel as Spark names it, such as {@code MEMORY_AND_DISK_SER}, or {@code NONE}
 */
public record Rdd(
        int id,
        String name,
        String scope,
        String scopeId,
        String callSite,
        List<Integer> parentIds,
        String storageLevel,
        int partitions) {
    public static final String NOT_STORED = "NONE";

    public Rdd {
        parentIds = List.copyOf(parentIds);
    }

    /** Whether it was marked to be cached when the stage was submitted. */
    public boolean persisted() {
        return !NOT_STORED.equals(storageLevel);
    }
}
