package dev.lakedoctor.web.work;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How one replica works its queues.
 *
 * @param heartbeat how often it shows that it is alive. After four are missed, another takes up its work
 * @param poll how often it looks for work that has come due
 * @param stallTime how long work may only wait, as for storage, before a spare thread takes its place
 * @param abandonedThreads how many threads may be left behind before it stops reading storage
 */
@ConfigurationProperties("lakedoctor.work")
public record WorkSettings(
        @DefaultValue("4") int analysisThreads,
        @DefaultValue("4") int scanThreads,
        @DefaultValue("4") int logThreads,
        @DefaultValue("2") int backlogThreads,
        @DefaultValue("5s") Duration heartbeat,
        @DefaultValue("3s") Duration poll,
        @DefaultValue("10s") Duration stallTime,
        @DefaultValue("100") int abandonedThreads) {
    private static final int LIGHT_THREADS = 4;

    /** A destination that hangs holds one. */
    private static final int ALERT_THREADS = 32;

    int threads(WorkerPool pool) {
        return switch (pool) {
            case ANALYSES -> analysisThreads;
            case SCANS -> scanThreads;
            case LOGS -> logThreads;
            case BACKLOG -> backlogThreads;
            case ALERTS -> ALERT_THREADS;
            case RECURRING -> LIGHT_THREADS;
        };
    }
}
