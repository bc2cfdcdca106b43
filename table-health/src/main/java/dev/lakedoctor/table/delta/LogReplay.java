package dev.lakedoctor.table.delta;

import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.internal.read.Prefetcher;
import dev.lakedoctor.table.commits.CommitCollector;
import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** Replays a Delta log's commits into a table's history. Where earlier commits are missing, it starts from a checkpoint. */
final class LogReplay {
    private static final int LONGEST_PREFETCHED = 2 << 20;
    private static final int MOST_FETCHED_TOGETHER = 32;
    private static final int MOST_CHECKPOINTS = 3;

    private final Source log;
    private final CommitCollector collector;
    private final Map<Long, List<Source>> checkpoints;
    private final LiveRows live;
    private final NavigableMap<Long, Long> restores = new TreeMap<>();
    private DeltaDefinition definition = new DeltaDefinition();
    private int checkpointsRead;
    private long next;

    /** Hears of what the replay reads. */
    interface Listener {
        Listener IGNORE = new Listener() {};

        default void onLine(String version, CommitLine line) {}

        /** {@code time} is absent where the commit records none, and a copy has lost its file's. */
        default void onCommit(@Nullable Instant time) {}

        default void onDamaged(Source commit) {}

        /** A commit was cleaned up after the log was listed. */
        default void onGone() {}
    }

    LogReplay(Source log, List<Source> children, CommitCollector collector) {
        this.log = log;
        this.collector = collector;
        checkpoints = children.stream()
                .filter(DeltaFormat::isCheckpoint)
                .collect(Collectors.groupingBy(DeltaHistory::version));
        live = new LiveRows(collector.mostFiles());
        live.restart(true);
    }

    /** {@code commits} come oldest first. */
    void read(List<Source> commits, Listener listener) throws IOException {
        // On a long log, handing over each file by itself would take longer than reading it.
        int together = Math.max(1, Math.min(MOST_FETCHED_TOGETHER, commits.size() / 1000));
        List<List<Source>> batches = new ArrayList<>();
        for (int from = 0; from < commits.size(); from += together) {
            batches.add(commits.subList(from, Math.min(commits.size(), from + together)));
        }
        Prefetcher.each(batches, log.storage().parallelism(), LogReplay::prefetch, (batch, contents) -> {
            for (int at = 0; at < batch.size(); at++) {
                Source commit = batch.get(at);
                try {
                    read(commit, contents.get(at), listener);
                } catch (JacksonException notJson) {
                    collector.note(DeltaFormat.LOG + "/" + commit.fileName() + " is not valid JSON, and is left out.");
                    listener.onDamaged(commit);
                } catch (NoSuchFileException | FileNotFoundException cleanedUpMeanwhile) {
                    listener.onGone();
                }
            }
        });
        markRolledBack();
    }

    private static List<Optional<byte[]>> prefetch(List<Source> batch) throws IOException {
        List<Optional<byte[]>> contents = new ArrayList<>();
        for (Source commit : batch) {
            contents.add(commit.size() > LONGEST_PREFETCHED / batch.size() ? Optional.empty() : bytes(commit));
        }
        return contents;
    }

    /** Empty for a file that is gone, has changed or is not plain JSON. */
    private static Optional<byte[]> bytes(Source commit) throws IOException {
        try (InputStream in = commit.open()) {
            byte[] bytes = in.readNBytes((int) commit.size() + 1);
            boolean plain = bytes.length == commit.size() && (bytes.length == 0 || bytes[0] == '{');
            return plain ? Optional.of(bytes) : Optional.empty();
        } catch (NoSuchFileException | FileNotFoundException gone) {
            return Optional.empty();
        }
    }

    private void read(Source file, Optional<byte[]> bytes, Listener listener) throws IOException {
        long version = DeltaHistory.version(file);
        if (version != next) {
            collector.note("The log has no readable commit "
                    + (version - next == 1 ? "for version " + next : "for versions " + next + " to " + (version - 1))
                    + ".");
            live.restart(false);
            definition = new DeltaDefinition();
            startFromCheckpoint(version - 1);
        }
        String id = Long.toString(version);
        DeltaCommit commit = new DeltaCommit(version, live, definition, collector.newCommit());
        try (BoundedLines lines = new BoundedLines(
                bytes.isPresent() ? new ByteArrayInputStream(bytes.get()) : file.openGunzipped(), file.fileName())) {
            CommitLine.each(lines, file.size(), line -> {
                commit.apply(line);
                listener.onLine(id, line);
            });
        }
        commit.finishActions();
        next = version + 1;
        if (!live.isWhole()) {
            startFromCheckpoint(version);
        }
        commit.restored().ifPresent(target -> restores.put(version, target));
        Instant time = commit.time().or(file::modified).orElse(null);
        listener.onCommit(time);
        if (time == null) {
            collector.note("Commits that record no time are left out, since this copy has lost its files' times.");
        } else {
            commit.addTo(collector, time);
        }
    }

    private void startFromCheckpoint(long version) {
        List<Source> parts = checkpoints.get(version);
        if (parts == null
                || checkpointsRead >= MOST_CHECKPOINTS
                || parts.stream().mapToLong(Source::size).sum() > collector.mostBytes()) {
            return;
        }
        checkpointsRead++;
        try {
            CheckpointRows.read(
                    log,
                    parts,
                    collector.wantsWholeHistory() ? Long.MAX_VALUE : collector.mostFiles(),
                    live,
                    definition);
        } catch (IOException | RuntimeException unreadable) {
            live.restart(false);
            collector.note(
                    "The checkpoint of version " + version + " cannot be read, so row counts cannot start from it.");
        }
    }

    /** A restore that was itself undone undoes nothing. */
    private void markRolledBack() {
        NavigableMap<Long, Long> undone = new TreeMap<>();
        for (Map.Entry<Long, Long> restore = restores.lastEntry();
                restore != null;
                restore = restores.floorEntry(restore.getValue())) {
            undone.put(restore.getValue(), restore.getKey());
        }
        if (!undone.isEmpty()) {
            collector.markRolledBack(id -> {
                long version = Long.parseLong(id);
                Map.Entry<Long, Long> span = undone.lowerEntry(version);
                return span != null && version < span.getValue();
            });
        }
    }
}
