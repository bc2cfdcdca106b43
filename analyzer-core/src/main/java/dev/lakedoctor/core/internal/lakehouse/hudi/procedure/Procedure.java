package dev.lakedoctor.core.internal.lakehouse.hudi.procedure;

import dev.lakedoctor.core.facts.run.Version;
import java.util.List;
import java.util.stream.Stream;

/**
 * Every use that a remedy makes of one of Hudi's SQL procedures. Each has a trial on real Spark for every release and
 * table version that it is offered to, and a test fails if one has not.
 */
public enum Procedure {
    RUN_COMPACTION_PLAN("run_compaction", true),
    COMPACT("run_compaction", true),
    RUN_CLUSTERING_PLAN("run_clustering", true),
    CLUSTER("run_clustering", true),
    DROP_CLUSTERING_PLAN("run_rollback_inflight_tableservice", false),
    ROLL_BACK_FAILED_WRITES("run_clean", false),
    CLEAN("run_clean", false),
    DROP_CLEAN_PLAN("repair_corrupted_clean_files", false),
    ARCHIVE("archive_commits", true),
    ARCHIVE_LEFT_BEHIND("archive_commits", true),
    DELETE_SAVEPOINT("delete_savepoint", true),
    FINISH_RESTORE("rollback_to_savepoint", true),
    CREATE_SAVEPOINT("create_savepoint", true),
    RESTORE("rollback_to_savepoint", true),
    DELETE_METADATA_TABLE("delete_metadata_table", false),
    CREATE_METADATA_TABLE("create_metadata_table", false);

    private final String sqlName;
    private final boolean takesPath;

    Procedure(String sqlName, boolean takesPath) {
        this.sqlName = sqlName;
        this.takesPath = takesPath;
    }

    public String sqlName() {
        return sqlName;
    }

    /** Whether it works on a table that is given by its path. The others need a name in a catalog. */
    boolean takesPath() {
        return takesPath;
    }

    /** Whether it writes base files, and so merges the logs of a merge-on-read table. */
    boolean rewritesRows() {
        return sqlName.equals("run_compaction") || clusters();
    }

    boolean restores() {
        return sqlName.equals("rollback_to_savepoint");
    }

    boolean clusters() {
        return sqlName.equals("run_clustering");
    }

    /** Whether it reads the session's settings, and so can take the writers' lock. */
    boolean readsSettings() {
        return switch (this) {
            case ARCHIVE, ARCHIVE_LEFT_BEHIND, DROP_CLEAN_PLAN, DELETE_METADATA_TABLE, CREATE_METADATA_TABLE -> false;
            default -> true;
        };
    }

    /** The releases that it is offered to on a table of this version, oldest first. */
    public List<Version> releases(int tableVersion) {
        Stream<Version> releases = switch (tableVersion) {
            case 6 -> Stream.of(new Version(0, 14, 0), new Version(0, 15, 0));
            case 8 -> Stream.of(new Version(1, 0, 0));
            case 9 -> Stream.of(new Version(1, 1, 0), new Version(1, 2, 0));
            default -> Stream.empty();
        };
        return releases.filter(release -> this != DROP_CLUSTERING_PLAN || release.isAtLeast(1, 0))
                .filter(release -> (this != CREATE_SAVEPOINT && this != RESTORE)
                        || (release.isAtLeast(0, 15) && !release.isAtLeast(1, 2)))
                .toList();
    }
}
