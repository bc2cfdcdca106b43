package dev.lakedoctor.table.hudi.read;

import dev.lakedoctor.core.evidence.FileInfo;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.facts.table.hudi.Action;
import dev.lakedoctor.core.facts.table.hudi.Timeline;
import dev.lakedoctor.core.facts.table.layout.Commit;
import dev.lakedoctor.core.internal.read.FolderWalker;
import dev.lakedoctor.table.keys.KeySource;
import dev.lakedoctor.table.keys.UnverifiableException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the latest slice of each of a Hudi table's file groups, by listing every partition. */
final class HudiKeyFiles {
    private static final int MOST_LOG_KEYS = 500_000;
    private static final Comparator<DataFile> LOG_ORDER = Comparator.comparing(DataFile::instant)
            .thenComparingInt(DataFile::logVersion)
            .thenComparing(DataFile::name);

    private final Source root;
    private final TableProperties properties;
    private final RecordKeys keys;
    private final FileSystemView view;
    private final CommittedFiles committed;
    private final Set<String> namedPartitions;
    private final List<KeySource.Part> parts = new ArrayList<>();

    private HudiKeyFiles(
            Source root, TableProperties properties, RecordKeys keys, FileSystemView view, CommittedFiles committed) {
        this.root = root;
        this.properties = properties;
        this.keys = keys;
        this.view = view;
        this.committed = committed;
        namedPartitions = new HashSet<>(committed.partitions());
    }

    /** The timeline is listed anew, since the rest of the analysis may have taken long enough for a clean to run. */
    static KeySource plan(Source root, TableProperties properties, TableClock clock, List<String> named)
            throws IOException {
        if (properties.version() == null) {
            throw new UnverifiableException("a hoodie.properties that can be read");
        }
        RecordKeys keys = RecordKeys.of(properties, named);
        TimelineFolder listed = TimelineFolder.list(TableFolders.metadataOf(root), TableFolders.HOODIE, properties);
        CommittedFiles committed = new CommittedFiles();
        TimelineScan scan = new TimelineScan(
                listed,
                clock,
                TableScan.MERGE_ON_READ.equals(TableScan.type(properties, listed)),
                (instant, file) -> {});
        scan.read(instant -> !instant.completed() || instant.action().isCommit(), committed);
        Timeline timeline = scan.asListed();
        if (timeline.damage().stream().anyMatch(damage -> damage.path().endsWith("commit"))) {
            throw new UnverifiableException("commits that can all be read, since they say which files are live");
        }
        if (!timeline.pending(Action.RESTORE::equals).isEmpty()) {
            throw new UnverifiableException("the pending restore to finish");
        }
        if (HistoryScan.of(listed, true).hasGap()) {
            throw new UnverifiableException(
                    "a timeline without a gap. Commits were archived past a savepoint, so readers differ on which files are live");
        }
        HudiKeyFiles files = new HudiKeyFiles(
                root, properties, keys, new FileSystemView(timeline, listed.hasOwnFolder(), time -> false), committed);
        FolderWalker.from(root, files::visit);
        for (String unlisted : committed.partitions()) {
            files.addPartition(unlisted, List.of());
        }
        return new KeySource(
                keys.columns(), keys.isRecordKey(), keys.showInPartitions(), files.parts, HudiKeyFiles::overlapped);
    }

    /** A commit's time is its start. */
    private static boolean overlapped(Commit one, Commit other) {
        Commit first = one.time().isBefore(other.time()) ? one : other;
        Commit second = one.time().isBefore(other.time()) ? other : one;
        return first.durationMs() != null
                && first.time().plusMillis(first.durationMs()).isAfter(second.time());
    }

    private List<FileInfo> visit(String path, List<FileInfo> children) throws IOException {
        List<String> names =
                children.stream().map(child -> child.location().name()).toList();
        if (!path.isEmpty() && names.contains(TableFolders.HOODIE)) {
            // Another table, kept inside this one's folder.
            return List.of();
        }
        if (namedPartitions.contains(path)
                || names.stream().anyMatch(name -> name.startsWith(TableFolders.PARTITION_MARKER))) {
            addPartition(path, children);
        }
        return children.stream()
                .filter(child -> child.folder() && !child.location().name().equals(TableFolders.HOODIE))
                .toList();
    }

    private void addPartition(String partition, List<FileInfo> children) throws UnverifiableException {
        Map<String, DataFile> found = DataScan.dataFiles(children);
        Map<String, FileGroup> groups = FileGroup.of(found.values(), view);
        Set<String> named = new HashSet<>();
        for (CommittedFiles.CommittedFile wanted : committed.take(partition)) {
            requireWhole(wanted.file(), found, groups);
            named.add(wanted.file().name());
        }
        Map<String, Source> sources = new HashMap<>();
        for (FileInfo child : children) {
            String name = child.location().name();
            sources.put(name, new Source(root.storage(), child, name, root.origin(), root.boundary()));
        }
        groups.keySet().removeAll(committed.retired(partition).keySet());
        for (FileGroup group : groups.values()) {
            Source base = group.bases.getOrDefault(group.latestBase(), List.of()).stream()
                    .max(Comparator.comparing((DataFile file) -> named.contains(file.name()))
                            .thenComparingLong(DataFile::size))
                    .map(file -> sources.get(file.name()))
                    .orElse(null);
            List<Source> logs = group.liveLogs(view).stream()
                    .sorted(LOG_ORDER)
                    .map(log -> sources.get(log.name()))
                    .toList();
            if (base != null && !base.fileName().endsWith(".parquet")) {
                throw new UnverifiableException("base files in Parquet, which " + base.fileName() + " is not");
            }
            if (!logs.isEmpty() && !keys.inMetaField()) {
                throw new UnverifiableException(
                        "a compaction first, since log files are merged only by _hoodie_record_key");
            }
            FileSlice slice = new FileSlice(
                    base,
                    group.latestBase(),
                    logs,
                    keys,
                    logs.isEmpty() ? MergeRules.NEWEST_WINS : MergeRules.of(properties),
                    view,
                    MOST_LOG_KEYS);
            parts.add(new KeySource.Part(
                    (base == null ? logs.get(0) : base).fileName() + (logs.isEmpty() ? "" : " and its logs"),
                    partition,
                    (base == null ? 0 : base.size())
                            + logs.stream().mapToLong(Source::size).sum(),
                    slice));
        }
    }

    /** Without this, a listing would fall back on an older version of a lost file. */
    private void requireWhole(DataFile wanted, Map<String, DataFile> found, Map<String, FileGroup> groups)
            throws UnverifiableException {
        FileGroup group = groups.get(wanted.fileId());
        String time = wanted.log() ? view.sliceTime(wanted) : wanted.instant();
        DataFile there = found.get(wanted.name());
        boolean superseded = group != null && group.latestBase().compareTo(time) > 0;
        if (!superseded && (there == null || (wanted.log() && there.size() < wanted.size()))) {
            throw new UnverifiableException(
                    "the live file " + wanted.name() + ", which is " + (there == null ? "missing" : "cut short"));
        }
    }
}
