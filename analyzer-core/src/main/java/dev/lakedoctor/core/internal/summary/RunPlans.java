package dev.lakedoctor.core.internal.summary;

import dev.lakedoctor.core.facts.run.PlanMetric;
import dev.lakedoctor.core.facts.run.PlanNode;
import dev.lakedoctor.core.facts.run.Query;
import dev.lakedoctor.core.facts.run.Run;
import dev.lakedoctor.core.facts.run.Stage;
import dev.lakedoctor.core.internal.derive.JobDescriptions;
import dev.lakedoctor.core.report.RunSummary.OperatorMetric;
import dev.lakedoctor.core.report.RunSummary.OperatorRow;
import dev.lakedoctor.core.report.RunSummary.QueryRow;
import dev.lakedoctor.core.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;

/** A run's queries with their final plans, as the report holds them. */
final class RunPlans {
    /** Over all plans. The longest queries get theirs first. */
    private static final int MOST_OPERATORS = 10_000;

    private static final int MOST_TEXT = 300;
    private static final int MOST_STAGE_IDS = 20;
    private static final long NANOS_IN_MILLI = 1_000_000;

    private RunPlans() {}

    static List<QueryRow> of(Run run, List<Query> queries, List<String> omitted) {
        List<Query> longestFirst = new ArrayList<>(queries);
        longestFirst.sort(Comparator.comparingLong(query -> -query.durationMs()));
        Set<Long> planless = new HashSet<>();
        int room = MOST_OPERATORS;
        for (Query query : longestFirst) {
            if (query.plan().size() <= room) {
                room -= query.plan().size();
            } else {
                planless.add(query.id());
            }
        }
        if (!planless.isEmpty()) {
            omitted.add(Words.count(planless.size(), "plan"));
        }
        List<QueryRow> rows = new ArrayList<>();
        for (Query query : queries) {
            rows.add(new QueryRow(
                    query.id(),
                    query.rootId(),
                    Words.clip(title(query), MOST_TEXT),
                    query.status(),
                    query.startMs(),
                    query.durationMs(),
                    planless.contains(query.id()) ? List.of() : operators(run, query)));
        }
        return rows;
    }

    /**
     * No operator can take longer than its tasks and the driver together. Spark reports more where it adds a whole-stage
     * codegen's duration again each time that a drained iterator is asked for a row.
     */
    private static long mostTimeMs(Run run, Query query, PlanNode node) {
        long most = query.durationMs();
        for (int stageId : node.stageIds()) {
            for (Stage attempt : run.attempts(stageId)) {
                most += attempt.tasks().timeMs();
            }
        }
        return most;
    }

    /** Hudi leaves a bare colon, or nothing, as the description of whatever its thread runs next. */
    private static String title(Query query) {
        String description = JobDescriptions.plain(query.description()).strip();
        boolean cleared = description.isEmpty() || description.equals(":");
        return cleared && !query.plan().isEmpty() ? query.plan().get(0).name() : description;
    }

    private static List<OperatorRow> operators(Run run, Query query) {
        List<List<OperatorMetric>> metrics =
                query.plan().stream().map(node -> metrics(run, query, node)).toList();
        OperatorTimes times = new OperatorTimes(run, query, metrics);
        List<OperatorRow> rows = new ArrayList<>();
        for (PlanNode node : query.plan()) {
            List<OperatorMetric> own = metrics.get(node.index());
            OptionalLong outputRows = node.metric("number of output rows");
            rows.add(new OperatorRow(
                    node.parent() < 0 ? 0 : rows.get(node.parent()).depth() + 1,
                    Words.clip(node.name().strip(), MOST_TEXT),
                    Words.clip(node.text(), MOST_TEXT),
                    own.stream()
                            .filter(metric -> metric.unit().equals("ms"))
                            .map(OperatorMetric::value)
                            .reduce(Long::sum)
                            .orElse(null),
                    times.ownMs(node),
                    times.sharedMs(node),
                    outputRows.isPresent() ? outputRows.getAsLong() : null,
                    own,
                    node.stageIds()
                            .subList(0, Math.min(MOST_STAGE_IDS, node.stageIds().size()))));
        }
        return rows;
    }

    private static List<OperatorMetric> metrics(Run run, Query query, PlanNode node) {
        List<OperatorMetric> metrics = new ArrayList<>();
        for (PlanMetric metric : node.metrics()) {
            boolean nanos = metric.type().equals("nsTiming");
            if (nanos || metric.type().equals("timing")) {
                long millis = nanos ? metric.value() / NANOS_IN_MILLI : metric.value();
                if (millis <= mostTimeMs(run, query, node)) {
                    metrics.add(new OperatorMetric(metric.name(), millis, "ms"));
                }
            } else if (!metric.type().equals("average")) {
                boolean bytes = metric.type().equals("size") || metric.name().endsWith("(bytes)");
                metrics.add(new OperatorMetric(metric.name(), metric.value(), bytes ? "bytes" : "count"));
            }
        }
        return metrics;
    }
}
