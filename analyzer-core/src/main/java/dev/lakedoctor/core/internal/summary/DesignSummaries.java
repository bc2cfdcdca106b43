package dev.lakedoctor.core.internal.summary;

import dev.lakedoctor.core.report.Check;
import dev.lakedoctor.core.report.DesignSummary;
import dev.lakedoctor.core.report.DesignSummary.Choice;
import dev.lakedoctor.core.report.DesignSummary.Fit;
import dev.lakedoctor.core.report.Finding;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gathers what the design checks, and the findings on the same matters, say of a table. */
final class DesignSummaries {
    private static final List<Topic> TOPICS = List.of(
            new Topic("Table type", "design/table-type", List.of("write/amplification")),
            new Topic(
                    "Index",
                    "design/index",
                    List.of("index/full-scan", "index/bloom-fanout", "index/record-index-fallback")),
            new Topic(
                    "Partitioning",
                    "design/partitioning",
                    List.of("layout/too-many-partitions", "layout/partition-skew")),
            new Topic("File size", "design/file-size", List.of("layout/small-files")),
            new Topic(
                    "Service cadence",
                    "design/service-cadence",
                    List.of("compaction/not-scheduled", "compaction/behind", "lake/delete-files")));

    /** A choice does not fit where its own check fires, and also where a {@code related} finding is about the table. */
    private record Topic(String name, String check, List<String> related) {}

    private DesignSummaries() {}

    /** Absent without a workload, and where two tables share a name, since a check knows its table only by that. */
    static @Nullable DesignSummary of(String table, List<Check> checks, List<Finding> findings) {
        Check workload = only(checks, DesignSummary.WORKLOAD_CHECK, table);
        if (workload == null || workload.outcome() != Check.Result.CLEAR) {
            return null;
        }
        List<Choice> choices = new ArrayList<>();
        for (Topic topic : TOPICS) {
            Check check = only(checks, topic.check(), table);
            if (check != null) {
                choices.add(choice(topic, check, table, findings));
            }
        }
        return new DesignSummary(
                Objects.requireNonNullElse(workload.detail(), ""), workload.measurements(), List.copyOf(choices));
    }

    private static @Nullable Check only(List<Check> checks, String name, String table) {
        List<Check> named = checks.stream()
                .filter(check -> check.name().equals(name) && table.equals(check.subject()))
                .toList();
        return named.size() == 1 ? named.get(0) : null;
    }

    private static Choice choice(Topic topic, Check check, String table, List<Finding> findings) {
        List<Finding> against = findings.stream()
                .filter(finding ->
                        finding.id().equals(topic.check()) || topic.related().contains(finding.id()))
                .filter(finding -> finding.key().equals(finding.id() + "@" + table))
                .toList();
        if (!against.isEmpty()) {
            return new Choice(
                    topic.name(),
                    topic.check(),
                    Fit.DOES_NOT_FIT,
                    against.stream()
                            .map(finding -> finding.title() + " (" + finding.id() + ").")
                            .collect(Collectors.joining(" ")),
                    against.stream().map(Finding::key).toList());
        }
        boolean fits = check.outcome() == Check.Result.CLEAR;
        String detail = fits
                ? Objects.requireNonNullElse(check.detail(), "")
                : check.needs() == null ? "Its check failed." : "It needs " + check.needs() + ".";
        return new Choice(topic.name(), topic.check(), fits ? Fit.FITS : Fit.CANNOT_BE_TOLD, detail, List.of());
    }
}
