package dev.lakedoctor.core.internal.read;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Fetches a bounded number of things at once, and hands them over in order on the caller's thread. */
public final class Prefetcher {
    private Prefetcher() {}

    /** Runs on another thread. */
    public interface Fetch<T, R> {
        R from(T item) throws IOException;
    }

    /** Runs on the caller's thread. */
    public interface Take<T, R> {
        void take(T item, R fetched) throws IOException;
    }

    public static <T, R> void each(List<T> items, int parallelism, Fetch<T, R> fetch, Take<T, R> take)
            throws IOException {
        int ahead = parallelism + 1;
        ExecutorService fetchers = Executors.newFixedThreadPool(ahead);
        try {
            Deque<Future<R>> begun = new ArrayDeque<>();
            int next = 0;
            for (T item : items) {
                while (next < items.size() && begun.size() < ahead) {
                    T wanted = items.get(next++);
                    begun.addLast(fetchers.submit(() -> fetch.from(wanted)));
                }
                take.take(item, begun.removeFirst().get());
            }
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("the reading was stopped");
        } catch (ExecutionException failure) {
            if (failure.getCause() instanceof IOException cause) {
                throw cause;
            }
            if (failure.getCause() instanceof OutOfMemoryError shortage) {
                throw shortage;
            }
            throw new IllegalStateException("the reading failed", failure.getCause());
        } finally {
            fetchers.shutdownNow();
        }
    }
}
