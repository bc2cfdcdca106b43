package dev.lakedoctor.table.folder;

import dev.lakedoctor.core.evidence.FactsCollector;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.facts.table.layout.FileOwner.Kind;
import dev.lakedoctor.core.facts.table.layout.LayoutBuilder;
import dev.lakedoctor.core.facts.table.layout.LiveFileListener;
import dev.lakedoctor.core.internal.smallfiles.SmallFilesRequest;
import dev.lakedoctor.core.report.SmallFilesReport;
import dev.lakedoctor.table.files.TablePaths;
import dev.lakedoctor.table.smallfiles.FileTotals;
import dev.lakedoctor.table.smallfiles.SmallFilesAnalyzer;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Makes the report on small files of a folder whose directories were counted elsewhere. It decides as {@link FolderScan}
 * does, except that it names the tables in the folder, so that their live files can be counted too.
 */
public final class FolderCensus {
    private final Source root;
    private final FactsCollector collector = new FactsCollector(Options.defaults());
    private final LayoutBuilder layout = new LayoutBuilder(LiveFileListener.IGNORE);
    private final FolderOwners owners;
    private final Set<String> leftOut = new HashSet<>();
    private final List<String> tables = new ArrayList<>();
    private int buckets;
    private boolean columnsKnown;

    /** Refuses a part of a table. */
    public FolderCensus(Source root) throws IOException {
        this.root = root;
        owners = new FolderOwners(root, layout, collector);
        owners.findAround();
    }

    /** Notes who owns a directory. They must come level by level, and within a level in the order of their names. */
    public void take(DirectoryCount directory) throws IOException {
        String path = directory.path();
        if (isLeftOut(leftOut, path)) {
            return;
        }
        Set<Kind> kinds = new TreeSet<>(directory.owners());
        if (directory.denied() != null) {
            IOException denied =
                    new AccessDeniedException(null, null, directory.denied().isEmpty() ? null : directory.denied());
            if (path.isEmpty()) {
                throw denied;
            }
            collector.unreadable(TablePaths.nameBelow(root, path), denied);
            leftOut.add(path);
        } else if (!path.isEmpty() && kinds.stream().anyMatch(Kind::isTableFormat)) {
            tables.add(path);
            leftOut.add(path);
        } else if (owners.isLeftOut(path, kinds, directory.namedBy())) {
            leftOut.add(path);
        } else {
            buckets = Math.max(buckets, directory.buckets());
            if (directory.all().files() > 0 && !columnsKnown && !path.isEmpty()) {
                columnsKnown = true;
                layout.partitionedBy(DataNames.partitionColumns(path));
            }
        }
    }

    /** The paths of the tables in the folder. */
    public List<String> tables() {
        return List.copyOf(tables);
    }

    /** The directories whose listings do not count, nor those of any below them. */
    public Set<String> leftOut() {
        return Set.copyOf(leftOut);
    }

    /** Whether a directory is one of those, or lies below one. */
    public static boolean isLeftOut(Set<String> leftOut, String path) {
        for (int end = path.length(); end > 0; end = path.lastIndexOf('/', end - 1)) {
            if (leftOut.contains(path.substring(0, end))) {
                return true;
            }
        }
        return false;
    }

    /** Notes a table whose live files cannot be told. {@code cause} follows its name and a colon. */
    public void unreadable(String table, String cause) {
        collector.unreadable(TablePaths.nameBelow(root, table), cause);
    }

    /** The report, once every directory has been taken. */
    public SmallFilesReport report(FileTotals counted, SmallFilesRequest request) throws IOException {
        layout.bucketed(buckets);
        owners.finish();
        FolderFormat.add(root, layout, TablePaths.capture(root, collector, null), collector);
        return SmallFilesAnalyzer.of(
                root, collector.facts(), counted, request, collector.options(), List.of(), List.of());
    }
}
