package dev.lakedoctor.table.hudi.read;

import dev.lakedoctor.core.evidence.FileInfo;
import dev.lakedoctor.core.evidence.Location;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.facts.table.Origin;
import dev.lakedoctor.core.facts.table.hudi.HudiInstant;
import dev.lakedoctor.core.facts.table.hudi.WriterZone;
import dev.lakedoctor.core.internal.lakehouse.hudi.settings.HudiKeys;
import dev.lakedoctor.core.internal.read.FolderWalker;
import dev.lakedoctor.table.commits.CommitCollector;
import dev.lakedoctor.table.commits.TableIdentity;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A Hudi table's history: its active timeline, its archive, and whether the two reach back to its first commit. */
public final class HudiHistory {
    private static final int DEEPEST_PARTITION = 8;
    private static final int MOST_FOLDERS = 500;

    private final TimelineFolder listed;
    private final TableClock clock;
    private final boolean mergeOnRead;
    private final CommitCollector collector;
    private final TimelineReplay replay;

    /** The instant times of the file slices that were seen on storage. */
    private final Set<String> sliceTimes = new HashSet<>();

    /** Those of log files alone, which below table version 8 may be the time of a plan or of a failed write. */
    private final Set<String> logTimes = new HashSet<>();

    HudiHistory(TimelineFolder listed, TableClock clock, boolean mergeOnRead, CommitCollector collector) {
        this.listed = listed;
        this.clock = clock;
        this.mergeOnRead = mergeOnRead;
        this.collector = collector;
        replay = new TimelineReplay(collector, listed.hasOwnFolder());
    }

    /** Reads all of the history of a table's folder, or of its .hoodie folder, and nothing else of the table. */
    public static TableIdentity read(Source folder, Options options, CommitCollector collector) throws IOException {
        Source hoodie = TableFolders.metadataOf(folder);
        TableProperties properties = TableProperties.read(hoodie, TableFolders.HOODIE);
        TableScan.requireKnownVersion(properties);
        TimelineFolder listed = TimelineFolder.list(hoodie, TableFolders.HOODIE, properties);
        TableClock clock =
                TableClock.of(listed.instants(), properties, options.timezone().orElse(null), true);
        if (clock.zone().basis() == WriterZone.Basis.ASSUMED) {
            collector.note(
                    "Nothing tells the writer's time zone, so instant times are read as UTC. Give the zone if it was another.");
        }
        boolean mergeOnRead = TableScan.MERGE_ON_READ.equals(TableScan.type(properties, listed));
        HudiHistory history = new HudiHistory(listed, clock, mergeOnRead, collector);
        TimelineScan timeline = new TimelineScan(listed, clock, mergeOnRead, history::add);
        timeline.read(instant -> instant.completed() && TimelineReplay.takes(instant.action()), null);
        timeline.asListed().damage().stream()
                .filter(damage -> damage.path().endsWith("commit"))
                .forEach(damage -> collector.note(damage.path() + " " + damage.problem() + "."));
        if (!hoodie.equals(folder)) {
            history.listDataFiles(folder);
        }
        history.finish(true, Set.of());
        Location root = TableFolders.root(folder);
        return new TableIdentity(
                properties.values().getOrDefault(HudiKeys.TABLE_NAME, root.name()),
                folder.origin() == Origin.STORAGE ? root.value() : null);
    }

    /** Takes an instant of the active timeline. */
    void add(HudiInstant instant, @Nullable CommitFile file) {
        replay.add(instant, file);
    }

    /**
     * Reads the archive, and hands the history to the collector.
     *
     * @param hasContents false for a listing
     * @param liveSlices the instant times of the live file slices, where a scan has found them
     */
    void finish(boolean hasContents, Set<String> liveSlices) throws IOException {
        sliceTimes.addAll(liveSlices);
        boolean whole = hasContents && ArchivedCommits.read(listed, clock, mergeOnRead, replay, collector);
        if (whole && hasFilesOfUnknownCommits()) {
            whole = false;
            collector.note("The table has data files from before its first known commit, or from between two archived"
                    + " ones. Either a part of its archived timeline is gone, or a failed write left them.");
        }
        replay.replay(whole);
    }

    /** Hudi takes every file from before the active timeline for committed, so its rows count. */
    private boolean hasFilesOfUnknownCommits() {
        String firstActive = listed.instants().stream()
                .filter(instant -> instant.action().isCommit())
                .map(InstantFiles::time)
                .findFirst()
                .orElse("");
        return sliceTimes.stream().anyMatch(time -> time.compareTo(firstActive) < 0 && !replay.hasCommit(time))
                || logTimes.stream()
                        .min(Comparator.naturalOrder())
                        .filter(time -> time.compareTo(firstActive) < 0 && replay.predates(time))
                        .isPresent();
    }

    /** Looks into the first partitions by name, which in a table partitioned by date are the oldest. */
    private void listDataFiles(Source table) throws IOException {
        int[] budget = {MOST_FOLDERS};
        FolderWalker.Visitor visitor = (path, children) -> {
            if (!path.isEmpty()
                    && children.stream()
                            .anyMatch(child -> child.location().name().equals(TableFolders.HOODIE))) {
                // Another table, kept inside this one's folder.
                return List.of();
            }
            DataScan.dataFiles(children)
                    .values()
                    .forEach(file -> (file.log() ? logTimes : sliceTimes).add(file.instant()));
            // One folder is followed even past the budget, so that the files below deep partitions are reached.
            List<FileInfo> next = children.stream()
                    .filter(child -> child.folder()
                            && !child.location().name().startsWith(".")
                            && path.split("/", -1).length < DEEPEST_PARTITION)
                    .limit(Math.max(1, budget[0]))
                    .toList();
            budget[0] -= next.size();
            return next;
        };
        try {
            FolderWalker.from(table, visitor, (path, denied) -> {});
        } catch (AccessDeniedException unlisted) {
            // The timeline alone gives a history.
        }
    }
}
