package dev.lakedoctor.web.analyses;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Scheduler;
import dev.lakedoctor.core.Analyzer;
import dev.lakedoctor.core.evidence.Evidence;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.facts.Facts;
import dev.lakedoctor.core.facts.run.Run;
import dev.lakedoctor.eventlog.EventLogReader;
import dev.lakedoctor.eventlog.ReadingState;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.springframework.stereotype.Component;

/**
 * Reads watched logs, and remembers how far it has read the running ones. That takes at most an eighth of the heap,
 * which is given up if memory runs short. A log that this replica does not remember is read from the top.
 */
@Component
final class FollowedLogs {
    private static final int KILOBYTE = 1024;

    private final Analyzer analyzer;
    private final Cache<UUID, Followed> running = Caffeine.newBuilder()
            .maximumWeight(Runtime.getRuntime().maxMemory() / 8 / KILOBYTE)
            .<UUID, Followed>weigher((analysis, followed) -> followed.kilobytes())
            .softValues()
            .expireAfterWrite(Duration.ofHours(2))
            .scheduler(Scheduler.systemScheduler())
            .build();

    FollowedLogs(Analyzer analyzer) {
        this.analyzer = analyzer;
    }

    /** The state is out of the cache meanwhile, so a reading that fails or hangs leaves nothing half done. */
    Facts read(UUID analysis, List<Evidence> evidence, Options options) {
        Followed earlier = running.asMap().remove(analysis);
        ReadingState state = earlier == null ? new ReadingState() : earlier.state();
        Facts facts = analyzer.withReader(new EventLogReader(state)).read(evidence, options);
        if (!state.isEmpty()) {
            long kilobytes =
                    facts.runs().stream().mapToLong(FollowedLogs::kilobytes).sum();
            running.put(analysis, new Followed(state, (int) Math.min(kilobytes, Integer.MAX_VALUE)));
        }
        return facts;
    }

    /** Roughly the memory that the reader holds for a run. */
    private static long kilobytes(Run run) {
        long plans = run.queries().stream()
                .mapToLong(query ->
                        2L * query.plan().size() + 2L * query.planDescription().length() / KILOBYTE)
                .sum();
        return 512
                + plans
                + 6L * run.stages().size()
                + 2L * run.jobs().size()
                + run.executors().size()
                + run.batches().size() / 2;
    }

    private record Followed(ReadingState state, int kilobytes) {}
}
