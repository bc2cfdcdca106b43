package dev.lakedoctor.eventlog.run;

import dev.lakedoctor.core.facts.run.Query;
import dev.lakedoctor.core.facts.run.Status;
import dev.lakedoctor.eventlog.json.Accumulators;
import dev.lakedoctor.eventlog.json.JsonTree;
import dev.lakedoctor.eventlog.json.TextPool;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The SQL executions of a run. */
final class QueryTracker {
    private static final int MOST_RUNNING = 500;

    /** A run with more statements than this is a server or the like, and gets only {@link #SERVER_BYTES} of detail. */
    private static final int MANY_STATEMENTS = 1_000;

    private static final long SERVER_BYTES = 8L << 20;

    /** A group is dropped only as a whole, so a statement's jobs beyond this many are groups of their own. */
    private static final int MOST_IN_A_GROUP = 500;

    private final TextPool texts;
    private final LogClock clock;
    private final Accumulators accumulators;
    private final StreamTracker streams;
    private final BoundedDetail detail;
    private final Map<Long, QueryState> kept = new TreeMap<>();
    private final TreeMap<Long, QueryState> running = new TreeMap<>();
    private long omitted;
    private long statements;

    QueryTracker(
            TextPool texts, LogClock clock, Accumulators accumulators, StreamTracker streams, BoundedDetail detail) {
        this.texts = texts;
        this.clock = clock;
        this.accumulators = accumulators;
        this.streams = streams;
        this.detail = detail;
    }

    void started(JsonTree event) {
        clock.saw(event.number("time"));
        if (clock.isAfterWindow(event.number("time"))) {
            return;
        }
        QueryState query = new QueryState(event, texts, accumulators);
        QueryState root = running.get(query.rootId);
        if (clock.admits(query.startMs)) {
            query.batch = root == null ? streams.describedBatch(query.description, query.startMs) : root.batch;
        }
        if (query.batch == null) {
            DetailGroup shared = groupOf(root);
            query.ownsGroup = shared == null;
            query.weighIn(shared == null ? detail.start(query.startMs) : shared);
        }
        kept.put(query.id, query);
        running.put(query.id, query);
        if (running.size() > MOST_RUNNING) {
            // Its end was probably lost. If it comes after all, it is still taken.
            retain(Objects.requireNonNull(running.pollFirstEntry()).getValue());
        }
    }

    void replanned(JsonTree event) {
        QueryState query = kept.get(event.number("executionId"));
        if (query != null) {
            query.replanned(event, accumulators);
        }
    }

    void driverUpdated(JsonTree event) {
        for (JsonTree update : event.nodes("accumUpdates")) {
            accumulators.of(update.numberAt(0)).report(update.numberAt(1));
        }
    }

    /** The group of the statement that the job runs for, if it can join one. */
    @Nullable
    DetailGroup groupOf(JobState job) {
        return groupOf(job.queryId == null ? null : kept.get(job.queryId));
    }

    private static @Nullable DetailGroup groupOf(@Nullable QueryState query) {
        DetailGroup group = query == null ? null : query.detailGroup;
        return group == null || group.dropped || group.jobs.size() + group.queries.size() >= MOST_IN_A_GROUP
                ? null
                : group;
    }

    void jobStarted(JobState job) {
        QueryState query = job.queryId == null ? null : kept.get(job.queryId);
        if (query != null) {
            query.jobStarted(job);
            query.batch = query.batch == null ? job.batch : query.batch;
        }
    }

    void jobEnded(JobState job) {
        QueryState query = job.queryId == null ? null : kept.get(job.queryId);
        if (query != null) {
            query.jobEnded(job);
        }
    }

    void ended(JsonTree event) {
        clock.saw(event.number("time"));
        if (!kept.containsKey(event.number("executionId")) && QueryState.hasError(event)) {
            // Spark posts no start when planning throws.
            started(event);
        }
        QueryState query = kept.get(event.number("executionId"));
        if (query == null) {
            return;
        }
        query.ended(event);
        boolean wasRunning = running.remove(query.id) != null;
        if (clock.isBeforeWindow(query.endMs)) {
            kept.remove(query.id);
            finishOwnGroup(query);
        } else if (wasRunning) {
            retain(query);
        }
    }

    private void retain(QueryState query) {
        DetailGroup own = query.ownsGroup ? query.detailGroup : null;
        boolean inBatch = query.batch != null && !query.batch.detailGroup.dropped;
        DetailGroup detailGroup = query.batch != null && inBatch ? query.batch.detailGroup : query.detailGroup;
        if (detailGroup == null || detailGroup.dropped) {
            detailGroup = detail.start(query.startMs);
            own = detailGroup;
        }
        if (query.status == Status.FAILED) {
            detailGroup.failed(query.error());
        }
        detailGroup.queries.add(query);
        query.weighIn(detailGroup);
        if (query.batch == null && query.rootId == query.id && ++statements > MANY_STATEMENTS) {
            detail.limit(SERVER_BYTES);
        }
        if (own != null) {
            detail.finish(own, query.endMs == 0 ? clock.lastMs() : query.endMs);
        }
    }

    private void finishOwnGroup(QueryState query) {
        if (query.ownsGroup && query.detailGroup != null) {
            detail.finish(query.detailGroup, query.startMs);
        }
    }

    void drop(List<QueryState> queries) {
        for (QueryState query : queries) {
            omitted += kept.remove(query.id) == null ? 0 : 1;
        }
    }

    long omitted() {
        return omitted;
    }

    List<Query> facts() {
        return kept.values().stream().map(QueryState::fact).toList();
    }
}
