package dev.lakedoctor.web.analyses;

import dev.lakedoctor.web.api.Problem;
import dev.lakedoctor.web.work.Stall;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/**
 * Lets an analysis have this replica's heap to itself, since memory runs out for whichever thread asks next and not
 * for the one that took it. An analysis that has stalled does not count, so that it cannot stop the others.
 */
@Component
final class AnalysisTurns {
    private final Map<Thread, Turn> turns = new HashMap<>();
    private int waitingToBeAlone;

    /** Waits until the calling thread's analysis may run. One that is to run alone goes before those that are not. */
    synchronized Turn take(boolean alone) {
        waitingToBeAlone += alone ? 1 : 0;
        try {
            while (alone ? !working().isEmpty() : isReserved()) {
                wait();
            }
        } catch (InterruptedException stopping) {
            throw Problem.UNAVAILABLE.because("The service is stopping.");
        } finally {
            waitingToBeAlone -= alone ? 1 : 0;
        }
        Turn turn = new Turn(alone);
        turns.put(Thread.currentThread(), turn);
        noteSharing();
        return turn;
    }

    @EventListener
    synchronized void on(Stall stall) {
        Turn turn = turns.get(Thread.currentThread());
        if (turn != null) {
            turn.stalled = stall == Stall.BEGAN;
            noteSharing();
            notifyAll();
        }
    }

    private boolean isReserved() {
        return waitingToBeAlone > 0 || working().stream().anyMatch(turn -> turn.alone);
    }

    private List<Turn> working() {
        return turns.values().stream().filter(turn -> !turn.stalled).toList();
    }

    private void noteSharing() {
        List<Turn> working = working();
        working.forEach(turn -> turn.shared |= working.size() > 1);
    }

    /** The time in which one analysis runs. */
    final class Turn implements AutoCloseable {
        private final boolean alone;
        private boolean stalled;
        private boolean shared;

        private Turn(boolean alone) {
            this.alone = alone;
        }

        /** Whether another analysis worked meanwhile, and a turn alone would therefore tell more. */
        boolean wasShared() {
            synchronized (AnalysisTurns.this) {
                return shared && !alone;
            }
        }

        @Override
        public void close() {
            synchronized (AnalysisTurns.this) {
                turns.remove(Thread.currentThread());
                AnalysisTurns.this.notifyAll();
            }
        }
    }
}
