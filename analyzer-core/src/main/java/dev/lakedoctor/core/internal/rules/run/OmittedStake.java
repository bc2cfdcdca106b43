package dev.lakedoctor.core.internal.rules.run;

import dev.lakedoctor.core.facts.run.Job;
import dev.lakedoctor.core.facts.run.OmittedWork;
import dev.lakedoctor.core.facts.run.Query;
import dev.lakedoctor.core.facts.run.Run;
import java.util.List;

/**
 * Estimates what a symptom cost in the work that a very long run's facts leave out. The slowest work is kept, so the
 * kept work as a whole is no sample of the rest. The part of it that is as quick as the rest is one.
 */
final class OmittedStake {
    private OmittedStake() {}

    static long of(Run run, List<Occurrence> occurrences) {
        OmittedWork omitted = run.coverage().omittedWork();
        if (omitted == null) {
            return 0;
        }
        long longestMs = omitted.longestMs();
        long stakeMs = occurrences.stream()
                .filter(occurrence -> occurrence.stages().stream().allMatch(stage -> stage.durationMs() <= longestMs))
                .mapToLong(Occurrence::stakeMs)
                .filter(ms -> ms <= longestMs)
                .sum();
        long sampleMs = 0;
        for (Query query : run.queries()) {
            sampleMs += query.rootId() == query.id() && query.durationMs() <= longestMs ? query.durationMs() : 0;
        }
        for (Job job : run.jobs()) {
            long jobMs = Math.max(0, job.endMs() - job.startMs());
            sampleMs += job.queryId() == null && jobMs <= longestMs ? jobMs : 0;
        }
        return sampleMs == 0
                ? 0
                : Math.round(Math.min(1, (double) stakeMs / (double) sampleMs) * (double) durationMs(run));
    }

    /** The wall time of the work left out. Statements that ran side by side cannot add up to more than the run. */
    static long durationMs(Run run) {
        OmittedWork omitted = run.coverage().omittedWork();
        return omitted == null ? 0 : Math.min(run.durationMs(), omitted.durationMs());
    }
}
