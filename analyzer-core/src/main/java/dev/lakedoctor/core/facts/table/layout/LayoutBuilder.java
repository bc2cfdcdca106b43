package dev.lakedoctor.core.facts.table.layout;

import dev.lakedoctor.core.internal.masking.Secrets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes a table's files and commits one at a time, in any order, and keeps no file. For one thread, and one use. */
public final class LayoutBuilder implements LiveFileListener {
    public static final int MOST_COMMITS = 500;
    private static final int MOST_LEFTOVERS = 200;
    private static final int MOST_OWNERS = 10;
    private static final int LIVE_SAMPLES = 4;
    private static final Comparator<OrphanFiles> OLDEST_FIRST = Comparator.comparing(
                    OrphanFiles::newest, Comparator.nullsFirst(Comparator.<Instant>naturalOrder()))
            .thenComparing(OrphanFiles::write);

    private final LiveFileListener listener;
    private final Histogram sizes = new Histogram();
    private final PartitionCounter partitions = new PartitionCounter();
    private final Map<String, OrphanFiles> leftovers = new HashMap<>();
    private final TreeSet<Commit> commits =
            new TreeSet<>(Comparator.comparing(Commit::time).thenComparing(Commit::id));
    private final List<Commit> otherHistory = new ArrayList<>();
    private final Map<LayoutPart, UnreadPart> unseen = new EnumMap<>(LayoutPart.class);
    /** Ordered by a hash, so that those which are kept lie all over the table. */
    private final TreeSet<SampledFile> liveSamples = new TreeSet<>(
            Comparator.comparingInt((SampledFile file) -> file.path().hashCode() * 0x9e3779b9)
                    .thenComparing(SampledFile::path));

    private @Nullable SampledFile reclaimableSample;
    private List<String> partitionColumns = List.of();
    private int bucketsPerPartition;
    private @Nullable String location;
    private @Nullable String mergeObstacle;
    private final Set<FileOwner> owners = new LinkedHashSet<>();
    private FolderSharing.Searched searched = FolderSharing.Searched.NOWHERE;
    private @Nullable String deletionObstacle;
    private Tally changeFiles = Tally.NONE;
    private Tally reclaimable = Tally.NONE;
    private FaultyFiles missing = FaultyFiles.NONE;
    private FaultyFiles truncated = FaultyFiles.NONE;
    private FaultyFiles sizeMismatches = FaultyFiles.NONE;
    private FaultyFiles corrupt = FaultyFiles.NONE;
    private @Nullable Long footersRead;

    /** {@code listener} hears of every live file too. */
    public LayoutBuilder(LiveFileListener listener) {
        this.listener = listener;
    }

    @Override
    public void live(String partition, long bytes, @Nullable String madeBy) {
        long size = Math.max(0, bytes);
        sizes.add(size);
        partitions.add(partition, size);
        listener.live(partition, size, madeBy);
    }

    /** Says that a partition has no more live files, which frees its memory. Optional. */
    public void partitionDone(String partition) {
        partitions.close(partition);
    }

    public void locatedAt(@Nullable String path) {
        location = path;
    }

    /** Says, in a sentence, why the table's files must not be merged. */
    public void mustNotMerge(String reason) {
        mergeObstacle = reason;
    }

    /** Says, in a sentence, why none of the table's files may be deleted. */
    public void mustNotDelete(String reason) {
        deletionObstacle = reason;
    }

    public void sharedWith(FileOwner owner) {
        if (owners.size() < MOST_OWNERS) {
            owners.add(owner);
        }
    }

    /** The other owners that are known so far. */
    public List<FileOwner> owners() {
        return List.copyOf(owners);
    }

    /** Says how far the search for other owners reached. */
    public void searched(FolderSharing.Searched reach) {
        searched = reach;
    }

    public void partitionedBy(List<String> columns) {
        partitionColumns = columns;
    }

    public void bucketed(int bucketsInEachPartition) {
        bucketsPerPartition = bucketsInEachPartition;
    }

    /** A live log file, delete file or deletion vector. */
    public void changeFile(long bytes) {
        changeFiles = changeFiles.plus(1, bytes);
    }

    /** A file that only older versions of the table need. */
    public void reclaimable(long bytes) {
        reclaimable = reclaimable.plus(1, bytes);
    }

    /** Offers a file that was seen on storage as a sample. A few live ones are kept, and the last one that is not live. */
    public void sample(SampledFile file) {
        if (!file.live()) {
            reclaimableSample = file;
        } else if (liveSamples.add(file) && liveSamples.size() > LIVE_SAMPLES) {
            liveSamples.pollLast();
        }
    }

    public void missing(FaultyFile file) {
        missing = missing.plus(file);
    }

    public void truncated(FaultyFile file) {
        truncated = truncated.plus(file);
    }

    public void sizeMismatch(FaultyFile file) {
        sizeMismatches = sizeMismatches.plus(file);
    }

    public void corrupt(FaultyFile file) {
        corrupt = corrupt.plus(file);
    }

    /** Whether any file was found to be cut short or corrupt. */
    public boolean hasDamage() {
        return truncated.count() + corrupt.count() > 0;
    }

    /** Counts files whose footers were checked. A call with 0 records that the check was asked for. */
    public void footersRead(long files) {
        footersRead = footersRead == null ? files : footersRead + files;
    }

    /** A file that no commit refers to, however young. The arguments are those of {@link OrphanFiles}. */
    public void orphan(String write, String path, long bytes, @Nullable Instant written) {
        leftovers.merge(write, new OrphanFiles(write, new Tally(1, bytes), written, path), OrphanFiles::plus);
        if (leftovers.size() > MOST_LEFTOVERS) {
            joinOldestLeftovers();
        }
    }

    /** Joins the older half under one name. It keeps their newest time, so nothing seems older than it is. */
    private void joinOldestLeftovers() {
        List<OrphanFiles> oldest = leftovers.values().stream()
                .sorted(OLDEST_FIRST)
                .limit(MOST_LEFTOVERS / 2)
                .toList();
        oldest.forEach(group -> leftovers.remove(group.write()));
        OrphanFiles joined = oldest.stream().reduce(OrphanFiles::plus).orElseThrow();
        String name = "earlier writes";
        leftovers.merge(
                name, new OrphanFiles(name, joined.size(), joined.newest(), joined.example()), OrphanFiles::plus);
    }

    public void commit(Commit commit) {
        commits.add(commit);
        if (commits.size() > MOST_COMMITS) {
            commits.pollFirst();
        }
    }

    /** Takes a bounded history, oldest first. What is not {@code ordinary} goes to {@link Layout#otherHistory}. */
    public void history(List<Commit> history, Predicate<Commit> ordinary) {
        for (Commit commit : history) {
            if (ordinary.test(commit)) {
                commit(commit);
            } else {
                otherHistory.add(commit);
            }
        }
    }

    /** Makes the checks of an aspect not-checked. The first reason is kept; see {@link UnreadPart}. */
    public void unseen(LayoutPart aspect, String needs) {
        if (!unseen.containsKey(aspect)) {
            unseen.put(aspect, new UnreadPart(aspect, needs));
        }
    }

    /** Notes a folder below the table's that may not be listed, so that what it holds is taken for neither sound nor lost. */
    public void unlisted(String folder) {
        unseenAll("permission to list " + folder, LayoutPart.PRESENCE, LayoutPart.ORPHANS);
    }

    public Layout build(TargetSize target) {
        return new Layout(
                location,
                target,
                partitionColumns,
                bucketsPerPartition,
                mergeObstacle,
                new FolderSharing(owners(), searched, deletionObstacle),
                sizes.total(),
                sizes.buckets(),
                partitions.finish(),
                changeFiles,
                reclaimable,
                missing,
                truncated,
                sizeMismatches,
                corrupt,
                footersRead,
                leftovers.values().stream()
                        .sorted(OLDEST_FIRST)
                        .map(group -> new OrphanFiles(
                                Secrets.mask(group.write()),
                                group.size(),
                                group.newest(),
                                Secrets.mask(group.example())))
                        .toList(),
                List.copyOf(commits),
                otherHistory,
                List.copyOf(unseen.values()),
                Stream.concat(liveSamples.stream(), Stream.ofNullable(reclaimableSample))
                        .map(file -> new SampledFile(Secrets.mask(file.path()), file.bytes(), file.live()))
                        .toList());
    }

    /** The same need for several parts. */
    public void unseenAll(String needs, LayoutPart... parts) {
        for (LayoutPart part : parts) {
            unseen(part, needs);
        }
    }
}
