package dev.lakedoctor.core.internal.compare;

import dev.lakedoctor.core.facts.Phase;
import dev.lakedoctor.core.facts.run.Job;
import dev.lakedoctor.core.facts.run.Run;
import dev.lakedoctor.core.facts.run.Stage;
import dev.lakedoctor.core.internal.derive.JobDescriptions;
import dev.lakedoctor.core.internal.derive.phases.StagePhase;
import dev.lakedoctor.core.report.Comparison.TimeChange;
import dev.lakedoctor.core.report.run.DriverGap;
import dev.lakedoctor.core.report.run.TableOperation;
import dev.lakedoctor.core.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Where each side's wall time went: by phase for table operations, by query for other work, and to the driver. */
final class TimeBreakdown {
    private static final int MOST_PARTS = 40;
    private static final String REST = "everything else";

    private final ComparedAnalysis side;
    private final Run run;
    private final boolean nameTables;
    private final Map<String, TimeChange> parts = new LinkedHashMap<>();

    private TimeBreakdown(ComparedAnalysis side, boolean nameTables) {
        this.side = side;
        this.nameTables = nameTables;
        run = side.run().orElseThrow();
        List<TableOperation> operations = side.phases().operations();
        for (Stage stage : side.stages()) {
            StagePhase phase = side.phases().of(stage);
            add(
                    phase.operation(),
                    phase.phase(),
                    () -> query(stage),
                    side.occupancy().wallMs(stage));
            add(
                    null,
                    Phase.SETUP,
                    () -> "stages waiting for a core",
                    side.occupancy().waitMs(stage));
        }
        for (DriverGap gap : side.phases().gaps()) {
            if (!side.isPerBatch() || gap.kind() == DriverGap.Kind.WORKING) {
                add(
                        gap.operationId() == null ? null : operations.get(gap.operationId()),
                        gap.phase(),
                        () -> driver(gap),
                        gap.durationMs());
            }
        }
    }

    static List<TimeChange> changes(ComparedAnalysis before, ComparedAnalysis after) {
        // With one table on each side, a copy of it under another name still lines up.
        boolean nameTables = tables(before) > 1 || tables(after) > 1;
        Map<String, TimeChange> earlier = new TimeBreakdown(before, nameTables).parts;
        Map<String, TimeChange> later = new TimeBreakdown(after, nameTables).parts;
        Map<String, TimeChange> both = new LinkedHashMap<>();
        later.forEach((name, part) ->
                both.merge(key(name, earlier), part(part, 0, after.scale(part.afterMs())), TimeBreakdown::sum));
        earlier.forEach((name, part) ->
                both.merge(key(name, later), part(part, before.scale(part.afterMs()), 0), TimeBreakdown::sum));
        List<TimeChange> changes = new ArrayList<>(both.values().stream()
                .sorted(Comparator.comparingLong(change -> -Math.abs(change.changeMs())))
                .limit(MOST_PARTS)
                .toList());
        long restBefore = before.durationMs()
                - changes.stream().mapToLong(TimeChange::beforeMs).sum();
        long restAfter = after.durationMs()
                - changes.stream().mapToLong(TimeChange::afterMs).sum();
        // Each part is rounded to a millisecond.
        if (Math.max(restBefore, restAfter) > Math.max(before.durationMs(), after.durationMs()) / 200) {
            changes.add(new TimeChange(REST, null, null, Math.max(0, restBefore), Math.max(0, restAfter)));
            changes.sort(Comparator.comparingLong(change -> -Math.abs(change.changeMs())));
        }
        return List.copyOf(changes);
    }

    /** A name that the other side lacks is matched without its numbers, since line numbers and dates move. */
    private static String key(String name, Map<String, TimeChange> other) {
        return other.containsKey(name) ? name : name.replaceAll("\\d+", "#");
    }

    private static long tables(ComparedAnalysis side) {
        return side.phases().operations().stream()
                .map(TableOperation::table)
                .filter(Objects::nonNull)
                .distinct()
                .count();
    }

    private static TimeChange part(TimeChange like, long beforeMs, long afterMs) {
        return new TimeChange(like.name(), like.operation(), like.phase(), beforeMs, afterMs);
    }

    private static TimeChange sum(TimeChange one, TimeChange other) {
        return part(one, one.beforeMs() + other.beforeMs(), one.afterMs() + other.afterMs());
    }

    private void add(@Nullable TableOperation operation, Phase phase, Supplier<String> otherwise, long millis) {
        String name = operation == null
                ? otherwise.get()
                : phase.label() + " of " + operation.operation()
                        + (nameTables && operation.table() != null ? " (" + operation.table() + ")" : "");
        parts.merge(
                name,
                new TimeChange(name, operation == null ? null : operation.operation(), phase, 0, millis),
                TimeBreakdown::sum);
    }

    private String query(Stage stage) {
        Job job = run.jobOf(stage).orElse(null);
        if (job != null && job.batchId() != null) {
            return "the batches' queries";
        }
        return Optional.ofNullable(job)
                .map(Job::queryId)
                .flatMap(this::query)
                .orElseGet(() -> line(job == null || job.callSite().isEmpty() ? stage.name() : job.callSite()));
    }

    private Optional<String> query(long id) {
        return run.query(id)
                .map(query -> run.query(query.rootId()).orElse(query))
                .map(root -> line(JobDescriptions.plain(root.description())));
    }

    private String driver(DriverGap gap) {
        return switch (gap.kind()) {
            case START_UP -> "the driver's start-up";
            case WAITING -> "waiting for a trigger";
            case BETWEEN, SHUT_DOWN -> "the driver, between jobs";
            case WORKING ->
                side.isPerBatch()
                        ? "the driver, within batches"
                        : Optional.ofNullable(gap.queryId())
                                .flatMap(this::query)
                                .orElse("the driver, within batches");
        };
    }

    private static String line(String text) {
        return text.isBlank() ? "an unnamed query" : Words.clip(text.strip().replaceAll("\\s+", " "), 80);
    }
}
