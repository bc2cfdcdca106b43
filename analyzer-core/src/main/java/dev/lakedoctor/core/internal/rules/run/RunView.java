package dev.lakedoctor.core.internal.rules.run;

import dev.lakedoctor.core.facts.Facts;
import dev.lakedoctor.core.facts.Phase;
import dev.lakedoctor.core.facts.run.Job;
import dev.lakedoctor.core.facts.run.PlanNode;
import dev.lakedoctor.core.facts.run.Query;
import dev.lakedoctor.core.facts.run.Rdd;
import dev.lakedoctor.core.facts.run.Run;
import dev.lakedoctor.core.facts.run.Stage;
import dev.lakedoctor.core.facts.run.Status;
import dev.lakedoctor.core.internal.derive.SessionKind;
import dev.lakedoctor.core.internal.derive.phases.RunPhases;
import dev.lakedoctor.core.internal.derive.phases.StagePhase;
import dev.lakedoctor.core.internal.derive.sizing.Allocation;
import dev.lakedoctor.core.internal.derive.sizing.CoreUsage;
import dev.lakedoctor.core.internal.derive.sizing.TimeSplit;
import dev.lakedoctor.core.internal.plugin.LakehouseFormats;
import dev.lakedoctor.core.report.run.DriverGap;
import dev.lakedoctor.core.report.run.Platform.ClusterManager;
import dev.lakedoctor.core.report.run.TableOperation;
import dev.lakedoctor.core.report.run.TimePart;
import dev.lakedoctor.core.rule.Context;
import dev.lakedoctor.core.rule.Threshold;
import dev.lakedoctor.core.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A run with its phases and the cost of its stages, as every symptom reads it. */
public final class RunView {
    private final Run run;
    private final Context context;
    private final RunPhases phases;
    private final CoreUsage coreUsage;
    private final List<Stage> succeeded = new ArrayList<>();
    private final SessionKind session;
    private final Allocation allocation;
    private final TimeSplit split;
    private final long judgedMs;

    private final List<FileScan> scans;

    private RunView(Run run, Context context) {
        this.run = run;
        this.context = context;
        phases = RunPhases.of(run, context);
        coreUsage = new CoreUsage(run);
        session = SessionKind.of(run);
        allocation = Allocation.of(run);
        split = new TimeSplit(run, coreUsage, phases.gaps(), session);
        long judged = 0;
        for (Stage stage : run.stages()) {
            judged += coreUsage.wallMs(stage);
            if (stage.status() == Status.SUCCEEDED && stage.tasks().succeeded() > 0) {
                succeeded.add(stage);
            }
        }
        for (DriverGap gap : phases.gaps()) {
            judged += session.isWaiting(gap) ? 0 : gap.durationMs();
        }
        judged += Math.round(split.part(TimePart.Kind.EXECUTOR_WAIT).wallMs());
        if (run.coverage().omittedWork() != null) {
            judged = Math.min(run.durationMs(), judged + OmittedStake.durationMs(run));
        }
        boolean whole = run.batches().isEmpty()
                && session == SessionKind.BATCH
                && (run.coverage().omittedJobs() == 0 || run.coverage().omittedWork() != null);
        judgedMs = whole ? Math.max(judged, run.durationMs()) : judged;

        scans = FileScan.all(run, phases);
    }

    public static RunView of(Run run, Context context) {
        return context.derive(run, RunView.class, subject -> new RunView(subject, context));
    }

    public Run run() {
        return run;
    }

    public Facts facts() {
        return context.facts();
    }

    public RunPhases phases() {
        return phases;
    }

    public CoreUsage coreUsage() {
        return coreUsage;
    }

    public double limit(Threshold threshold) {
        return context.threshold(threshold);
    }

    /** A floor on a length of time, which falls with a short run's own length, to half at most. */
    public double floor(Threshold threshold) {
        double length = (double) run.durationMs() / Math.max(1, limit(Symptom.SHORT_RUN));
        return limit(threshold) * Math.max(0.5, Math.min(1, length));
    }

    /** Whether that much wall time is enough of the run for a warning. */
    public boolean isLarge(double wallMs) {
        return wallMs >= limit(Symptom.FLOOR) && wallMs / (double) Math.max(1, judgedMs) >= limit(Symptom.SHARE);
    }

    /** The time that a run may take to reach its first stage. */
    public double startUpMs() {
        return limit(FindDriverGaps.START_UP);
    }

    public TimeSplit split() {
        return split;
    }

    SessionKind session() {
        return session;
    }

    Allocation allocation() {
        return allocation;
    }

    /** The stages whose figures are whole. */
    List<Stage> succeeded() {
        return succeeded;
    }

    List<FileScan> scans() {
        return scans;
    }

    /** The time that a stake is a share of: the run without its waits for a trigger or a user, or batches left out. */
    long judgedMs() {
        return judgedMs;
    }

    String judgedName() {
        return judgedMs * 100 >= run.durationMs() * 99
                ? "the run"
                : "the " + Words.duration(judgedMs) + " of work that was judged";
    }

    public double wallMs(Stage stage) {
        return (double) coreUsage.wallMs(stage);
    }

    /** The stage's wall time if its tasks had been alike. What a few slow ones added has a cause of its own. */
    public double evenMs(Stage stage) {
        double even =
                (double) stage.tasks().timeMs() / Math.min(coreUsage.slots(stage), Math.max(1, stage.plannedTasks()));
        return wallMs(stage) * Math.min(1, even / (double) Math.max(1, CoreUsage.activeMs(stage)));
    }

    public double evenMs(List<Stage> stages) {
        double sum = 0;
        for (Stage stage : stages) {
            sum += evenMs(stage);
        }
        return sum;
    }

    public int slots(Stage stage) {
        return (int) Math.round(coreUsage.slots(stage));
    }

    /** A name for the stage's place that lasts to the next run: its table and phase. */
    String subject(Stage stage) {
        StagePhase phase = phases.of(stage);
        TableOperation operation = phase.operation();
        return (operation == null || operation.table() == null ? "" : operation.table() + "/")
                + phase.phase().label();
    }

    /** The advisor of the table format that planned the stage, whose shape is then not the user's to change. */
    Optional<WriteAdvisor> advisor(Stage stage) {
        StagePhase phase = phases.of(stage);
        return phase.phase() == Phase.SOURCE_READ ? Optional.empty() : advisor(phase.operation());
    }

    boolean isLocal() {
        return phases.platform().clusterManager() == ClusterManager.LOCAL;
    }

    public Optional<Query> query(Stage stage) {
        return run.jobOf(stage).map(Job::queryId).flatMap(run::query);
    }

    /** The operators of the stage's query that ran in it, from the top of the plan down. */
    List<PlanNode> operators(Stage stage) {
        return query(stage).map(Query::plan).orElse(List.of()).stream()
                .filter(node -> node.stageIds().contains(stage.id()))
                .toList();
    }

    /** The scans that the stage ran, such as "Scan csv". Its RDDs show them even where no plan does. */
    Set<String> scanScopes(Stage stage) {
        Set<String> scopes = new TreeSet<>();
        for (Rdd rdd : phases.lineage(stage).computed()) {
            if (rdd.scope().startsWith("Scan ") || rdd.scope().startsWith("BatchScan")) {
                scopes.add(rdd.scope().strip());
            }
        }
        return scopes;
    }

    /** The setting as the stage's job had it, where it was set. */
    public Optional<String> setting(Stage stage, String key) {
        return run.jobOf(stage)
                .map(job -> job.properties().get(key))
                .or(() -> query(stage).map(query -> query.modifiedSettings().get(key)))
                .or(() -> phases.settings(phases.of(stage).operation()).get(key));
    }

    /** The advisor of the operation's table format, if that format has one. */
    Optional<WriteAdvisor> advisor(@Nullable TableOperation operation) {
        return LakehouseFormats.part(operation == null ? null : operation.format(), WriteAdvisor.class);
    }

    public double wallMs(List<Stage> stages) {
        return stages.stream().mapToDouble(this::wallMs).sum();
    }
}
