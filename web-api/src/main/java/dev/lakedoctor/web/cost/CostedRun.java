package dev.lakedoctor.web.cost;

import dev.lakedoctor.core.report.RunOutcome;
import dev.lakedoctor.web.database.Row;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A run, as a fix is judged by it.
 *
 * @param open the ids of its tracked findings that no later run has resolved
 * @param resolved the ids of those that a later run has
 * @param stoppedShort whether it left out writes that its job always makes
 */
record CostedRun(
        Instant startedAt,
        long durationMs,
        RunOutcome outcome,
        double coreHours,
        @Nullable Double memoryGibHours,
        RunState state,
        Set<String> open,
        Set<String> resolved,
        boolean stoppedShort) {
    static CostedRun read(Row row) {
        return new CostedRun(
                row.time("started_at"),
                row.number("duration_ms").longValue(),
                row.label("outcome", RunOutcome.class),
                row.number("paid_core_hours").doubleValue(),
                (Double) row.numberOrNull("paid_memory_gib_hours"),
                row.json("state", RunState.class),
                Set.copyOf(row.strings("open_findings")),
                Set.copyOf(row.strings("resolved_findings")),
                !row.strings("missing_writes").isEmpty());
    }

    boolean has(String findingId) {
        return state.findings().containsKey(findingId);
    }

    /** Whether its time and cost are those of the job's whole work. */
    boolean isWhole() {
        return state.finished() && outcome != RunOutcome.FAILED && !stoppedShort;
    }
}
