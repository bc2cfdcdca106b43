package dev.lakedoctor.table.folder;

import dev.lakedoctor.core.evidence.FileInfo;
import dev.lakedoctor.core.facts.table.layout.FileOwner;
import dev.lakedoctor.core.facts.table.layout.LiveFileListener;
import dev.lakedoctor.table.files.FileOwners;
import dev.lakedoctor.table.files.TablePaths;
import java.nio.file.AccessDeniedException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One directory's listing, reduced while it is read to twelve bytes for each data file. */
final class Directory implements Consumer<FileInfo> {
    private static final int MOST_JOBS = 20_000;

    private final String path;
    private final boolean verify;
    private final List<String> folders = new ArrayList<>();
    private final List<FileInfo> toVerify = new ArrayList<>();
    private final Map<String, String> knownJobs = new HashMap<>();
    private final List<@Nullable String> jobs = new ArrayList<>();
    private long[] sizes = new long[4];
    private Instant newest = Instant.MIN;
    private int buckets;
    private final List<FileInfo> markers = new ArrayList<>();
    private FileOwner.@Nullable Kind namedBy;
    private @Nullable AccessDeniedException denied;

    Directory(String path, boolean verify) {
        this.path = path;
        this.verify = verify;
    }

    static Directory unlisted(String path, AccessDeniedException denied) {
        Directory directory = new Directory(path, false);
        directory.denied = denied;
        return directory;
    }

    @Override
    public void accept(FileInfo child) {
        String name = child.location().name();
        boolean hidden = TablePaths.isHidden(name);
        if (FileOwners.mayMark(child)) {
            markers.add(child);
        }
        if (child.folder()) {
            folders.add(name);
        } else if (!hidden && !name.endsWith("._COPYING_") && !name.endsWith("_$folder$")) {
            add(name, child);
        }
    }

    private void add(String name, FileInfo file) {
        if (jobs.size() == sizes.length) {
            sizes = Arrays.copyOf(sizes, sizes.length * 2);
        }
        sizes[jobs.size()] = file.size();
        if (namedBy == null && !name.startsWith("part-")) {
            namedBy = FileOwners.ofDataFile(name).orElse(null);
        }
        String job = null;
        int start = DataNames.jobStart(name);
        if (start >= 0) {
            String id = DataNames.job(name, start);
            job = knownJobs.size() < MOST_JOBS ? knownJobs.computeIfAbsent(id, same -> same) : knownJobs.get(id);
            buckets = Math.max(buckets, DataNames.bucket(name, start) + 1);
        }
        jobs.add(job);
        newest = file.modified().isAfter(newest) ? file.modified() : newest;
        if ((verify || file.size() == 0)
                && (name.endsWith(".parquet")
                        || name.endsWith(".parq")
                        || name.endsWith(".avro")
                        || name.indexOf('.') < 0)) {
            toVerify.add(file);
        }
    }

    void feed(LiveFileListener listener) {
        for (int at = 0; at < jobs.size(); at++) {
            listener.live(path, sizes[at], jobs.get(at));
        }
    }

    String path() {
        return path;
    }

    String pathOf(String child) {
        return path.isEmpty() ? child : path + "/" + child;
    }

    /** The names of its folders, in order. */
    List<String> folders() {
        Collections.sort(folders);
        return folders;
    }

    /** Files that are empty or whose footers were asked for, and that may be of a format with a frame. */
    List<FileInfo> toVerify() {
        return toVerify;
    }

    boolean hasFiles() {
        return !jobs.isEmpty();
    }

    Instant newest() {
        return newest;
    }

    int buckets() {
        return buckets;
    }

    /** The children that may show who owns it. */
    List<FileInfo> markers() {
        return markers;
    }

    /** The table format that names its data files as one of these is named. */
    FileOwner.@Nullable Kind namedBy() {
        return namedBy;
    }

    /** Why it could not be listed. */
    @Nullable
    AccessDeniedException denied() {
        return denied;
    }
}
