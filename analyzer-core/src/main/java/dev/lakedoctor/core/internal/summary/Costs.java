package dev.lakedoctor.core.internal.summary;

import dev.lakedoctor.core.evidence.Rates;
import dev.lakedoctor.core.facts.run.Coverage;
import dev.lakedoctor.core.facts.run.Executor;
import dev.lakedoctor.core.facts.run.Run;
import dev.lakedoctor.core.facts.run.Stage;
import dev.lakedoctor.core.internal.derive.sizing.Hours;
import dev.lakedoctor.core.internal.derive.sizing.PaidResources;
import dev.lakedoctor.core.internal.rules.failure.RunOutcomes;
import dev.lakedoctor.core.internal.rules.run.RunView;
import dev.lakedoctor.core.report.Finding;
import dev.lakedoctor.core.report.RunOutcome;
import dev.lakedoctor.core.report.Waste;
import dev.lakedoctor.core.report.run.RunCost;
import dev.lakedoctor.core.rule.Context;
import dev.lakedoctor.core.text.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Works out what each run cost, and what each finding wastes. docs/cost.md gives the method. */
final class Costs {
    private static final double DECIMALS = 1e7;

    private final List<Finding> findings;
    private final Context context;
    private final Rates rates;
    private final Map<String, Hours> counted = new HashMap<>();
    private final Map<String, RunWaste.Included> included = new HashMap<>();

    Costs(List<Finding> findings, Context context) {
        this.findings = findings;
        this.context = context;
        this.rates = context.rates();
    }

    /** The run's cost, or null where its log does not show it. Its waste is added to that of the findings. */
    @Nullable
    RunCost add(Run run) {
        PaidResources paid = new PaidResources(run);
        if (!paid.isKnown()) {
            return null;
        }
        RunWaste waste = new RunWaste(run, paid, findings, context);
        for (Map.Entry<String, Hours> entry : waste.counted().entrySet()) {
            counted.put(entry.getKey(), entry.getValue().plus(counted.getOrDefault(entry.getKey(), Hours.NONE)));
        }
        for (Map.Entry<String, RunWaste.Included> entry : waste.included().entrySet()) {
            RunWaste.Included earlier = included.get(entry.getKey());
            Hours hours = entry.getValue().hours().plus(earlier == null ? Hours.NONE : earlier.hours());
            included.put(
                    entry.getKey(),
                    new RunWaste.Included(hours, entry.getValue().holder()));
        }
        return cost(run, paid, waste);
    }

    /** The findings, with their waste in the runs that were added. A root cause has the stored bytes of its chain. */
    List<Finding> findings() {
        Chains chains = new Chains(findings);
        Map<String, Long> chainBytes = new HashMap<>();
        for (Finding finding : findings) {
            String root = chains.root(finding);
            chainBytes.put(root, chainBytes.getOrDefault(root, 0L) + ownBytes(finding));
        }
        List<Finding> all = new ArrayList<>();
        for (Finding finding : findings) {
            Hours hours = counted.getOrDefault(finding.key(), Hours.NONE);
            long bytes = chainBytes.getOrDefault(finding.key(), 0L);
            RunWaste.Included elsewhere = included.get(finding.key());
            if (!hours.isNone() || bytes > 0) {
                all.add(finding.withWaste(waste(hours, bytes, null)));
            } else if (elsewhere != null && !elsewhere.hours().isNone()) {
                all.add(finding.withWaste(waste(elsewhere.hours(), 0, elsewhere.holder())));
            } else if (ownBytes(finding) > 0) {
                all.add(finding.withWaste(waste(Hours.NONE, ownBytes(finding), chains.root(finding))));
            } else {
                all.add(finding);
            }
        }
        return List.copyOf(all);
    }

    private RunCost cost(Run run, PaidResources paid, RunWaste waste) {
        long taskMs = 0;
        for (Executor executor : run.executors()) {
            taskMs += executor.taskTimeMs();
        }
        long inputBytes = 0;
        long inputRecords = 0;
        for (Stage stage : run.stages()) {
            inputBytes += stage.metrics().inputBytes();
            inputRecords += stage.metrics().inputRecords();
        }
        double heldHours =
                (double) taskMs * RunView.of(run, context).coreUsage().taskCores() / Hours.HOUR_MS;
        Hours total = paid.total();
        Hours driver = paid.driver((double) run.durationMs());
        Double usedMemory = paid.usedMemoryGibHours();
        Double price = price(total);
        String gap = gap(run);
        List<String> notes = new ArrayList<>();
        if (gap != null) {
            notes.add(gap);
        }
        if (!driver.isNone()) {
            notes.add("The driver's " + Words.figure(driver.core()) + " core-hours are paid for, and count as neither"
                    + " used nor idle."
                    + (driver.memoryGib() == 0 && paid.isMemoryKnown() ? " The log does not show its memory." : ""));
        }
        if (!paid.isMemoryKnown()) {
            notes.add("The log does not show the size of the executors, so memory is in no figure or price.");
        } else if (usedMemory == null && paid.executorsWithoutPeak() > 0) {
            notes.add("The memory used is unknown, because the log has no peak for "
                    + Words.count(paid.executorsWithoutPeak(), "executor")
                    + ". From Spark 3.0, set spark.eventLog.logStageExecutorMetrics=true and"
                    + " spark.executor.metrics.pollingInterval=1s.");
        }
        if (!waste.lost().isNone()) {
            notes.add(
                    waste.lost().core() >= total.core()
                            ? "This attempt failed or was run again, and finished no write, so all of it counts as waste."
                            : "This attempt failed or was run again. The time after the last work that it finished counts as waste.");
        }
        return new RunCost(
                rounded(total.core()),
                rounded(Math.min(paid.executors().core(), heldHours)),
                rounded(driver.core()),
                paid.isMemoryKnown() ? rounded(total.memoryGib()) : null,
                usedMemory == null ? null : rounded(usedMemory),
                rounded(waste.total().core()),
                rounded(waste.total().memoryGib()),
                price,
                price(waste.total()),
                price == null ? null : rates.currency(),
                gap != null,
                inputBytes,
                inputRecords,
                List.copyOf(notes));
    }

    /** What the log lacks of the run, as a sentence. */
    private @Nullable String gap(Run run) {
        Coverage coverage = run.coverage();
        if (coverage.windowed()) {
            return "These figures cover only the part of the run that was asked for.";
        }
        if (!coverage.ended()) {
            return RunOutcomes.of(run, context) == RunOutcome.RUNNING
                    ? "It is still running, and these figures reach to its last event."
                    : "The log has no end, so these figures reach only to its last event.";
        }
        return !coverage.started() || coverage.compacted() || coverage.missingFiles() > 0
                ? "The log lacks parts of the run, so these figures may be too low."
                : null;
    }

    private Waste waste(Hours hours, long bytes, @Nullable String countedIn) {
        Double price = hours.isNone() ? null : price(hours);
        Double storage = bytes == 0 ? null : rates.storage(bytes);
        return new Waste(
                rounded(hours.core()),
                rounded(hours.memoryGib()),
                bytes,
                price,
                storage == null ? null : rounded(storage),
                price == null && storage == null ? null : rates.currency(),
                countedIn);
    }

    private @Nullable Double price(Hours hours) {
        Double price = rates.compute(hours.core(), hours.memoryGib());
        return price == null ? null : rounded(price);
    }

    private static long ownBytes(Finding finding) {
        return finding.waste() == null ? 0 : finding.waste().storedBytes();
    }

    private static double rounded(double value) {
        return Math.rint(value * DECIMALS) / DECIMALS;
    }
}
