package dev.lakedoctor.core.report;

import dev.lakedoctor.core.facts.Phase;
import dev.lakedoctor.core.facts.run.Coverage;
import dev.lakedoctor.core.facts.run.Status;
import dev.lakedoctor.core.facts.run.Totals;
import dev.lakedoctor.core.report.run.DriverGap;
import dev.lakedoctor.core.report.run.PhaseTime;
import dev.lakedoctor.core.report.run.Platform;
import dev.lakedoctor.core.report.run.RunCost;
import dev.lakedoctor.core.report.run.Sizing;
import dev.lakedoctor.core.report.run.SqlScan;
import dev.lakedoctor.core.report.run.SqlWrite;
import dev.lakedoctor.core.report.run.StreamTrend;
import dev.lakedoctor.core.report.run.TableOperation;
import dev.lakedoctor.core.report.run.TimePart;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a report says of one application attempt. Points in time are milliseconds since the epoch.
 *
 * @param outcome as far as all the evidence proves it
 * @param phases wall time by phase over the whole run, longest first
 * @param timeParts what the wall time and the core time went on, longest first
 * @param tables those that it wrote
 * @param settings those that were set to something other than their default, or whose default is not known
 * @param cost null where the log does not show the executors
 * @param omitted what a very long run had beyond the bounds of these lists, in phrases such as "1,200 short stages"
 */
public record RunSummary(
        @Nullable String applicationId,
        @Nullable String attemptId,
        String name,
        String source,
        @Nullable String sparkVersion,
        Platform platform,
        RunOutcome outcome,
        long startMs,
        long endMs,
        long durationMs,
        Coverage coverage,
        Totals totals,
        List<PhaseTime> phases,
        List<TimePart> timeParts,
        List<WrittenTable> tables,
        List<TableOperation> operations,
        List<StageRow> stages,
        List<DriverGap> driverGaps,
        List<ExecutorRow> executors,
        List<SqlWrite> writes,
        List<SqlScan> scans,
        List<QueryRow> queries,
        List<StreamTrend> streams,
        List<BatchRow> batches,
        List<SettingRow> settings,
        @Nullable Sizing sizing,
        @Nullable RunCost cost,
        List<String> omitted) {

    /**
     * A table that the run wrote, or tried to. It has a name, a path or both.
     *
     * @param dataLanded whether the run's writes to it were committed. Set only where the run failed
     * @param retry what running the whole application again would do to this table. Set only where the run failed
     */
    public record WrittenTable(
            @Nullable String name,
            @Nullable String path,
            @Nullable String format,
            @Nullable DataLanded dataLanded,
            @Nullable Retry retry) {}

    /**
     * One stage attempt.
     *
     * @param operation null for a query
     * @param fusedPhases the other phases that Spark ran in the same stage
     * @param description Spark's job description, which for Hudi is often that of another step
     * @param taskDurationMs over its successful tasks: the least, the quartiles and the most. Empty if it had none
     * @param taskReadBytes likewise, of input and shuffle together
     */
    public record StageRow(
            int id,
            int attempt,
            @Nullable String operation,
            Phase phase,
            long durationMs,
            List<Phase> fusedPhases,
            @Nullable Integer operationId,
            @Nullable Integer jobId,
            @Nullable Long queryId,
            String name,
            String description,
            Status status,
            @Nullable String failureReason,
            long startMs,
            int tasks,
            long failedTasks,
            long runTimeMs,
            long gcTimeMs,
            long inputBytes,
            long outputBytes,
            long shuffleReadBytes,
            long shuffleWriteBytes,
            long diskSpillBytes,
            List<Long> taskDurationMs,
            List<Long> taskReadBytes) {}

    /** An executor's life. {@code removedMs} is null if it lived to the end. */
    public record ExecutorRow(
            String id,
            String host,
            int cores,
            long addedMs,
            @Nullable Long removedMs,
            @Nullable String removedReason,
            long tasks,
            long failedTasks) {}

    /** A SQL execution, with its final plan in depth-first order. */
    public record QueryRow(
            long id,
            long rootId,
            String description,
            Status status,
            long startMs,
            long durationMs,
            List<OperatorRow> plan) {}

    /**
     * An operator of a plan.
     *
     * @param timeMs the sum of its timing metrics over all tasks, which can hold the time of other operators too
     * @param ownTimeMs the time that Spark measured for this operator alone; null if it has no such timer
     * @param sharedTimeMs the task time of its stages that no such timer covers. The operators of one stage have the same
     *     figure, and Spark does not say how it divides among them. Null if it has no part in that time
     */
    public record OperatorRow(
            int depth,
            String name,
            String detail,
            @Nullable Long timeMs,
            @Nullable Long ownTimeMs,
            @Nullable Long sharedTimeMs,
            @Nullable Long rows,
            List<OperatorMetric> metrics,
            List<Integer> stageIds) {}

    /** A metric's total. Its unit is {@code ms}, {@code bytes} or {@code count}. */
    public record OperatorMetric(String name, long value, String unit) {}

    /**
     * One micro-batch.
     *
     * @param inputRows null without a progress event
     * @param phases empty for a batch whose stages were not kept
     * @param backlog the offsets left unread, where the source reports them
     * @param stateRows null for a batch with no state
     * @param watermarkMs null until the query has a watermark
     */
    public record BatchRow(
            @Nullable String streamId,
            long id,
            long startMs,
            long durationMs,
            @Nullable Long inputRows,
            long tasks,
            boolean failed,
            List<PhaseTime> phases,
            @Nullable Long backlog,
            @Nullable Long stateRows,
            @Nullable Long watermarkMs) {}

    /** A setting. {@code defaultValue} is null where it has none, or it is not known. */
    public record SettingRow(
            String key, String value, @Nullable String defaultValue) {}
}
