package dev.lakedoctor.web.work;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.internal.read.Heap;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.web.api.InfrastructureFailures;
import dev.lakedoctor.web.api.LimitSettings;
import dev.lakedoctor.web.api.Problem;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;

/** Runs work that may hang, such as any that reads storage, on a thread that can be left behind. */
@Component
public final class TimeLimit {
    private static final long TICK_MILLIS = 500;

    private final Duration limit;
    private final Duration stallTime;
    private final AbandonedThreads abandoned;
    private final ApplicationEventPublisher events;

    TimeLimit(
            LimitSettings limits, WorkSettings settings, AbandonedThreads abandoned, ApplicationEventPublisher events) {
        this.limit = limits.analysisTime();
        this.stallTime = settings.stallTime();
        this.abandoned = abandoned;
        this.events = events;
    }

    /**
     * The work's result. It is interrupted when the time is up, or when {@code tick} throws, and whatever it
     * returns after that is discarded. Each {@link Stall} is published.
     *
     * @param tick called twice a second meanwhile
     * @throws ExecutionException with what the work threw
     */
    public <T> T call(Callable<T> work, Runnable tick) throws ExecutionException, TimeoutException {
        FutureTask<T> task = new FutureTask<>(work);
        Thread thread = new Thread(task, "lakedoctor-reading");
        thread.setDaemon(true);
        thread.start();
        long start = System.nanoTime();
        try (StallDetector stalls = new StallDetector(thread, stallTime, events::publishEvent)) {
            while (true) {
                try {
                    return task.get(TICK_MILLIS, TimeUnit.MILLISECONDS);
                } catch (TimeoutException unfinished) {
                    if (System.nanoTime() - start > limit.toNanos()) {
                        throw unfinished;
                    }
                    tick.run();
                    stalls.check();
                }
            }
        } catch (InterruptedException stopping) {
            throw Problem.UNAVAILABLE.because("The service is stopping.");
        } finally {
            if (task.cancel(true)) {
                abandon(thread);
            }
        }
    }

    /** Most work ends at once when it is interrupted, and its memory is then free for what comes next. */
    private void abandon(Thread thread) {
        try {
            thread.join(TICK_MILLIS);
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
        }
        abandoned.add(thread);
    }

    /**
     * The same, for a caller that passes on what the work throws.
     *
     * @throws BadInputException that names what was read, if the time is up
     */
    public <T> T reading(String name, Supplier<T> work) {
        try {
            return call(work::get, () -> {});
        } catch (TimeoutException late) {
            throw new BadInputException(name + ": reading it " + stopped());
        } catch (ExecutionException failure) {
            if (InfrastructureFailures.isOutOfMemory(failure)) {
                throw Problem.UNAVAILABLE.because(
                        name + ": the service ran out of memory while reading it. " + Heap.advice());
            }
            throw failure.getCause() instanceof RuntimeException own ? own : new IllegalStateException(failure);
        }
    }

    /** The end of a sentence about work whose time is up. */
    public String stopped() {
        return "was stopped after " + Words.duration(limit) + " (lakedoctor.limits.analysis-time).";
    }
}
