package dev.lakedoctor.core.facts.table.layout;

import dev.lakedoctor.core.text.Labelled;

/** What a commit does to a table's rows, whatever its format calls the operation. */
public enum CommitKind implements Labelled {
    /** It only adds rows. */
    APPEND,
    /** An upsert, a MERGE or an UPDATE. */
    MERGE,
    DELETE,
    /** It replaces the table, or some of its partitions or rows, with new rows. */
    OVERWRITE,
    /** Iceberg records an overwrite by filter and a copy-on-write MERGE, UPDATE or DELETE alike. */
    OVERWRITE_OR_MERGE,
    /** Compaction or clustering, which changes no row. */
    MAINTENANCE,
    /** It changes no data file: a change of schema or settings, or a vacuum. */
    METADATA,
    /** A rollback or a restore. */
    ROLLBACK,
    UNKNOWN
}
