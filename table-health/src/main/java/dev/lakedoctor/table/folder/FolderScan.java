package dev.lakedoctor.table.folder;

import dev.lakedoctor.core.evidence.FactsCollector;
import dev.lakedoctor.core.evidence.FileHead;
import dev.lakedoctor.core.evidence.FileInfo;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.facts.table.Origin;
import dev.lakedoctor.core.facts.table.layout.FaultyFile;
import dev.lakedoctor.core.facts.table.layout.LayoutBuilder;
import dev.lakedoctor.core.facts.table.layout.LayoutPart;
import dev.lakedoctor.core.internal.read.FolderWalker;
import dev.lakedoctor.core.internal.read.Prefetcher;
import dev.lakedoctor.table.files.FileOwners;
import dev.lakedoctor.table.files.ParquetCheck;
import dev.lakedoctor.table.files.TablePaths;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One walk of a plain folder. Unlike {@link FolderWalker} it never holds a directory's listing, since one directory may have
 * a million files.
 */
final class FolderScan {
    private static final int MOST_LOCAL_LISTERS = 4;

    private final Source root;
    private final LayoutBuilder layout;
    private final FactsCollector collector;
    private final FolderOwners owners;
    private final List<String> waiting = new ArrayList<>(List.of(""));
    private Instant newest = Instant.MIN;
    private int buckets;
    private boolean columnsKnown;

    FolderScan(Source root, LayoutBuilder layout, FactsCollector collector) {
        this.root = root;
        this.layout = layout;
        this.collector = collector;
        this.owners = new FolderOwners(root, layout, collector);
    }

    /** Returns the time of the newest file, where that is known. */
    @Nullable
    Instant read() throws IOException {
        owners.findAround();
        if (collector.options().verifyFiles()) {
            layout.footersRead(0);
        }
        int threads = Math.max(
                root.storage().parallelism(),
                Math.min(MOST_LOCAL_LISTERS, Runtime.getRuntime().availableProcessors()));
        while (!waiting.isEmpty()) {
            List<String> level = List.copyOf(waiting);
            waiting.clear();
            Prefetcher.each(level, threads, this::list, (path, directory) -> take(directory));
        }
        layout.bucketed(buckets);
        owners.finish();
        return root.origin() == Origin.COPY_WITHOUT_TIMES || newest.equals(Instant.MIN) ? null : newest;
    }

    private Directory list(String path) throws IOException {
        Directory directory = new Directory(path, collector.options().verifyFiles());
        try {
            root.storage()
                    .list(path.isEmpty() ? root.location() : root.location().child(path), directory);
        } catch (NoSuchFileException | FileNotFoundException deletedMeanwhile) {
            return new Directory(path, false);
        } catch (AccessDeniedException denied) {
            if (path.isEmpty()) {
                throw denied;
            }
            return Directory.unlisted(path, denied);
        }
        return directory;
    }

    private void take(Directory directory) throws IOException {
        List<String> folders = directory.folders();
        try {
            if (directory.denied() != null) {
                throw directory.denied();
            }
            if (owners.isLeftOut(
                    directory.path(), FileOwners.among(root.storage(), directory.markers()), directory.namedBy())) {
                return;
            }
        } catch (AccessDeniedException denied) {
            if (directory.path().isEmpty()) {
                throw denied;
            }
            layout.unlisted(directory.path());
            layout.unseen(LayoutPart.ALL_PARTITIONS, "permission to list " + directory.path());
            collector.unreadable(TablePaths.nameBelow(root, directory.path()), denied);
            return;
        }
        directory.feed(layout);
        layout.partitionDone(directory.path());
        note(directory.newest());
        buckets = Math.max(buckets, directory.buckets());
        if (directory.hasFiles() && !columnsKnown && !directory.path().isEmpty()) {
            columnsKnown = true;
            layout.partitionedBy(DataNames.partitionColumns(directory.path()));
        }
        for (FileInfo file : directory.toVerify()) {
            verify(file, directory.pathOf(file.location().name()));
        }
        for (String name : folders) {
            if (DataNames.isStaging(name)) {
                try {
                    readStaging(directory.pathOf(name));
                } catch (AccessDeniedException denied) {
                    layout.unseen(LayoutPart.ORPHANS, "permission to list " + directory.pathOf(name));
                }
            } else if (!TablePaths.isHidden(name)) {
                waiting.add(directory.pathOf(name));
            }
        }
    }

    private void verify(FileInfo file, String path) throws IOException {
        boolean named = file.location().name().indexOf('.') >= 0;
        if (file.size() == 0) {
            if (named) {
                layout.truncated(new FaultyFile(path, null, 0, "its header"));
            }
        } else if (named ? !path.endsWith(".avro") : startsAsParquet(file)) {
            ParquetCheck.verify(root.storage(), file, path, layout);
        }
    }

    /** Hive and Trino give their files no extension. */
    private boolean startsAsParquet(FileInfo file) throws IOException {
        try (InputStream bytes = root.storage().open(file.location())) {
            return new FileHead(bytes.readNBytes(4)).has(0, "PAR1");
        } catch (AccessDeniedException denied) {
            layout.unseen(
                    LayoutPart.PRESENCE, "permission to read " + file.location().name());
            return false;
        }
    }

    private void readStaging(String staging) throws IOException {
        Optional<Source> stillThere = root.child(staging);
        if (stillThere.isEmpty()) {
            return;
        }
        FolderWalker.from(stillThere.get(), (folder, children) -> {
            for (FileInfo child : children) {
                String name = child.location().name();
                if (!child.folder() && !name.endsWith(".crc")) {
                    note(child.modified());
                    layout.orphan(
                            staging,
                            staging + "/" + (folder.isEmpty() ? name : folder + "/" + name),
                            child.size(),
                            root.origin() == Origin.COPY_WITHOUT_TIMES ? null : child.modified());
                }
            }
            return children.stream().filter(FileInfo::folder).toList();
        });
    }

    private void note(Instant activity) {
        newest = activity.isAfter(newest) ? activity : newest;
    }
}
