package dev.lakedoctor.table.hudi.read;

import dev.lakedoctor.core.facts.table.layout.RowCounts;
import dev.lakedoctor.core.facts.table.layout.RowCounts.Precision;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The rows of each live file group, as a replay of a timeline's commits shows them. A base file's write statistics give
 * its rows exactly. A log file's give only what was sent.
 */
final class FileGroupRows {
    private final Map<String, Partition> partitions = new HashMap<>();
    private long known;
    private boolean whole = true;

    /** Groups from before the last gap in the commits count as unknown. */
    private int generation;

    private long rows;
    private long bytes;
    private long live;
    private long withLogs;

    /** A file group. It is made when a commit that names it is read, and is live once that commit is replayed. */
    static final class Group {
        private final Partition partition;
        private int liveIn = -1;
        private boolean counted;
        private long rows;
        private long bytes;

        /** When the newest commit to its logs completed; null without logs. */
        private @Nullable Instant logged;

        /** The write that made its newest base file; null where a table service did. */
        private @Nullable String writtenBy;

        private Group(Partition partition) {
            this.partition = partition;
        }
    }

    private static final class Partition {
        final String name;
        final Map<String, Group> groups = new HashMap<>();
        long live;

        Partition(String name) {
            this.name = name;
        }
    }

    /**
     * One file that a commit wrote.
     *
     * @param from the instant time of the version that it started from; absent where the group had no file before
     * @param rows all that the file holds
     * @param growth its inserts less its deletes
     */
    record Write(Group group, boolean log, @Nullable String from, long rows, long growth, long bytes) {
        boolean continues() {
            return from != null;
        }
    }

    /** What the file groups that a commit replaced held. Null where one of them is not known. */
    record Removal(@Nullable Long rows, @Nullable Long bytes, boolean hadLogs, Set<String> emptiedPartitions) {}

    Group group(String partition, String fileId) {
        Partition holder = partitions.computeIfAbsent(partition, Partition::new);
        int before = holder.groups.size();
        Group group = holder.groups.computeIfAbsent(fileId, unused -> new Group(holder));
        known += holder.groups.size() - before;
        return group;
    }

    /** Notes who made a group's base file, and returns the earlier write whose version this one did not start from. */
    static @Nullable String bypassedBy(Write write, String instant, boolean maintenance) {
        if (write.log()) {
            return null;
        }
        String newest = write.group().writtenBy;
        write.group().writtenBy = maintenance ? null : instant;
        boolean bypasses = !maintenance
                && newest != null
                && !newest.equals(instant)
                && write.from() != null
                && write.from().compareTo(newest) < 0;
        return bypasses ? newest : null;
    }

    /** How many groups are remembered. */
    long size() {
        return known;
    }

    /** Whether every commit so far was replayed, so that the totals are the table's. */
    boolean isWhole() {
        return whole;
    }

    /** Says that commits are missing here. */
    void gap() {
        restart(false);
    }

    /** Says that no file group from before is live. */
    void emptied() {
        restart(true);
    }

    private void restart(boolean isWhole) {
        whole = isWhole;
        generation++;
        rows = 0;
        bytes = 0;
        live = 0;
        withLogs = 0;
        partitions.values().forEach(partition -> partition.live = 0);
    }

    /** Returns by how many rows the write grew its group. */
    long apply(Write write, Instant started, Instant finished, boolean maintenance) {
        Group group = write.group();
        if (group.liveIn != generation) {
            // The first log file of a group names its own instant as the previous one, so only a base file tells.
            whole &= write.log() || !write.continues();
            group.liveIn = generation;
            group.counted = whole || !write.continues();
            group.rows = 0;
            group.bytes = 0;
            group.logged = null;
            group.partition.live++;
            live++;
        }
        long before = group.rows;
        boolean exactBefore = group.counted && group.logged == null;
        count(group, -1);
        if (write.log()) {
            group.rows = Math.max(0, group.rows + (maintenance ? 0 : write.growth()));
            group.bytes += write.bytes();
            group.logged = group.logged != null && group.logged.isAfter(finished) ? group.logged : finished;
        } else {
            group.rows = write.rows();
            group.bytes = write.bytes();
            group.counted = true;
            // A compaction leaves out a log whose commit began before its plan and completed after it.
            group.logged = maintenance && group.logged != null && group.logged.isAfter(started) ? group.logged : null;
        }
        count(group, 1);
        return exactBefore && !write.log() ? group.rows - before : write.growth();
    }

    /** Takes replaced groups out. The commit's own writes must have been applied. */
    Removal remove(List<Group> replaced) {
        long removedRows = 0;
        long removedBytes = 0;
        boolean counted = true;
        boolean hadLogs = false;
        Set<String> emptied = new HashSet<>();
        for (Group group : replaced) {
            if (group.liveIn == generation) {
                count(group, -1);
                counted &= group.counted;
                hadLogs |= group.logged != null;
                removedRows += group.rows;
                removedBytes += group.bytes;
                group.liveIn = -1;
                live--;
                group.partition.live--;
            } else {
                counted = false;
                whole = false;
            }
        }
        replaced.stream()
                .filter(group -> group.partition.live == 0)
                .forEach(group -> emptied.add(group.partition.name));
        return new Removal(counted ? removedRows : null, counted ? removedBytes : null, hadLogs, emptied);
    }

    private void count(Group group, int sign) {
        rows += sign * group.rows;
        bytes += sign * group.bytes;
        withLogs += group.logged == null ? 0 : sign;
    }

    /** Adds the table's rows to a commit's own counts. */
    RowCounts total(RowCounts own) {
        return whole
                ? own.leaving(rows, withLogs == 0 ? Precision.EXACT : Precision.LOG_FILES)
                : own.leaving(null, Precision.EARLIER_COMMITS_MISSING);
    }

    @Nullable
    Long liveGroups() {
        return whole ? live : null;
    }

    @Nullable
    Long liveBytes() {
        return whole ? bytes : null;
    }
}
