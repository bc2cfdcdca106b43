package dev.lakedoctor.web.work;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.web.api.Problem;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/** Runs work that may hang, such as any that reads storage, on a thread that can be left behind. */
public record TimeLimit(Duration limit) {
    private static final long TICK_MILLIS = 500;

    /**
     * The work's result. It is interrupted when the time is up, or when {@code tick} throws.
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
        try {
            while (true) {
                try {
                    return task.get(TICK_MILLIS, TimeUnit.MILLISECONDS);
                } catch (TimeoutException unfinished) {
                    if (System.nanoTime() - start > limit.toNanos()) {
                        throw unfinished;
                    }
                    tick.run();
                }
            }
        } catch (InterruptedException stopping) {
            throw Problem.UNAVAILABLE.because("The service is stopping.");
        } finally {
            task.cancel(true);
        }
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
            throw failure.getCause() instanceof RuntimeException own ? own : new IllegalStateException(failure);
        }
    }

    /** The end of a sentence about work whose time is up. */
    public String stopped() {
        return "was stopped after " + Words.duration(limit) + " (lakedoctor.limits.analysis-time).";
    }
}
