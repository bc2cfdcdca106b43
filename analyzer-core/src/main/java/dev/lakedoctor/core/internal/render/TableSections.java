package dev.lakedoctor.core.internal.render;

import dev.lakedoctor.core.facts.table.layout.LayoutSummary;
import dev.lakedoctor.core.internal.plugin.LakehouseFormats;
import dev.lakedoctor.core.internal.summary.TableDescriber;
import dev.lakedoctor.core.report.DesignSummary;
import dev.lakedoctor.core.report.TableSummary;
import dev.lakedoctor.core.report.TableSummary.SettingBasis;
import dev.lakedoctor.core.report.TableSummary.TrendPoint;
import dev.lakedoctor.core.text.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the text and Markdown formats say of a table. */
final class TableSections {
    private static final int PARTITIONS_SHOWN = 5;

    private TableSections() {}

    static List<Section> of(TableSummary table) {
        List<String> lines = new ArrayList<>(List.of(heading(table)));
        lines.addAll(table.notes());
        LayoutSummary layout = table.layout();
        if (layout.liveFilesSeen()) {
            lines.add(files(layout, LakehouseFormats.part(table.format(), TableDescriber.class)));
        }
        writes(table.trend()).ifPresent(lines::add);
        for (SettingBasis basis : SettingBasis.values()) {
            String settings = table.settings().stream()
                    .filter(setting -> setting.basis() == basis)
                    .map(setting -> setting.key() + "=" + setting.value())
                    .collect(Collectors.joining(", "));
            if (!settings.isEmpty()) {
                lines.add(origin(basis) + ": " + settings);
            }
        }
        return List.of(new Section("Table", lines, partitions(layout)), design(table));
    }

    /** Choices that cannot be told for one reason share a line. */
    private static Section design(TableSummary table) {
        List<String> lines = new ArrayList<>();
        DesignSummary design = table.design();
        if (design != null) {
            lines.add(design.workload());
            lines.add("Workload: "
                    + design.figures().stream().map(FindingWords::measurement).collect(Collectors.joining("; ")) + ".");
            Map<String, List<String>> byAnswer = new LinkedHashMap<>();
            for (DesignSummary.Choice choice : design.choices()) {
                List<String> names = byAnswer.computeIfAbsent(
                        choice.fit().label().replace('-', ' ') + ". " + choice.detail(), unused -> new ArrayList<>());
                names.add(names.isEmpty() ? choice.name() : choice.name().toLowerCase(Locale.ROOT));
            }
            byAnswer.forEach((answer, names) -> lines.add(Words.list(names, names.size()) + ": " + answer));
        }
        return new Section("Design of " + table.name(), lines);
    }

    private static String heading(TableSummary table) {
        StringBuilder heading = new StringBuilder(table.name() + ": " + table.format());
        if (table.type() != null) {
            heading.append(", ").append(table.type().toLowerCase(Locale.ROOT).replace('_', '-'));
        }
        if (table.version() != null) {
            heading.append(", version ").append(table.version());
        }
        return heading.toString();
    }

    private static String files(LayoutSummary layout, Optional<TableDescriber> format) {
        String dataFile = format.map(TableDescriber::dataFile).orElse("file");
        String changeFile = format.map(TableDescriber::changeFile).orElse("delete file");
        String changes = layout.changeFiles().files() == 0
                ? ""
                : ", with " + Words.count(layout.changeFiles().files(), changeFile);
        String older = layout.reclaimable().files() == 0
                ? ""
                : " Older versions hold " + Words.bytes(layout.reclaimable().bytes()) + " more.";
        return Words.bytes(layout.live().bytes()) + " in "
                + Words.count(layout.live().files(), dataFile)
                + (layout.partitionCount() > 1 ? " and " + Words.count(layout.partitionCount(), "partition") : "")
                + changes + "." + older;
    }

    private static Optional<String> writes(List<TrendPoint> trend) {
        List<String> usual = Stream.of(
                        median(trend, TrendPoint::gapMs).map(gap -> "came every " + Words.duration(gap)),
                        median(trend, TrendPoint::durationMs).map(took -> "took " + Words.duration(took)),
                        median(trend, TrendPoint::amplification)
                                .filter(ratio -> ratio >= 2)
                                .map(ratio -> "wrote " + Words.number(ratio) + " records for each one changed"))
                .flatMap(Optional::stream)
                .toList();
        return trend.size() < 2 || usual.isEmpty()
                ? Optional.empty()
                : Optional.of("The latest " + Words.count(trend.size(), "write") + " typically " + Words.list(usual, 3)
                        + ".");
    }

    private static <T extends Comparable<T>> Optional<T> median(
            List<TrendPoint> trend, Function<TrendPoint, @Nullable T> figure) {
        List<T> sorted = trend.stream()
                .flatMap(point -> Stream.ofNullable(figure.apply(point)))
                .sorted()
                .toList();
        return sorted.stream().skip(sorted.size() / 2).findFirst();
    }

    private static String origin(SettingBasis basis) {
        return switch (basis) {
            case GIVEN -> "Settings given";
            case INFERRED -> "Settings inferred from its history";
            case DEFAULT -> "Defaults assumed";
        };
    }

    /** Only where there are too many partitions for the totals to tell all. */
    private static List<List<String>> partitions(LayoutSummary layout) {
        if (!layout.liveFilesSeen() || layout.partitionCount() < 2) {
            return List.of();
        }
        List<List<String>> rows = new ArrayList<>(List.of(List.of("Largest partitions", "Files", "Size", "Average")));
        layout.largestPartitions().stream()
                .limit(PARTITIONS_SHOWN)
                .forEach(partition -> rows.add(List.of(
                        partition.path(),
                        Words.number((double) partition.files()),
                        Words.bytes(partition.bytes()),
                        Words.bytes(partition.bytes() / Math.max(1, partition.files())))));
        return rows;
    }
}
