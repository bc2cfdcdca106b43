package dev.lakedoctor.table.folder;

import dev.lakedoctor.core.evidence.FactsCollector;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.facts.table.layout.FileOwner;
import dev.lakedoctor.core.facts.table.layout.FileOwner.Kind;
import dev.lakedoctor.core.facts.table.layout.FileOwner.Place;
import dev.lakedoctor.core.facts.table.layout.LayoutBuilder;
import dev.lakedoctor.table.files.FileOwners;
import dev.lakedoctor.table.files.TablePaths;
import dev.lakedoctor.table.format.TableFormats;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides what of a plain folder belongs to something else, whose files must not be merged behind its back. */
final class FolderOwners {

    private final Source root;
    private final LayoutBuilder layout;
    private final FactsCollector collector;

    FolderOwners(Source root, LayoutBuilder layout, FactsCollector collector) {
        this.root = root;
        this.layout = layout;
        this.collector = collector;
    }

    /** Looks in the folder and above it, and refuses a partition or the data folder of a table. */
    void findAround() throws IOException {
        FileOwners.find(root, null, layout);
        if (FileOwners.isAcidFolder(root.fileName())) {
            layout.sharedWith(new FileOwner(Kind.HIVE_ACID, Place.ABOVE, ""));
        }
        if (layout.owners().stream().noneMatch(owner -> owner.kind().isTableFormat())) {
            return;
        }
        Source top = root;
        while (top != null) {
            refuse(FileOwners.in(top));
            boolean part =
                    DataNames.isPartition(top.fileName()) || top.fileName().matches("data|bucket-\\d+");
            top = part ? TablePaths.parent(top).orElse(null) : null;
        }
    }

    /** Notes who owns a directory, and says whether it is no part of the folder's data. */
    boolean isLeftOut(String path, Set<Kind> kinds, @Nullable Kind namedBy) throws IOException {
        if (path.isEmpty()) {
            refuse(kinds);
        } else if (claimAll(kinds)) {
            collector.skipped(
                    TablePaths.nameBelow(root, path),
                    kinds.contains(Kind.STREAMING_CHECKPOINT)
                            ? "it is a streaming query's checkpoint"
                            : "it belongs to a table with a format of its own; give that table by itself");
            return true;
        }
        kinds.stream()
                .map(kind -> new FileOwner(kind, path.isEmpty() ? Place.SAME : Place.BELOW, path))
                .filter(owner -> layout.owners().stream().noneMatch(known -> known.kind() == owner.kind()))
                .forEach(layout::sharedWith);
        if (namedBy != null) {
            layout.sharedWith(new FileOwner(namedBy, Place.SAME, ""));
        }
        return false;
    }

    /** Whether a directory with these owners is theirs, with all that lies below it. */
    static boolean claimAll(Set<Kind> kinds) {
        return kinds.contains(Kind.STREAMING_CHECKPOINT) || kinds.stream().anyMatch(Kind::isTableFormat);
    }

    /** Forbids merging if any owner was found. */
    void finish() {
        layout.owners().stream().findFirst().ifPresent(owner -> layout.mustNotMerge(reason(owner)));
    }

    private static void refuse(Set<Kind> kinds) throws IOException {
        Optional<Kind> table = kinds.stream().filter(Kind::isTableFormat).findFirst();
        if (table.isPresent()) {
            throw new IOException("it is part of " + table.get().noun()
                    + TableFormats.all().stream()
                            .filter(format -> format.owner() == table.get())
                            .flatMap(format -> format.metadataFolder().stream())
                            .findFirst()
                            .map(metadata -> "; give the folder that holds " + metadata)
                            .orElse(", a format that lakedoctor does not read"));
        }
    }

    private static String reason(FileOwner owner) {
        if (owner.place() == Place.SAME && owner.kind().isTableFormat()) {
            return "Its files are named as those of " + owner.kind().noun()
                    + " are, whose metadata may be elsewhere. Merging them by hand would break that table: use its own compaction.";
        }
        return "There is " + owner.describe() + ". "
                + switch (owner.kind()) {
                    case HUDI, ICEBERG, DELTA, PAIMON, OTHER_TABLE ->
                        "It may refer to these files by name, and merging them by hand would break it: use its own compaction.";
                    case HIVE_ACID ->
                        "Hive finds rows by their files, so only Hive may merge them, with a major compaction.";
                    case STREAMING_SINK ->
                        "Spark reads only the files that this log names, so merged files would not be read. Trigger less often, or write to a table format.";
                    case STREAMING_CHECKPOINT -> "The query needs each of its files as it is.";
                    case PARQUET_SUMMARY ->
                        "It lists the data files by name, and readers that trust it would miss merged ones. Have the writer write both again.";
                    case COMMIT_MARKERS ->
                        "They say which files were committed, and merging would bring back the rows of the others. Overwrite the folder from Databricks.";
                };
    }
}
