package dev.lakedoctor.web.jobs;

import dev.lakedoctor.core.facts.run.Status;
import dev.lakedoctor.core.report.RunOutcome;
import dev.lakedoctor.core.report.RunSummary;
import dev.lakedoctor.core.report.RunSummary.StageRow;
import dev.lakedoctor.core.report.run.TableOperation;
import dev.lakedoctor.core.report.run.TableOperation.Reached;
import dev.lakedoctor.core.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How far a run got, in a form that can be compared with other runs of its job.
 *
 * @param whole whether the list holds all that the run wrote
 */
record RunSteps(List<RunStep> list, boolean whole) {
    private static final int MOST = 300;
    private static final int LONGEST_LABEL = 200;

    static RunSteps of(RunSummary run) {
        List<Timed> all = new ArrayList<>();
        run.operations().forEach(operation -> all.add(timed(operation)));
        List<RunStep> steps = new ArrayList<>();
        boolean stream = !run.batches().isEmpty();
        if (stream) {
            int done = (int) run.batches().stream()
                    .filter(batch -> !batch.failed() && batch.inputRows() != null)
                    .count();
            steps.add(new RunStep(RunStep.BATCH, RunStep.BATCH, null, RunStep.BATCH, done, done, true));
        } else {
            all.addAll(queries(run));
            all.addAll(jobs(run));
        }
        // A query that failed before the run went on was caught, and is not where the run stopped.
        long lastStart = all.stream().mapToLong(Timed::startMs).max().orElse(0);
        boolean whole = !stream
                && !run.coverage().compacted()
                && run.coverage().missingFiles() == 0
                && run.coverage().omittedJobs() == 0;
        for (Timed each : all) {
            RunStep step = each.step(lastStart);
            int known = IntStream.range(0, steps.size())
                    .filter(index -> steps.get(index).isSameAs(step))
                    .findFirst()
                    .orElse(-1);
            if (known >= 0) {
                steps.set(known, steps.get(known).plus(step));
            } else if (steps.size() < MOST) {
                steps.add(step);
            } else {
                whole &= step.is(RunStep.QUERY);
            }
        }
        return new RunSteps(steps, whole);
    }

    /** For a run of which only the tables are known: it wrote to each, and may have stopped in any. */
    static RunSteps ofTables(JobRun run) {
        boolean made = run.outcome() != RunOutcome.FAILED;
        return new RunSteps(
                run.tables().stream()
                        .map(table -> new Timed(RunStep.WRITE, table.name(), table.path(), 0, 0, made, false).step(0))
                        .toList(),
                false);
    }

    /** The steps of one kind, without those that only failed and were caught. */
    Stream<RunStep> only(String operation) {
        return list.stream().filter(step -> step.is(operation) && (step.made() > 0 || step.stopped()));
    }

    boolean isStream() {
        return only(RunStep.BATCH).findAny().isPresent();
    }

    /** How often this run made a step of another's. */
    int made(RunStep step) {
        return list.stream().filter(step::isSameAs).mapToInt(RunStep::made).sum();
    }

    int completed(RunStep step) {
        return list.stream().filter(step::isSameAs).mapToInt(RunStep::completed).sum();
    }

    /** Whether this run wrote each table that another did or, where that one wrote none, ran each of its queries. */
    boolean includes(RunSteps other) {
        String operation = other.only(RunStep.WRITE).findAny().isPresent() ? RunStep.WRITE : RunStep.QUERY;
        return Stream.concat(other.only(operation), other.only(RunStep.BATCH)).allMatch(step -> made(step) > 0);
    }

    private static Timed timed(TableOperation operation) {
        return new Timed(
                operation.mode() == TableOperation.Mode.WRITE ? RunStep.WRITE : operation.operation(),
                operation.table(),
                operation.path(),
                operation.startMs(),
                operation.endMs(),
                !operation.failed() && operation.reached() != Reached.STARTED,
                !operation.failed() && operation.reached() == Reached.COMMITTED);
    }

    /** The statements that are no part of a write. */
    private static List<Timed> queries(RunSummary run) {
        Set<Long> writing = new HashSet<>();
        run.operations().forEach(operation -> writing.add(operation.queryId()));
        run.stages().stream()
                .filter(stage -> stage.operationId() != null)
                .forEach(stage -> writing.add(stage.queryId()));
        return run.queries().stream()
                .filter(query -> query.id() == query.rootId() && !writing.contains(query.id()))
                .map(query -> query(query.description(), query.startMs(), query.durationMs(), query.status()))
                .toList();
    }

    /** The jobs that are no part of a statement or a write, each by its last stage. */
    private static List<Timed> jobs(RunSummary run) {
        Map<Integer, StageRow> last = new TreeMap<>();
        run.stages().stream()
                .filter(stage -> stage.queryId() == null && stage.operationId() == null)
                .sorted(Comparator.comparingLong(StageRow::startMs))
                .forEach(stage -> last.put(Objects.requireNonNullElse(stage.jobId(), -1), stage));
        return last.values().stream()
                .map(stage -> query(stage.name(), stage.startMs(), stage.durationMs(), stage.status()))
                .toList();
    }

    /** A call site is known by its method alone, since mending a job moves its lines. */
    private static Timed query(String description, long startMs, long durationMs, Status status) {
        String name = description.replaceFirst("^(\\S+) at \\S+:\\d+$", "$1").replaceAll("\\d+", "");
        boolean done = status == Status.SUCCEEDED;
        long endMs = status == Status.UNFINISHED ? Long.MAX_VALUE : startMs + durationMs;
        return new Timed(RunStep.QUERY, name, null, startMs, endMs, done, done);
    }

    /** One occurrence of a step. */
    private record Timed(
            String operation,
            @Nullable String name,
            @Nullable String path,
            long startMs,
            long endMs,
            boolean made,
            boolean completed) {
        RunStep step(long lastStart) {
            String place = path == null ? null : path.replaceFirst("^file:/+", "/");
            String label = name != null ? name : Objects.requireNonNullElse(place, "a table");
            boolean stopped = !completed && (endMs >= lastStart || (operation.equals(RunStep.WRITE) && !made));
            return new RunStep(
                    operation,
                    name == null && place != null
                            ? null
                            : StepNames.of(label.replaceFirst("^spark_catalog\\..*\\.", "")),
                    place == null ? null : StepNames.of(place),
                    Words.clip(label, LONGEST_LABEL),
                    made ? 1 : 0,
                    completed ? 1 : 0,
                    stopped);
        }
    }
}
