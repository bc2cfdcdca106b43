package dev.lakedoctor.web.tables;

import dev.lakedoctor.core.evidence.FileInfo;
import dev.lakedoctor.core.evidence.Location;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.evidence.Storage;
import dev.lakedoctor.core.internal.masking.Secrets;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.table.format.TableFormat;
import dev.lakedoctor.table.format.TableFormats;
import dev.lakedoctor.web.storage.StorageRoots;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Finds the tables under a folder by what they hold at their tops. It does not look inside a table. */
final class TableSearch {
    private static final int MOST_FOLDERS = 100_000;
    private static final int DEEPEST_PARTITION = 12;

    /** A month, day or hour by its number, or a year with any finer parts after it. */
    private static final Pattern TIME =
            Pattern.compile("\\d\\d?|(19|20)\\d\\d([-_.]?(0[1-9]|1[0-2])([-_.T :]?\\d\\d){0,4}Z?)?");

    private static final Pattern DATA_FILE = Pattern.compile("[^._].*\\.(parquet|orc|avro)");

    private final Map<String, String> formats = new TreeMap<>();
    private final List<String> unlisted = new ArrayList<>();
    private int folders;

    private TableSearch() {}

    static Discovery under(Source prefix) throws IOException {
        TableSearch search = new TableSearch();
        Storage storage = prefix.storage();
        Deque<Location> waiting = new ArrayDeque<>(List.of(prefix.location()));
        while (!waiting.isEmpty() && search.folders++ < MOST_FOLDERS) {
            Location folder = waiting.removeFirst();
            if (StorageRoots.holdsSecret(folder.value())) {
                search.unlisted.add(Secrets.mask(folder.value()));
                continue;
            }
            try {
                waiting.addAll(search.visit(storage, folder));
            } catch (IOException failure) {
                if (folder.equals(prefix.location()) || Thread.currentThread().isInterrupted()) {
                    throw failure;
                }
                search.unlisted.add(folder.value());
            }
        }
        String note = null;
        if (!waiting.isEmpty()) {
            note = "The search stopped after " + Words.count(MOST_FOLDERS, "folder") + ". Give a narrower prefix.";
        } else if (!search.unlisted.isEmpty()) {
            note = "These folders could not be listed: " + Words.list(search.unlisted, 5) + ".";
        }
        List<Discovery.Found> found = search.formats.entrySet().stream()
                .map(table -> new Discovery.Found(table.getKey(), table.getValue(), null))
                .toList();
        return new Discovery(found, note == null, note);
    }

    /** Notes the folder if it is a table, and else gives the folders to look in next. */
    private List<Location> visit(Storage storage, Location folder) throws IOException {
        List<FileInfo> children = storage.list(folder);
        List<Location> below = children.stream()
                .filter(FileInfo::folder)
                .map(FileInfo::location)
                .toList();

        List<Location> open =
                below.stream().filter(child -> !child.name().matches("[._].*")).toList();
        for (TableFormat format : TableFormats.all()) {
            for (Location child : below) {
                if (format.isMetadataFolder(storage, child)) {
                    formats.put(folder.value(), format.name().label());
                    return List.of();
                }
            }
        }
        if (open.isEmpty() ? children.stream().anyMatch(TableSearch::isDataFile) : arePartitions(storage, open)) {
            formats.put(folder.value(), TableFormats.fallback().name().label());
            return List.of();
        }
        return open;
    }

    /** Folders named for a value or a time are partitions, unless they hold tables of their own, as for tenants. */
    private static boolean arePartitions(Storage storage, List<Location> folders) throws IOException {
        List<Location> ordered =
                folders.stream().sorted(Comparator.comparing(Location::name)).toList();
        // The oldest may have been emptied, and the newest may not have been written yet.
        return ordered.stream().allMatch(TableSearch::isPartition)
                && (leadsToData(storage, ordered.get(0)) || leadsToData(storage, ordered.get(ordered.size() - 1)));
    }

    private static boolean leadsToData(Storage storage, Location partition) throws IOException {
        Location folder = partition;
        for (int depth = 0; depth < DEEPEST_PARTITION; depth++) {
            List<FileInfo> children = storage.list(folder);
            List<Location> below = children.stream()
                    .filter(FileInfo::folder)
                    .map(FileInfo::location)
                    .filter(child -> !child.name().equals("_temporary"))
                    .toList();
            if (below.isEmpty()) {
                // Logs are filed by date too, so a date alone does not make a table.
                return partition.name().contains("=") || children.stream().anyMatch(TableSearch::isDataFile);
            }
            if (!below.stream().allMatch(TableSearch::isPartition)) {
                return false;
            }
            folder = below.get(0);
        }
        return false;
    }

    private static boolean isPartition(Location folder) {
        return folder.name().contains("=") || TIME.matcher(folder.name()).matches();
    }

    private static boolean isDataFile(FileInfo file) {
        return !file.folder() && DATA_FILE.matcher(file.location().name()).matches();
    }
}
