package dev.lakedoctor.table.delta;

import dev.lakedoctor.core.evidence.FactsCollector;
import dev.lakedoctor.core.evidence.FileInfo;
import dev.lakedoctor.core.evidence.Location;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.facts.table.Origin;
import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.layout.FaultyFile;
import dev.lakedoctor.core.facts.table.layout.FileOwner;
import dev.lakedoctor.core.facts.table.layout.LayoutBuilder;
import dev.lakedoctor.core.facts.table.layout.LayoutPart;
import dev.lakedoctor.core.facts.table.layout.LiveFileListener;
import dev.lakedoctor.core.facts.table.layout.Tally;
import dev.lakedoctor.core.facts.table.layout.TargetSize;
import dev.lakedoctor.core.facts.table.snapshots.SnapshotFacts;
import dev.lakedoctor.core.internal.settings.Sizes;
import dev.lakedoctor.table.files.FileOwners;
import dev.lakedoctor.table.files.ReferencedFiles;
import dev.lakedoctor.table.files.TablePaths;
import dev.lakedoctor.table.keys.KeySource;
import dev.lakedoctor.table.keys.KeyVerifier;
import dev.lakedoctor.table.snapshots.ExpiryBacklog;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.exceptions.KernelException;
import io.delta.kernel.internal.util.IntervalParserUtils;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One reading of a Delta table, from its log to its facts. */
final class DeltaScan implements ReferencedFiles.NonLiveFiles {
    private static final String TARGET = "delta.targetFileSize";
    static final String RETENTION = "delta.deletedFileRetentionDuration";
    static final String LOG_RETENTION = "delta.logRetentionDuration";
    /** What OPTIMIZE aims at. */
    private static final long DEFAULT_TARGET = 1L << 30;

    private static final int DEFAULT_CHECKPOINT_INTERVAL = 10;
    private static final Duration DEFAULT_RETENTION = Duration.ofDays(7);
    private static final Duration DEFAULT_LOG_RETENTION = Duration.ofDays(30);

    private final Source given;
    private final Source log;
    private final @Nullable Source root;
    private final FactsCollector collector;
    private final LayoutBuilder layout;
    private final ReferencedFiles referenced;
    private final DeltaFiles files;
    private final DeltaHistory history;
    private final ExpiryBacklog waiting = new ExpiryBacklog();

    DeltaScan(Source given, Source log, @Nullable Source root, FactsCollector collector, LiveFileListener listener) {
        this.given = given;
        this.log = log;
        this.root = root;
        this.collector = collector;
        this.layout = new LayoutBuilder(listener);
        this.referenced = new ReferencedFiles(FileOwner.Kind.DELTA, layout, collector);
        this.files = new DeltaFiles(
                layout,
                referenced,
                root == null ? null : TablePaths.storagePath(root),
                !listener.equals(LiveFileListener.IGNORE));
        this.history = new DeltaHistory(layout, files);
    }

    void read() throws IOException {
        List<Source> children = log.children();
        List<Source> commits = children.stream().filter(DeltaFormat::isCommit).toList();
        Long checkpoint = children.stream()
                .filter(DeltaFormat::isCheckpoint)
                .map(DeltaHistory::version)
                .max(Long::compare)
                .orElse(null);
        if (commits.isEmpty() && checkpoint == null) {
            throw new IOException("its Delta log holds no commit");
        }
        history.read(log, children, commits);
        layout.locatedAt(root == null ? null : TablePaths.storagePath(root));
        if (root != null) {
            FileOwners.find(root, FileOwner.Kind.DELTA, layout);
        }
        DeltaSnapshot snapshot;
        SnapshotFacts.Deletes deletes;
        try {
            snapshot = DeltaSnapshot.load(DefaultEngine.create(new KernelEngine(log, children)));
            deletes = files.read(snapshot);
        } catch (RuntimeException | IOException failure) {
            for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
                if (cause instanceof BoundedLines.LineTooLongException refusal) {
                    throw refusal;
                }
            }
            addUnread(failure, commits, checkpoint);
            return;
        }
        referenced.compare(root, root != null && !root.location().scheme().equals(Location.LOCAL), this);
        SnapshotFacts.Retention retention = retention(snapshot);
        String interval = snapshot.properties()
                .getOrDefault("delta.checkpointInterval", "")
                .strip();
        SnapshotFacts lake = new SnapshotFacts(
                "Read version " + snapshot.segment().getVersion() + ", the newest in the log.",
                null,
                List.of(),
                retention,
                deletes,
                sinceCheckpoint(
                        commits,
                        snapshot.segment().getCheckpointVersionOpt().orElse(null),
                        interval.matches("\\d{1,9}") ? Integer.parseInt(interval) : DEFAULT_CHECKPOINT_INTERVAL),
                retention == null
                        ? (referenced.wasListed()
                                ? "a " + RETENTION + " that is an interval"
                                : "a listing of all the table's data files")
                        : deletes == null ? "row counts in the log's file statistics" : null,
                DeltaDesign.settings(snapshot.properties()));
        add(
                snapshot.protocol().getMinReaderVersion(),
                snapshot.properties(),
                lake,
                () -> DeltaKeyFiles.plan(
                        snapshot, root, log, collector.options().keyColumns()));
    }

    private void addUnread(Exception failure, List<Source> commits, @Nullable Long checkpoint) throws IOException {
        List<Source> broken = history.damaged().stream()
                .filter(commit -> checkpoint == null || DeltaHistory.version(commit) > checkpoint)
                .toList();
        broken.forEach(commit -> layout.corrupt(new FaultyFile(
                DeltaFormat.LOG + "/" + commit.fileName(), null, commit.size(), "it is not valid JSON")));
        String cause = TablePaths.cause(failure, log).replace(KernelEngine.ROOT + "/", "");
        if (broken.isEmpty()) {
            collector.unreadable(log.name(), "Delta Kernel cannot read it (" + cause + ")");
        }
        String needs = "a log that Delta Kernel can read" + (broken.isEmpty() ? " (" + cause + ")" : "");
        layout.unseen(LayoutPart.LIVE_FILES, needs);
        referenced.unseen(needs);
        String current = "Read only the log's history.";
        add(
                null,
                Map.of(),
                new SnapshotFacts(
                        current,
                        null,
                        List.of(),
                        null,
                        null,
                        sinceCheckpoint(commits, checkpoint, DEFAULT_CHECKPOINT_INTERVAL),
                        needs,
                        Map.of()),
                KeySource.Planner.lacking(needs));
    }

    private void add(
            @Nullable Integer version, Map<String, String> properties, SnapshotFacts lake, KeySource.Planner keys)
            throws IOException {
        Source shown = root == null || root.name().isEmpty() ? given : root;
        TargetSize target = Sizes.parse(properties.getOrDefault(TARGET, ""))
                .map(bytes -> new TargetSize(bytes, TargetSize.Basis.TABLE, TARGET))
                .orElse(new TargetSize(DEFAULT_TARGET, TargetSize.Basis.DEFAULT, null));
        collector.read(given, "Delta table", null);
        Table table = new Table(
                shown.name(),
                root == null ? "the table" : TablePaths.tableName(root),
                DeltaFormat.NAME,
                null,
                version,
                TablePaths.capture(given, collector, history.newest()),
                layout.build(target),
                null,
                lake);
        collector.add(KeyVerifier.verify(table, collector.options(), keys));
    }

    private static SnapshotFacts.Metadata sinceCheckpoint(
            List<Source> commits, @Nullable Long checkpoint, int interval) {
        Tally replayed = commits.stream()
                .filter(commit -> checkpoint == null || DeltaHistory.version(commit) > checkpoint)
                .map(commit -> new Tally(1, commit.size()))
                .reduce(Tally.NONE, Tally::plus);
        return new SnapshotFacts.Metadata(replayed, interval, checkpoint);
    }

    /** Only storage tells whether a removed file was vacuumed. */
    private SnapshotFacts.@Nullable Retention retention(DeltaSnapshot snapshot) {
        if (!referenced.wasListed()) {
            return null;
        }
        Long keepMs = interval(snapshot, RETENTION, DEFAULT_RETENTION);
        return keepMs == null
                ? null
                : new SnapshotFacts.Retention(
                        keepMs,
                        RETENTION,
                        snapshot.properties().containsKey(RETENTION),
                        waiting.toList(),
                        interval(snapshot, LOG_RETENTION, DEFAULT_LOG_RETENTION));
    }

    private static @Nullable Long interval(DeltaSnapshot snapshot, String property, Duration otherwise) {
        String own = snapshot.properties().get(property);
        try {
            return own == null ? otherwise.toMillis() : IntervalParserUtils.safeParseIntervalAsMillis(own);
        } catch (IllegalArgumentException | KernelException notAnInterval) {
            return null;
        }
    }

    @Override
    public void kept(Instant since, long bytes) {
        if (!since.equals(Instant.MIN)) {
            waiting.add(since, 1, bytes);
        }
    }

    /** A file from before the commits that were read may have been removed by one that is gone, and so by then. */
    @Override
    public boolean explains(FileInfo unreferenced) {
        Instant earliest = history.earliest();
        if (history.isWhole()
                || given.origin() == Origin.COPY_WITHOUT_TIMES
                || (earliest != null && unreferenced.modified().isAfter(earliest))) {
            return false;
        }
        layout.reclaimable(unreferenced.size());
        kept(earliest == null ? Instant.MIN : earliest, unreferenced.size());
        return true;
    }
}
