package dev.lakedoctor.table.design;

import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.table.format.TableFormat;

/** A table format whose history is enough to judge a table's design. */
public interface DesignFormat extends TableFormat {
    DesignDialect design(Table table);
}
