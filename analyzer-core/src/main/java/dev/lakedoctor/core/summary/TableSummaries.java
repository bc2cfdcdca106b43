package dev.lakedoctor.core.summary;

import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.report.TableSummary;
import dev.lakedoctor.core.rule.Context;

/** Describes tables for the report. */
public final class TableSummaries {
    private TableSummaries() {}

    public static TableSummary of(Table table, Context context) {
        return new TableSummary(table.name());
    }
}
