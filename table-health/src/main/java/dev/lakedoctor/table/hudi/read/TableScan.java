package dev.lakedoctor.table.hudi.read;

import dev.lakedoctor.core.evidence.FactsCollector;
import dev.lakedoctor.core.evidence.Location;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.facts.table.Origin;
import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.hudi.Action;
import dev.lakedoctor.core.facts.table.hudi.DamagedFile;
import dev.lakedoctor.core.facts.table.hudi.FileGroups;
import dev.lakedoctor.core.facts.table.hudi.HudiInstant;
import dev.lakedoctor.core.facts.table.hudi.HudiTable;
import dev.lakedoctor.core.facts.table.hudi.HudiTable.Coverage;
import dev.lakedoctor.core.facts.table.hudi.Timeline;
import dev.lakedoctor.core.facts.table.layout.CommitKind;
import dev.lakedoctor.core.facts.table.layout.FaultyFile;
import dev.lakedoctor.core.facts.table.layout.FileOwner;
import dev.lakedoctor.core.facts.table.layout.LayoutBuilder;
import dev.lakedoctor.core.facts.table.layout.LayoutPart;
import dev.lakedoctor.core.facts.table.layout.LiveFileListener;
import dev.lakedoctor.core.facts.table.layout.TargetSize;
import dev.lakedoctor.core.internal.lakehouse.hudi.settings.HudiKeys;
import dev.lakedoctor.core.internal.masking.SourceNames;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.table.commits.CommitCollector;
import dev.lakedoctor.table.files.FileOwners;
import dev.lakedoctor.table.files.TablePaths;
import dev.lakedoctor.table.keys.KeyVerifier;
import dev.lakedoctor.table.keys.UnverifiableException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads one Hudi table into facts. Hudi's classes only ever see bytes that were already fetched, so none of them can
 * lock, repair or follow a path.
 */
public final class TableScan {
    private static final int NEWEST_VERSION = 9;
    static final String MERGE_ON_READ = "MERGE_ON_READ";
    private static final String COPY_ON_WRITE = "COPY_ON_WRITE";
    private static final long DEFAULT_FILE_SIZE = 120L << 20;
    private static final int LONGEST_NAME = 200;
    private static final int MOST_UNRELATED_FILES = 5;

    private final Source given;
    private final Source hoodie;
    private final FactsCollector collector;
    private final LayoutBuilder layout;
    private final boolean hasContents;
    private final TableProperties properties;
    private final TimelineFolder listed;
    private final TableClock clock;
    private final HistoryScan history;
    private final @Nullable SyncComparison sync;
    private final CommittedFiles committed = new CommittedFiles();
    private final Set<String> liveSliceTimes = new HashSet<>();

    /** How many of the table's partitions were seen. File groups are counted only over all of them. */
    private enum Listed {
        NONE,
        SOME,
        ALL
    }

    private TableScan(
            Source given, FactsCollector collector, LiveFileListener listener, boolean hasContents, boolean timesInUtc)
            throws IOException {
        this.given = given;
        this.collector = collector;
        this.hasContents = hasContents;
        hoodie = TableFolders.metadataOf(given);
        sync = collector
                .options()
                .definitionAt(given.name())
                .flatMap(SyncComparison::of)
                .orElse(null);
        LiveFileListener others = sync == null ? listener : sync.andThen(listener);
        layout = new LayoutBuilder((partition, bytes, madeBy) -> {
            if (madeBy != null && !madeBy.isEmpty()) {
                liveSliceTimes.add(madeBy);
            }
            others.live(partition, bytes, madeBy);
        });
        properties = hasContents ? TableProperties.read(hoodie, TableFolders.HOODIE) : TableProperties.UNSEEN;
        requireKnownVersion(properties);
        listed = TimelineFolder.list(hoodie, TableFolders.HOODIE, properties);
        clock = TableClock.of(
                listed.instants(), properties, collector.options().timezone().orElse(null), timesInUtc);
        history = HistoryScan.of(listed, hasContents);
    }

    static void requireKnownVersion(TableProperties properties) throws IOException {
        Integer version = properties.version();
        if (version != null && version > NEWEST_VERSION) {
            throw new IOException(
                    "its Hudi table version is " + version + ", and lakedoctor reads versions up to " + NEWEST_VERSION);
        }
    }

    /** Reads a table's folder, or its .hoodie folder alone. */
    public static Table read(Source folder, FactsCollector collector, LiveFileListener listener) throws IOException {
        TableScan scan = new TableScan(folder, collector, listener, true, true);
        boolean named = folder.fileName().equals(TableFolders.HOODIE);
        Location root = TableFolders.root(folder);
        boolean inPlace = folder.origin() == Origin.STORAGE && (named || !scan.hoodie.equals(folder));
        boolean rootIsUpload = root.equals(folder.boundary());
        Optional<Bundle.Note> note = Bundle.note(scan.hoodie);
        Optional<Source> tableFolder =
                named ? TablePaths.parent(folder) : Optional.of(folder).filter(table -> !scan.hoodie.equals(table));
        if (tableFolder.isPresent() && note.isEmpty()) {
            FileOwners.find(tableFolder.get(), FileOwner.Kind.HUDI, scan.layout);
        }
        return scan.table(
                rootIsUpload ? "" : root.name(),
                note.map(Bundle.Note::path).orElse(inPlace ? root.value() : null),
                note.map(Bundle.Note::takenAt).orElse(null),
                null);
    }

    /**
     * Reads a .hoodie folder of which only names, sizes and times are known. A size below 0 is unknown, and marks a
     * folder whose contents were not listed.
     *
     * @param path the table's, where the listing shows it
     * @param lostProperties what the listing proves to be wrong with hoodie.properties
     */
    public static Table readListing(
            Source hoodie,
            FactsCollector collector,
            @Nullable String path,
            boolean timesInUtc,
            @Nullable DamagedFile lostProperties)
            throws IOException {
        String name = path == null ? "" : TablePaths.name(path);
        boolean absolute = path != null && (path.startsWith("/") || path.contains("://"));
        return new TableScan(hoodie, collector, LiveFileListener.IGNORE, false, timesInUtc)
                .table(name, absolute ? path : null, null, lostProperties);
    }

    private Table table(
            String folderName, @Nullable String path, @Nullable Instant takenAt, @Nullable DamagedFile lostProperties)
            throws IOException {
        String type = type(properties, listed);
        boolean withData = hasContents && !hoodie.equals(given) && (isKnownOriginal() || hasDataFolder());
        CommitCollector commits = CommitCollector.recent();
        HudiHistory past = new HudiHistory(listed, clock, MERGE_ON_READ.equals(type), commits);
        TimelineScan timeline = new TimelineScan(listed, clock, MERGE_ON_READ.equals(type), (instant, file) -> {
            past.add(instant, file);
            if (sync != null && file != null && instant.action().isWrite()) {
                sync.add(instant.time(), file);
            }
        });
        boolean gap = history.hasGap();
        if (gap) {
            committed.keepPreviousVersions();
        }
        Set<InstantFiles> recent = hasContents ? TimelineScan.recent(listed.instants()) : Set.of();
        timeline.read(
                instant -> recent.contains(instant)
                        || (withData && instant.action().isCommit()),
                withData || gap ? committed : null);
        Timeline asListed = timeline.asListed();

        List<String> indexes = properties.metadataPartitions();
        MetadataScan metadata = indexes.contains("files") || properties.values().isEmpty()
                ? MetadataScan.of(hoodie, clock, hasContents).orElse(null)
                : null;
        if (metadata != null) {
            metadata.read(indexes.isEmpty() ? List.of("files") : indexes, asListed);
        }
        boolean empty =
                hasContents && !hoodie.equals(given) && asListed.commits().isEmpty();
        FileSystemView snapshot = new FileSystemView(asListed, listed.hasOwnFolder(), history::isInGap);
        HiddenFiles hidden = gap ? new HiddenFiles(snapshot, history, committed) : null;
        PartitionAudit audit = new PartitionAudit(snapshot, committed, timeline.plannedGroups(), clock, layout, hidden);
        FileIndex index = metadata == null ? null : metadata.index();
        Listed data = withData || empty ? scanData(audit, asListed, index) : Listed.NONE;
        FileGroups files = data == Listed.ALL ? audit.groups.finish() : null;
        if (files == null && hidden != null) {
            hidden = index == null ? null : new HiddenFiles(snapshot, history, committed).takeAll(index);
        }
        Set<String> currentFingerprints = listed.currentFingerprints();
        Timeline stable = timeline.stable(currentFingerprints, hasContents);
        reportMissing(data == Listed.NONE ? List.of() : audit.missing, asListed, currentFingerprints);
        past.finish(hasContents, liveSliceTimes);
        describeCommits(stable, commits);
        if (data == Listed.NONE) {
            layout.unseenAll("the table's data files", LayoutPart.LIVE_FILES, LayoutPart.PRESENCE, LayoutPart.ORPHANS);
        }
        HudiTable hudi = new HudiTable(
                path,
                !hasContents ? Coverage.LISTING : files == null ? Coverage.METADATA : Coverage.WHOLE,
                properties.values(),
                hasContents ? properties.damage() : lostProperties,
                properties.fromBackup(),
                clock.zone(),
                stable,
                metadata == null ? null : metadata.finish(files == null ? null : audit),
                files,
                history.finish(hidden == null ? null : hidden.finish()),
                sync == null ? null : sync.finish());

        Table table = new Table(
                source(),
                name(folderName, metadata),
                TableFolders.FORMAT,
                type,
                properties.version(),
                TablePaths.capture(given, collector, newestActivity(stable, takenAt)),
                layout.build(targetSize()),
                hudi,
                null);
        return KeyVerifier.verify(table, collector.options(), () -> {
            if (data == Listed.NONE) {
                throw UnverifiableException.noDataFiles();
            }
            return HudiKeyFiles.plan(
                    given, properties, clock, collector.options().keyColumns());
        });
    }

    private String source() {
        return SourceNames.shown(given.name());
    }

    /** Whether it is surely no copy, which may leave files out. Copies are made to local disks. */
    private boolean isKnownOriginal() {
        return collector.options().heldData()
                || collector.options().definitionAt(given.name()).isPresent()
                || !given.location().scheme().equals(Location.LOCAL);
    }

    private boolean hasDataFolder() throws IOException {
        return given.children().stream().anyMatch(child -> !child.fileName().equals(TableFolders.HOODIE));
    }

    private Listed scanData(PartitionAudit audit, Timeline asListed, @Nullable FileIndex index) throws IOException {
        DataScan data = new DataScan(given, committed, audit, layout, index, collector.options());
        try {
            if (!data.run(isKnownOriginal())) {
                return Listed.NONE;
            }
        } catch (InterruptedIOException stopped) {
            throw stopped;
        } catch (IOException failure) {
            // The timeline can still be judged, and the report cannot be healthy.
            collector.unreadable("the data files of " + source(), failure);
            return Listed.NONE;
        }
        data.denied.forEach((folder, refusal) -> {
            layout.unlisted(folder);
            layout.unseen(LayoutPart.ALL_PARTITIONS, "permission to list " + folder);
            collector.unreadable(TablePaths.nameBelow(given, folder), refusal);
        });
        data.unrelatedFiles.stream()
                .limit(MOST_UNRELATED_FILES)
                .forEach(name -> collector.skipped(
                        TablePaths.nameBelow(given, name),
                        "it is in a table's folder; to have it read, give it separately"));
        layout.partitionedBy(properties.names(HudiKeys.TABLE_PARTITION_FIELDS).stream()
                .map(field -> field.replaceFirst(":.*", ""))
                .toList());
        layout.bucketed(audit.groups.buckets());
        if (asListed.damage().stream().anyMatch(damage -> damage.path().endsWith("replacecommit"))) {
            layout.unseen(
                    LayoutPart.LIVE_FILES, "the damaged replace commit, which says which file groups are retired");
        }
        return data.denied.isEmpty() ? Listed.ALL : Listed.SOME;
    }

    /** A file that was current when the timeline was listed can rightly be gone once anything has removed files. */
    private void reportMissing(List<FaultyFile> missing, Timeline asListed, Set<String> currentFingerprints) {
        if (missing.isEmpty()) {
            return;
        }
        Set<String> before = TimelineFolder.fingerprints(listed.instants());
        boolean removals = currentFingerprints.stream()
                .filter(fingerprint -> !before.contains(fingerprint))
                .anyMatch(fingerprint -> fingerprint.contains(".clean")
                        || fingerprint.contains(".rollback")
                        || fingerprint.contains(".restore"));
        if (removals) {
            layout.unseen(LayoutPart.PRESENCE, "another scan: a clean or rollback removed files during this one");
        } else if (!asListed.pending(Action.RESTORE::equals).isEmpty()) {
            layout.unseen(LayoutPart.PRESENCE, "the pending restore to finish, since it removes files");
        } else if (asListed.damage().stream().anyMatch(damage -> damage.path().endsWith("replacecommit"))) {
            layout.unseen(LayoutPart.PRESENCE, "the damaged replace commit, which says which file groups are retired");
        } else {
            missing.forEach(layout::missing);
        }
    }

    private void describeCommits(Timeline timeline, CommitCollector commits) {
        Set<String> active = timeline.commits().stream().map(HudiInstant::time).collect(Collectors.toSet());
        layout.history(
                commits.commits(), commit -> commit.kind() != CommitKind.ROLLBACK && active.contains(commit.id()));
    }

    /** Files well over the default show a larger limit. Smaller ones show nothing, since a batch may just be small. */
    private TargetSize targetSize() {
        long usual = committed.usualLargestBase();
        return usual > DEFAULT_FILE_SIZE * 5 / 4
                ? new TargetSize(usual, TargetSize.Basis.INFERRED, HudiKeys.MAX_FILE_SIZE)
                : new TargetSize(DEFAULT_FILE_SIZE, TargetSize.Basis.DEFAULT, HudiKeys.MAX_FILE_SIZE);
    }

    static @Nullable String type(TableProperties properties, TimelineFolder listed) {
        String declared = properties.values().get(HudiKeys.TABLE_TYPE);
        if (MERGE_ON_READ.equals(declared) || COPY_ON_WRITE.equals(declared)) {
            return declared;
        }
        Set<Action> actions =
                listed.instants().stream().map(InstantFiles::action).collect(Collectors.toSet());
        if (actions.contains(Action.DELTA_COMMIT) || actions.contains(Action.COMPACTION)) {
            return MERGE_ON_READ;
        }
        return actions.contains(Action.COMMIT) ? COPY_ON_WRITE : null;
    }

    private String name(String folderName, @Nullable MetadataScan metadata) {
        String ofMetadata = metadata == null ? "" : metadata.properties.values().getOrDefault(HudiKeys.TABLE_NAME, "");
        return Stream.of(
                        properties.values().getOrDefault(HudiKeys.TABLE_NAME, ""),
                        ofMetadata.replaceFirst("_metadata$", ""),
                        folderName)
                .filter(name -> !name.isBlank() && !name.equals("."))
                .map(name -> Words.clip(name, LONGEST_NAME))
                .findFirst()
                .orElse("the table");
    }

    private static @Nullable Instant newestActivity(Timeline timeline, @Nullable Instant takenAt) {
        Stream<@Nullable Instant> times = timeline.instants().stream().flatMap(instant -> {
            HudiInstant.Life life = instant.life();
            return life == null
                    ? Stream.<@Nullable Instant>of(instant.started(), instant.finished())
                    : Stream.<@Nullable Instant>of(instant.started(), life.heartbeat(), life.touched());
        });
        return TimelineScan.newest(Stream.<@Nullable Instant>of(TimelineScan.newest(times), takenAt));
    }
}
