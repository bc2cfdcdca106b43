package dev.lakedoctor.web.work;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Runs work that may hang, such as any that reads storage, on a thread that can be left behind. */
public final class TimeLimit {
    private static final long TICK_MILLIS = 500;

    private TimeLimit() {}

    /**
     * The work's result. It is interrupted when the time is up, or when {@code tick} throws.
     *
     * @param tick called twice a second meanwhile
     * @throws ExecutionException with what the work threw
     */
    public static <T> T call(Duration limit, Callable<T> work, Runnable tick)
            throws ExecutionException, TimeoutException {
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
            throw new java.util.concurrent.CancellationException("the service is stopping");
        } finally {
            task.cancel(true);
        }
    }
}
