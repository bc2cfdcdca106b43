package dev.lakedoctor.core.internal.rules.run;

import dev.lakedoctor.core.facts.Phase;
import dev.lakedoctor.core.facts.run.Distribution;
import dev.lakedoctor.core.facts.run.Stage;
import dev.lakedoctor.core.internal.derive.sizing.Allocation;
import dev.lakedoctor.core.internal.derive.sizing.CoreUsage;
import dev.lakedoctor.core.report.Confidence;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.rule.Draft;
import dev.lakedoctor.core.rule.Threshold;
import dev.lakedoctor.core.text.Words;

/** Long stages had fewer tasks than there were cores. */
final class FindLowParallelism extends Symptom {
    static final String ID = "run/low-parallelism";

    private static final Threshold USE = new Threshold(
            "run.low-parallelism.use",
            0.5,
            "share",
            "The largest share of the cores that the stage and concurrent stages use");
    private static final Threshold LENGTH =
            new Threshold("run.low-parallelism.floor", 15_000, "ms", "The minimum duration of the stage's median task");

    /** With one core to spare, splitting the work gains little and may not be possible. */
    private static final int LEAST_IDLE = 2;

    /** What an elastic cluster with no limit is taken to give, if the run never had more. */
    private static final int MODEST_SLOTS = 16;

    FindLowParallelism() {
        super(ID, USE, LENGTH);
    }

    /** The least duration of a median task that makes its stage long. */
    static double longTaskMs(RunView view) {
        return view.floor(LENGTH);
    }

    @Override
    protected boolean judgesIdleCores() {
        return true;
    }

    @Override
    protected void find(RunView view, Occurrences occurrences) {
        double peak = (double) view.coreUsage().peakCores() / view.coreUsage().taskCores();
        for (Stage stage : view.succeeded()) {
            // A later attempt runs only what was lost, so it is meant to be narrow.
            if (stage.attempt() > 0 || stage.distributions().durationMs().median() < longTaskMs(view)) {
                continue;
            }
            double had = view.coreUsage().slots(stage);
            double slots = Math.max(had, allowedSlots(view, stage, peak));
            double use = Math.max(stage.plannedTasks(), view.coreUsage().busySlots(stage)) / slots;
            if (slots - stage.plannedTasks() >= LEAST_IDLE && Math.rint(use * 100) <= view.limit(USE) * 100) {
                double stake = view.evenMs(stage) * (1 - use);
                occurrences.add(stage, stake, found -> describe(found, stage, use, (int) Math.round(slots)));
            }
        }
    }

    /** An elastic cluster shrinks to fit a stage, so the stage is judged against what it could have had. */
    private static double allowedSlots(RunView view, Stage stage, double peak) {
        Allocation allocation = view.allocation();
        Distribution tasks = stage.distributions().durationMs();
        // A stage that ran in waves asked for more executors than it got, so its task count was not the limit.
        if (!allocation.elastic() || CoreUsage.activeMs(stage) >= 2 * tasks.max()) {
            return 0;
        }
        // New executors take a while to come, which only longer tasks repay.
        if (tasks.median() < 2 * longTaskMs(view)) {
            return peak;
        }
        double limit = (double) allocation.mostExecutors()
                * allocation.executorCores()
                / view.coreUsage().taskCores();
        return Math.max(peak, limit > 0 ? limit : MODEST_SLOTS);
    }

    private static Draft describe(SymptomFinding found, Stage stage, double use, int slots) {
        RunView view = found.view();
        boolean shrunk = slots > view.slots(stage);
        String idle = shrunk
                ? "The cluster sizes itself by the tasks that wait, so it had " + Words.count(view.slots(stage), "slot")
                        + " during " + StageWords.placed(stage, view) + ", though it was free to grow. Spread over "
                        + Words.number(slots)
                : "One task uses one slot, so " + Words.percent(1 - use) + " of the cores had nothing to do during "
                        + StageWords.placed(stage, view) + ". Spread over all of them";
        Draft draft = found.draft(
                        StageWords.name(stage) + " ran " + Words.count(stage.plannedTasks(), "task") + " for "
                                + Words.duration(CoreUsage.activeMs(stage)) + ", with room for " + Words.number(slots),
                        idle + ", its " + Words.duration(stage.tasks().timeMs()) + " of work would take about "
                                + Words.duration(stage.tasks().timeMs() / slots) + ".")
                .confidence(shrunk ? Confidence.LIKELY : Confidence.CONFIRMED)
                .measurePercent("cores in use", use, view.limit(USE))
                .followsFrom(SymptomFinding.work(stage));
        RunRemedies advice = new RunRemedies(view, stage, draft);
        ResizeRemedies.tasks(advice, view, stage, 2L * slots);
        advice.offerIf(
                view.advisor(stage).isEmpty() && view.phases().of(stage).includes(Phase.DATA_WRITE),
                Remedy.explainOnly(
                        "More tasks write more files. If the job must write so few, this time is the price of that."));
        ResizeRemedies.release(advice, view);
        return draft;
    }
}
