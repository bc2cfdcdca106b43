package dev.lakedoctor.eventlog;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.PriorityQueue;
import java.util.function.Consumer;

/**
 * Bounds the detail kept of a very long run. The latest units stay, and of older ones the slowest and the first that
 * failed. Each group is bounded by a count and by an estimate of its memory.
 */
final class Shelf {
    private final int mostRecent;
    private final long recentBytes;
    private final Consumer<Unit> drop;
    private final Deque<Unit> recent = new ArrayDeque<>();
    private final PriorityQueue<Unit> slowest =
            new PriorityQueue<>((one, other) -> Long.compare(one.rankMs, other.rankMs));
    private long recentWeight;
    private long slowestWeight;
    private long failedWeight;
    private int failed;

    /** The slowest get half as much room as the latest, and the failed a fifth. */
    Shelf(int mostRecent, long recentBytes, Consumer<Unit> drop) {
        this.mostRecent = mostRecent;
        this.recentBytes = recentBytes;
        this.drop = drop;
    }

    /** Adds a unit that starts now, and makes room for it. */
    Unit open(long startMs) {
        while (recent.size() >= mostRecent || (recentWeight > recentBytes && recent.size() > 1)) {
            retire(recent.removeFirst(), startMs);
        }
        Unit unit = new Unit(this, startMs);
        recent.addLast(unit);
        return unit;
    }

    /** Notes that a unit takes more memory. One that is no longer recent keeps the weight that it was ranked with. */
    void grow(Unit unit, long bytes) {
        if (unit.recent) {
            unit.weight += bytes;
            recentWeight += bytes;
        }
    }

    private void retire(Unit unit, long nowMs) {
        unit.recent = false;
        recentWeight -= unit.weight;
        if (unit.failed && failed < mostRecent / 5 && failedWeight < recentBytes / 5) {
            failed++;
            failedWeight += unit.weight;
            return;
        }
        unit.rankMs = (unit.endMs == 0 ? nowMs : unit.endMs) - unit.startMs;
        slowest.add(unit);
        slowestWeight += unit.weight;
        while (slowest.size() > mostRecent / 2 || (slowestWeight > recentBytes / 2 && slowest.size() > 1)) {
            Unit quickest = slowest.remove();
            slowestWeight -= quickest.weight;
            quickest.dropped = true;
            drop.accept(quickest);
            quickest.jobs.clear();
            quickest.stages.clear();
            quickest.queries.clear();
        }
    }
}
