package dev.lakedoctor.core.summary;

import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.layout.LayoutSummary;
import dev.lakedoctor.core.report.TableSummary;
import dev.lakedoctor.core.rule.Context;
import java.util.List;
import java.util.Map;

/** Describes tables for the report. */
public final class TableSummaries {
    private TableSummaries() {}

    public static TableSummary of(Table table, Context context) {
        return new TableSummary(
                table.name(),
                table.source(),
                table.format().label(),
                table.type(),
                table.version(),
                List.of(),
                Map.of(),
                List.of(),
                null,
                LayoutSummary.of(table.layout()),
                List.of(),
                List.of());
    }
}
