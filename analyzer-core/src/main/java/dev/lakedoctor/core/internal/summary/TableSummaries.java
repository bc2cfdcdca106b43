package dev.lakedoctor.core.internal.summary;

import dev.lakedoctor.core.facts.Facts;
import dev.lakedoctor.core.facts.table.CatalogTable;
import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.layout.Commit;
import dev.lakedoctor.core.facts.table.layout.LayoutSummary;
import dev.lakedoctor.core.internal.plugin.LakehouseFormats;
import dev.lakedoctor.core.report.Check;
import dev.lakedoctor.core.report.Finding;
import dev.lakedoctor.core.report.Measurement;
import dev.lakedoctor.core.report.TableSummary;
import dev.lakedoctor.core.report.TableSummary.TrendPoint;
import dev.lakedoctor.core.rule.Context;
import dev.lakedoctor.core.text.Words;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Describes tables for the report. */
public final class TableSummaries {
    private static final int LATEST_WRITES = 100;
    private static final int LONGEST_PROPERTY = 300;

    private TableSummaries() {}

    public static TableSummary of(Table table, List<Check> checks, List<Finding> findings, Context context) {
        List<String> notes =
                table.lake() == null ? List.of() : List.of(table.lake().current());
        TableDescriber.Details details = LakehouseFormats.part(table.format().label(), TableDescriber.class)
                .flatMap(describer -> describer.describe(table, context))
                .orElseGet(() ->
                        new TableDescriber.Details(notes, Map.of(), List.of(), null, List.of(), id -> true, Map.of()));
        LayoutSummary layout = LayoutSummary.of(table.layout());
        Map<String, String> properties = new TreeMap<>();
        details.properties().forEach((key, value) -> properties.put(key, Words.clip(value, LONGEST_PROPERTY)));
        return new TableSummary(
                table.name(),
                table.source(),
                table.format().label(),
                table.type(),
                table.version(),
                Stream.of(
                                Stream.ofNullable(table.catalog()).map(TableSummaries::named),
                                unchangedNote(table).stream(),
                                details.notes().stream())
                        .flatMap(each -> each)
                        .toList(),
                Collections.unmodifiableMap(properties),
                details.settings(),
                details.timeline(),
                layout,
                trend(table, details),
                measurements(layout, details),
                DesignSummaries.of(table.name(), checks, findings));
    }

    /** What a report's summary must add if a table was only found unchanged, with the full stop before it. */
    static String caveat(Facts facts) {
        return facts.tables().stream()
                .filter(table -> table.capture().verifiedAt() != null)
                .findFirst()
                .map(table -> ". The table is unchanged, and " + lastVerified(table))
                .orElse("");
    }

    private static Optional<String> unchangedNote(Table table) {
        return Optional.ofNullable(table.capture().verifiedAt())
                .map(time -> "This scan saw no change in the table's metadata or in a sample of its files, so it judged"
                        + " the earlier facts again: " + lastVerified(table)
                        + ". A file that was lost since then shows in the next full read.");
    }

    private static String lastVerified(Table table) {
        return (table.layout().needsToCompareWithStorage().isEmpty()
                        ? "its files were last verified at "
                        : "it was last read at ")
                + table.capture().verifiedAt();
    }

    private static String named(CatalogTable entry) {
        return "It is " + entry.qualifiedName() + " in the catalog " + entry.catalog() + ".";
    }

    private static List<TrendPoint> trend(Table table, TableDescriber.Details details) {
        List<Commit> writes = table.layout().commits().stream()
                .filter(commit -> !commit.maintenance())
                .toList();
        List<TrendPoint> points = new ArrayList<>();
        for (int at = Math.max(0, writes.size() - LATEST_WRITES); at < writes.size(); at++) {
            Commit write = writes.get(at);
            boolean opened = details.sizeKnown().test(write.id());
            points.add(new TrendPoint(
                    write.time(),
                    at == 0
                            ? null
                            : Duration.between(writes.get(at - 1).time(), write.time())
                                    .toMillis(),
                    write.durationMs(),
                    opened ? write.added().files() : null,
                    opened ? write.added().bytes() : null,
                    details.amplification().get(write.id())));
        }
        return List.copyOf(points);
    }

    private static List<Measurement> measurements(LayoutSummary layout, TableDescriber.Details details) {
        List<Measurement> figures = new ArrayList<>(details.measurements());
        if (layout.liveFilesSeen()) {
            figures.add(Measurement.of("live files", (double) layout.live().files(), "files"));
            figures.add(Measurement.of("live bytes", (double) layout.live().bytes(), Measurement.BYTES));
            figures.add(
                    Measurement.of("change files", (double) layout.changeFiles().files(), "files"));
            figures.add(Measurement.of(
                    "reclaimable bytes", (double) layout.reclaimable().bytes(), Measurement.BYTES));
        }
        return List.copyOf(figures);
    }
}
