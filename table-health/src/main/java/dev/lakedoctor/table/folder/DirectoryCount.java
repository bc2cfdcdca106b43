package dev.lakedoctor.table.folder;

import dev.lakedoctor.core.evidence.FileInfo;
import dev.lakedoctor.core.evidence.Location;
import dev.lakedoctor.core.evidence.Storage;
import dev.lakedoctor.core.facts.table.layout.FileOwner.Kind;
import dev.lakedoctor.core.facts.table.layout.Tally;
import dev.lakedoctor.core.internal.smallfiles.SmallFilesRequest;
import dev.lakedoctor.table.files.FileOwners;
import dev.lakedoctor.table.files.TablePaths;
import dev.lakedoctor.table.smallfiles.SmallFilesAnalyzer;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link FolderCensus} needs of one directory. It can be worked out on any machine, from that directory alone.
 *
 * @param path below the folder, which is ""
 * @param folders the paths of those in it that are to be counted too
 * @param namedBy the table format that names its data files as one of these is named
 * @param smallByJob the small files of each Spark job, by the id in their names
 * @param denied why it may not be listed
 */
public record DirectoryCount(
        String path,
        List<String> folders,
        List<Kind> owners,
        @Nullable Kind namedBy,
        int buckets,
        Tally all,
        Tally small,
        Map<String, Tally> smallByJob,
        @Nullable String denied) {

    /** Hands over what lies directly in a directory. */
    public interface Listing {
        void list(Location directory, Consumer<FileInfo> each) throws IOException;
    }

    /** Counts a directory. The storage is asked only about subfolders whose names may be those of a table's metadata. */
    public static DirectoryCount of(
            Storage storage, Location root, String path, Listing listing, SmallFilesRequest request)
            throws IOException {
        Directory directory = new Directory(path, false);
        Set<Kind> owners;
        try {
            listing.list(path.isEmpty() ? root : root.child(path), directory);
            owners = ownersOf(storage, directory);
        } catch (NoSuchFileException | FileNotFoundException deletedMeanwhile) {
            return empty(path, null);
        } catch (AccessDeniedException denied) {
            return empty(path, Objects.requireNonNullElse(denied.getReason(), ""));
        }
        if (FolderOwners.claimAll(owners) && !path.isEmpty()) {
            return new DirectoryCount(
                    path, List.of(), List.copyOf(owners), null, 0, Tally.NONE, Tally.NONE, Map.of(), null);
        }
        long smallBelow = SmallFilesAnalyzer.smallBelow(FolderFormat.TARGET, request);
        Tally[] sums = {Tally.NONE, Tally.NONE};
        Map<String, Tally> byJob = new TreeMap<>();
        directory.feed((partition, bytes, job) -> {
            sums[0] = sums[0].plus(1, bytes);
            if (bytes < smallBelow) {
                sums[1] = sums[1].plus(1, bytes);
                if (job != null) {
                    byJob.merge(job, new Tally(1, bytes), Tally::plus);
                }
            }
        });
        List<String> folders = directory.folders().stream()
                .filter(name -> !TablePaths.isHidden(name))
                .map(directory::pathOf)
                .toList();
        return new DirectoryCount(
                path,
                folders,
                List.copyOf(owners),
                directory.namedBy(),
                directory.buckets(),
                sums[0],
                sums[1],
                byJob,
                null);
    }

    /** A listing may be a day old, and name a subfolder that is gone. */
    private static Set<Kind> ownersOf(Storage storage, Directory directory) throws IOException {
        try {
            return FileOwners.among(storage, directory.markers());
        } catch (NoSuchFileException | FileNotFoundException gone) {
            List<FileInfo> present = new ArrayList<>();
            for (FileInfo marker : directory.markers()) {
                storage.stat(marker.location()).ifPresent(present::add);
            }
            return FileOwners.among(storage, present);
        }
    }

    private static DirectoryCount empty(String path, @Nullable String denied) {
        return new DirectoryCount(path, List.of(), List.of(), null, 0, Tally.NONE, Tally.NONE, Map.of(), denied);
    }
}
