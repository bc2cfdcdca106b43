package dev.lakedoctor.table.files;

import dev.lakedoctor.core.evidence.FactsCollector;
import dev.lakedoctor.core.evidence.FileInfo;
import dev.lakedoctor.core.evidence.Location;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.facts.table.Origin;
import dev.lakedoctor.core.facts.table.layout.FaultyFile;
import dev.lakedoctor.core.facts.table.layout.FileOwner;
import dev.lakedoctor.core.facts.table.layout.LayoutBuilder;
import dev.lakedoctor.core.facts.table.layout.LayoutPart;
import dev.lakedoctor.core.facts.table.layout.SampledFile;
import dev.lakedoctor.core.internal.read.FolderWalker;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.table.files.FileStates.State;
import dev.lakedoctor.table.format.TableFormats;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files that a table's metadata names, by their paths below its folder, and their comparison with storage. The
 * metadata is read first, so a commit during the listing can only add files that are too young to be orphans.
 */
public final class ReferencedFiles {
    public static final long UNKNOWN_SIZE = -1;

    private static final int PROBES = 50;
    private static final int MOST_CONFIRMED = 200;
    private static final int MISSING_AT_A_TIME = 50_000;
    private static final int SAMPLES_OFFERED = 8;
    private static final Pattern DATA_FILE = Pattern.compile("\\.(?:parquet|orc|avro|puffin)$");

    private final PathIndex paths = new PathIndex();
    private final FileStates files = new FileStates();
    private final LayoutBuilder layout;
    private final FileOwner.Kind format;
    private final FactsCollector collector;
    private final Set<String> unlisted = new HashSet<>();
    private final boolean verify;
    private final Set<Location> ownMetadata = new HashSet<>();
    private String witness = "";
    private long outside;
    private boolean listed;

    public ReferencedFiles(FileOwner.Kind format, LayoutBuilder layout, FactsCollector collector) {
        this.format = format;
        this.layout = layout;
        this.collector = collector;
        this.verify = collector.options().verifyFiles();
    }

    /** What becomes of the files on storage that are not live. */
    public interface NonLiveFiles {
        /** A file that older versions need, with the latest time that {@link #kept} was given for it. */
        void kept(Instant since, long bytes);

        /** Whether a data file that nothing names is accounted for, and so no orphan. */
        default boolean explains(FileInfo unreferenced) {
            return false;
        }
    }

    /** The numbers by which files are known here. A reader may add paths, and keep more facts under their numbers. */
    public PathIndex paths() {
        return paths;
    }

    /** A file that the current snapshot needs. {@code snapshot} is what a finding calls that snapshot. */
    public void live(int file, long bytes, String snapshot) {
        files.live(file, bytes);
        witness = snapshot;
    }

    public void live(String path, long bytes, String snapshot) {
        live(paths.add(path), bytes, snapshot);
    }

    public void kept(String path, Instant since) {
        files.kept(paths.add(path), since);
    }

    /** A live file out of the table's folder, which is never followed. */
    public void outside() {
        outside++;
    }

    /**
     * Lists the table's folder once, and tells the layout of each difference.
     *
     * @param root absent where the evidence is the metadata alone
     * @param inPlace whether the table surely lives here, so that having no data file at all is a loss
     */
    public void compare(@Nullable Source root, boolean inPlace, NonLiveFiles nonLive) throws IOException {
        if (outside > 0) {
            unseen("the " + Words.count(outside, "live file")
                    + " outside the table's folder, where lakedoctor does not look");
        }
        if (root == null || (!inPlace && !collector.options().heldData() && hasLiveFiles() && !holdsAny(root))) {
            unseen("the table's data files, none of which is here");
            return;
        }
        if (verify) {
            layout.footersRead(0);
        }
        List<String> metadataFolders = TableFormats.metadataFolders();
        List<String> foreign = new ArrayList<>();
        FolderWalker.from(
                root,
                this::needsCloserLook,
                (folder, children) -> {
                    String prefix = folder.isEmpty() ? "" : folder + "/";
                    // A clean-up passes over hidden folders, so what they hold is not at risk.
                    boolean visible = Stream.of(folder.split("/", -1)).noneMatch(TablePaths::isHidden);
                    if (!folder.isEmpty()
                            && visible
                            && foreign.stream().noneMatch(prefix::startsWith)
                            && isForeign(root, folder, children)) {
                        foreign.add(prefix);
                    }
                    boolean ours = visible && foreign.stream().noneMatch(prefix::startsWith);
                    for (FileInfo child : children) {
                        if (!child.folder()) {
                            see(root, prefix + child.location().name(), child, ours, nonLive);
                        }
                    }
                    return children.stream()
                            .filter(child -> child.folder()
                                    && !metadataFolders.contains(
                                            child.location().name()))
                            .toList();
                },
                (folder, denied) -> notListed(root, folder, denied));
        reportMissing(root);
        reportKept(nonLive);
        spread(State.LIVE_AND_FOUND, SAMPLES_OFFERED).forEach(file -> sample(file, true));
        layout.owners().stream()
                .filter(owner ->
                        owner.place() == FileOwner.Place.SAME && owner.kind().isTableFormat())
                .findFirst()
                .ifPresent(owner -> layout.unseen(
                        LayoutPart.ORPHANS,
                        "a folder that the table has to itself: the files that it does not name may belong to "
                                + owner.describe()));
        listed = unlisted.isEmpty();
    }

    /** Names a folder of the table's own metadata, which is then not taken for another table's. */
    public void metadataIn(Location folder) {
        ownMetadata.add(folder);
    }

    /** Marks a file that is as the metadata says, so that the listing need not hold it. Runs on several threads. */
    private boolean needsCloserLook(String folder, FileInfo child) {
        if (child.folder()) {
            return true;
        }
        String name = child.location().name();
        int file = paths.find(folder.isEmpty() ? name : folder + "/" + name);
        if (files.is(file, State.LIVE)) {
            if (verify || (files.size(file) >= 0 && files.size(file) != child.size())) {
                return true;
            }
        } else if (!files.is(file, State.KEPT)) {
            return !TablePaths.isHidden(name) || FileOwners.mayMark(child);
        }
        files.found(file, child.size());
        return false;
    }

    private boolean isForeign(Source root, String folder, List<FileInfo> children) throws IOException {
        if (ownMetadata.contains(root.location().child(folder))) {
            return true;
        }
        List<FileInfo> markers = children.stream()
                .filter(child -> !ownMetadata.contains(child.location()))
                .toList();
        try {
            Set<FileOwner.Kind> kinds = FileOwners.among(root.storage(), markers);
            // A table that was converted from plain files keeps their markers, which no longer decide anything.
            kinds.remove(FileOwner.Kind.COMMIT_MARKERS);
            kinds.forEach(kind -> layout.sharedWith(new FileOwner(kind, FileOwner.Place.BELOW, folder)));
            return !kinds.isEmpty();
        } catch (AccessDeniedException denied) {
            notListed(root, folder, denied);
            return true;
        }
    }

    private void notListed(Source root, String folder, AccessDeniedException denied) {
        String prefix = folder + "/";
        if (Stream.of(folder.split("/", -1)).anyMatch(TablePaths::isHidden)
                && files.in(State.LIVE).mapToObj(paths::path).noneMatch(path -> path.startsWith(prefix))) {
            return;
        }
        unlisted.add(prefix);
        layout.unlisted(folder);
        collector.unreadable(TablePaths.nameBelow(root, folder), denied);
    }

    /** Whether {@link #compare} saw all of the table's data files. */
    public boolean wasListed() {
        return listed;
    }

    public void unseen(String needs) {
        layout.unseenAll(needs, LayoutPart.PRESENCE, LayoutPart.ORPHANS);
    }

    private boolean hasLiveFiles() {
        return files.in(State.LIVE).findAny().isPresent();
    }

    /** At most so many of the files in a state, taken at even steps. */
    private IntStream spread(State state, int most) {
        int[] all = files.in(state).toArray();
        int count = Math.min(most, all.length);
        return IntStream.range(0, count).map(at -> all[(int) ((long) at * all.length / count)]);
    }

    private void sample(int file, boolean live) {
        layout.sample(new SampledFile(paths.path(file), files.size(file), live));
    }

    private boolean holdsAny(Source root) throws IOException {
        for (String path : IntStream.concat(spread(State.LIVE, PROBES), spread(State.KEPT, PROBES))
                .mapToObj(paths::path)
                .toList()) {
            try {
                if (root.child(path).isPresent()) {
                    return true;
                }
            } catch (AccessDeniedException folderIsThere) {
                return true;
            }
        }
        return false;
    }

    private void see(Source root, String path, FileInfo file, boolean ours, NonLiveFiles nonLive) throws IOException {
        int known = paths.find(path);
        if (files.is(known, State.LIVE)) {
            check(root, path, file, known);
        } else if (ours
                && !TablePaths.isHidden(file.location().name())
                && DATA_FILE.matcher(path).find()
                && !nonLive.explains(file)) {
            FileOwners.ofDataFile(file.location().name())
                    .filter(kind -> kind != format)
                    .ifPresent(kind -> layout.sharedWith(new FileOwner(kind, FileOwner.Place.SAME, "")));
            Instant written = root.origin() == Origin.COPY_WITHOUT_TIMES ? null : file.modified();
            String write = written == null
                    ? "writes of unknown time"
                    : "the hour from " + written.truncatedTo(ChronoUnit.HOURS);
            layout.orphan(write, path, file.size(), written);
        }
    }

    private void check(Source root, String path, FileInfo file, int known) throws IOException {
        long recorded = files.size(known);
        files.found(known, file.size());
        if (recorded >= 0 && file.size() != recorded) {
            RecordedSize.differs(root.storage(), file, path, recorded, witness, layout);
        } else if (verify && path.endsWith(".parquet")) {
            ParquetCheck.verify(root.storage(), file, path, layout);
        }
    }

    /** The file that has waited longest is the sample, since a clean-up takes it first. */
    private void reportKept(NonLiveFiles nonLive) {
        files.in(State.KEPT_AND_FOUND).forEach(file -> {
            layout.reclaimable(files.size(file));
            nonLive.kept(files.keptSince(file), files.size(file));
        });
        files.in(State.KEPT_AND_FOUND)
                .reduce((one, other) -> files.keptSince(other).isBefore(files.keptSince(one)) ? other : one)
                .ifPresent(file -> sample(file, false));
    }

    /** A listing can lag or leave out a linked folder, so a file is asked for by name until many have proved gone. */
    private void reportMissing(Source root) throws IOException {
        int[] unseen = files.in(State.LIVE).toArray();
        long gone = 0;
        for (int from = 0; from < unseen.length; from += MISSING_AT_A_TIME) {
            Map<String, Integer> byPath = new TreeMap<>();
            Arrays.stream(unseen, from, Math.min(unseen.length, from + MISSING_AT_A_TIME))
                    .forEach(file -> byPath.put(paths.path(file), file));
            for (Map.Entry<String, Integer> file : byPath.entrySet()) {
                if (!isUnlisted(file.getKey())
                        && isMissing(root, file.getKey(), file.getValue(), gone < MOST_CONFIRMED)) {
                    gone++;
                    long recorded = files.size(file.getValue());
                    layout.missing(new FaultyFile(file.getKey(), recorded < 0 ? null : recorded, 0, witness));
                }
            }
        }
    }

    private boolean isMissing(Source root, String path, int known, boolean confirm) throws IOException {
        Optional<Source> found;
        try {
            found = confirm ? root.child(path) : Optional.empty();
        } catch (AccessDeniedException denied) {
            notListed(root, path.replaceFirst("/[^/]*$", ""), denied);
            return false;
        }
        if (found.isPresent()) {
            check(root, path, found.get().info(), known);
        }
        return found.isEmpty();
    }

    private boolean isUnlisted(String path) {
        for (int slash = path.indexOf('/'); slash >= 0; slash = path.indexOf('/', slash + 1)) {
            if (unlisted.contains(path.substring(0, slash + 1))) {
                return true;
            }
        }
        return false;
    }
}
