package dev.lakedoctor.table.hudi.read;

import dev.lakedoctor.core.evidence.FileInfo;
import dev.lakedoctor.core.evidence.Location;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.facts.table.layout.FaultyFile;
import dev.lakedoctor.core.facts.table.layout.LayoutBuilder;
import dev.lakedoctor.core.facts.table.layout.LayoutPart;
import dev.lakedoctor.core.facts.table.layout.SampledFile;
import dev.lakedoctor.core.internal.read.FolderWalker;
import dev.lakedoctor.core.internal.read.Prefetcher;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.table.files.ParquetCheck;
import dev.lakedoctor.table.files.RecordedSize;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds a table's data files: by listing its folders, or for many partitions from the metadata table's index. */
final class DataScan {
    /** How a layout's unseen parts begin where the index was trusted, and only a sample of partitions listed. */
    static final String EVERY_PARTITION = "a listing of every partition";

    private static final int SAMPLES_OFFERED = 4;

    private final Source root;
    private final CommittedFiles committed;
    private final PartitionAudit audit;
    private final LayoutBuilder layout;
    private final @Nullable FileIndex index;
    private final boolean verifyFiles;
    private final Options options;
    private final Set<String> done = new HashSet<>();
    private final Set<String> namedPartitions;

    /** Files beside the table's data that Hudi did not write. */
    final List<String> unrelatedFiles = new ArrayList<>();

    /** The folders that may not be listed, by path. Listings are made on several threads. */
    final Map<String, AccessDeniedException> denied = new ConcurrentSkipListMap<>();

    private boolean sawData;

    DataScan(
            Source root,
            CommittedFiles committed,
            PartitionAudit audit,
            LayoutBuilder layout,
            @Nullable FileIndex index,
            Options options) {
        this.root = root;
        this.committed = committed;
        this.audit = audit;
        this.layout = layout;
        this.index = index;
        this.verifyFiles = options.verifyFiles();
        this.options = options;
        this.namedPartitions = new HashSet<>(committed.partitions());
    }

    /** Whether the data files are there to be judged. A copy that leaves out all of them has not lost them. */
    boolean run(boolean knownOriginal) throws IOException {
        if (verifyFiles) {
            layout.footersRead(0);
        }
        if (index == null || verifyFiles || !readFromIndex(index)) {
            FolderWalker.from(root, this::visit, denied::put);
        }
        Set<String> absent = new TreeSet<>(committed.partitions());
        if (index != null) {
            absent.addAll(index.partitions());
        }
        absent.removeAll(done);
        if (!sawData && !knownOriginal && denied.isEmpty()) {
            return namedPartitions.isEmpty() && absent.isEmpty();
        }
        for (String partition : absent) {
            take(partition, List.of());
        }
        return true;
    }

    /** Lists a sample of the index's partitions, and trusts the index for the rest if the sample matches. */
    private boolean readFromIndex(FileIndex fileIndex) throws IOException {
        List<String> all = fileIndex.partitions();
        int sample = Math.max(2, IndexLimits.of(IndexLimits.SAMPLE, options));
        if (all.size() < Math.max(sample, IndexLimits.of(IndexLimits.FROM_PARTITIONS, options))) {
            return false;
        }
        listAndTake(IntStream.range(0, sample)
                .mapToObj(at -> all.get((int) ((long) at * (all.size() - 1) / (sample - 1))))
                .toList());
        if (audit.faults > 0) {
            return false;
        }
        for (String partition : all) {
            if (done.add(partition)) {
                Map<String, DataFile> indexed = fileIndex.files(partition);
                List<CommittedFiles.CommittedFile> named = committed.take(partition);
                if (named.stream()
                        .allMatch(file -> indexed.containsKey(file.file().name()))) {
                    audit.audit(partition, indexed, List.of(), null);
                } else {
                    take(partition, list(partition), named);
                }
            }
        }
        listAndTake(committed.partitions());
        String needs = EVERY_PARTITION + ", which the option to check footers (--verify-files) makes."
                + " The metadata table's index stood in for " + Words.count(all.size(), "partition") + ", after "
                + sample + " of them matched storage";
        if (audit.faults == 0) {
            layout.unseenAll(needs, LayoutPart.PRESENCE, LayoutPart.ORPHANS);
        }
        return true;
    }

    private void listAndTake(List<String> partitions) throws IOException {
        Prefetcher.each(partitions, root.storage().parallelism(), this::list, this::take);
    }

    /** A partition's name comes from the table's metadata, which must not lead out of the table. */
    private List<FileInfo> list(String partition) throws IOException {
        if (("/" + partition + "/").contains("/../")) {
            return List.of();
        }
        Location folder =
                partition.isEmpty() ? root.location() : root.location().child(partition);
        try {
            return root.storage().list(folder);
        } catch (NoSuchFileException | FileNotFoundException gone) {
            return List.of();
        } catch (AccessDeniedException refused) {
            denied.put(partition, refused);
            return List.of();
        }
    }

    private List<FileInfo> visit(String path, List<FileInfo> children) throws IOException {
        boolean marked = false;
        List<FileInfo> folders = new ArrayList<>();
        for (FileInfo child : children) {
            String name = child.location().name();
            if (name.equals(TableFolders.HOODIE) && !path.isEmpty()) {
                // Another table, kept inside this one's folder.
                return List.of();
            }
            marked |= name.startsWith(TableFolders.PARTITION_MARKER);
            if (child.folder() && !name.equals(TableFolders.HOODIE)) {
                folders.add(child);
            } else if (!child.folder() && path.isEmpty() && TableFolders.isUnrelatedFile(name)) {
                unrelatedFiles.add(name);
            }
        }
        boolean known = namedPartitions.contains(path) || (index != null && index.has(path));
        if ((marked || known)
                && !done.contains(path)
                && (sawData || !dataFiles(children).isEmpty())) {
            take(path, children);
        }
        return folders;
    }

    private void take(String partition, List<FileInfo> children) throws IOException {
        done.add(partition);
        take(partition, children, committed.take(partition));
    }

    private void take(String partition, List<FileInfo> children, List<CommittedFiles.CommittedFile> named)
            throws IOException {
        if (isDenied(partition)) {
            return;
        }
        Map<String, DataFile> found = dataFiles(children);
        sawData |= !found.isEmpty();
        List<DataFile> live = audit.audit(partition, found, named, index == null ? null : index.files(partition));
        // A merge-on-read partition may have only log files.
        (live.isEmpty() ? found.values().stream().filter(DataFile::log) : live.stream())
                .limit(SAMPLES_OFFERED)
                .forEach(file ->
                        layout.sample(new SampledFile(PartitionAudit.path(partition, file), file.size(), true)));
        Set<String> toVerify = verifyFiles ? live.stream().map(DataFile::name).collect(Collectors.toSet()) : Set.of();
        for (FileInfo child : children) {
            String name = child.location().name();
            FaultyFile other = audit.otherSize.get(name);
            if (other != null) {
                RecordedSize.differs(
                        root.storage(),
                        child,
                        other.path(),
                        Objects.requireNonNull(other.expectedBytes()),
                        other.witness(),
                        layout);
            } else if (toVerify.contains(name) && name.endsWith(".parquet")) {
                ParquetCheck.verify(root.storage(), child, partition.isEmpty() ? name : partition + "/" + name, layout);
            }
        }
    }

    private boolean isDenied(String partition) {
        return denied.keySet().stream().anyMatch(folder -> (partition + "/").startsWith(folder + "/"));
    }

    static Map<String, DataFile> dataFiles(List<FileInfo> children) {
        Map<String, DataFile> files = new LinkedHashMap<>();
        for (FileInfo child : children) {
            DataFile file =
                    child.folder() ? null : DataFile.parse(child.location().name(), child.size());
            if (file != null) {
                files.put(file.name(), file);
            }
        }
        return files;
    }
}
