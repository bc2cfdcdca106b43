package dev.lakedoctor.core.facts.table.layout;

import dev.lakedoctor.core.text.Labelled;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a commit stands among the others.
 *
 * @param previous the id of the commit that was current before it, which time travel takes
 * @param branch the Iceberg branch that holds it, where that is not the main one
 * @param restored for a rollback or restore, the id of the commit that it went back to, where that is known
 * @param undid for a rollback or restore, the ids of the first few commits that it undid
 * @param bypassed the id of an earlier Hudi write whose version of a file group it passed over. It started from an older
 *     version, so that write's changes to the group are lost
 */
public record Lineage(
        @Nullable String previous,
        Standing standing,
        @Nullable String branch,
        @Nullable String restored,
        List<String> undid,
        @Nullable String bypassed) {
    public static final int MOST_UNDONE = 20;

    public Lineage {
        branch = Commit.shown(branch);
        undid = List.copyOf(undid.subList(0, Math.min(undid.size(), MOST_UNDONE)));
    }

    /** An ordinary commit on the table's main line. */
    public static Lineage after(@Nullable String previous) {
        return new Lineage(previous, Standing.MAIN, null, null, List.of(), null);
    }

    /** A rollback or a restore. */
    public static Lineage restoring(@Nullable String previous, @Nullable String restored, List<String> undid) {
        return new Lineage(previous, Standing.MAIN, null, restored, undid, null);
    }

    /** The same, of a commit that passed over what an earlier one wrote. */
    public Lineage bypassing(@Nullable String commit) {
        return new Lineage(previous, standing, branch, restored, undid, commit);
    }

    public enum Standing implements Labelled {
        MAIN,
        /** Readers of the table saw it until a later rollback or restore. */
        ROLLED_BACK,
        BRANCH,
        /** No branch leads to it: it was staged and never published, or only a tag keeps it. */
        DETACHED
    }
}
