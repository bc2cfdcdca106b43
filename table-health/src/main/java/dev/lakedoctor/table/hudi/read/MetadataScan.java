package dev.lakedoctor.table.hudi.read;

import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.facts.table.hudi.DamagedFile;
import dev.lakedoctor.core.facts.table.hudi.MetadataTable;
import dev.lakedoctor.core.facts.table.hudi.Timeline;
import dev.lakedoctor.core.internal.read.Heap;
import dev.lakedoctor.core.internal.read.Prefetcher;
import dev.lakedoctor.core.text.Words;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the metadata table: its timeline, whether its current files are intact, and its index of files. */
final class MetadataScan {
    static final String FOLDER = ".hoodie/metadata";

    private static final String FILES = "files";
    private static final long LARGEST_INDEX = 64L << 20;
    private static final int MOST_LOGS = 500;
    private static final int MOST_DAMAGE = 20;

    private final Source folder;
    private final TimelineFolder listed;
    private final TimelineScan timeline;
    private final boolean hasContents;
    private final List<DamagedFile> damage = new ArrayList<>();
    private final List<String> emptyPartitions = new ArrayList<>();
    private final Source dataHoodie;
    private boolean anyFileSeen;
    private boolean filesSeen;
    private @Nullable FileIndex index;

    final TableProperties properties;

    private MetadataScan(Source dataHoodie, Source folder, Source hoodie, TableClock clock, boolean hasContents)
            throws IOException {
        this.dataHoodie = dataHoodie;
        this.folder = folder;
        this.hasContents = hasContents;
        String path = FOLDER + "/" + TableFolders.HOODIE;
        properties = hasContents ? TableProperties.read(hoodie, path) : TableProperties.UNSEEN;
        listed = TimelineFolder.list(hoodie, path, properties);
        timeline = new TimelineScan(listed, clock, true, (instant, file) -> {});
    }

    /** Nothing where the evidence leaves it out. {@code hasContents} is false for a listing, whose files have no content. */
    static Optional<MetadataScan> of(Source dataHoodie, TableClock clock, boolean hasContents) throws IOException {
        Optional<Source> folder = dataHoodie.child("metadata").filter(Source::isFolder);
        Optional<Source> hoodie =
                folder.isEmpty() ? Optional.empty() : folder.get().child(TableFolders.HOODIE);
        if (folder.isEmpty() || hoodie.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(new MetadataScan(dataHoodie, folder.get(), hoodie.get(), clock, hasContents))
                .filter(scan -> !scan.listed.instants().isEmpty());
    }

    /** Reads it, and checks the files of the partitions that the data table declares. */
    void read(List<String> partitions, Timeline data) throws IOException {
        if (properties.damage() != null && !properties.fromBackup()) {
            damage.add(properties.damage());
        }
        CommittedFiles committed = new CommittedFiles();
        Set<InstantFiles> recent = hasContents ? TimelineScan.recent(listed.instants()) : Set.of();
        timeline.read(recent::contains, committed);
        FileSystemView snapshot = new FileSystemView(timeline.asListed(), listed.hasOwnFolder(), time -> false);
        FileSystemView ofData = new FileSystemView(data, listed.hasOwnFolder(), time -> false);
        for (String partition : hasContents ? partitions : List.<String>of()) {
            if (!partition.matches("\\w[\\w-]*")) {
                continue;
            }
            List<Source> children = TimelineFolder.childrenOf(folder, partition);
            Map<String, DataFile> found =
                    DataScan.dataFiles(children.stream().map(Source::info).toList());
            if (found.isEmpty()) {
                emptyPartitions.add(partition);
                continue;
            }
            anyFileSeen = true;
            Map<String, FileGroup> groups = FileGroup.of(found.values(), snapshot);
            int damagedBefore = damage.size();
            List<CommittedFiles.CommittedFile> current = committed.take(partition);
            // An index that was dropped and built again may have fewer file groups than its old commits name.
            Set<String> sinceBuilt = current.stream()
                    .filter(named -> found.containsKey(named.file().name()))
                    .map(CommittedFiles.CommittedFile::commit)
                    .collect(Collectors.toSet());
            current.stream()
                    .filter(named -> partition.equals(FILES)
                            || groups.containsKey(named.file().fileId())
                            || sinceBuilt.contains(named.commit()))
                    .forEach(named -> checkPresence(partition, named, found, groups));
            if (partition.equals(FILES)) {
                filesSeen = true;
                if (damage.size() == damagedBefore) {
                    readIndex(
                            children, groups, snapshot, time -> snapshot.isCommitted(time) && !ofData.isPending(time));
                }
            }
        }
        // The index is as of some other moment than the data table unless it has that table's latest commit.
        boolean inStep = data.commits().stream()
                .reduce((earlier, later) -> later)
                .filter(latest -> snapshot.isCommitted(latest.time()))
                .isPresent();
        index = inStep ? index : null;
    }

    /** The index of files, if it was read whole and is in step with the data table. */
    @Nullable
    FileIndex index() {
        return index;
    }

    /** {@code audit} is absent unless the table's data files were seen. */
    MetadataTable finish(@Nullable PartitionAudit audit) throws IOException {
        // Evidence with neither data files nor any file of the metadata table is a copy of the timelines.
        if (!emptyPartitions.isEmpty() && (anyFileSeen || audit != null)) {
            reportEmptyPartitions();
        }
        Set<String> currentFingerprints = listed.currentFingerprints();
        boolean unchanged = currentFingerprints.equals(TimelineFolder.fingerprints(listed.instants()));
        // Where it was written to meanwhile, a file may have been cleaned away rightly.
        List<DamagedFile> proved = damage.stream()
                .filter(found -> unchanged || !found.problem().startsWith("is missing"))
                .sorted(Comparator.comparing(DamagedFile::path))
                .limit(MOST_DAMAGE)
                .toList();
        return new MetadataTable(
                timeline.stable(currentFingerprints, hasContents),
                filesSeen,
                proved,
                audit == null ? 0 : audit.partitionsCompared,
                audit == null ? 0 : audit.unindexedCount,
                audit == null ? List.of() : audit.unindexed);
    }

    /** Every built partition has a file, even with no record. Dropping an index takes it off the list first. */
    private void reportEmptyPartitions() throws IOException {
        TableProperties.read(dataHoodie, TableFolders.HOODIE).metadataPartitions().stream()
                .filter(emptyPartitions::contains)
                .forEach(partition -> damage.add(new DamagedFile(
                        FOLDER + "/" + partition + "/", null, "holds no file, though hoodie.properties lists it")));
    }

    private void checkPresence(
            String partition,
            CommittedFiles.CommittedFile named,
            Map<String, DataFile> found,
            Map<String, FileGroup> groups) {
        DataFile wanted = named.file();
        FileGroup group = groups.get(wanted.fileId());
        if (group != null && group.latestBase().compareTo(named.commit()) > 0) {
            return;
        }
        DataFile there = found.get(wanted.name());
        String path = FOLDER + "/" + partition + "/" + wanted.name();
        if (there == null) {
            damage.add(new DamagedFile(path, named.commit(), "is missing, though a commit names it"));
        } else if (there.size() < wanted.size()) {
            String problem = "has " + Words.count(there.size(), "byte") + " of the "
                    + Words.number((double) wanted.size()) + " that its commit records";
            damage.add(new DamagedFile(path, named.commit(), problem));
        }
    }

    private void readIndex(
            List<Source> children, Map<String, FileGroup> groups, FileSystemView snapshot, Predicate<String> committed)
            throws IOException {
        List<DataFile> slices = new ArrayList<>();
        for (FileGroup group : groups.values()) {
            group.bases.getOrDefault(group.latestBase(), List.of()).stream()
                    .max(Comparator.comparingLong(DataFile::size))
                    .ifPresent(slices::add);
            group.liveLogs(snapshot).stream()
                    .sorted(Comparator.comparing(snapshot::sliceTime).thenComparingInt(DataFile::logVersion))
                    .forEach(slices::add);
        }
        if (slices.isEmpty()
                || slices.size() > MOST_LOGS
                || slices.stream().mapToLong(DataFile::size).sum() > LARGEST_INDEX) {
            return;
        }
        FileIndex read = new FileIndex();
        int damagedBefore = damage.size();
        try {
            Prefetcher.each(slices, folder.storage().parallelism(), file -> bytes(children, file), (file, bytes) -> {
                try {
                    if (file.log()) {
                        read.addLog(bytes, committed);
                    } else {
                        read.addBase(bytes);
                    }
                } catch (IOException | RuntimeException | OutOfMemoryError unparsable) {
                    Heap.rethrowIfShort(unparsable);
                    String problem = "is not " + (file.log() ? "a log file" : "an HFile") + " that can be read";
                    damage.add(new DamagedFile(FOLDER + "/" + FILES + "/" + file.name(), file.instant(), problem));
                }
            });
        } catch (NoSuchFileException | FileNotFoundException cleanedMeanwhile) {
            return;
        }
        index = damage.size() == damagedBefore && read.isWhole() ? read : null;
    }

    private static byte[] bytes(List<Source> children, DataFile file) throws IOException {
        Source source = children.stream()
                .filter(child -> child.fileName().equals(file.name()))
                .findFirst()
                .orElseThrow();
        try (InputStream in = source.open()) {
            return in.readNBytes((int) LARGEST_INDEX);
        }
    }
}
