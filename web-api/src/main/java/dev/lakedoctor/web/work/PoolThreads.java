package dev.lakedoctor.web.work;

import com.github.kagkarlsson.scheduler.Scheduler;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;

/**
 * The threads of one pool on this replica: its own, and a spare for each whose work has stalled. A scheduler's size is
 * fixed, and a larger one would claim work that it cannot start, so each spare is a scheduler of one thread.
 */
final class PoolThreads {
    private static final int MOST_SPARES = 16;

    private final Scheduler own;
    private final Supplier<Scheduler> newSpare;
    private final Deque<Scheduler> active = new ArrayDeque<>();
    private final List<Scheduler> paused = new ArrayList<>();
    private int stalled;
    private boolean stopping;

    PoolThreads(Scheduler own, Supplier<Scheduler> newSpare) {
        this.own = own;
        this.newSpare = newSpare;
    }

    void start() {
        own.start();
    }

    synchronized void wake() {
        own.triggerCheckForDueExecutions();
        active.forEach(Scheduler::triggerCheckForDueExecutions);
    }

    synchronized int stalled() {
        return stalled;
    }

    synchronized void on(Stall stall) {
        stalled += stall == Stall.BEGAN ? 1 : -1;
        if (active.size() > stalled) {
            Scheduler spare = active.removeLast();
            spare.pause();
            paused.add(spare);
        } else if (active.size() < Math.min(stalled, MOST_SPARES) && !stopping) {
            active.addLast(spare());
        }
    }

    /** A paused spare may still be busy with work that it took earlier, which then counts against the stalled. */
    private Scheduler spare() {
        if (paused.isEmpty()) {
            Scheduler spare = newSpare.get();
            spare.start();
            return spare;
        }
        Scheduler spare = paused.remove(paused.size() - 1);
        spare.resume();
        return spare;
    }

    /** Takes no more work, and gives the schedulers to stop. */
    synchronized List<Scheduler> pause() {
        stopping = true;
        List<Scheduler> all = new ArrayList<>(List.of(own));
        all.addAll(active);
        all.addAll(paused);
        all.forEach(Scheduler::pause);
        return all;
    }
}
