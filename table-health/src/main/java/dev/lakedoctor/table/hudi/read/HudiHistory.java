package dev.lakedoctor.table.hudi.read;

import dev.lakedoctor.core.evidence.Location;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.facts.table.Origin;
import dev.lakedoctor.core.facts.table.hudi.HudiInstant;
import dev.lakedoctor.core.facts.table.hudi.WriterZone;
import dev.lakedoctor.core.internal.lakehouse.hudi.settings.HudiKeys;
import dev.lakedoctor.table.commits.CommitCollector;
import dev.lakedoctor.table.commits.TableIdentity;
import dev.lakedoctor.table.files.TablePaths;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A Hudi table's history: its active timeline, its archive, and whether the two reach back to its first commit. */
public final class HudiHistory {
    private static final int DEEPEST_PARTITION = 8;

    private final Source given;
    private final TimelineFolder listed;
    private final TableClock clock;
    private final boolean mergeOnRead;
    private final CommitCollector collector;
    private final TimelineReplay replay;

    HudiHistory(Source given, TimelineFolder listed, TableClock clock, boolean mergeOnRead, CommitCollector collector) {
        this.given = given;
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
        HudiHistory history = new HudiHistory(folder, listed, clock, mergeOnRead, collector);
        TimelineScan timeline = new TimelineScan(listed, clock, mergeOnRead, history::add);
        timeline.read(instant -> instant.completed() && TimelineReplay.takes(instant.action()), null);
        timeline.asListed().damage().stream()
                .filter(damage -> damage.path().endsWith("commit"))
                .forEach(damage -> collector.note(damage.path() + " " + damage.problem() + "."));
        history.finish(true);
        Location root = TableFolders.root(folder);
        return new TableIdentity(
                properties.values().getOrDefault(HudiKeys.TABLE_NAME, root.name()),
                folder.origin() == Origin.STORAGE ? root.value() : null);
    }

    /** Takes an instant of the active timeline. */
    void add(HudiInstant instant, @Nullable CommitFile file) {
        replay.add(instant, file);
    }

    /** Reads the archive, and hands the history to the collector. {@code hasContents} is false for a listing. */
    void finish(boolean hasContents) throws IOException {
        boolean whole = hasContents && ArchivedCommits.read(listed, clock, mergeOnRead, replay, collector);
        if (whole && !listed.hoodie().equals(given) && hasOlderFile(given, "", 0)) {
            whole = false;
            collector.note(
                    "The table has data files from before its first known commit, so the start of its archived timeline is gone.");
        }
        replay.replay(whole);
    }

    /** Looks into the first partition by name, which in a table partitioned by date is the oldest. */
    private boolean hasOlderFile(Source folder, String partition, int depth) throws IOException {
        List<Source> children;
        try {
            children = folder.children();
        } catch (AccessDeniedException | NoSuchFileException | FileNotFoundException unlisted) {
            return false;
        }
        Source below = null;
        for (Source child : children) {
            DataFile file = child.isFolder() ? null : DataFile.parse(child.fileName(), 0);
            if (file != null && replay.predates(partition, file)) {
                return true;
            }
            below = below == null && child.isFolder() && !TablePaths.isHidden(child.fileName()) ? child : below;
        }
        return below != null
                && depth < DEEPEST_PARTITION
                && hasOlderFile(
                        below, partition.isEmpty() ? below.fileName() : partition + "/" + below.fileName(), depth + 1);
    }
}
