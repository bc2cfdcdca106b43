package dev.lakedoctor.table.iceberg;

import dev.lakedoctor.core.facts.table.layout.CommitKind;
import dev.lakedoctor.core.internal.read.Prefetcher;
import dev.lakedoctor.table.commits.CommitBuilder;
import dev.lakedoctor.table.commits.CommitCollector;
import dev.lakedoctor.table.commits.CommitFilter;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ManifestReader;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotParser;
import org.apache.iceberg.TableMetadata;

/**
 * The partitions and files of snapshots, which only their manifests name. That takes several storage calls for each
 * snapshot, so without a filter that needs them only the newest are read.
 */
final class SnapshotFiles {
    private static final int NEWEST = 100;
    private static final int SHRINKING_IN_ANALYSIS = 3;
    private static final long MOST_MANIFEST_BYTES = 64 << 20;

    private final TableMetadata metadata;
    private final MetadataFileIo io;
    private final CommitCollector collector;

    /** What is left for finding emptied partitions, which takes every manifest of a snapshot. */
    private long budget;

    SnapshotFiles(TableMetadata metadata, MetadataFileIo io, CommitCollector collector) {
        this.metadata = metadata;
        this.io = io;
        this.collector = collector;
        budget = Math.min(collector.mostBytes(), MOST_MANIFEST_BYTES);
    }

    /** Gives, by snapshot id, commits that have been told their partitions and files. */
    Map<Long, CommitBuilder> describe(List<Snapshot> oldestFirst) throws IOException {
        Map<Long, CommitBuilder> commits = new HashMap<>();
        Prefetcher.each(choose(oldestFirst), io.parallelism(), this::read, (snapshot, files) -> {
            if (files.isEmpty()) {
                collector.note(
                        "The manifests of some snapshots cannot be read, so their partitions and files are not known.");
                return;
            }
            Changed changed = files.get();
            CommitBuilder commit = collector.newCommit().touched(changed.touched());
            changed.paths().forEach(commit::file);
            emptied(snapshot, changed.onlyRemovedFrom()).ifPresent(commit::removed);
            commits.put(snapshot.snapshotId(), commit);
        });
        return commits;
    }

    /** Newest first. */
    private List<Snapshot> choose(List<Snapshot> oldestFirst) {
        boolean partitioned = metadata.specs().stream().anyMatch(PartitionSpec::isPartitioned);
        CommitFilter filter = collector.filter();
        int anyLeft = collector.wantsWholeHistory() && partitioned ? NEWEST : 0;
        int shrinkingLeft = !partitioned ? 0 : collector.wantsWholeHistory() ? NEWEST : SHRINKING_IN_ANALYSIS;
        List<Snapshot> chosen = new ArrayList<>();
        for (int at = oldestFirst.size() - 1; at >= 0; at--) {
            Snapshot snapshot = oldestFirst.get(at);
            SnapshotCounts counts = new SnapshotCounts(snapshot);
            boolean needed =
                    filter.file() != null || (filter.partition() != null && partitioned && !counts.namesPartitions());
            if (filter.covers(Instant.ofEpochMilli(snapshot.timestampMillis()))
                    && (needed
                            || anyLeft-- > 0
                            || (counts.shrinks() && counts.kind() != CommitKind.MAINTENANCE && shrinkingLeft-- > 0))) {
                chosen.add(snapshot);
            }
        }
        return chosen;
    }

    private record Changed(Set<String> touched, Set<String> onlyRemovedFrom, List<String> paths) {}

    private Optional<Changed> read(Snapshot kept) {
        Snapshot snapshot = copy(kept);
        Changed changed = new Changed(new HashSet<>(), new HashSet<>(), new ArrayList<>());
        try {
            snapshot.removedDataFiles(io)
                    .forEach(file -> changed.onlyRemovedFrom().add(take(file, changed)));
            snapshot.addedDataFiles(io)
                    .forEach(file -> changed.onlyRemovedFrom().remove(take(file, changed)));
            snapshot.addedDeleteFiles(io).forEach(file -> take(file, changed));
            snapshot.removedDeleteFiles(io).forEach(file -> take(file, changed));
            return Optional.of(changed);
        } catch (RuntimeException unreadable) {
            return Optional.empty();
        }
    }

    /** A snapshot holds on to whatever was read through it. */
    private static Snapshot copy(Snapshot snapshot) {
        return snapshot.manifestListLocation() == null
                ? snapshot
                : SnapshotParser.fromJson(SnapshotParser.toJson(snapshot));
    }

    private String take(ContentFile<?> file, Changed changed) {
        String partition = partition(file);
        changed.touched().add(partition);
        if (collector.filter().file() != null) {
            changed.paths().add(file.location());
            if (file instanceof DeleteFile deletes && deletes.referencedDataFile() != null) {
                changed.paths().add(deletes.referencedDataFile());
            }
        }
        return partition;
    }

    private String partition(ContentFile<?> file) {
        return metadata.spec(file.specId()).partitionToPath(file.partition());
    }

    private Optional<Set<String>> emptied(Snapshot snapshot, Set<String> candidates) {
        if (candidates.isEmpty() || new SnapshotCounts(snapshot).kind() == CommitKind.MAINTENANCE) {
            return Optional.of(Set.of());
        }
        try {
            for (ManifestFile manifest : copy(snapshot).dataManifests(io)) {
                if (candidates.isEmpty() || !(manifest.hasAddedFiles() || manifest.hasExistingFiles())) {
                    continue;
                }
                budget -= manifest.length();
                if (budget < 0) {
                    return Optional.empty();
                }
                try (ManifestReader<DataFile> files =
                        ManifestFiles.read(manifest, io, metadata.specsById()).select(List.of("partition"))) {
                    files.forEach(file -> candidates.remove(files.spec().partitionToPath(file.partition())));
                }
            }
            return Optional.of(candidates);
        } catch (IOException | RuntimeException unreadable) {
            return Optional.empty();
        }
    }
}
