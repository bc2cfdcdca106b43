package dev.lakedoctor.eventlog;

import dev.lakedoctor.core.evidence.FactsCollector;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.eventlog.files.AttemptFiles;
import dev.lakedoctor.eventlog.files.LogPosition;
import dev.lakedoctor.eventlog.run.RunBuilder;
import java.util.HashMap;
import java.util.Map;

/**
 * What has been read of one running application's logs, so that the next reading takes only new bytes. It serves one
 * reading at a time, always with the same options.
 */
public final class ReadingState {
    private final Map<String, Attempt> attempts = new HashMap<>();

    /** Whether there is nothing to resume, as when the application has ended. */
    public boolean isEmpty() {
        return attempts.isEmpty();
    }

    boolean hasRead(Source file) {
        return attempts.values().stream().anyMatch(attempt -> attempt.position().hasRead(file));
    }

    /** The attempt as far as it was read, or a new one. It is forgotten until {@link #keep}, since reading may fail. */
    Attempt take(AttemptFiles log, FactsCollector collector) {
        Attempt known = attempts.remove(log.id());
        return known != null && known.position().isContinuedBy(log)
                ? known
                : new Attempt(new RunBuilder(collector.options()), new LogPosition());
    }

    void keep(AttemptFiles log, Attempt attempt) {
        attempts.put(log.id(), attempt);
    }

    record Attempt(RunBuilder builder, LogPosition position) {}
}
