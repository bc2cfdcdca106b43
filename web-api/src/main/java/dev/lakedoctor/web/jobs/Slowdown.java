package dev.lakedoctor.web.jobs;

import dev.lakedoctor.core.facts.Phase;
import dev.lakedoctor.core.text.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * How much slower a run was than its job's recent ones.
 *
 * @param usualMs their median
 * @param phase the one that grew most over its own median, by {@code addedMs}
 */
record Slowdown(long usualMs, double ratio, String phase, long addedMs) {
    /** How many runs count as recent. */
    static final int RECENT = 10;

    static final int FEWEST = 3;

    static Optional<Slowdown> of(JobRun run, List<JobRun> recent, JobSettings settings) {
        long usual = usualMs(recent);
        double ratio = (double) run.durationMs() / usual;
        if (ratio < settings.slowerRatio()
                || run.durationMs() - usual < settings.slowerFloor().toMillis()) {
            return Optional.empty();
        }
        Map.Entry<String, Long> grown = run.phases().entrySet().stream()
                .map(phase -> Map.entry(
                        phase.getKey(),
                        phase.getValue()
                                - median(recent, other -> other.phases().getOrDefault(phase.getKey(), 0L))))
                .max(Map.Entry.comparingByValue())
                .orElse(Map.entry(Phase.UNKNOWN.label(), run.durationMs() - usual));
        return Optional.of(new Slowdown(usual, Math.round(ratio * 10) / 10.0, grown.getKey(), grown.getValue()));
    }

    static long usualMs(List<JobRun> recent) {
        return Math.max(1, median(recent, JobRun::durationMs));
    }

    String describe(JobRun run) {
        return run.name() + " took " + Words.duration(run.durationMs()) + " against a usual " + Words.duration(usualMs)
                + ": " + phase + " grew most, by " + Words.duration(addedMs);
    }

    private static long median(List<JobRun> runs, Function<JobRun, Long> figure) {
        List<Long> sorted = runs.stream().map(figure).sorted().toList();
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }
}
