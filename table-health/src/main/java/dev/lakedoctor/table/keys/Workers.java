package dev.lakedoctor.table.keys;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Shares numbered tasks among threads that each have a state of their own. */
final class Workers {
    private static final long HEAP = Runtime.getRuntime().maxMemory();

    /** One for each core, as far as the heap has 200 MiB for each. */
    static final int COUNT =
            (int) Math.max(1, Math.min(Math.min(8, Runtime.getRuntime().availableProcessors()), HEAP / (200 << 20)));

    /** What one of them may hold of a file. */
    static final long MOST_BYTES = HEAP / 2 / COUNT;

    private static final long TICK_MILLIS = 100;

    private Workers() {}

    interface Task<S> {
        void run(S state, int number) throws IOException;
    }

    /**
     * Runs the tasks, and throws the failure of the first that failed.
     *
     * @param tick runs on the caller's thread, while it waits and at the end. It stops the work by throwing
     */
    static <S> void run(List<S> states, int tasks, Task<S> task, Runnable tick) throws IOException {
        AtomicInteger next = new AtomicInteger();
        NavigableMap<Integer, Throwable> failures = new ConcurrentSkipListMap<>();
        ExecutorService threads = Executors.newFixedThreadPool(states.size());
        try {
            for (S state : states) {
                threads.execute(() -> {
                    for (int number = next.getAndIncrement(); number < tasks; number = next.getAndIncrement()) {
                        try {
                            task.run(state, number);
                        } catch (IOException | RuntimeException | Error failure) {
                            next.set(tasks);
                            failures.put(number, failure);
                        }
                    }
                });
            }
            threads.shutdown();
            while (!threads.awaitTermination(TICK_MILLIS, TimeUnit.MILLISECONDS)) {
                tick.run();
            }
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("the reading was stopped");
        } finally {
            next.set(tasks);
            threads.shutdownNow();
        }
        Map.Entry<Integer, Throwable> first = failures.firstEntry();
        if (first == null) {
            tick.run();
        } else if (first.getValue() instanceof IOException failure) {
            throw failure;
        } else if (first.getValue() instanceof Error failure) {
            throw failure;
        } else {
            throw (RuntimeException) first.getValue();
        }
    }
}
