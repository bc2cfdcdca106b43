package dev.lakedoctor.core.internal.lakehouse.delta;

import dev.lakedoctor.core.facts.Facts;
import dev.lakedoctor.core.facts.table.CatalogTable;
import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.internal.remedy.FormatSnippets;
import dev.lakedoctor.core.internal.remedy.Quoting;

/** Delta names a table as its catalog does, or else by its path, which a copy does not tell. */
final class DeltaSnippets implements FormatSnippets {
    @Override
    public TableName tableName(Table table, Facts facts) {
        CatalogTable entry = table.catalog();
        if (entry != null && table.format().label().equals(entry.provider())) {
            return new TableName(entry.sqlName(), true);
        }
        String path = table.layout().location();
        return path == null
                ? new TableName(Quoting.sqlName(table.name()), false)
                : new TableName("delta." + Quoting.sqlName(path), true);
    }
}
