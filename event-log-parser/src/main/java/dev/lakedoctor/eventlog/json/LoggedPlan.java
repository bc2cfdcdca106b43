package dev.lakedoctor.eventlog.json;

import dev.lakedoctor.core.facts.run.PlanMetric;
import dev.lakedoctor.core.facts.run.PlanNode;
import dev.lakedoctor.core.internal.derive.phases.WriteNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A physical plan as it was logged, flat and depth first. It is masked only if it turns out to be the last one. */
public final class LoggedPlan {
    public static final LoggedPlan NONE = new LoggedPlan();

    private static final int MOST_OPERATORS = 10_000;
    private static final int DEEPEST = 500;
    private static final int MOST_OF_A_KIND = 100;
    private static final int LONGEST_TEXT = 8_000;
    private static final long BUDGET_BYTES = 16L << 20;

    private final List<Operator> operators = new ArrayList<>();
    private long weight;

    static LoggedPlan read(JsonCursor cursor) throws IOException {
        LoggedPlan plan = new LoggedPlan();
        if (cursor.peek() == '{') {
            plan.readOperator(cursor, -1, 0);
        } else {
            cursor.skip();
        }
        return plan;
    }

    /** Roughly the bytes that it takes, in memory or as facts. */
    public long weight() {
        return weight;
    }

    /** The text of the operator at its top, if that writes. */
    public @Nullable String write() {
        for (Operator operator : operators) {
            String name = operator.name.strip();
            if (!WriteNode.isWrapper(name)) {
                return WriteNode.kindOf(name, operator.text) == null ? null : operator.text;
            }
        }
        return null;
    }

    private void readOperator(JsonCursor cursor, int parent, int depth) throws IOException {
        if (depth > DEEPEST || operators.size() >= MOST_OPERATORS || weight > BUDGET_BYTES) {
            cursor.skip();
            return;
        }
        int index = operators.size();
        Operator operator = new Operator(parent);
        operators.add(operator);
        weight += 130;
        if (parent >= 0) {
            operators.get(parent).children.add(index);
        }
        for (String field = cursor.firstField(); field != null; field = cursor.nextField()) {
            switch (field) {
                case "nodeName" -> operator.name = text(cursor);
                case "simpleString" -> operator.text = text(cursor);
                case "metadata" -> readMetadata(cursor, operator);
                case "metrics" -> readMetrics(cursor, operator);
                case "children" -> {
                    for (boolean more = cursor.firstElement(); more; more = cursor.nextElement()) {
                        readOperator(cursor, index, depth + 1);
                    }
                }
                default -> cursor.skip();
            }
        }
    }

    private void readMetadata(JsonCursor cursor, Operator operator) throws IOException {
        for (String key = cursor.firstField(); key != null; key = cursor.nextField()) {
            if (operator.metadata.size() < MOST_OF_A_KIND) {
                operator.metadata.put(TextPool.truncate(key, TextPool.NAME), text(cursor));
                weight += 6 + Math.min(key.length(), TextPool.NAME);
            } else {
                cursor.skip();
            }
        }
    }

    private void readMetrics(JsonCursor cursor, Operator operator) throws IOException {
        for (boolean more = cursor.firstElement(); more; more = cursor.nextElement()) {
            Metric metric = new Metric();
            for (String field = cursor.firstField(); field != null; field = cursor.nextField()) {
                switch (field) {
                    case "name" -> metric.name = TextPool.truncate(cursor.text(), TextPool.NAME);
                    case "accumulatorId" -> metric.id = cursor.number();
                    case "metricType" -> metric.type = TextPool.truncate(cursor.text(), TextPool.NAME);
                    default -> cursor.skip();
                }
            }
            if (operator.metrics.size() < MOST_OF_A_KIND) {
                operator.metrics.add(metric);
                weight += 65 + metric.name.length();
            }
        }
    }

    private String text(JsonCursor cursor) throws IOException {
        String text = TextPool.truncate(cursor.text(), LONGEST_TEXT);
        weight += text.length();
        return text;
    }

    /** Ties each metric to its accumulator, whose value may have come already or may still come. */
    public void join(Accumulators accumulators) {
        for (Operator operator : operators) {
            for (Metric metric : operator.metrics) {
                metric.total = accumulators.of(metric.id);
            }
        }
    }

    public List<PlanNode> facts(TextPool texts) {
        List<PlanNode> nodes = new ArrayList<>();
        for (Operator operator : operators) {
            List<PlanMetric> metrics = new ArrayList<>();
            Set<Integer> stageIds = new TreeSet<>();
            for (Metric metric : operator.metrics) {
                if (metric.total != null && metric.total.reported) {
                    metrics.add(new PlanMetric(
                            metric.id, texts.name(metric.name), texts.name(metric.type), metric.total.value));
                    stageIds.addAll(metric.total.stageIds);
                }
            }
            Map<String, String> metadata = new TreeMap<>();
            for (Map.Entry<String, String> entry : operator.metadata.entrySet()) {
                metadata.put(texts.name(entry.getKey()), texts.value(entry.getKey(), entry.getValue(), LONGEST_TEXT));
            }
            nodes.add(new PlanNode(
                    nodes.size(),
                    operator.parent,
                    operator.children,
                    texts.name(operator.name).strip(),
                    texts.keep(operator.text, LONGEST_TEXT),
                    metadata,
                    metrics,
                    List.copyOf(stageIds)));
        }
        return nodes;
    }

    private static final class Operator {
        final int parent;
        final List<Integer> children = new ArrayList<>();
        final Map<String, String> metadata = new HashMap<>();
        final List<Metric> metrics = new ArrayList<>();
        String name = "";
        String text = "";

        Operator(int parent) {
            this.parent = parent;
        }
    }

    private static final class Metric {
        String name = "";
        String type = "";
        long id;
        Accumulators.@Nullable Total total;
    }
}
