package dev.lakedoctor.core.internal.rules.run;

import dev.lakedoctor.core.facts.Phase;
import dev.lakedoctor.core.facts.run.Executor;
import dev.lakedoctor.core.facts.run.Stage;
import dev.lakedoctor.core.report.Measurement;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.report.run.DriverGap;
import dev.lakedoctor.core.report.run.Platform;
import dev.lakedoctor.core.report.run.TableOperation;
import dev.lakedoctor.core.rule.Draft;
import dev.lakedoctor.core.rule.Threshold;
import dev.lakedoctor.core.text.Words;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Executors sat idle while the driver worked. */
final class FindDriverGaps extends Symptom {
    static final String ID = "run/driver-gap";

    private static final Threshold GAP =
            new Threshold("run.driver-gap.gap", 10_000, "ms", "The shortest span with no stage that counts");
    private static final Threshold TOTAL =
            new Threshold("run.driver-gap.floor", 30_000, "ms", "The minimum total time with no stage running");
    static final Threshold START_UP = new Threshold(
            "run.driver-gap.start-up",
            45_000,
            "ms",
            "The time allowed before the first stage, for starting and warming up");

    FindDriverGaps() {
        super(ID, GAP, TOTAL, START_UP);
    }

    @Override
    protected boolean judgesIdleCores() {
        return true;
    }

    @Override
    protected void find(RunView view, Occurrences occurrences) {
        List<Occurrence> gaps = new ArrayList<>();
        long total = 0;
        long afterStartUp = 0;
        for (List<DriverGap> span : spans(view)) {
            DriverGap first = span.get(0);
            long length = span.get(span.size() - 1).endMs() - first.startMs();
            long stake = length - (first.previousStageId() == null ? startUpMs(view, first) : 0);
            if (stake > 0 && stake >= view.floor(GAP)) {
                total += stake;
                afterStartUp += first.previousStageId() == null ? 0 : stake;
                gaps.add(new Occurrence("driver", List.of(), stake, found -> describe(found, span, length)));
            }
        }
        // Starting takes no less time in a short run, so the lower floor is only for later gaps.
        if (total >= view.limit(TOTAL) || afterStartUp >= view.floor(TOTAL)) {
            gaps.forEach(occurrences::add);
        }
    }

    /** Starting takes as long as is allowed, or until the first executor comes: before that, none sits idle. */
    private static long startUpMs(RunView view, DriverGap first) {
        long firstExecutorMs = view.run().executors().stream()
                .filter(executor -> executor.cores() > 0)
                .mapToLong(Executor::addedMs)
                .min()
                .orElse(0);
        // An elastic run may ask for no executor until it has a stage, so there the wait is the driver's own.
        return Math.max(
                (long) view.limit(START_UP), view.allocation().elastic() ? 0 : firstExecutorMs - first.startMs());
    }

    /** Gaps that adjoin, together. */
    private static List<List<DriverGap>> spans(RunView view) {
        List<List<DriverGap>> spans = new ArrayList<>();
        long end = -1;
        for (DriverGap gap : view.phases().gaps()) {
            if (!view.session().isWaiting(gap)) {
                if (gap.startMs() != end) {
                    spans.add(new ArrayList<>());
                }
                spans.get(spans.size() - 1).add(gap);
                end = gap.endMs();
            }
        }
        return spans;
    }

    private static Draft describe(SymptomFinding found, List<DriverGap> span, long length) {
        RunView view = found.view();
        DriverGap gap = Collections.max(span, Comparator.comparingLong(DriverGap::durationMs));
        TableOperation operation =
                gap.operationId() == null ? null : view.phases().operations().get(gap.operationId());
        Optional<Stage> before = stage(view, gap.previousStageId());
        Optional<Stage> after = stage(view, gap.nextStageId());
        String when = "from " + Instant.ofEpochMilli(span.get(0).startMs()) + " to "
                + Instant.ofEpochMilli(span.get(0).startMs() + length);
        String between = before.map(stage -> " after " + StageWords.placed(stage, view))
                        .orElse(" from the start")
                + after.map(stage -> " until " + StageWords.placed(stage, view)).orElse(" until the end");
        boolean inside = gap.kind() == DriverGap.Kind.WORKING;
        Draft draft = found.draft(
                        "The executors sat idle for " + Words.duration(length) + " while the driver worked",
                        "No stage ran" + between + ". "
                                + (operation != null
                                        ? "Judging by the stages before and after, that was "
                                                + gap.phase().label() + " of " + StageWords.operation(operation) + "."
                                        : inside
                                                ? "That was inside a query, where the driver lists files, plans, and builds broadcasts."
                                                : "No statement was running, so it was the application's own code, or Spark listing files and planning the next one.")
                                + " More executors will not help.")
                .during(operation == null ? null : operation.operation(), gap.phase())
                .measure("longest gap", (double) length, Measurement.MILLIS, view.floor(GAP))
                .cite(
                        view.run().source(),
                        after.or(() -> before).map(StageWords::name).orElse("the application"),
                        "No stage ran " + when + ".",
                        after.or(() -> before).map(StageWords::reference).orElse(null))
                .nextEvidence("An event log does not show what the driver did " + when + ". " + driverLog(view));
        if (inside) {
            before.ifPresent(stage -> draft.followsFrom(SymptomFinding.anchor(FindSmallFilesWritten.ID, stage)));
        }
        after.ifPresent(stage -> draft.followsFrom(SymptomFinding.anchor(FindSmallFilesRead.ID, stage))
                .followsFrom(SymptomFinding.anchor("lake/metadata-bloat", stage)));
        RunRemedies advice = new RunRemedies(view, operation, draft)
                .offer(Remedy.safe("Read the driver's log " + when
                        + ", or take thread dumps of it at that point of the next run."));
        if (view.advisor(operation).isPresent()) {
            view.advisor(operation).get().driverGap(advice, gap.phase());
        } else if (gap.phase() == Phase.COMMIT) {
            CommitRemedies.offer(advice, view, operation);
        } else if (inside) {
            advice.offer(
                    Remedy.safe(
                            "Check how many files and partitions the query lists, and cut a very large plan with a checkpoint."));
        } else {
            advice.offer(Remedy.safe("Move what the application does row by row or file by file into Spark tasks"
                    + before.map(stage -> ", starting with the code after " + stage.name())
                            .orElse("") + "."));
        }
        ResizeRemedies.release(advice, view);
        return draft;
    }

    private static String driverLog(RunView view) {
        Platform platform = view.phases().platform();
        if (!"cluster".equals(platform.deployMode())) {
            return "Its log is the output of the process that started the job.";
        }
        return switch (platform.clusterManager()) {
            case YARN ->
                "Get its log with: yarn logs -applicationId " + view.run().applicationId() + " -am -1";
            case KUBERNETES -> "Get its log with kubectl logs on the driver's pod.";
            case STANDALONE, LOCAL, MESOS, UNKNOWN -> "Its log is on the worker that ran it.";
        };
    }

    private static Optional<Stage> stage(RunView view, @Nullable Integer id) {
        return id == null ? Optional.empty() : view.run().attempts(id).stream().findFirst();
    }
}
