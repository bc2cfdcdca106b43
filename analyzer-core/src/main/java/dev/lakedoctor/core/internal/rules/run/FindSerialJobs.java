package dev.lakedoctor.core.internal.rules.run;

import dev.lakedoctor.core.facts.run.Job;
import dev.lakedoctor.core.facts.run.Query;
import dev.lakedoctor.core.facts.run.Stage;
import dev.lakedoctor.core.internal.derive.SessionKind;
import dev.lakedoctor.core.report.Confidence;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.report.run.DriverGap;
import dev.lakedoctor.core.report.run.TableOperation;
import dev.lakedoctor.core.rule.Draft;
import dev.lakedoctor.core.rule.Threshold;
import dev.lakedoctor.core.text.Words;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Very many short, narrow stages ran one after another on a wide cluster. */
final class FindSerialJobs extends Symptom {
    static final String ID = "run/serial-jobs";

    private static final Threshold ACTIONS = new Threshold(
            "run.serial-jobs.actions", 50, "actions", "The minimum number of jobs, queries or writes with such stages");
    private static final Threshold USE = new Threshold(
            "run.serial-jobs.use",
            0.25,
            "share",
            "The largest share of the cores that such a stage and concurrent stages use");

    /** More threads than this mostly queue for the driver. */
    private static final int MOST_THREADS = 16;

    /** In a shell, a stage that follows a longer pause was asked for by hand. */
    private static final long TYPING_MS = 2_000;

    FindSerialJobs() {
        super(ID, ACTIONS, USE);
    }

    @Override
    protected boolean judgesIdleCores() {
        return true;
    }

    @Override
    protected void find(RunView view, Occurrences occurrences) {
        if (view.session() == SessionKind.CONTINUOUS) {
            return;
        }
        List<Stage> stages = view.succeeded().stream()
                .filter(stage -> isShortAndNarrow(view, stage))
                .sorted(Comparator.comparingDouble(stage -> -view.wallMs(stage)))
                .toList();
        Set<String> actions = new HashSet<>();
        stages.forEach(stage -> actions.add(action(view, stage)));
        for (DriverGap gap : view.phases().gaps()) {
            if (view.session().isWaiting(gap) && gap.durationMs() > TYPING_MS && gap.nextStageId() != null) {
                view.run().attempts(gap.nextStageId()).forEach(stage -> actions.remove(action(view, stage)));
            }
        }
        List<Stage> serial = stages.stream()
                .filter(stage -> actions.contains(action(view, stage)))
                .toList();
        if (actions.size() >= Math.max(2, view.limit(ACTIONS))) {
            double stake = serial.stream()
                    .mapToDouble(stage -> view.wallMs(stage) * (1 - Math.max(use(view, stage), 1.0 / MOST_THREADS)))
                    .sum();
            occurrences.add("jobs", serial, stake, found -> describe(found, serial, actions.size()));
        }
    }

    /** A stream's batches follow one another by design, and a long stage is a matter of its own parallelism. */
    private static boolean isShortAndNarrow(RunView view, Stage stage) {
        return stage.attempt() == 0
                && use(view, stage) <= view.limit(USE)
                && view.slots(stage) > 1 / view.limit(USE)
                && stage.distributions().durationMs().median() < FindLowParallelism.longTaskMs(view)
                && view.run().jobOf(stage).map(Job::batchId).isEmpty();
    }

    private static double use(RunView view, Stage stage) {
        return Math.max(stage.plannedTasks(), view.coreUsage().busySlots(stage))
                / view.coreUsage().slots(stage);
    }

    /** What the application asked for. The many jobs of one table write or query are not its to run side by side. */
    private static String action(RunView view, Stage stage) {
        Long queryId = view.query(stage).map(Query::rootId).orElse(null);
        TableOperation operation = view.phases().of(stage).operation();
        if (operation != null) {
            return "operation " + operation.id();
        }
        return queryId != null ? "query " + queryId : "job " + stage.jobId();
    }

    private static Draft describe(SymptomFinding found, List<Stage> stages, int actions) {
        RunView view = found.view();
        Map<String, Double> timeByName = new HashMap<>();
        stages.forEach(stage -> timeByName.merge(stage.name(), view.wallMs(stage), Double::sum));
        Stage usual = stages.stream()
                .max(Comparator.comparingDouble(stage -> timeByName.getOrDefault(stage.name(), 0.0)))
                .orElseThrow();
        int widest = stages.stream().mapToInt(Stage::plannedTasks).max().orElseThrow();
        int slots = view.slots(usual);
        long threads = Math.min(MOST_THREADS, Math.max(2, slots / Math.max(1, usual.plannedTasks())));
        Draft draft = found.draft(
                        Words.count(stages.size(), "stage") + " of " + (widest == 1 ? "" : "at most ")
                                + Words.count(widest, "task") + " ran one after another, with room for "
                                + Words.count(slots, "task"),
                        "They took " + Words.duration(Math.round(view.wallMs(stages)))
                                + " in all. The call site with the most was "
                                + Words.clip(usual.name().lines().findFirst().orElse("an unnamed place"), 80)
                                + ". An action waits for its job, so a loop of small ones leaves most cores idle."
                                + " More executors will not help.")
                // The log does not show whether each job needs the result of the one before.
                .confidence(Confidence.LIKELY)
                .measure("actions in a row", actions, "", view.limit(ACTIONS))
                .measurePercent("cores in use", use(view, usual), view.limit(USE));
        RunRemedies advice = new RunRemedies(view, usual, draft);
        if (usual.details().contains("org.apache.spark.ml") || usual.details().contains("org.apache.spark.graphx")) {
            advice.offer(Remedy.safe("These are the steps of an iterative algorithm. Fit independent models at once,"
                            + " as setParallelism(" + threads + ") on a CrossValidator or TrainValidationSplit does."))
                    .offer(Remedy.disruptive("If each step has much to compute, call repartition(" + slots
                            + ") on its input and cache that. An algorithm that samples can then give another model."));
        } else {
            advice.offer(Remedy.disruptive(
                                    "Replace the loop with one job over all of its inputs: pass every path to one"
                                            + " read, or group by what the loop goes through. Compare the output: one read gives all files one schema,"
                                            + " and a distinct, limit, total or overwrite then covers all inputs together.")
                            .onlyIf("no job needs the result of an earlier one"))
                    .offer(
                            Remedy.safe("Submit the jobs from a pool of " + threads + " threads on the driver.")
                                    .onlyIf(
                                            "no job needs the result of an earlier one, and no two write to the same table or folder"));
        }
        ResizeRemedies.release(advice, view);
        return draft;
    }
}
