package dev.lakedoctor.table.smallfiles;

import dev.lakedoctor.core.facts.table.layout.Tally;
import dev.lakedoctor.core.facts.table.layout.TargetSize;
import dev.lakedoctor.core.report.SmallFilesReport.Directory;
import dev.lakedoctor.core.report.SmallFilesReport.Step;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Sums and ranks partitions in one pass. It holds only the ranked directories that have others below them. */
public final class SmallFileTotals {
    private static final int MOST_DIRECTORIES = 10_000;
    private static final int MOST_STEPS = 1000;
    private static final int MOST_TABLES = 10;
    private static final Directory NOTHING = new Directory("", 0, 0, 0, 0, 0);
    private static final Comparator<Directory> MOST_SMALL =
            Comparator.comparingLong(Directory::smallFiles).reversed().thenComparing(Directory::path);
    private static final Comparator<Step> BY_GAIN = Comparator.comparingDouble(
            step -> (double) (step.filesRead() - step.filesWritten()) / (double) Math.max(1, step.bytesRewritten()));

    private final int depth;
    private final TargetSize target;
    private final boolean mayMerge;
    private final Map<String, Directory> gathered = new HashMap<>();
    private final Ranking<Directory> directories = new Ranking<>(MOST_SMALL, MOST_DIRECTORIES);
    private final Ranking<Step> steps = new Ranking<>(BY_GAIN.reversed().thenComparing(Step::path), MOST_STEPS);
    private final Ranking<Directory> tables = new Ranking<>(MOST_SMALL, MOST_TABLES);
    private Directory own = NOTHING;
    private Directory inTables = NOTHING;
    private long partitionsWithSmallFiles;

    SmallFileTotals(int depth, TargetSize target, boolean mayMerge) {
        this.depth = depth;
        this.target = target;
        this.mayMerge = mayMerge;
    }

    /**
     * Adds the files that lie directly in a partition or directory.
     *
     * @param last whether it is certain that nothing will be added below it
     */
    public void add(String path, Tally all, Tally small, boolean last) {
        long saved = mayMerge ? Math.max(0, small.files() - target.filesFor(small.bytes())) : 0;
        Directory partition = new Directory(path, all.files(), all.bytes(), small.files(), small.bytes(), saved);
        own = plus(own, partition);
        partitionsWithSmallFiles += small.files() > 0 ? 1 : 0;
        if (saved > 0) {
            steps.add(new Step(path, small.files(), small.bytes(), small.files() - saved));
        }
        place(partition, last);
    }

    /** Adds a table below the folder, from its own report at the depth that {@link #depthBelow} gives. */
    public void addTable(String path, Directory total, List<Directory> ranked, long moreDirectories) {
        inTables = plus(inTables, total);
        tables.add(plus(named(path), total));
        directories.skip(moreDirectories);
        for (Directory part : depthBelow(path, depth) == 0 ? List.of(total) : ranked) {
            place(plus(named(part.path().isEmpty() ? path : path + "/" + part.path()), part), true);
        }
    }

    /** What is left of a depth below a directory. */
    public static int depthBelow(String path, int depth) {
        return Math.max(0, depth - path.split("/", -1).length);
    }

    /** The directory that a path counts under. */
    String ancestor(String path) {
        int end = 0;
        for (int level = 0; level < depth; level++) {
            end = path.indexOf('/', level == 0 ? 0 : end + 1);
            if (end < 0) {
                return path;
            }
        }
        return path.substring(0, end);
    }

    private void place(Directory directory, boolean last) {
        String ancestor = ancestor(directory.path());
        if (last && ancestor.equals(directory.path())) {
            rank(directory);
        } else {
            gathered.put(ancestor, plus(gathered.getOrDefault(ancestor, named(ancestor)), directory));
        }
    }

    private void rank(Directory directory) {
        if (directory.smallFiles() > 0) {
            directories.add(directory);
        }
    }

    /** The ranked directories, once all has been added. */
    Ranking<Directory> finish() {
        gathered.values().forEach(this::rank);
        gathered.clear();
        return directories;
    }

    Directory total() {
        return plus(own, inTables);
    }

    /** The total without the tables below the folder. */
    Directory own() {
        return own;
    }

    long partitionsWithSmallFiles() {
        return partitionsWithSmallFiles;
    }

    Ranking<Step> steps() {
        return steps;
    }

    /** The tables below the folder. */
    Ranking<Directory> tables() {
        return tables;
    }

    private static Directory named(String path) {
        return new Directory(path, 0, 0, 0, 0, 0);
    }

    private static Directory plus(Directory sum, Directory more) {
        return new Directory(
                sum.path(),
                sum.files() + more.files(),
                sum.bytes() + more.bytes(),
                sum.smallFiles() + more.smallFiles(),
                sum.smallBytes() + more.smallBytes(),
                sum.filesSaved() + more.filesSaved());
    }
}
