package dev.lakedoctor.core.internal.summary;

import dev.lakedoctor.core.facts.run.Run;
import dev.lakedoctor.core.internal.derive.sizing.TimeSplit.Amount;
import dev.lakedoctor.core.internal.rules.run.RunView;
import dev.lakedoctor.core.report.Finding;
import dev.lakedoctor.core.report.RunSummary;
import dev.lakedoctor.core.report.run.TimePart;
import dev.lakedoctor.core.report.run.TimePart.Assessment;
import dev.lakedoctor.core.report.run.TimePart.Kind;
import dev.lakedoctor.core.rule.Context;
import dev.lakedoctor.core.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Sets each part of a run's time against the run's findings, and says what is left unexplained. */
final class TimeParts {
    private static final String RECOMPUTED = "run/recomputed";
    static final String FAILURE_CHECK = "job/failure";
    private static final double MOST_USUAL_ON_DRIVER = 1.0 / 3;

    private final RunView view;
    private final Map<Kind, Amount> amounts = new EnumMap<>(Kind.class);
    private final Map<Kind, Double> unexplained = new EnumMap<>(Kind.class);
    private final Map<Kind, List<Finding>> explainers = new EnumMap<>(Kind.class);

    private TimeParts(RunView view, List<Finding> findings) {
        this.view = view;
        for (Kind kind : Kind.values()) {
            amounts.put(kind, view.split().part(kind));
        }
        separateRepeatedWork(findings);
        amounts.forEach((kind, amount) -> unexplained.put(kind, Math.max(0, amount.wallMs() - usualMs(kind, amount))));
        findings.forEach(this::explain);
    }

    /** Longest first, without those that took no time. */
    static List<TimePart> of(Run run, List<Finding> findings, Context context) {
        return new TimeParts(RunView.of(run, context), about(run, findings, context)).parts();
    }

    /** The findings that are about this attempt. */
    static List<Finding> about(Run run, List<Finding> findings, Context context) {
        return findings.stream()
                .filter(finding -> (finding.check().equals(FAILURE_CHECK)
                                && context.facts().runs().size() == 1)
                        || finding.evidence().stream()
                                .anyMatch(cited -> cited.source().equals(run.source())))
                .toList();
    }

    /** A sentence, without its full stop, on a run of which much is unexplained. */
    static Optional<String> caveat(RunSummary run) {
        List<TimePart> parts = run.timeParts().stream()
                .filter(part -> part.assessment() == Assessment.UNEXPLAINED)
                .toList();
        long unexplainedMs = parts.stream().mapToLong(TimePart::unexplainedMs).sum();
        return parts.isEmpty()
                ? Optional.empty()
                : Optional.of("No finding explains " + Words.duration(unexplainedMs) + ", "
                        + Words.percent((double) unexplainedMs / (double) run.durationMs()) + " of the run ("
                        + Words.list(
                                parts.stream().map(part -> part.kind().label()).toList(), 3) + ")");
    }

    private double usualMs(Kind kind, Amount amount) {
        if (kind == Kind.START_UP) {
            return view.startUpMs();
        }
        // Steps that are each of a usual length can still be too many. A stream's batches are meant to be many.
        return kind == Kind.DRIVER && view.run().batches().isEmpty()
                ? Math.min(amount.usualMs(), (double) view.run().durationMs() * MOST_USUAL_ON_DRIVER)
                : amount.usualMs();
    }

    /** Only its finding tells repeated work from useful work. */
    private void separateRepeatedWork(List<Finding> findings) {
        Amount work = amount(Kind.USEFUL_WORK);
        double repeatedMs = findings.stream()
                .filter(finding -> finding.id().equals(RECOMPUTED))
                .mapToDouble(finding -> (double) finding.atStake().timeMs())
                .sum();
        double share =
                Math.min(1, repeatedMs / Math.max(1, view.wallMs(view.run().stages())));
        amounts.put(Kind.REPEATED_WORK, work.times(share));
        amounts.put(Kind.USEFUL_WORK, work.times(1 - share));
    }

    private void explain(Finding finding) {
        if (finding.check().equals(FAILURE_CHECK)) {
            explainWhole(finding, Kind.RETRIES);
            if (view.run().coverage().omittedWork() == null) {
                explainWhole(finding, Kind.NOT_RECORDED);
            }
        } else if (finding.id().equals("run/incomplete")) {
            explainWhole(finding, Kind.NOT_RECORDED);
        } else if (finding.atStake().timeMs() > 0) {
            explainStake(finding);
        }
    }

    private void explainWhole(Finding finding, Kind kind) {
        unexplained.put(kind, 0.0);
        explainers.computeIfAbsent(kind, unused -> new ArrayList<>()).add(finding);
    }

    /** A finding belongs to the first of its parts that has time, and to later ones if its stake reaches them. */
    private void explainStake(Finding finding) {
        double stakeMs = (double) finding.atStake().timeMs();
        boolean placed = false;
        for (Kind kind : partsOf(finding.id())) {
            double reachedMs = Math.min(stakeMs, amount(kind).wallMs());
            unexplained.put(kind, Math.max(0, unexplained.getOrDefault(kind, 0.0) - reachedMs));
            stakeMs -= reachedMs;
            if ((!placed && reachedMs >= 1)
                    || reachedMs * 4 > (double) finding.atStake().timeMs()) {
                explainers.computeIfAbsent(kind, unused -> new ArrayList<>()).add(finding);
                placed = true;
            }
        }
    }

    /** The parts that a finding's stake lies in. One that says why there was so much work lies in that work. */
    static List<Kind> partsOf(String id) {
        return switch (id) {
            case RECOMPUTED -> List.of(Kind.REPEATED_WORK, Kind.TOO_FEW_TASKS);
            case "run/retries" -> List.of(Kind.RETRIES, Kind.STAGE_TAIL, Kind.SCHEDULING);
            case "run/gc-pressure" -> List.of(Kind.GARBAGE_COLLECTION);
            case "run/tiny-tasks", "run/task-startup" -> List.of(Kind.TASK_OVERHEAD, Kind.SCHEDULING);
            // A cluster that shrank to fit its stage has no idle cores, so there the stake lies in the work.
            case "run/low-parallelism", "run/serial-jobs" -> List.of(Kind.TOO_FEW_TASKS, Kind.USEFUL_WORK);
            case "run/skew", "run/straggler" -> List.of(Kind.STAGE_TAIL, Kind.TOO_FEW_TASKS);
            case "run/executor-wait" -> List.of(Kind.EXECUTOR_WAIT);
            case "run/driver-gap" -> List.of(Kind.DRIVER, Kind.START_UP);
            case "lake/metadata-bloat", "run/small-files-read", "run/small-files-written" ->
                List.of(Kind.USEFUL_WORK, Kind.DRIVER);
            // Its time is how long input waits, which is no part of the run.
            case "stream/behind-source" -> List.of();
            default -> List.of(Kind.USEFUL_WORK, Kind.TOO_FEW_TASKS, Kind.STAGE_TAIL, Kind.DRIVER);
        };
    }

    private List<TimePart> parts() {
        // Several parts can each be too small for a warning, and large together.
        double totalMs =
                unexplained.values().stream().mapToDouble(Double::doubleValue).sum();
        List<TimePart> parts = new ArrayList<>();
        amounts.forEach((kind, amount) -> {
            double leftMs = unexplained.getOrDefault(kind, 0.0);
            List<Finding> findings = explainers.getOrDefault(kind, List.of());
            Assessment assessment;
            if (view.isLarge(leftMs) || (view.isLarge(totalMs / 2) && leftMs * 5 >= totalMs)) {
                assessment = Assessment.UNEXPLAINED;
            } else if (!findings.isEmpty()) {
                assessment = Assessment.FINDING;
            } else {
                assessment = leftMs * 2 > amount.wallMs() ? Assessment.MINOR : Assessment.NORMAL;
            }
            if (Math.round(amount.wallMs()) > 0) {
                parts.add(new TimePart(
                        kind,
                        Math.round(amount.wallMs()),
                        Math.round(amount.coreMs()),
                        assessment,
                        Math.round(leftMs),
                        findings.stream().map(Finding::key).toList(),
                        note(kind, assessment, Math.round(leftMs), findings)));
            }
        });
        parts.sort(Comparator.comparingLong(part -> -part.wallMs()));
        return parts;
    }

    private static String note(Kind kind, Assessment assessment, long unexplainedMs, List<Finding> findings) {
        String see = "See "
                + Words.list(findings.stream().map(Finding::id).distinct().toList(), 3) + ".";
        return switch (assessment) {
            case NORMAL -> kind == Kind.NOT_RECORDED ? "Not judged." : "Normal.";
            case MINOR -> "Above normal, but too little for a warning.";
            case FINDING -> see;
            case UNEXPLAINED ->
                Words.duration(unexplainedMs) + " is not explained. " + lead(kind)
                        + (findings.isEmpty() ? "" : " " + see);
        };
    }

    /** Where to look next. */
    private static String lead(Kind kind) {
        return switch (kind) {
            case START_UP, DRIVER -> "Read the driver's log.";
            case EXECUTOR_WAIT -> "Check the cluster manager's queue.";
            case SCHEDULING -> "Check locality waits and the driver's load.";
            case TOO_FEW_TASKS -> "Look at the stages with few tasks.";
            case STAGE_TAIL -> "Look at each long stage's slowest tasks.";
            case RETRIES -> "Look at the failed and killed tasks.";
            case GARBAGE_COLLECTION -> "Look at the executors' heap.";
            case TASK_OVERHEAD -> "Look for short tasks and large closures.";
            case NOT_RECORDED -> "The log lacks these tasks' ends.";
            case USEFUL_WORK, REPEATED_WORK, WAITING_FOR_WORK -> "Look at the longest stages.";
        };
    }

    private Amount amount(Kind kind) {
        return Objects.requireNonNull(amounts.get(kind));
    }
}
