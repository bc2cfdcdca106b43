package dev.lakedoctor.core.internal.rules.run;

import dev.lakedoctor.core.facts.run.Coverage;
import dev.lakedoctor.core.facts.run.Executor;
import dev.lakedoctor.core.facts.run.Rdd;
import dev.lakedoctor.core.facts.run.Run;
import dev.lakedoctor.core.internal.derive.SessionKind;
import dev.lakedoctor.core.internal.derive.sizing.CoreUsage;
import dev.lakedoctor.core.internal.settings.Sizes;
import dev.lakedoctor.core.internal.settings.SparkKeys;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.report.Severity;
import dev.lakedoctor.core.report.run.TableOperation;
import dev.lakedoctor.core.report.run.TimePart;
import dev.lakedoctor.core.rule.AbstractRule;
import dev.lakedoctor.core.rule.Context;
import dev.lakedoctor.core.rule.Draft;
import dev.lakedoctor.core.rule.Outcome;
import dev.lakedoctor.core.rule.Scope;
import dev.lakedoctor.core.rule.Threshold;
import dev.lakedoctor.core.text.Words;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Tasks held little of the core time that was paid for. What is at stake is core time, so it ranks after wall time. */
final class FindIdleExecutors extends AbstractRule<Run> {
    private static final String ID = "run/idle-executors";

    private static final Threshold USE = new Threshold(
            "run.idle-executors.use", 1.0 / 3, "share", "The largest share of the allocated core time that tasks held");
    private static final Threshold IDLE =
            new Threshold("run.idle-executors.floor", 1, "core-hours", "The minimum idle core time");

    private static final double HOUR_MS = 3_600_000;

    /** The findings that leave cores idle, by the part of the run that they do it in. */
    private static final Map<TimePart.Kind, List<String>> CAUSES = Map.of(
            TimePart.Kind.START_UP, List.of(FindDriverGaps.ID),
            TimePart.Kind.DRIVER, List.of(FindDriverGaps.ID, FindSerialJobs.ID),
            TimePart.Kind.EXECUTOR_WAIT, List.of(FindExecutorWait.ID),
            TimePart.Kind.TOO_FEW_TASKS, List.of(FindLowParallelism.ID, FindSerialJobs.ID),
            TimePart.Kind.STAGE_TAIL, List.of(FindSkew.ID, "run/straggler"),
            TimePart.Kind.SCHEDULING, List.of("run/tiny-tasks"),
            TimePart.Kind.WAITING_FOR_WORK, List.of());

    FindIdleExecutors() {
        super(ID, Scope.RUN, List.of(USE, IDLE));
    }

    @Override
    public Outcome check(Run run, Context context) {
        RunView view = RunView.of(run, context);
        Coverage coverage = run.coverage();
        long paidMs = view.coreUsage().coreMs(coverage.fromMs(), coverage.toMs());
        if (paidMs == 0 || coverage.compacted() || coverage.missingFiles() > 0) {
            return Outcome.notChecked("an event log with all of the run's executors and tasks");
        }
        long heldMs = view.split().unendedCoreMs()
                + run.executors().stream().mapToLong(Executor::taskTimeMs).sum()
                        * view.coreUsage().taskCores();
        double use = (double) heldMs / (double) paidMs;
        return use <= view.limit(USE) && (double) (paidMs - heldMs) >= view.limit(IDLE) * HOUR_MS
                ? Outcome.of(List.of(describe(view, paidMs, use)))
                : Outcome.clear();
    }

    private static Draft describe(RunView view, long paidMs, double use) {
        Run run = view.run();
        double idleHours = (double) paidMs * (1 - use) / HOUR_MS;
        // Where the idle time fell is known only if the facts hold all of the work.
        TimePart.Kind most = run.coverage().omittedWork() != null
                ? TimePart.Kind.NOT_RECORDED
                : Stream.of(TimePart.Kind.values())
                        .filter(CAUSES::containsKey)
                        .max(Comparator.comparingDouble(
                                kind -> view.split().part(kind).coreMs()))
                        .orElseThrow();
        String had = Words.count(view.coreUsage().peakCores(), "core");
        Draft draft = new Draft(
                        ID,
                        "executors",
                        "Tasks used " + Words.percent(use) + " of the core time, and " + Words.number(idleHours)
                                + " core-hours were idle",
                        "The run held up to " + had + " for " + Words.duration(run.durationMs())
                                + (most == TimePart.Kind.NOT_RECORDED
                                        ? ""
                                        : ". The largest part of the idle time fell " + when(view, most))
                                + ". What is at stake is the cost of those cores, and not the run's time.")
                // In local mode the cores are the machine's, and others may use them meanwhile.
                .severity(view.isLocal() ? Severity.INFO : Severity.WARNING)
                .measurePercent("core time held by tasks", use, view.limit(USE))
                .measure("idle core time", idleHours, "core-hours", view.limit(IDLE))
                .cite(
                        run.source(),
                        "the executors",
                        Words.count(CoreUsage.peakExecutors(run), "executor") + " with " + had + " at most; "
                                + Words.duration(paidMs) + " of core time allocated");
        CAUSES.getOrDefault(most, List.of()).forEach(id -> draft.followsFrom(SymptomFinding.anchor(id, run)));
        RunRemedies advice = new RunRemedies(view, (TableOperation) null, draft);
        ResizeRemedies.release(advice, view);
        if (view.allocation().elastic() && !ResizeRemedies.isManaged(view)) {
            releaseSooner(advice, view);
        }
        advice.offerIf(
                view.session() == SessionKind.INTERACTIVE,
                Remedy.safe("Stop the session when it is not in use, or have the platform end idle ones."));
        // A cluster that tasks would hold for two thirds of the time leaves room for the run's peaks.
        int executors = CoreUsage.peakExecutors(run);
        long enough = view.allocation().executorsFor(1.5 * use * (double) paidMs / (double) run.durationMs());
        if (enough < executors) {
            ResizeRemedies.executors(
                    advice,
                    view,
                    Math.max(enough, (executors + 3) / 4),
                    "Stages that filled the cluster will take longer."
                            + (most == TimePart.Kind.WAITING_FOR_WORK
                                    ? ""
                                    : " Apply the remedies of any other finding first, since the job may then use these cores."));
        }
        return advice.offerIf(view.isLocal(), Remedy.safe("If the machine is paid for by its size, use a smaller one."))
                .draft();
    }

    /** Dynamic allocation was on, so something kept it from giving executors back. */
    private static void releaseSooner(RunRemedies advice, RunView view) {
        long least = advice.amount(SparkKeys.MIN_EXECUTORS);
        boolean caches = view.run().stages().stream()
                .flatMap(stage -> stage.rdds().stream())
                .anyMatch(Rdd::persisted);
        advice.offerIf(
                        least > 1,
                        Remedy.safe("Let dynamic allocation go below " + Words.count(least, "executor") + ".")
                                .setting(SparkKeys.MIN_EXECUTORS, 1))
                .offerIf(
                        caches && advice.value(SparkKeys.CACHED_IDLE_TIMEOUT).isEmpty(),
                        Remedy.disruptive(
                                        "An executor that holds cached data is never given back. Unpersist what is no"
                                                + " longer needed, or let such executors go: their data is then computed again.")
                                .setting(SparkKeys.CACHED_IDLE_TIMEOUT, "300s")
                                .onlyIf("the job does not use localCheckpoint, whose data cannot be computed again"))
                .offerIf(
                        longerThanAMinute(advice.value(SparkKeys.IDLE_TIMEOUT).orElse("")),
                        Remedy.safe("Give an executor back after a minute without tasks, as Spark does by default.")
                                .setting(SparkKeys.IDLE_TIMEOUT, "60s"));
    }

    /** Spark reads a bare number here as seconds. */
    private static boolean longerThanAMinute(String timeout) {
        String text = timeout.strip().toLowerCase(Locale.ROOT);
        String unit = text.replaceFirst("^\\d++", "");
        long amount = Sizes.bytes(text.substring(0, text.length() - unit.length()), 1, 0);
        return switch (unit) {
            case "ms" -> amount > 60_000;
            case "", "s" -> amount > 60;
            case "m", "min" -> amount > 1;
            case "h", "d" -> amount > 0;
            default -> false;
        };
    }

    private static String when(RunView view, TimePart.Kind part) {
        return switch (part) {
            case WAITING_FOR_WORK ->
                view.session() == SessionKind.INTERACTIVE
                                && view.run().batches().isEmpty()
                        ? "while the session waited for its user"
                        : "while the application waited for work";
            case START_UP -> "before the first job";
            case DRIVER -> "while only the driver worked";
            case TOO_FEW_TASKS -> "in stages with fewer tasks than cores";
            case STAGE_TAIL -> "while stages waited for their last tasks";
            default -> "while tasks waited to be launched";
        };
    }
}
