package dev.lakedoctor.spark.cluster;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.internal.masking.Secrets;
import dev.lakedoctor.core.text.Words;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.stream.Stream;

/** The reading of one log or table, which may fail, hang or run out of memory without failing its task. */
public final class Reading {
    /** Readings share it, and one that must run alone in its JVM takes it all. */
    private static final ReadWriteLock HEAP = new ReentrantReadWriteLock(true);

    private static final int DEEPEST_CAUSE = 20;

    private Reading() {}

    /** Why a reading gave no result, in sentences for the user. */
    public static final class FailedException extends Exception {
        private static final long serialVersionUID = 1L;

        FailedException(String reason) {
            super(Secrets.mask(reason));
        }

        public String reason() {
            return String.valueOf(getMessage());
        }
    }

    /** Runs beside other readings. If memory runs out, which may be another's fault, it runs again alone. */
    public static <T> T of(Callable<T> work, Duration limit) throws FailedException, InterruptedException {
        try {
            return holding(HEAP.readLock(), work, limit);
        } catch (ExecutionException failure) {
            if (isOutOfMemory(failure)) {
                return alone(work, limit);
            }
            throw explain(failure);
        }
    }

    /** Waits until no other reading runs in this JVM, and lets none start. */
    public static <T> T alone(Callable<T> work, Duration limit) throws FailedException, InterruptedException {
        try {
            return holding(HEAP.writeLock(), work, limit);
        } catch (ExecutionException failure) {
            throw explain(failure);
        }
    }

    /** The work gets a thread of its own, which can be left behind, and on which our libraries find their plug-ins. */
    private static <T> T holding(Lock lock, Callable<T> work, Duration limit)
            throws FailedException, ExecutionException, InterruptedException {
        FutureTask<T> task = new FutureTask<>(work);
        Thread thread = new Thread(task, "lakedoctor-reading");
        thread.setContextClassLoader(Reading.class.getClassLoader());
        thread.setDaemon(true);
        lock.lockInterruptibly();
        try {
            thread.start();
            return task.get(limit.toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException late) {
            throw new FailedException(
                    "Reading it was stopped after " + Words.duration(limit) + " (--timeout-minutes).");
        } finally {
            task.cancel(true);
            lock.unlock();
        }
    }

    private static FailedException explain(ExecutionException failure) {
        Throwable cause = Objects.requireNonNullElse(failure.getCause(), failure);
        if (isOutOfMemory(failure)) {
            return new FailedException("Reading it alone ran out of a heap of "
                    + Words.bytes(Runtime.getRuntime().maxMemory()) + ". Raise spark.executor.memory.");
        }
        if (cause instanceof BadInputException) {
            return new FailedException(String.valueOf(cause.getMessage()));
        }
        if (cause instanceof NoClassDefFoundError
                && String.valueOf(cause.getMessage()).startsWith("Could not initialize")) {
            // Every later reading in this JVM would fail too, through no fault of its own.
            throw new IllegalStateException("This JVM can no longer run lakedoctor. Run the job again.", cause);
        }
        System.getLogger(Reading.class.getName()).log(System.Logger.Level.ERROR, Secrets.maskTrace(cause));
        return new FailedException("lakedoctor crashed on it, which is a bug in lakedoctor: "
                + Words.clip(Secrets.mask(cause.toString()), 500));
    }

    private static boolean isOutOfMemory(Throwable failure) {
        return Stream.<Throwable>iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(DEEPEST_CAUSE)
                .anyMatch(OutOfMemoryError.class::isInstance);
    }
}
