package dev.lakedoctor.web.work;

import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.web.api.Problem;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.HashSet;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.stereotype.Component;

/** The threads that were interrupted and have not ended. Java cannot stop them, so only a restart is sure to. */
@Component
public final class AbandonedThreads implements HealthIndicator {
    private static final Logger LOG = LoggerFactory.getLogger(AbandonedThreads.class);

    private final Set<Thread> threads = new HashSet<>();
    private final int most;

    AbandonedThreads(WorkSettings settings, MeterRegistry registry) {
        most = settings.abandonedThreads();
        Gauge.builder("lakedoctor.threads.abandoned", this::count)
                .description("Threads that were given up and still have not ended")
                .register(registry);
    }

    /** Refuses work that reads storage, and so could leave another thread behind, while there are too many. */
    public void requireRoom() {
        if (count() >= most) {
            throw Problem.UNAVAILABLE.because(refusal());
        }
    }

    @Override
    public Health health() {
        int count = count();
        return (count < most ? Health.up() : Health.down())
                .withDetail("count", count)
                .build();
    }

    synchronized void add(Thread thread) {
        threads.add(thread);
        if (count() == most) {
            LOG.error("{}", refusal());
        }
    }

    private synchronized int count() {
        threads.removeIf(thread -> !thread.isAlive());
        return threads.size();
    }

    private String refusal() {
        return "This replica has stopped reading storage, because it has reached the limit of "
                + Words.count(most, "call") + " that never returned (lakedoctor.work.abandoned-threads)."
                + " Check the storage, and then restart the replica.";
    }
}
