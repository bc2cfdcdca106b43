package dev.lakedoctor.web.work;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.function.Consumer;

/** Tells a thread that only waits from one that works, by the CPU time that it uses. */
final class StallDetector implements AutoCloseable {
    /** A client that sleeps and tries again uses a little CPU, so a thread counts as working from one part in this many. */
    private static final int IDLE_RATIO = 1_000;

    private final Thread thread;
    private final long afterNanos;
    private final Consumer<Stall> listener;
    private long sinceNanos = System.nanoTime();
    private long cpuNanos;
    private boolean stalled;

    StallDetector(Thread thread, Duration after, Consumer<Stall> listener) {
        this.thread = thread;
        this.afterNanos = after.toNanos();
        this.listener = listener;
    }

    void check() {
        long now = System.nanoTime();
        long cpu = ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId());
        boolean worked = cpu - cpuNanos > afterNanos / IDLE_RATIO;
        if (worked || now - sinceNanos >= afterNanos) {
            sinceNanos = now;
            cpuNanos = cpu;
            set(!worked);
        }
    }

    @Override
    public void close() {
        set(false);
    }

    private void set(boolean now) {
        if (stalled != now) {
            stalled = now;
            listener.accept(now ? Stall.BEGAN : Stall.ENDED);
        }
    }
}
