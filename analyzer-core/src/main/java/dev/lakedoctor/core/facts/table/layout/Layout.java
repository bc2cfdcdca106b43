package dev.lakedoctor.core.facts.table.layout;

import dev.lakedoctor.core.internal.masking.Secrets;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files and commits of a table, in the same terms for every format. Its size is bounded whatever the table's.
 *
 * @param location where the table lives, for commands; absent where a copy does not tell
 * @param partitionColumns in the order of the path, where they are known
 * @param bucketsPerPartition how many files bucketing forces on a partition; 0 without bucketing
 * @param mergeObstacle why its files must not be merged, as a sentence
 * @param sharing what else may need its files; absent from facts that were stored without it
 * @param live the data files of the current snapshot. A Hudi file slice counts once, with the bytes of its logs
 * @param changeFiles live log files, delete files and deletion vectors, which readers merge with the data files
 * @param reclaimable files that only older versions need
 * @param sizeMismatches whole files of another length than the table records; absent like {@code sharing}
 * @param footersRead how many files had their Parquet footer checked; absent if that was not asked for
 * @param commits the newest, oldest first
 * @param otherHistory the newest of what {@code commits} leaves out, oldest first: Hudi's archived commits, rollbacks
 *     and restores, and Iceberg's rollbacks and changes of metadata
 * @param samples a few of the data files that were seen on storage
 */
public record Layout(
        @Nullable String location,
        TargetSize target,
        List<String> partitionColumns,
        int bucketsPerPartition,
        @Nullable String mergeObstacle,
        @Nullable FolderSharing sharing,
        Tally live,
        List<SizeBucket> sizes,
        Partitions partitions,
        Tally changeFiles,
        Tally reclaimable,
        FaultyFiles missing,
        FaultyFiles truncated,
        @Nullable FaultyFiles sizeMismatches,
        FaultyFiles corrupt,
        @Nullable Long footersRead,
        List<OrphanFiles> leftovers,
        List<Commit> commits,
        List<Commit> otherHistory,
        List<UnreadPart> unseen,
        List<SampledFile> samples) {
    public Layout {
        location = location == null ? null : Secrets.mask(location);
        partitionColumns = List.copyOf(partitionColumns);
        sizes = List.copyOf(sizes);
        leftovers = List.copyOf(leftovers);
        commits = List.copyOf(commits);
        otherHistory = List.copyOf(otherHistory);
        unseen = List.copyOf(unseen);
        samples = List.copyOf(samples);
    }

    /** The table's recent history, oldest first: {@link #commits} and {@link #otherHistory} together. */
    public List<Commit> history() {
        return Stream.concat(otherHistory.stream(), commits.stream())
                .sorted(Comparator.comparing(Commit::time))
                .toList();
    }

    /** What it would take to see an aspect that was not seen. */
    public Optional<String> needs(LayoutPart aspect) {
        return unseen.stream()
                .filter(gap -> gap.aspect() == aspect)
                .map(UnreadPart::needs)
                .findFirst();
    }

    /** What is lacking to hold each live file against what storage has. */
    public Optional<String> needsToCompareWithStorage() {
        return needs(LayoutPart.PRESENCE).or(() -> needs(LayoutPart.LIVE_FILES));
    }
}
