package dev.lakedoctor.core.format;

import dev.lakedoctor.core.report.TableSummary;
import java.util.List;

/** What the text and Markdown formats say of a table. */
final class TableSections {
    private TableSections() {}

    static List<Section> of(TableSummary table) {
        return List.of(new Section("Table", List.of(table.name())));
    }
}
