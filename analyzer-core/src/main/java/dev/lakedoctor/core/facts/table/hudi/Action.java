package dev.lakedoctor.core.facts.table.hudi;

import dev.lakedoctor.core.text.Labelled;

/**
 * What an instant does, whatever its files are called: a finished compaction is a {@code commit} on storage, and
 * clustering a {@code replacecommit}, but here each keeps its own name from plan to end.
 */
public enum Action implements Labelled {
    COMMIT("write"),
    DELTA_COMMIT("write"),
    /** An overwrite, or the deletion of a partition. */
    REPLACE_COMMIT("overwrite"),
    CLUSTERING("clustering"),
    COMPACTION("compaction"),
    LOG_COMPACTION("log compaction"),
    CLEAN("clean"),
    ROLLBACK("rollback"),
    RESTORE("restore"),
    SAVEPOINT("savepoint"),
    INDEXING("index build");

    private final String noun;

    Action(String noun) {
        this.noun = noun;
    }

    /** What a sentence calls it. */
    public String noun() {
        return noun;
    }

    /** Whether it brings a job's data, as against a table service's work. */
    public boolean isWrite() {
        return this == COMMIT || this == DELTA_COMMIT || this == REPLACE_COMMIT;
    }

    /** Whether it ends as a commit, delta commit or replace commit: those that archival and the cleaner count. */
    public boolean isCommit() {
        return isWrite() || this == CLUSTERING || this == COMPACTION || this == LOG_COMPACTION;
    }

    /** Whether it ends as a replace commit. */
    public boolean replaces() {
        return this == REPLACE_COMMIT || this == CLUSTERING;
    }
}
