package dev.lakedoctor.table.commits;

import dev.lakedoctor.core.facts.table.layout.Tally;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The fields that every {@link Commit} has, as they are described there. */
public record CommitHeader(
        String id,
        Instant time,
        String operation,
        boolean maintenance,
        Tally added,
        @Nullable Long durationMs,
        @Nullable String writer,
        boolean streamed) {
    /** An entry of a table's history that wrote no file, such as a rollback. */
    public static CommitHeader withoutFiles(String id, Instant time, String operation) {
        return new CommitHeader(id, time, operation, true, Tally.NONE, null, null, false);
    }
}
