package dev.lakedoctor.core.internal.rules.run;

import dev.lakedoctor.core.facts.run.Executor;
import dev.lakedoctor.core.facts.run.Span;
import dev.lakedoctor.core.facts.run.Stage;
import dev.lakedoctor.core.internal.derive.sizing.CoreUsage;
import dev.lakedoctor.core.internal.derive.sizing.TimeSplit.Wait;
import dev.lakedoctor.core.internal.settings.SparkKeys;
import dev.lakedoctor.core.report.Confidence;
import dev.lakedoctor.core.report.Measurement;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.report.run.TimePart;
import dev.lakedoctor.core.rule.Anchor;
import dev.lakedoctor.core.rule.Draft;
import dev.lakedoctor.core.rule.Threshold;
import dev.lakedoctor.core.text.Words;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** Stages were submitted, and for long no task ran anywhere. */
final class FindExecutorWait extends Symptom {
    static final String ID = "run/executor-wait";

    private static final Threshold TOTAL = new Threshold(
            "run.executor-wait.floor",
            30_000,
            "ms",
            "The minimum total time with a stage submitted and no task running");

    /** Spark waits 3 s by default at each of three levels of locality. */
    private static final long LOCALITY_MS = 10_000;

    FindExecutorWait() {
        super(ID, TOTAL);
    }

    @Override
    protected boolean judgesIdleCores() {
        return true;
    }

    @Override
    protected void find(RunView view, Occurrences occurrences) {
        double total = view.split().part(TimePart.Kind.EXECUTOR_WAIT).wallMs();
        if (total >= view.floor(TOTAL)) {
            for (Wait wait : view.split().waits()) {
                occurrences.add(
                        "executors",
                        List.of(wait.stage()),
                        (double) wait.span().durationMs(),
                        found -> describe(found, wait, total));
            }
        }
    }

    private static Draft describe(SymptomFinding found, Wait wait, double total) {
        RunView view = found.view();
        Span span = wait.span();
        Stage stage = wait.stage();
        long middleMs = span.startMs() + span.durationMs() / 2;
        boolean unused = view.isLocal() || view.coreUsage().coreMs(middleMs, middleMs + 1) > 0;
        Executor gone = view.run().executors().stream()
                .filter(executor ->
                        executor.cores() > 0 && executor.removedMs() > 0 && executor.removedMs() <= middleMs)
                .max(Comparator.comparingLong(Executor::removedMs))
                .orElse(null);
        String why;
        if (unused) {
            why = "Cores were up, but Spark launched nothing on them.";
        } else if (gone == null) {
            why = "The cluster manager had not yet started any executor.";
        } else {
            String reason = Objects.toString(gone.removedReason(), "")
                    .lines()
                    .findFirst()
                    .orElse("");
            why = "The last executor had been removed"
                    + (reason.isBlank() ? "" : " (\"" + Words.clip(reason, 120) + "\")") + ", and no new one had come.";
        }
        Draft draft = found.draft(
                        StageWords.name(stage) + " waited " + Words.duration(span.durationMs())
                                + (unused ? " while its executors ran nothing" : " for an executor"),
                        "No task ran anywhere from " + Instant.ofEpochMilli(span.startMs()) + " to "
                                + Instant.ofEpochMilli(span.endMs()) + ", although " + StageWords.placed(stage, view)
                                + " was submitted. " + why)
                .confidence(unused ? Confidence.LIKELY : Confidence.CONFIRMED)
                .measure("time with no task running", total, Measurement.MILLIS, view.floor(TOTAL));
        RunRemedies advice = new RunRemedies(view, stage, draft);
        if (unused) {
            return unusedExecutors(advice, view, span);
        }
        if (view.allocation().elastic() && !ResizeRemedies.isManaged(view)) {
            askEarlier(advice, view, stage, gone != null);
        } else if (gone != null) {
            draft.followsFrom(new Anchor("failure", "executor/lost"));
            advice.offer(Remedy.safe("Find out why executor " + gone.id()
                    + " was removed. If machines are pre-empted, keep some executors on ones that are not."));
        }
        return advice.offer(Remedy.safe(capacity(view))).draft();
    }

    private static Draft unusedExecutors(RunRemedies advice, RunView view, Span span) {
        boolean locality =
                !view.isLocal() && (span.durationMs() <= LOCALITY_MS || !advice.is(SparkKeys.LOCALITY_WAIT, "3s"));
        return advice.offerIf(
                        locality,
                        Remedy.safe("Launch tasks on any free core, without waiting for one beside their data.")
                                .setting(SparkKeys.LOCALITY_WAIT, "0s"))
                .offer(Remedy.safe("Read the driver's log for that time. Look for executors that were excluded after"
                        + " failures or lack a resource that the tasks ask for, for cancelled tasks that still ran, and"
                        + " for a driver that was paused by garbage collection."))
                .draft();
    }

    /** Dynamic allocation asks for executors only once tasks are waiting. */
    private static void askEarlier(RunRemedies advice, RunView view, Stage stage, boolean hadSome) {
        long executors = Math.min(
                Math.max(1, CoreUsage.peakExecutors(view.run())),
                view.allocation()
                        .executorsFor(
                                (double) stage.plannedTasks() * view.coreUsage().taskCores()));
        long least = advice.amount(SparkKeys.MIN_EXECUTORS);
        if (hadSome) {
            advice.offerIf(
                    least == 0,
                    Remedy.safe("Keep one executor between jobs, so that a stage starts at once while others come."
                                    + " It is paid for while it is idle.")
                            .setting(SparkKeys.MIN_EXECUTORS, 1));
        } else {
            advice.offerIf(
                    least + advice.amount(SparkKeys.INITIAL_EXECUTORS) + advice.amount(SparkKeys.EXECUTOR_INSTANCES)
                            == 0,
                    Remedy.safe("Ask for " + Words.count(executors, "executor")
                                    + " when the application starts, and not only when its first stage does.")
                            .setting(SparkKeys.INITIAL_EXECUTORS, executors));
        }
    }

    private static String capacity(RunView view) {
        if (ResizeRemedies.isManaged(view)) {
            return "Look in the platform's cluster events for why workers came late, and keep some ready if it allows.";
        }
        return switch (view.phases().platform().clusterManager()) {
            case YARN ->
                "Check whether the YARN queue was full at that time, and whether a node had room for a"
                        + " container of this size. Use a queue with spare capacity, or smaller executors.";
            case KUBERNETES ->
                "Read the executor pods' events with kubectl describe pod. If they waited for a node,"
                        + " keep one ready; if for the image, pull it onto the nodes beforehand.";
            case STANDALONE ->
                "Check on the master's page that workers were up with enough free cores and memory."
                        + " An application takes every core unless it sets spark.cores.max, so another may have held them.";
            case LOCAL, MESOS, UNKNOWN ->
                "Check whether the cluster had room for an executor of this size at that time.";
        };
    }
}
