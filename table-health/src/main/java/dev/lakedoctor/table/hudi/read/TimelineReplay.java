package dev.lakedoctor.table.hudi.read;

import dev.lakedoctor.core.facts.table.hudi.Action;
import dev.lakedoctor.core.facts.table.hudi.HudiInstant;
import dev.lakedoctor.core.facts.table.hudi.State;
import dev.lakedoctor.core.facts.table.layout.CommitKind;
import dev.lakedoctor.core.facts.table.layout.FileCounts;
import dev.lakedoctor.core.facts.table.layout.Lineage;
import dev.lakedoctor.core.facts.table.layout.RowCounts;
import dev.lakedoctor.core.facts.table.layout.RowCounts.Precision;
import dev.lakedoctor.core.facts.table.layout.Tally;
import dev.lakedoctor.table.commits.CommitBuilder;
import dev.lakedoctor.table.commits.CommitCollector;
import dev.lakedoctor.table.commits.CommitHeader;
import dev.lakedoctor.table.commits.TableDefinition;
import dev.lakedoctor.table.files.TablePaths;
import dev.lakedoctor.table.hudi.read.FileGroupRows.Group;
import dev.lakedoctor.table.hudi.read.FileGroupRows.Write;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Turns completed instants, active and archived, into a table's history. It takes them in any order, keeps a few numbers
 * for each file that they wrote, and replays them by instant time.
 */
final class TimelineReplay {
    /** A remembered write takes about a quarter of the memory of a file group. */
    private static final int WRITES_PER_GROUP = 4;

    private final CommitCollector collector;
    private final boolean completionTimes;
    private final FileGroupRows groups = new FileGroupRows();
    private final CommitSchemas schemas = new CommitSchemas();
    private final NavigableMap<String, Entry> entries = new TreeMap<>();

    /** One string for each instant time that writes started from. */
    private final Map<String, String> instantTimes = new HashMap<>();

    private final @Nullable DataFile wantedFile;
    private long writesKept;
    private int commits;

    /** An instant. Its {@code files} are absent where they could not be read or kept. */
    private record Entry(
            HudiInstant instant,
            boolean streamed,
            CommitBuilder commit,
            @Nullable Groups files,
            @Nullable TableDefinition schema,
            @Nullable Map<String, String> settings) {}

    private record Groups(List<Write> writes, List<Group> replaced, NewFileGroups created) {}

    /** {@code completionTimes} is whether the timeline records them, as it does from table version 8. */
    TimelineReplay(CommitCollector collector, boolean completionTimes) {
        this.collector = collector;
        this.completionTimes = completionTimes;
        String file = collector.filter().file();
        wantedFile = file == null ? null : DataFile.parse(TablePaths.name(file), 0);
    }

    /** Whether instants of this action belong to a history. */
    static boolean takes(Action action) {
        return action.isCommit() || action == Action.ROLLBACK || action == Action.RESTORE;
    }

    /** {@code file} is absent for a rollback, and for a commit that was not opened or is damaged. */
    void add(HudiInstant instant, @Nullable CommitFile file) {
        String key = instant.action().isCommit() ? instant.time() : instant.time() + " " + instant.action();
        if (instant.state() != State.COMPLETED || !takes(instant.action()) || entries.containsKey(key)) {
            return;
        }
        commits += instant.action().isCommit() ? 1 : 0;
        CommitBuilder commit = collector.newCommit();
        if (file == null) {
            entries.put(key, new Entry(instant, false, commit, null, null, null));
            return;
        }
        Set<String> touched = new HashSet<>();
        file.partitionToWriteStats().forEach((partition, stats) -> touch(partition, stats, touched));
        file.partitionToReplaceFileIds().forEach((partition, ids) -> touch(partition, ids, touched));
        commit.touched(touched).provenance(file.provenance());
        matchFile(file, commit);
        // Table services record the schema of their own job, which Hudi does not take for the table's.
        boolean write = kind(instant) != CommitKind.MAINTENANCE;
        TableDefinition schema = write
                ? schemas.parse(file.extraMetadata().getOrDefault(CommitFile.SCHEMA, ""))
                        .orElse(null)
                : null;
        entries.put(
                key,
                new Entry(instant, file.isStreamed(), commit, files(file), schema, write ? file.settings() : null));
    }

    private static void touch(String partition, List<?> files, Set<String> touched) {
        if (!files.isEmpty()) {
            touched.add(partition);
        }
    }

    /** A file stands for its whole file group, so that the commits which rewrote or replaced it are found too. */
    private void matchFile(CommitFile file, CommitBuilder commit) {
        String wanted = collector.filter().file();
        if (wanted == null) {
            return;
        }
        String fileId = wantedFile == null ? wanted : wantedFile.fileId();
        String folder = wanted.substring(0, wanted.lastIndexOf('/') + 1);
        Predicate<String> inFolder =
                partition -> folder.isEmpty() || partition.isEmpty() || ("/" + folder).endsWith("/" + partition + "/");
        boolean wrote = file.partitionToWriteStats().entrySet().stream()
                .filter(partition -> inFolder.test(partition.getKey()))
                .flatMap(partition -> partition.getValue().stream())
                .map(CommitFile.Stat::file)
                .anyMatch(written -> written != null && written.fileId().equals(fileId));
        if (wrote
                || file.partitionToReplaceFileIds().entrySet().stream()
                        .anyMatch(partition -> inFolder.test(partition.getKey())
                                && partition.getValue().contains(fileId))) {
            commit.file(wanted);
        }
    }

    private @Nullable Groups files(CommitFile file) {
        if (groups.size() + writesKept / WRITES_PER_GROUP > collector.mostFiles()) {
            collector.note(
                    "Its commits wrote more files than this heap can follow, so some row counts are absent. Raise it with JAVA_OPTS=-Xmx...");
            return null;
        }
        List<Write> writes = new ArrayList<>(1);
        List<Group> replaced = new ArrayList<>(0);
        file.partitionToWriteStats().forEach((partition, stats) -> {
            for (CommitFile.Stat stat : stats) {
                DataFile written = stat.file();
                if (written != null) {
                    writes.add(new Write(
                            groups.group(partition, written.fileId()),
                            written.log(),
                            stat.continuesGroup()
                                    ? instantTimes.computeIfAbsent(stat.prevCommit(), time -> time)
                                    : null,
                            stat.numWrites(),
                            stat.numInserts() - stat.numDeletes(),
                            written.log()
                                    ? stat.totalWriteBytes()
                                    : Math.max(stat.fileSizeInBytes(), stat.totalWriteBytes())));
                }
            }
        });
        file.partitionToReplaceFileIds()
                .forEach((partition, ids) -> ids.forEach(id -> replaced.add(groups.group(partition, id))));
        writesKept += writes.size() + replaced.size();
        return new Groups(writes, replaced, NewFileGroups.of(file));
    }

    int commits() {
        return commits;
    }

    boolean hasCommit(String time) {
        return entries.containsKey(time);
    }

    /** Whether an instant time is from before every commit that was added. */
    boolean predates(String time) {
        return entries.headMap(time, true).values().stream()
                .noneMatch(entry -> entry.instant().action().isCommit());
    }

    /**
     * Hands the history to the collector.
     *
     * @param fromStart whether every commit since the table's first was added
     */
    void replay(boolean fromStart) throws IOException {
        if (!fromStart || continuesUnknownGroup()) {
            groups.gap();
        }
        TableDefinition schema = TableDefinition.UNKNOWN;
        TableDefinition settings = TableDefinition.UNKNOWN;
        NewFileGroups created = NewFileGroups.UNKNOWN;
        String previous = null;
        for (Map.Entry<String, Entry> next = entries.pollFirstEntry(); next != null; next = entries.pollFirstEntry()) {
            Entry entry = next.getValue();
            HudiInstant instant = entry.instant();
            if (instant.action().isCommit()) {
                count(entry);
                entry.commit().lineage(Lineage.after(previous).bypassing(bypassed(entry)));
                previous = instant.time();
            } else {
                // Hudi deletes what it undoes, so the commit before is the one that it went back to.
                entry.commit()
                        .kind(CommitKind.ROLLBACK)
                        .rows(groups.total(RowCounts.UNKNOWN))
                        .files(new FileCounts(null, null, null, null, groups.liveGroups(), groups.liveBytes()))
                        .lineage(Lineage.restoring(
                                previous, instant.action() == Action.RESTORE ? previous : null, instant.undoes()));
            }
            if (entry.files() != null && kind(instant) != CommitKind.MAINTENANCE) {
                entry.commit().changes(created.changesTo(entry.files().created()));
                created = entry.files().created().or(created);
            }
            if (entry.schema() != null && !entry.schema().equals(schema)) {
                entry.commit().changes(schema.changesTo(entry.schema()));
                schema = entry.schema();
            }
            if (entry.settings() != null && !entry.settings().equals(settings.settings())) {
                TableDefinition changed = new TableDefinition(null, null, null, null, entry.settings());
                entry.commit().changes(settings.changesTo(changed));
                settings = changed;
            }
            if (instant.started() != null) {
                collector.add(header(instant, instant.started(), entry), entry.commit());
            }
        }
    }

    private static @Nullable String bypassed(Entry entry) {
        String bypassed = null;
        if (entry.files() != null) {
            boolean maintenance = kind(entry.instant()) == CommitKind.MAINTENANCE;
            for (Write write : entry.files().writes()) {
                String earlier = FileGroupRows.bypassedBy(write, entry.instant().time(), maintenance);
                bypassed = earlier == null ? bypassed : earlier;
            }
        }
        return bypassed;
    }

    /** Whether any commit rewrote or replaced a group that no earlier one wrote. Then even the first totals would be too low. */
    private boolean continuesUnknownGroup() {
        Set<Group> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Entry entry : entries.values()) {
            Groups files = entry.files();
            if (files == null) {
                if (entry.instant().action().isCommit()) {
                    return false;
                }
                continue;
            }
            for (Write write : files.writes()) {
                if (seen.add(write.group()) && write.continues() && !write.log()) {
                    return true;
                }
            }
            if (!seen.containsAll(files.replaced())) {
                return true;
            }
        }
        return false;
    }

    private void count(Entry entry) {
        HudiInstant instant = entry.instant();
        HudiInstant.Commit sums = instant.commit();
        CommitKind kind = kind(instant);
        entry.commit().kind(kind);
        Groups files = entry.files();
        if (files == null) {
            groups.gap();
        }
        if (sums == null) {
            entry.commit().rows(groups.total(RowCounts.UNKNOWN));
            return;
        }
        boolean maintenance = kind == CommitKind.MAINTENANCE;
        long growth = files == null ? sums.inserts() - sums.deletes() : apply(instant, files, maintenance);
        FileGroupRows.Removal removal = files != null
                ? groups.remove(files.replaced())
                : sums.replacedGroups() == 0
                        ? groups.remove(List.of())
                        : new FileGroupRows.Removal(null, null, false, Set.of());
        if (files != null && "insert_overwrite_table".equals(sums.operation())) {
            groups.emptied();
            apply(instant, files, false);
        }
        // An overwrite or a deletion of a partition replaces all of its groups, whether or not they are known.
        if (maintenance) {
            entry.commit().removed(Set.of());
        } else if (files != null || sums.replacedGroups() == 0) {
            entry.commit().removed(removal.emptiedPartitions());
        }
        Long replacedRows = removal.rows();
        RowCounts own = maintenance
                ? RowCounts.unchanged(sums.recordsWritten())
                : new RowCounts(
                        sums.inserts(),
                        sums.updates(),
                        replacedRows == null ? null : sums.deletes() + replacedRows,
                        sums.recordsWritten(),
                        replacedRows == null ? null : growth - replacedRows,
                        replacedRows == null
                                ? Precision.EARLIER_COMMITS_MISSING
                                : sums.logFiles() > 0 || removal.hadLogs() ? Precision.LOG_FILES : Precision.EXACT,
                        null,
                        Precision.NOT_RECORDED);
        entry.commit()
                .rows(groups.total(own))
                .files(new FileCounts(
                        (long) sums.logFiles(),
                        (long) sums.rewrittenFiles(),
                        (long) sums.replacedGroups(),
                        removal.bytes(),
                        groups.liveGroups(),
                        groups.liveBytes()));
    }

    private long apply(HudiInstant instant, Groups files, boolean maintenance) {
        Instant started = Objects.requireNonNullElse(instant.started(), Instant.MIN);
        // Below table version 8 a log belongs to the slice that was planned when it began.
        Instant finished = completionTimes ? Objects.requireNonNullElse(instant.finished(), started) : started;
        long growth = 0;
        for (Write write : files.writes()) {
            growth += groups.apply(write, started, finished, maintenance);
        }
        return growth;
    }

    private static CommitKind kind(HudiInstant instant) {
        HudiInstant.Commit sums = instant.commit();
        String operation = sums == null || sums.operation() == null ? "" : sums.operation();
        return switch (operation.replace("_prepped", "")) {
            case "insert", "bulk_insert", "bootstrap" -> CommitKind.APPEND;
            case "upsert" -> CommitKind.MERGE;
            case "delete", "delete_partition" -> CommitKind.DELETE;
            case "insert_overwrite", "insert_overwrite_table" -> CommitKind.OVERWRITE;
            case "compact", "log_compact", "cluster", "bucket_rescale" -> CommitKind.MAINTENANCE;
            case "alter_schema" -> CommitKind.METADATA;
            default -> instant.action().isWrite() ? CommitKind.UNKNOWN : CommitKind.MAINTENANCE;
        };
    }

    private static CommitHeader header(HudiInstant instant, Instant started, Entry entry) {
        HudiInstant.Commit sums = instant.commit();
        return new CommitHeader(
                instant.time(),
                started,
                sums == null || sums.operation() == null ? instant.action().noun() : sums.operation(),
                kind(instant) == CommitKind.MAINTENANCE,
                sums == null ? Tally.NONE : new Tally((long) sums.baseFiles() + sums.logFiles(), sums.bytes()),
                instant.duration().map(Duration::toMillis).orElse(null),
                null,
                entry.streamed());
    }
}
