package dev.lakedoctor.eventlog.run;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Detail that is kept or dropped together: a micro-batch's, or outside one a SQL statement's with its jobs and the
 * executions nested in it, or outside both a job's.
 */
final class DetailGroup {
    final List<JobState> jobs = new ArrayList<>(1);
    final List<StageState> stages = new ArrayList<>(1);
    final List<QueryState> queries = new ArrayList<>(0);
    final BoundedDetail detail;
    final long startMs;

    /** 0 while it runs. */
    long endMs;

    /** The first error of a job or an execution in it. */
    @Nullable
    String failure;

    boolean dropped;
    /** Whether another group ran at the same time. */
    boolean concurrent;
    /** How long it had taken when it ceased to be recent. */
    long rankMs;

    private long weight;
    private @Nullable Tally tally;

    DetailGroup(BoundedDetail detail, long startMs) {
        this.detail = detail;
        this.startMs = startMs;
    }

    void failed(@Nullable String error) {
        if (failure == null) {
            failure = error == null ? "" : error;
        }
    }

    /** The text of the first operator in it that writes, if any does. */
    @Nullable
    String write() {
        for (QueryState query : queries) {
            String write = query.write();
            if (write != null) {
                return write;
            }
        }
        return null;
    }

    boolean isEmpty() {
        return jobs.isEmpty() && stages.isEmpty() && queries.isEmpty();
    }

    /** Roughly the bytes of its facts as JSON, which take less in memory. */
    long weight() {
        return weight;
    }

    void grow(long bytes) {
        weight += bytes;
        if (tally != null) {
            tally.bytes += bytes;
        }
    }

    /** Counts its weight in that tally from now on, and no longer in the one before. */
    void moveTo(@Nullable Tally next) {
        long all = weight;
        grow(-all);
        tally = next;
        grow(all);
    }

    /** The weight of some groups. */
    static final class Tally {
        long bytes;
    }
}
