package dev.lakedoctor.web.cost;

import dev.lakedoctor.core.internal.derive.sizing.Hours;
import dev.lakedoctor.core.internal.json.Json;
import dev.lakedoctor.core.report.Finding;
import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.core.report.RunSummary;
import dev.lakedoctor.core.report.run.RunCost;
import dev.lakedoctor.web.analyses.ReportRevised;
import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.jobs.RunRecorded;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Keeps the cost and the waste of each run. A run has one set of rows, which each reading of it replaces. */
@Component
final class RunCosts {
    /** The cause of the hours that an attempt lost, where no finding says why it was run again. */
    static final String UNEXPLAINED = "unclassified";

    /** The findings' figures are rounded, so they miss their runs' by a little. */
    private static final double ROUNDING = 1e-5;

    private final Database database;

    RunCosts(Database database) {
        this.database = database;
    }

    @EventListener
    void onRunRecorded(RunRecorded recorded) {
        UUID job = recorded.job();
        String application = recorded.application();
        for (String table : List.of("run_costs", "run_findings", "run_states")) {
            database.update("delete from " + table + " where job_id = ? and application_id = ?", job, application);
        }
        Report report = recorded.report();
        List<RunSummary> costed =
                report.runs().stream().filter(run -> run.cost() != null).toList();
        RunSummary last = report.lastRun().orElseThrow();
        if (costed.isEmpty()) {
            return;
        }
        List<RunCost> costs =
                costed.stream().map(run -> Objects.requireNonNull(run.cost())).toList();
        Instant started = Instant.ofEpochMilli(report.runs().stream()
                .mapToLong(RunSummary::startMs)
                .filter(start -> start > 0)
                .min()
                .orElse(last.startMs()));
        // A damaged log can end at a time that no calendar holds.
        Instant ended = Instant.ofEpochMilli(last.startMs())
                .plusMillis(Math.min(last.durationMs(), Duration.ofDays(3650).toMillis()));
        database.update(
                "insert into run_costs values (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                job,
                application,
                started,
                ended,
                sum(costs, RunCost::paidCoreHours),
                sum(costs, RunCost::usedCoreHours),
                sumIfKnown(costs, RunCost::paidMemoryGibHours),
                sumIfKnown(costs, RunCost::usedMemoryGibHours),
                costed.size() < report.runs().size() || costs.stream().anyMatch(RunCost::partial));
        database.updateEach(
                "insert into run_findings values (?, ?, ?, ?::timestamptz, ?::timestamptz, ?, ?)",
                hoursByCause(report, costs).entrySet(),
                cause -> List.of(
                        job,
                        application,
                        cause.getKey(),
                        started,
                        ended,
                        cause.getValue().core(),
                        cause.getValue().memoryGib()));
        database.update(
                "insert into run_states values (?, ?, ?)",
                job,
                application,
                Json.write(RunState.of(report, last, costs.get(costs.size() - 1))));
    }

    /** This is how a run that an earlier release stored gets its cost. */
    @EventListener
    void onReportRevised(ReportRevised revised) {
        if (revised.report().runs().isEmpty()) {
            return;
        }
        // Jobs are locked first, as they are when a run is recorded.
        database.ids(
                "select id from jobs where id in (select job_id from job_runs where analysis_id = ?) for no key update",
                revised.analysis());
        database.list(
                        "select job_id, application_id from job_runs where analysis_id = ? for key share",
                        row -> new RunRecorded(row.id("job_id"), row.text("application_id"), revised.report()),
                        revised.analysis())
                .forEach(this::onRunRecorded);
    }

    private static Map<String, Hours> hoursByCause(Report report, List<RunCost> costs) {
        Map<String, Hours> causes = new TreeMap<>();
        Hours left = new Hours(sum(costs, RunCost::wastedCoreHours), sum(costs, RunCost::wastedMemoryGibHours));
        for (Finding finding : ReportedFinding.worthFixing(report)) {
            Hours hours = ReportedFinding.counted(finding)
                    .map(waste -> new Hours(waste.coreHours(), waste.memoryGibHours()))
                    .orElse(Hours.NONE);
            causes.merge(finding.id(), hours, Hours::plus);
            left = left.minus(hours);
        }
        if (left.core() > ROUNDING) {
            causes.merge(UNEXPLAINED, left, Hours::plus);
        }
        return causes;
    }

    private static double sum(List<RunCost> costs, ToDoubleFunction<RunCost> figure) {
        return costs.stream().mapToDouble(figure).sum();
    }

    private static @Nullable Double sumIfKnown(List<RunCost> costs, Function<RunCost, @Nullable Double> figure) {
        double sum = 0;
        for (RunCost cost : costs) {
            Double value = figure.apply(cost);
            if (value == null) {
                return null;
            }
            sum += value;
        }
        return sum;
    }
}
