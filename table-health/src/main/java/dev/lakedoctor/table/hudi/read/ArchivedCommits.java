package dev.lakedoctor.table.hudi.read;

import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.facts.table.hudi.Action;
import dev.lakedoctor.core.facts.table.hudi.HudiInstant;
import dev.lakedoctor.core.facts.table.hudi.State;
import dev.lakedoctor.core.internal.read.Heap;
import dev.lakedoctor.table.commits.CommitCollector;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the archived timeline into a replay, newest first, for as long as the collector wants more. */
final class ArchivedCommits {
    /** How much of a log file is held at once. No block may be longer. */
    private static final int LONGEST_READ =
            (int) Math.min(256 << 20, Runtime.getRuntime().maxMemory() / 8);

    private final TimelineFolder listed;
    private final TableClock clock;
    private final boolean mergeOnRead;
    private final TimelineReplay replay;
    private final CommitCollector collector;
    private long budget;
    private boolean whole = true;

    private ArchivedCommits(
            TimelineFolder listed,
            TableClock clock,
            boolean mergeOnRead,
            TimelineReplay replay,
            CommitCollector collector) {
        this.listed = listed;
        this.clock = clock;
        this.mergeOnRead = mergeOnRead;
        this.replay = replay;
        this.collector = collector;
        budget = collector.mostBytes();
    }

    /** Returns whether all of the archive was read. */
    static boolean read(
            TimelineFolder listed,
            TableClock clock,
            boolean mergeOnRead,
            TimelineReplay replay,
            CommitCollector collector)
            throws IOException {
        ArchivedCommits archive = new ArchivedCommits(listed, clock, mergeOnRead, replay, collector);
        List<Source> files = listed.historyFiles();
        if (listed.hasOwnFolder()) {
            archive.readParquet(files);
        } else {
            archive.readLogs(files);
        }
        return archive.whole;
    }

    private boolean hasEnough() {
        boolean enough = budget <= 0 || replay.commits() >= collector.mostCommits();
        whole &= !enough;
        return enough;
    }

    private void readParquet(List<Source> files) throws IOException {
        if (files.isEmpty()) {
            return;
        }
        Optional<Set<String>> current = HistoryFiles.current(listed.folder(), listed.historyName());
        List<Source> newestFirst = files.stream()
                .filter(file ->
                        current.map(names -> names.contains(file.fileName())).orElse(true))
                .sorted(Comparator.comparing(Source::fileName).reversed())
                .toList();
        if (current.isPresent() && current.get().size() > newestFirst.size()) {
            whole = false;
            collector.note("Files that the archived timeline's manifest lists are missing, with their commits.");
        }
        for (Source file : newestFirst) {
            budget -= file.size();
            if (hasEnough()) {
                return;
            }
            try {
                HistoryFiles.read(file, this::addRow);
            } catch (InterruptedIOException stopped) {
                throw stopped;
            } catch (IOException | RuntimeException | OutOfMemoryError unreadable) {
                Heap.rethrowIfShort(unreadable);
                unreadable(file);
            }
        }
    }

    private void addRow(String time, String completion, String actionName, byte[] metadata) {
        Action action = InstantFile.actionNamed(actionName);
        if (action != null && TimelineReplay.takes(action) && InstantContents.isTime(time)) {
            InstantContents contents = InstantContents.ofResult(action, metadata);
            add(time, clock.moment(completion), action, contents.commitFile, contents.commit, contents.undoes);
        }
    }

    private void readLogs(List<Source> files) throws IOException {
        List<Source> logs = HistoryScan.logsNewestFirst(files);
        for (Source file : logs) {
            long end = file.size();
            do {
                if (hasEnough()) {
                    return;
                }
                ArchiveLog log = ArchiveLog.before(file, end, (int) Math.min(budget, LONGEST_READ));
                List<ArchiveLog.Entry> block = log.previous();
                for (; block != null; block = replay.commits() < collector.mostCommits() ? log.previous() : null) {
                    block.forEach(entry ->
                            add(entry.time(), null, entry.action(), entry.file(), entry.sums(), entry.undoes()));
                }
                if (log.position() == end) {
                    unreadable(file);
                    break;
                }
                budget -= end - log.position();
                end = log.position();
            } while (end > 0);
        }
    }

    private void add(
            String time,
            @Nullable Instant finished,
            Action named,
            @Nullable CommitFile file,
            HudiInstant.@Nullable Commit sums,
            List<String> undoes) {
        String operation = sums == null ? null : sums.operation();
        Action action = "log_compact".equals(operation)
                ? Action.LOG_COMPACTION
                : TimelineScan.completed(named, "cluster".equals(operation), mergeOnRead, sums);
        replay.add(
                new HudiInstant(
                        time,
                        action,
                        State.COMPLETED,
                        "",
                        clock.moment(time),
                        finished,
                        null,
                        sums,
                        null,
                        null,
                        undoes),
                file);
    }

    /** Nothing reads the archive to query or write the table, so its damage is no fault of the table. */
    private void unreadable(Source file) {
        whole = false;
        collector.note("The archive file " + file.fileName() + " cannot be read in full, so commits are missing.");
    }
}
