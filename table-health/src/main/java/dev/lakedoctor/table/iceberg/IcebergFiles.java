package dev.lakedoctor.table.iceberg;

import dev.lakedoctor.core.evidence.FactsCollector;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.facts.table.layout.FaultyFile;
import dev.lakedoctor.core.facts.table.layout.FileOwner;
import dev.lakedoctor.core.facts.table.layout.LayoutBuilder;
import dev.lakedoctor.core.facts.table.layout.LayoutPart;
import dev.lakedoctor.core.facts.table.layout.Tally;
import dev.lakedoctor.core.facts.table.snapshots.SnapshotFacts;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.table.files.RecordedSize;
import dev.lakedoctor.table.files.ReferencedFiles;
import dev.lakedoctor.table.files.TablePaths;
import java.io.IOException;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.ManifestContent;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ManifestReader;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.jspecify.annotations.Nullable;

/** Reads an Iceberg table's manifests: the current snapshot's for its live files, and the others' for what they keep. */
final class IcebergFiles {
    private static final int MOST_SNAPSHOTS = 5000;
    private static final List<String> DATA_PATHS =
            List.of("write.data.path", "write.folder-storage.path", "write.object-storage.path");
    private static final List<String> COLUMNS = List.of(
            "content",
            "file_path",
            "file_format",
            "partition",
            "record_count",
            "file_size_in_bytes",
            "content_size_in_bytes");

    private final TableMetadata metadata;
    private final MetadataChoice choice;
    private final LayoutBuilder layout;
    private final FactsCollector collector;
    private final MetadataFileIo io;
    private final RecordedPaths recordedPaths;
    private final ReferencedFiles referenced;
    private final Set<String> locations = new LinkedHashSet<>();
    private final Map<Long, String> snapshotBySequence = new HashMap<>();
    private final Set<String> manifestsRead = new HashSet<>();
    private SnapshotFacts.@Nullable Deletes deletes;
    private SnapshotFacts.@Nullable Metadata manifests;
    private boolean imported;
    private long entries;
    private long rows;
    private long deletedRows;
    private long equalityDeletes;
    private Tally deleteFiles = Tally.NONE;

    IcebergFiles(TableMetadata metadata, MetadataChoice choice, LayoutBuilder layout, FactsCollector collector) {
        this.metadata = metadata;
        this.choice = choice;
        this.layout = layout;
        this.collector = collector;
        this.io = new MetadataFileIo(choice.beside());
        this.recordedPaths = new RecordedPaths(io);
        this.referenced = new ReferencedFiles(FileOwner.Kind.ICEBERG, layout, collector);
        choice.beside().values().forEach(file -> file.location().parent().ifPresent(referenced::metadataIn));
        locations.add(metadata.location());
        metadata.snapshots().stream()
                .filter(snapshot -> snapshot.sequenceNumber() > 0)
                .forEach(snapshot ->
                        snapshotBySequence.put(snapshot.sequenceNumber(), Long.toString(snapshot.snapshotId())));
    }

    SnapshotFacts.@Nullable Deletes deletes() {
        return deletes;
    }

    SnapshotFacts.@Nullable Metadata manifests() {
        return manifests;
    }

    /** Reads the current snapshot, and returns what it lacked to do so. */
    @Nullable
    String readCurrent() throws IOException {
        Snapshot current = metadata.currentSnapshot();
        String lacking = current == null ? null : readSnapshot(current);
        if (lacking != null) {
            layout.unseenAll(lacking, LayoutPart.LIVE_FILES, LayoutPart.PRESENCE, LayoutPart.ORPHANS);
            return lacking;
        }
        deletes = new SnapshotFacts.Deletes(rows, deletedRows, equalityDeletes, deleteFiles);
        if (current == null) {
            manifests = manifests(List.of());
        }
        return null;
    }

    private @Nullable String readSnapshot(Snapshot current) throws IOException {
        String witness = "snapshot " + current.snapshotId();
        if (current.keyId() != null || metadata.properties().containsKey("encryption.key-id")) {
            collector.unreadable(choice.file().name(), "the table's manifests are encrypted");
            return "manifests that are not encrypted";
        }
        // A copy may leave the manifests out. The table itself has lost them.
        if (!isInPlace()
                && !collector.options().heldData()
                && choice.beside().keySet().stream().noneMatch(name -> name.endsWith(".avro"))) {
            return "the manifests in the table's metadata folder";
        }
        String reading = Objects.requireNonNullElse(
                current.manifestListLocation(), choice.file().fileName());
        try {
            if (current.manifestListLocation() != null && !isWhole(reading, ReferencedFiles.UNKNOWN_SIZE, witness)) {
                return "the manifest list " + TablePaths.name(reading);
            }
            List<ManifestFile> all = current.allManifests(io);
            manifests = manifests(all);
            String lacking = null;
            for (ManifestFile manifest : all) {
                reading = manifest.path();
                if (isWhole(reading, manifest.length(), witness)) {
                    long before = entries;
                    readManifest(manifest, witness);
                    if (lostEntries(manifest, entries - before, witness)) {
                        lacking = "the manifest " + TablePaths.name(reading);
                    }
                } else {
                    lacking = "the manifest " + TablePaths.name(reading);
                }
            }
            return lacking;
        } catch (RuntimeException failure) {
            String cause = "it cannot be read (" + TablePaths.cause(failure, choice.file()) + ")";
            collector.unreadable(io.find(reading).map(Source::name).orElse(reading), cause);
            return TablePaths.name(reading) + ": " + cause;
        }
    }

    /** Reports a manifest of another size. One that is cut at the end of a block looks whole, but has fewer entries than its list says. */
    private boolean lostEntries(ManifestFile manifest, long read, String witness) {
        long size = io.find(manifest.path()).orElseThrow().size();
        long listed = Objects.requireNonNullElse(manifest.addedFilesCount(), 0)
                + (long) Objects.requireNonNullElse(manifest.existingFilesCount(), 0);
        boolean lost = size < manifest.length() && read < listed;
        FaultyFile fault =
                new FaultyFile(relative(manifest.path()).orElse(manifest.path()), manifest.length(), size, witness);
        if (lost) {
            layout.truncated(fault);
        } else if (size != manifest.length()) {
            layout.sizeMismatch(fault);
        }
        return lost;
    }

    /** A fault counts only for a file that belongs in this folder, of a snapshot that no later commit has expired. */
    private boolean isWhole(String recorded, long length, String witness) throws IOException {
        Optional<Source> file = io.find(recorded);
        String usual = MetadataFolders.USUAL + "/" + TablePaths.name(recorded);
        String path = relative(recorded).orElse(usual);
        if (file.isPresent()) {
            if (recorded.endsWith("/" + usual) && !isIn(TableProperties.WRITE_METADATA_LOCATION, recorded)) {
                locations.add(recorded.substring(0, recorded.length() - usual.length() - 1));
            }
            Source found = file.get();
            if (found.size() >= length || RecordedSize.isWhole(found.storage(), found.info())) {
                return true;
            }
            layout.truncated(new FaultyFile(path, length, found.size(), witness));
        } else if (choice.root() != null
                && relative(recorded).isPresent()
                && (path.equals(usual) || isIn(TableProperties.WRITE_METADATA_LOCATION, recorded))
                && !choice.superseded()
                && choice.root().child(path).isEmpty()) {
            layout.missing(new FaultyFile(path, length < 0 ? null : length, 0, witness));
        } else {
            collector.unreadable(
                    choice.file().name(), "it names " + TablePaths.name(recorded) + ", which is not beside it");
        }
        return false;
    }

    private boolean isIn(String property, String recorded) {
        String folder = metadata.properties().get(property);
        return folder != null && TablePaths.below(folder, recorded).isPresent();
    }

    private SnapshotFacts.Metadata manifests(List<ManifestFile> all) {
        long target = IcebergScan.number(
                metadata.properties(),
                TableProperties.MANIFEST_TARGET_SIZE_BYTES,
                TableProperties.MANIFEST_TARGET_SIZE_BYTES_DEFAULT);
        return new SnapshotFacts.Metadata(
                new Tally(
                        all.size(), all.stream().mapToLong(ManifestFile::length).sum()),
                target,
                null);
    }

    private void readManifest(ManifestFile manifest, String witness) throws IOException {
        if (!manifest.hasDeletedFiles()) {
            manifestsRead.add(manifest.path());
        }
        if (manifest.content() == ManifestContent.DELETES) {
            try (ManifestReader<DeleteFile> files =
                    ManifestFiles.readDeleteManifest(manifest, io, metadata.specsById())) {
                files.select(COLUMNS).forEach(file -> addDeletes(file, witness));
            }
            return;
        }
        String onlyWriter = manifest.hasExistingFiles() || manifest.snapshotId() == null
                ? null
                : manifest.snapshotId().toString();
        try (ManifestReader<DataFile> files = ManifestFiles.read(manifest, io, metadata.specsById())) {
            // Working out a partition's path is slow, and a manifest's files mostly come partition by partition.
            StructLike partition = null;
            String path = "";
            for (DataFile file : files.select(COLUMNS)) {
                if (!file.partition().equals(partition)) {
                    partition = file.partition();
                    path = files.spec().partitionToPath(partition);
                }
                rows += file.recordCount();
                layout.live(
                        path,
                        file.fileSizeInBytes(),
                        onlyWriter == null ? snapshotBySequence.get(file.fileSequenceNumber()) : onlyWriter);
                need(file, witness);
            }
        }
    }

    private void addDeletes(DeleteFile file, String witness) {
        if (file.content() == FileContent.EQUALITY_DELETES) {
            equalityDeletes += file.recordCount();
        } else {
            deletedRows += file.recordCount();
        }
        // Many deletion vectors share one file.
        long bytes = Objects.requireNonNullElse(file.contentSizeInBytes(), file.fileSizeInBytes());
        deleteFiles = deleteFiles.plus(1, bytes);
        layout.changeFile(bytes);
        need(file, witness);
    }

    private void need(ContentFile<?> file, String witness) {
        entries++;
        placeOfDataFile(file.location())
                .ifPresentOrElse(path -> referenced.live(path, file.fileSizeInBytes(), witness), referenced::outside);
    }

    private Optional<String> placeOfDataFile(String recorded) {
        Optional<String> path = relative(recorded);
        if (path.isEmpty()) {
            noteIfImported(recorded);
        }
        return path;
    }

    /** The procedure add_files leaves gc.enabled on, so expiry would delete the files of the table that they came from. */
    private void noteIfImported(String recorded) {
        if (!imported && DATA_PATHS.stream().noneMatch(property -> isIn(property, recorded))) {
            imported = true;
            layout.mustNotDelete(
                    "The table names files outside its own folders, as add_files leaves them, such as " + recorded
                            + ". Expiring snapshots can delete such files, which another table may still read. Delete nothing until that table is retired.");
        }
    }

    /** A recorded path below any folder that the table has lived in, which is where a copy has it too. */
    private Optional<String> relative(String recorded) {
        for (String location : locations) {
            Optional<String> path = TablePaths.below(location, recorded);
            if (path.isPresent()) {
                return path;
            }
        }
        return Optional.empty();
    }

    void compareWithStorage(SnapshotExpiry expiry) throws IOException {
        Source root = choice.root();
        if (root != null) {
            readOlderSnapshots(expiry);
        }
        referenced.compare(root, isInPlace(), expiry);
    }

    private boolean isInPlace() {
        Source root = choice.root();
        return root != null && TablePaths.same(root.location().value(), metadata.location());
    }

    private void readOlderSnapshots(SnapshotExpiry expiry) throws IOException {
        if (metadata.snapshots().size() > MOST_SNAPSHOTS) {
            layout.unseen(
                    LayoutPart.ORPHANS,
                    "at most " + Words.count(MOST_SNAPSHOTS, "snapshot") + ": expire the old ones first");
            return;
        }
        // A manifest is read once, so it must be for the snapshot that keeps it longest.
        for (Snapshot snapshot : metadata.snapshots().stream()
                .sorted(Comparator.comparing(expiry::since).reversed())
                .toList()) {
            try {
                for (String manifest : recordedPaths.manifests(snapshot)) {
                    if (manifestsRead.add(manifest)) {
                        keep(manifest, expiry.since(snapshot));
                    }
                }
            } catch (RuntimeException failure) {
                layout.unseen(
                        LayoutPart.ORPHANS,
                        "the manifests of snapshot " + snapshot.snapshotId() + " ("
                                + TablePaths.cause(failure, choice.file()) + ")");
            }
        }
    }

    private void keep(String manifest, Instant since) throws IOException {
        recordedPaths.forEachFile(
                manifest,
                (recorded, deleted) -> placeOfDataFile(recorded)
                        .ifPresent(path -> referenced.kept(path, deleted ? Instant.MIN : since)));
    }
}
