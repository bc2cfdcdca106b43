package dev.lakedoctor.eventlog.run;

import dev.lakedoctor.core.facts.run.OmittedWork;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Bounds the detail kept of a very long run, by a count and by an estimate of the bytes of its facts. Groups that are
 * running stay, and so do the latest. Of older ones, those that failed and those that wrote each have a share of the
 * room, and the slowest get the rest. Nothing is dropped while everything fits.
 */
final class BoundedDetail {
    private static final double RECENT_SHARE = 0.35;
    private static final double FAILED_SHARE = 0.15;
    private static final double WRITING_SHARE = 0.2;
    private static final double RUNNING_SHARE = 0.2;

    /** Up to this many groups are waited for whatever their size. Among more, some have probably lost their end. */
    private static final int SURELY_RUNNING = 32;

    private final int mostRecent;
    private final Consumer<DetailGroup> drop;
    private final Set<DetailGroup> running = new LinkedHashSet<>();
    private final Deque<DetailGroup> recent = new ArrayDeque<>();
    private final VariedGroups failed = new VariedGroups();
    private final VariedGroups writing = new VariedGroups();
    private final PriorityQueue<DetailGroup> slowest =
            new PriorityQueue<>((one, other) -> Long.compare(one.rankMs, other.rankMs));
    private final DetailGroup.Tally runningTally = new DetailGroup.Tally();
    private final DetailGroup.Tally recentTally = new DetailGroup.Tally();
    private long mostBytes;
    private long bytes;
    private @Nullable OmittedWork omitted;

    /** At most half as many of the slowest are kept as of the latest, and a fifth as many that failed or wrote. */
    BoundedDetail(int mostRecent, long mostBytes, Consumer<DetailGroup> drop) {
        this.mostRecent = mostRecent;
        this.mostBytes = mostBytes;
        this.drop = drop;
    }

    /** Lowers the room from now on. */
    void limit(long lowerBytes) {
        mostBytes = Math.min(mostBytes, lowerBytes);
    }

    /** Adds a group that starts now and whose end may never be told, and makes room for it. */
    DetailGroup open(long startMs) {
        DetailGroup detailGroup = new DetailGroup(this, startMs);
        addRecent(detailGroup, startMs);
        return detailGroup;
    }

    /** Adds a group that stays until it is given to {@link #finish}, since only then is it known to be slow or failed. */
    DetailGroup start(long startMs) {
        while (running.size() > SURELY_RUNNING && runningTally.bytes > share(RUNNING_SHARE)) {
            finish(running.iterator().next(), startMs);
        }
        DetailGroup detailGroup = new DetailGroup(this, startMs);
        if (!running.isEmpty()) {
            detailGroup.concurrent = true;
            // If several are running, all of them are marked already.
            running.iterator().next().concurrent = true;
        }
        running.add(detailGroup);
        detailGroup.moveTo(runningTally);
        return detailGroup;
    }

    void finish(DetailGroup detailGroup, long endMs) {
        detailGroup.endMs = Math.max(endMs, detailGroup.startMs);
        if (!running.remove(detailGroup)) {
            return;
        }
        if (detailGroup.isEmpty()) {
            detailGroup.moveTo(null);
            drop(detailGroup);
        } else {
            addRecent(detailGroup, endMs);
        }
    }

    /** Notes that a group's facts have grown, or shrunk. */
    void grow(DetailGroup detailGroup, long more) {
        if (!detailGroup.dropped) {
            detailGroup.grow(more);
            bytes += more;
        }
    }

    /** Null if nothing was dropped. */
    @Nullable
    OmittedWork omitted() {
        return omitted;
    }

    private void addRecent(DetailGroup detailGroup, long nowMs) {
        while (recent.size() >= mostRecent || (recentTally.bytes > share(RECENT_SHARE) && recent.size() > 1)) {
            retire(recent.removeFirst(), nowMs);
        }
        recent.addLast(detailGroup);
        detailGroup.moveTo(recentTally);
        while (failed.exceeds(mostRecent / 5, share(FAILED_SHARE))) {
            keepIfWriting(failed.removeCommonest());
        }
        while (writing.exceeds(mostRecent / 5, share(WRITING_SHARE))) {
            keepIfSlow(writing.removeCommonest());
        }
        while (slowest.size() > mostRecent / 2 || (bytes > mostBytes && slowest.size() > 1)) {
            drop(slowest.remove());
        }
    }

    private void retire(DetailGroup detailGroup, long nowMs) {
        detailGroup.rankMs = (detailGroup.endMs == 0 ? nowMs : detailGroup.endMs) - detailGroup.startMs;
        if (detailGroup.failure != null) {
            failed.add(detailGroup, detailGroup.failure);
        } else {
            keepIfWriting(detailGroup);
        }
    }

    private void keepIfWriting(DetailGroup detailGroup) {
        String write = detailGroup.write();
        if (write != null) {
            writing.add(detailGroup, write);
        } else {
            keepIfSlow(detailGroup);
        }
    }

    private void keepIfSlow(DetailGroup detailGroup) {
        detailGroup.moveTo(null);
        slowest.add(detailGroup);
    }

    private void drop(DetailGroup detailGroup) {
        bytes -= detailGroup.weight();
        detailGroup.dropped = true;
        if (!detailGroup.isEmpty()) {
            OmittedWork before = omitted == null ? new OmittedWork(0, 0, 0, 0, false) : omitted;
            omitted = new OmittedWork(
                    before.durationMs() + detailGroup.rankMs,
                    Math.max(before.longestMs(), detailGroup.rankMs),
                    before.failures() + (detailGroup.failure == null ? 0 : 1),
                    before.writes() + (detailGroup.write() == null ? 0 : 1),
                    before.concurrent() || (detailGroup.concurrent && !detailGroup.stages.isEmpty()));
        }
        drop.accept(detailGroup);
        detailGroup.jobs.clear();
        detailGroup.stages.clear();
        detailGroup.queries.clear();
    }

    private long share(double share) {
        return (long) (share * (double) mostBytes);
    }
}
