package dev.lakedoctor.core.facts.table.hudi;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One action on a timeline, in its furthest state. Its contents are absent where they were not read: in a listing, in
 * a damaged file, and in the older part of a very long timeline.
 *
 * @param time its instant time, which orders it as a string
 * @param file the name of its furthest state's file
 * @param started {@code time} in the writer's zone; absent where that is no date, as for a bootstrap
 * @param finished when it completed. Below table version 8 only a modification time tells, which a copy may lose
 * @param life for a pending instant, the signs that someone is working on it
 * @param undoes for a rollback or restore, the instant times that it takes back
 */
public record HudiInstant(
        String time,
        Action action,
        State state,
        String file,
        @Nullable Instant started,
        @Nullable Instant finished,
        @Nullable Life life,
        @Nullable Commit commit,
        @Nullable Clean clean,
        @Nullable Plan plan,
        List<String> undoes) {
    public HudiInstant {
        undoes = List.copyOf(undoes);
    }

    public boolean completed() {
        return state == State.COMPLETED;
    }

    /** From its start, which for a table service is its planning, to its completion. */
    public Optional<Duration> duration() {
        return started == null || finished == null || finished.isBefore(started)
                ? Optional.empty()
                : Optional.of(Duration.between(started, finished));
    }

    /**
     * Signs of work on a pending instant. The times are absent where a copy has lost them.
     *
     * @param touched the newest modification time among its timeline files and markers
     */
    public record Life(
            boolean hasHeartbeat,
            @Nullable Instant heartbeat,

            @Nullable Instant touched) {}

    /**
     * What a completed commit wrote.
     *
     * @param operation Hudi's name for it in lower case, such as {@code bulk_insert}
     * @param rewrittenFiles base files that are a newer version of an earlier one
     * @param recordsWritten every record in the files written, those merely copied too
     * @param errors records that failed to be written
     * @param hudiVersion the writer's release, which Hudi records from 1.2.1
     */
    public record Commit(
            @Nullable String operation,
            int partitions,
            int baseFiles,
            int rewrittenFiles,
            int logFiles,
            int replacedGroups,
            long bytes,
            long recordsWritten,
            long inserts,
            long updates,
            long deletes,
            long errors,
            boolean hasSchema,
            @Nullable String hudiVersion) {}

    /**
     * What a clean removed, or plans to.
     *
     * @param earliestRetained the oldest commit that it keeps readable; absent under the file-versions policy
     */
    public record Clean(@Nullable String policy, @Nullable String earliestRetained, long files) {}

    /** What a compaction or clustering plan covers. */
    public record Plan(int partitions, int fileGroups, long logFiles) {}
}
