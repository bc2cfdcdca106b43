package dev.lakedoctor.core.internal.rules.run;

import dev.lakedoctor.core.facts.run.Run;
import dev.lakedoctor.core.internal.derive.sizing.ExecutorMemory;
import dev.lakedoctor.core.internal.derive.sizing.PaidResources;
import dev.lakedoctor.core.internal.settings.Sizes;
import dev.lakedoctor.core.internal.settings.SparkKeys;
import dev.lakedoctor.core.report.Confidence;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.report.Severity;
import dev.lakedoctor.core.report.run.TableOperation;
import dev.lakedoctor.core.rule.AbstractRule;
import dev.lakedoctor.core.rule.Context;
import dev.lakedoctor.core.rule.Draft;
import dev.lakedoctor.core.rule.Outcome;
import dev.lakedoctor.core.rule.Scope;
import dev.lakedoctor.core.rule.Threshold;
import dev.lakedoctor.core.text.Words;
import java.util.List;

/** The executors never came near the size of their heap. Only memory is at stake, so it is for information. */
public final class FindOversizedExecutors extends AbstractRule<Run> {
    public static final String ID = "run/oversized-executors";

    private static final Threshold SPARE =
            new Threshold("run.oversized-executors.floor", 4, "GiB-hours", "The minimum heap that was not needed");

    FindOversizedExecutors() {
        super(ID, Scope.RUN, List.of(SPARE));
    }

    /** The heap above what would have been enough, times the executors' lives. */
    public static double spareGibHours(Run run) {
        long enough = ExecutorMemory.smallerHeapBytes(run);
        // Executors of another resource profile have a heap that spark.executor.memory does not set.
        return enough == 0 || run.resourceProfiles().size() > 1
                ? 0
                : (double) (ExecutorMemory.heapBytes(run) - enough)
                        / Sizes.GIB
                        * new PaidResources(run).executorHours();
    }

    @Override
    public Outcome check(Run run, Context context) {
        long peak = ExecutorMemory.peakHeapBytes(run);
        if (peak == 0 && !ExecutorMemory.isLocal(run)) {
            return Outcome.notChecked("an event log with the executors' peak memory");
        }
        double spare = spareGibHours(run);
        if (spare <= 0
                || spare < context.threshold(SPARE)
                || !run.coverage().ended()
                || run.coverage().windowed()) {
            return Outcome.clear();
        }
        long heap = ExecutorMemory.heapBytes(run);
        long enough = ExecutorMemory.smallerHeapBytes(run);
        Draft draft = new Draft(
                        ID,
                        "executors",
                        "Executors had " + Words.bytes(heap) + " of heap, and used at most " + Words.bytes(peak),
                        "Nothing spilled and no task failed, so " + Words.bytes(enough) + " would have left half as"
                                + " much again to spare. The heap is only sampled, and a brief peak can be missed.")
                .severity(Severity.INFO)
                .confidence(Confidence.LIKELY)
                .measure("heap that was not needed", spare, "GiB-hours", context.threshold(SPARE))
                .cite(run.source(), "the executors", "peak JVMHeapMemory " + Words.bytes(peak));
        RunView view = RunView.of(run, context);
        new RunRemedies(view, (TableOperation) null, draft).offer(remedy(view, heap, enough));
        return Outcome.fired(draft);
    }

    private static Remedy remedy(RunView view, long heap, long enough) {
        String condition = "this run's input was as large as any that the job gets";
        if (ResizeRemedies.isManaged(view)) {
            return Remedy.safe("Choose a worker type with less memory for each core, since this platform sizes"
                            + " executors by it. A heap of " + Words.bytes(enough) + " is enough.")
                    .onlyIf(condition);
        }
        long overhead = ExecutorMemory.overheadBytes(view.run(), heap);
        Remedy smaller = Remedy.safe("Lower the executors' heap to " + Words.bytes(enough) + "."
                        + (overhead > 0 ? " Keep their overhead, which by default shrinks with the heap." : ""))
                .setting(SparkKeys.EXECUTOR_MEMORY, Sizes.setting(enough))
                .onlyIf(condition);
        return overhead > 0 ? smaller.setting(SparkKeys.EXECUTOR_MEMORY_OVERHEAD, Sizes.setting(overhead)) : smaller;
    }
}
