package dev.lakedoctor.web.cost;

import dev.lakedoctor.core.text.Labelled;

/** What a ranking has one row for. */
enum WasteGrouping implements Labelled {
    REMEDY("owner, job_id, table_id, subject, finding_id, key"),
    OWNER("owner"),
    /** A job or a table. */
    JOB("owner, job_id, table_id, subject"),
    CAUSE("finding_id");

    private final String columns;

    WasteGrouping(String columns) {
        this.columns = columns;
    }

    String columns() {
        return columns;
    }
}
