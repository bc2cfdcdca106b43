package dev.lakedoctor.core.internal.render;

import dev.lakedoctor.core.facts.Phase;
import dev.lakedoctor.core.internal.derive.phases.PhaseModel;
import dev.lakedoctor.core.internal.plugin.LakehouseFormat;
import dev.lakedoctor.core.internal.plugin.LakehouseFormats;
import dev.lakedoctor.core.internal.summary.OmittedDetail;
import dev.lakedoctor.core.report.RunOutcome;
import dev.lakedoctor.core.report.RunSummary;
import dev.lakedoctor.core.report.RunSummary.BatchRow;
import dev.lakedoctor.core.report.run.PhaseTime;
import dev.lakedoctor.core.report.run.Platform;
import dev.lakedoctor.core.report.run.Sizing;
import dev.lakedoctor.core.report.run.SqlWrite;
import dev.lakedoctor.core.report.run.StreamTrend;
import dev.lakedoctor.core.report.run.TableOperation;
import dev.lakedoctor.core.report.run.TimePart;
import dev.lakedoctor.core.text.Words;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** What the text and Markdown formats say of a run. Each table has a few rows; the JSON report has them all. */
final class RunSections {
    private static final int MOST_PHASES = 6;
    private static final int MOST_ROWS = 8;
    private static final int MOST_STREAMS = 5;
    private static final int MOST_NAME = 40;

    private RunSections() {}

    static List<Section> of(RunSummary run) {
        List<Section> sections = new ArrayList<>();
        sections.add(new Section(title(run), facts(run), phases(run)));
        sections.add(landed(run));
        sections.add(timeParts(run));
        for (LakehouseFormat format : LakehouseFormats.all()) {
            if (format.part(PhaseModel.class) != null) {
                sections.add(operations(run, format));
            }
        }
        sections.add(writes(run));
        run.streams().stream().limit(MOST_STREAMS).forEach(stream -> sections.add(stream(run, stream)));
        if (run.sizing() != null) {
            sections.add(sizing(run.sizing()));
        }
        sections.add(CostWords.section(run));
        return sections;
    }

    static String outcome(RunOutcome outcome) {
        return switch (outcome) {
            case SUCCEEDED -> "It succeeded.";
            case FAILED -> "It failed.";
            case UNKNOWN -> "It ended, and nothing here shows whether it succeeded.";
            case RUNNING -> "It is still running.";
            case UNFINISHED -> "Its event log stops before its end.";
        };
    }

    /** Of one table, the finding says it all. */
    private static Section landed(RunSummary run) {
        List<List<String>> rows = new ArrayList<>();
        for (RunSummary.WrittenTable table : run.tables()) {
            if (run.tables().size() > 1 && table.dataLanded() != null && table.retry() != null) {
                rows.add(List.of(
                        name(table.name() != null ? table.name() : table.path()),
                        table.dataLanded().label(),
                        FindingWords.retry(table.retry())));
            }
        }
        return new Section(
                "What the failed run left",
                List.of(),
                table(List.of("Table", "Data landed", "Running it again"), rows));
    }

    private static String title(RunSummary run) {
        String name = run.name().isEmpty() ? run.source() : run.name();
        return "Run " + name + (run.attemptId() == null ? "" : ", attempt " + run.attemptId());
    }

    private static List<String> facts(RunSummary run) {
        Platform platform = run.platform();
        List<String> where = new ArrayList<>();
        add(where, "", run.applicationId());
        add(where, "Spark ", run.sparkVersion());
        add(where, "Hudi ", platform.hudiVersion() != null ? platform.hudiVersion() : platform.hudiLine());
        if (platform.clusterManager() != Platform.ClusterManager.UNKNOWN) {
            boolean hasMode =
                    platform.deployMode() != null && platform.clusterManager() != Platform.ClusterManager.LOCAL;
            where.add(platform.clusterManager().label() + (hasMode ? " in " + platform.deployMode() + " mode" : ""));
        }
        add(where, "on ", platform.vendor());
        List<String> lines = new ArrayList<>();
        if (!where.isEmpty()) {
            lines.add(String.join(", ", where));
        }
        lines.add(outcome(run.outcome()));
        long failed = run.totals().failedTasks();
        lines.add(Words.duration(run.durationMs()) + (run.startMs() > 0 ? " from " + time(run.startMs()) : "") + ": "
                + Words.count(run.totals().jobs(), "job") + ", "
                + Words.count(run.totals().stages(), "stage") + ", "
                + Words.count(run.totals().tasks(), "task")
                + (failed > 0 ? " (" + Words.number((double) failed) + " failed)" : ""));
        if (run.coverage().omittedJobs() > 0) {
            lines.add("Phases cover only the jobs kept in detail, and leave out "
                    + Words.count(run.coverage().omittedJobs(), "other")
                    + ". Use --since and --until to analyse another period.");
        }
        OmittedDetail.phrases(run.coverage()).forEach(phrase -> lines.add("The report omits " + phrase + "."));
        return lines;
    }

    private static List<List<String>> phases(RunSummary run) {
        long total = run.phases().stream().mapToLong(PhaseTime::durationMs).sum();
        List<List<String>> rows = new ArrayList<>();
        for (PhaseTime time : run.phases()) {
            if (rows.size() < MOST_PHASES && time.durationMs() * 100 >= total && total > 0) {
                rows.add(List.of(
                        time.phase() == Phase.UNKNOWN && time.stages() == 0
                                ? "(between jobs)"
                                : time.phase().label(),
                        Words.duration(time.durationMs()),
                        percent(time.durationMs(), total),
                        time.driverMs() == 0 ? "" : Words.duration(time.driverMs()),
                        time.tasks() == 0 ? "" : Words.number((double) time.tasks())));
            }
        }
        return table(List.of("Phase", "Time", "Share", "On the driver (inferred)", "Tasks"), rows);
    }

    /** Parts under 1% of both times share a row, so that the rows still add up. */
    private static Section timeParts(RunSummary run) {
        long coreMs = run.timeParts().stream().mapToLong(TimePart::coreMs).sum();
        List<List<String>> rows = new ArrayList<>();
        long restMs = 0;
        long restCoreMs = 0;
        for (TimePart part : run.timeParts()) {
            if (part.wallMs() * 100 >= run.durationMs() || part.coreMs() * 100 > coreMs) {
                rows.add(timeRow(run, part.kind().label(), part.wallMs(), part.coreMs(), part.note()));
            } else {
                restMs += part.wallMs();
                restCoreMs += part.coreMs();
            }
        }
        if (restMs > 0) {
            rows.add(timeRow(run, "(the rest)", restMs, restCoreMs, ""));
        }
        return new Section(
                "Where the time went",
                List.of(),
                table(List.of("Part", "Time", "Share", "Core time", "Assessment"), rows));
    }

    private static List<String> timeRow(RunSummary run, String name, long wallMs, long coreMs, String note) {
        return List.of(
                name,
                Words.duration(wallMs),
                percent(wallMs, run.durationMs()),
                coreMs == 0 ? "" : Words.duration(coreMs),
                note);
    }

    private static Section operations(RunSummary run, LakehouseFormat format) {
        List<TableOperation> all = run.operations().stream()
                .filter(operation -> format.name().equals(operation.format()))
                .toList();
        List<List<String>> rows = new ArrayList<>();
        for (TableOperation operation : longest(all, each -> each.failed() ? Long.MAX_VALUE : each.durationMs())) {
            boolean service = operation.mode() != TableOperation.Mode.WRITE;
            rows.add(List.of(
                    (service && operation.mode() != TableOperation.Mode.STANDALONE
                                    ? operation.mode().label() + " "
                                    : "")
                            + operation.operation()
                            + (operation.failed() ? " (failed)" : ""),
                    name(operation.table() != null ? operation.table() : operation.path()),
                    Objects.toString(operation.instant(), ""),
                    Words.duration(operation.durationMs()),
                    mostly(operation.phases())));
        }
        List<String> lines = new ArrayList<>(shown(all.size()));
        all.stream()
                .max(Comparator.comparingLong(TableOperation::durationMs))
                .ifPresent(operation -> operation.phases().stream()
                        .filter(time -> time.stages() > 0 && time.phase() != Phase.METADATA_WRITE)
                        .max(Comparator.comparingLong(time -> time.durationMs() - time.driverMs()))
                        .ifPresent(time ->
                                lines.add("Task count of " + time.phase().label() + " in the longest "
                                        + operation.operation() + ": " + time.taskCount() + ".")));
        return new Section(
                format.displayName() + " writes and table services",
                lines,
                table(List.of("Operation", "Table", "Instant", "Time", "Mostly"), rows));
    }

    /** A DataFrame's save to a format that reports no output has no figures, and is among the operations already. */
    private static Section writes(RunSummary run) {
        List<SqlWrite> all = run.writes().stream()
                .filter(write -> write.files() != null
                        || LakehouseFormats.part(write.format(), PhaseModel.class)
                                .map(PhaseModel::reportsOutput)
                                .orElse(true))
                .toList();
        List<List<String>> rows = new ArrayList<>();
        for (SqlWrite write : longest(all, each -> each.failed() ? Long.MAX_VALUE : each.durationMs())) {
            rows.add(List.of(
                    write.kind() + (write.failed() ? " (failed)" : ""),
                    name(write.target()),
                    Words.duration(write.durationMs()),
                    number(write.rows()),
                    number(write.files()),
                    write.bytes() == null ? "" : Words.bytes(write.bytes())));
        }
        return new Section(
                "SQL writes",
                shown(all.size()),
                table(List.of("Write", "Target", "Time", "Rows", "Files", "Size"), rows));
    }

    private static Section stream(RunSummary run, StreamTrend stream) {
        List<BatchRow> batches = run.batches().stream()
                .filter(batch -> Objects.equals(batch.streamId(), stream.streamId()))
                .toList();
        List<List<String>> rows = new ArrayList<>();
        for (int at = 0; at < batches.size(); at++) {
            BatchRow batch = batches.get(at);
            if (at >= batches.size() - MOST_ROWS || batch.id() == stream.slowestBatchId()) {
                rows.add(List.of(
                        batch.id() + (batch.failed() ? " (failed)" : ""),
                        time(batch.startMs()),
                        Words.duration(batch.durationMs()),
                        number(batch.inputRows()),
                        mostly(batch.phases())));
            }
        }
        List<String> lines = new ArrayList<>();
        lines.add(Words.number((double) stream.batches()) + (stream.batches() == 1 ? " batch" : " batches")
                + (stream.failedBatches() > 0 ? " (" + Words.number((double) stream.failedBatches()) + " failed)" : "")
                + ", " + Words.duration(stream.medianMs()) + " at the median; the slowest was batch "
                + stream.slowestBatchId() + " at " + Words.duration(stream.slowestMs()) + ".");
        pace(stream).ifPresent(lines::add);
        lines.add(trend(stream));
        if (stream.watermarkStuckSinceBatchId() != null) {
            lines.add("Its watermark has not moved since batch " + stream.watermarkStuckSinceBatchId() + ".");
        }
        List<Long> state = batches.stream()
                .map(BatchRow::stateRows)
                .filter(Objects::nonNull)
                .toList();
        if (state.size() > 1) {
            lines.add("Its state went from " + Words.number((double) state.get(0)) + " to "
                    + Words.count(state.get(state.size() - 1), "row") + ".");
        }
        if (rows.size() < stream.batches()) {
            lines.add("These are the slowest batch and the latest ones:");
        }
        String name = stream.name().isEmpty() ? Objects.toString(stream.streamId(), "") : stream.name();
        return new Section(
                ("Stream " + name).strip(), lines, table(List.of("Batch", "Started", "Time", "Rows", "Mostly"), rows));
    }

    private static Optional<String> pace(StreamTrend stream) {
        StreamTrend.Pace pace = stream.pace();
        List<StreamTrend.StepTime> steps = stream.steps();
        if (pace == null || steps.isEmpty()) {
            return Optional.empty();
        }
        String verdict = switch (pace) {
            case KEEPING_UP -> "It has time to spare between batches.";
            case BACK_TO_BACK -> "Its batches run back to back.";
            case CATCHING_UP -> "It is catching up with its source.";
            case BEHIND_TRIGGER -> "It is behind its trigger.";
            case BEHIND_SOURCE -> "It is falling behind its source.";
        };
        Long triggerMs = stream.triggerMs();
        String trigger = triggerMs == null
                ? " The evidence does not show a trigger interval."
                : " The trigger interval is "
                        + (stream.triggerInferred() ? "inferred to be " : "")
                        + Words.duration(triggerMs) + ".";
        return Optional.of(verdict + trigger + " The longest step is "
                + steps.get(0).step().description() + ", at "
                + Words.duration(steps.get(0).durationMs()) + ".");
    }

    private static String trend(StreamTrend stream) {
        String change = Words.duration(stream.earlyMs()) + " a batch in the first third, "
                + Words.duration(stream.lateMs()) + " in the last";
        String input = stream.inputRows() == 0
                ? ""
                : ", on " + Words.number((double) stream.earlyRows()) + " and then "
                        + Words.count(stream.lateRows(), "row");
        return switch (stream.direction()) {
            case TOO_FEW_BATCHES -> "Too few finished batches to show a trend.";
            case STEADY -> "Batch times are level: " + change + input + ".";
            case FASTER -> "Getting faster: " + change + input + ".";
            case SLOWER_WITH_INPUT -> "Getting slower as its input grows: " + change + input + ".";
            case SLOWER -> "Getting slower: " + change + input + ".";
        };
    }

    private static Section sizing(Sizing sizing) {
        List<List<String>> rows = new ArrayList<>();
        for (Sizing.SizingPrediction prediction : sizing.predictions()) {
            rows.add(List.of(
                    prediction.cores() + (prediction.asRun() ? " (as run)" : ""),
                    String.valueOf(prediction.executors()),
                    Words.duration(prediction.durationMs()),
                    Words.duration(prediction.paidCoreMs())));
        }
        return new Section(
                "Sizing", sizing.notes(), table(List.of("Cores", "Executors", "Time", "Core time allocated"), rows));
    }

    private static String mostly(List<PhaseTime> phases) {
        long total = phases.stream().mapToLong(PhaseTime::durationMs).sum();
        return String.join(
                ", ",
                phases.stream()
                        .filter(time -> total > 0 && time.durationMs() * 10 >= total)
                        .sorted(Comparator.comparingLong(time -> -time.durationMs()))
                        .limit(2)
                        .map(time -> time.phase().label() + " " + percent(time.durationMs(), total))
                        .toList());
    }

    /** In their own order. */
    private static <T> List<T> longest(List<T> all, ToLongFunction<T> weight) {
        List<T> top = all.stream()
                .sorted(Comparator.comparingLong(weight).reversed())
                .limit(MOST_ROWS)
                .toList();
        return all.size() <= MOST_ROWS
                ? all
                : all.stream().filter(top::contains).toList();
    }

    private static List<String> shown(int count) {
        return count > MOST_ROWS ? List.of("The " + MOST_ROWS + " longest of " + Words.number(count) + ".") : List.of();
    }

    private static List<List<String>> table(List<String> header, List<List<String>> rows) {
        if (!rows.isEmpty()) {
            rows.add(0, header);
        }
        return rows;
    }

    private static void add(List<String> parts, String lead, @Nullable String value) {
        if (value != null) {
            parts.add(lead + value);
        }
    }

    /** A long path keeps its end, which tells most. */
    private static String name(@Nullable String name) {
        String text = Objects.toString(name, "");
        int length = text.codePointCount(0, text.length());
        return length <= MOST_NAME ? text : "…" + text.substring(text.offsetByCodePoints(0, length - MOST_NAME + 1));
    }

    private static String percent(long part, long whole) {
        return Math.round(100.0 * (double) part / (double) whole) + "%";
    }

    private static String number(@Nullable Long value) {
        return value == null ? "" : Words.number(value.doubleValue());
    }

    private static String time(long epochMs) {
        return Instant.ofEpochMilli(epochMs).truncatedTo(ChronoUnit.SECONDS).toString();
    }
}
