package dev.lakedoctor.web.jobs;

import dev.lakedoctor.core.report.RunOutcome;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.web.database.Row;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A run with all that is kept to judge its job by. Nothing here needs its analysis, which expires sooner.
 *
 * @param comparable whether it ended, did not fail, and is no stream
 * @param compared whether it had enough earlier runs to compare its duration with
 * @param alertUntil until when its new findings send alerts. Absent unless the run is watched
 * @param open the ids of its findings that are tracked, and that no later run has resolved
 * @param resolved the ids of those that a later run has
 */
record StoredRun(
        JobRun run,
        RunSteps steps,
        List<RunFinding> reported,
        Set<String> unchecked,
        boolean comparable,
        boolean compared,
        @Nullable Instant alertUntil,
        Set<String> open,
        Set<String> resolved) {
    static StoredRun read(Row row) {
        JobRun run = JobRun.read(row);
        Checked checked = row.json("checked", Checked.class);
        return new StoredRun(
                run,
                Objects.requireNonNullElseGet(row.jsonOrNull("steps", RunSteps.class), () -> RunSteps.ofTables(run)),
                checked.findings(),
                checked.unchecked(),
                row.flag("comparable"),
                row.flag("compared"),
                row.timeOrNull("news_until"),
                Set.copyOf(row.strings("open_findings")),
                Set.copyOf(row.strings("resolved_findings")));
    }

    /** Those of its report, and those that come from comparing it with earlier runs: one for each id. */
    List<RunFinding> findings() {
        List<RunFinding> all = new ArrayList<>(reported);
        if (stopsShort()) {
            all.add(RunFinding.warning(
                    RunFinding.STOPS_SHORT,
                    run.name() + " stopped short of its usual "
                            + (run.missingWrites().size() == 1 ? "write" : "writes") + " to "
                            + Words.list(run.missingWrites(), 3) + ", and may have failed on the driver"));
        }
        if (run.slower() != null) {
            all.add(RunFinding.warning(RunFinding.SLOWER, run.slower().describe(run)));
        }
        Map<String, RunFinding> byId = new LinkedHashMap<>();
        all.forEach(finding -> byId.merge(finding.id(), finding, RunFinding::graver));
        return List.copyOf(byId.values());
    }

    boolean hasTracked(String id) {
        return open.contains(id) || resolved.contains(id);
    }

    boolean stopsShort() {
        return is(RunOutcome.UNKNOWN) && !run.missingWrites().isEmpty();
    }

    boolean is(RunOutcome outcome) {
        return run.outcome() == outcome;
    }

    Instant endedAt() {
        return run.startedAt().plusMillis(run.durationMs());
    }

    /** Of two runs that overlap, one follows the other only if it also ended later. */
    boolean follows(StoredRun earlier) {
        return run.startedAt().isAfter(earlier.run.startedAt()) && !endedAt().isBefore(earlier.endedAt());
    }

    StoredRun with(JobRun flagged) {
        return new StoredRun(flagged, steps, reported, unchecked, comparable, compared, alertUntil, open, resolved);
    }

    /**
     * What the run's report found.
     *
     * @param unchecked the checks that did not run
     */
    record Checked(List<RunFinding> findings, Set<String> unchecked) {}
}
