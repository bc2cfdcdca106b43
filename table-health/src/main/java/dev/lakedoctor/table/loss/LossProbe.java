package dev.lakedoctor.table.loss;

import dev.lakedoctor.core.Analyzer;
import dev.lakedoctor.core.evidence.FileInfo;
import dev.lakedoctor.core.evidence.Location;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.facts.table.EarlierScan;
import dev.lakedoctor.core.facts.table.TableLoss;
import dev.lakedoctor.core.internal.read.FolderWalker;
import dev.lakedoctor.table.files.TablePaths;
import dev.lakedoctor.table.format.TableFormat;
import dev.lakedoctor.table.format.TableFormats;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Asks storage what is left where a table was. Only an answer proves a loss: an error or a refusal proves nothing. */
public final class LossProbe {
    private LossProbe() {}

    /** What storage lacks of a table that a catalog says is at a path, in this format, with this current metadata file. */
    public static Optional<TableLoss> find(Analyzer analyzer, String path, @Nullable String file, TableFormat format) {
        Location location = Location.parse(path);
        try {
            if (file != null && locate(analyzer, Location.parse(file)).isPresent()) {
                return Optional.empty();
            }
            Optional<Source> folder = locate(analyzer, location);
            if (folder.isEmpty()) {
                return Optional.of(TableLoss.FOLDER);
            }
            if (file != null) {
                return Optional.of(TableLoss.METADATA_FILE);
            }
            Optional<String> metadata = format.metadataFolder();
            return metadata.isEmpty() || folder.get().child(metadata.get()).isPresent()
                    ? Optional.empty()
                    : Optional.of(TableLoss.METADATA);
        } catch (IOException unreachable) {
            return Optional.empty();
        }
    }

    static Optional<TableLoss> find(Analyzer analyzer, String path, EarlierScan earlier) {
        Location location = Location.parse(path);
        try {
            Optional<Source> folder = locate(analyzer, location);
            if (folder.isPresent()) {
                return folder.get().isFolder() ? within(folder.get(), earlier) : Optional.empty();
            }
            // A format may delete its old metadata files, so a path to one outlives it.
            return TableFormats.markedBy(location.name()).isEmpty() && isReachable(analyzer, location)
                    ? Optional.of(TableLoss.FOLDER)
                    : Optional.empty();
        } catch (IOException unreachable) {
            return Optional.empty();
        }
    }

    private static Optional<Source> locate(Analyzer analyzer, Location location) throws IOException {
        try {
            return Optional.of(analyzer.locate(location.value()));
        } catch (NoSuchFileException absent) {
            return Optional.empty();
        }
    }

    /** A remote store that says "no such path" has been reached. A local volume that is not mounted says so too. */
    private static boolean isReachable(Analyzer analyzer, Location location) throws IOException {
        Optional<Location> above = location.parent();
        return !location.scheme().equals(Location.LOCAL)
                || (above.isPresent()
                        && (locate(analyzer, above.get()).isPresent() || isReachable(analyzer, above.get())));
    }

    private static Optional<TableLoss> within(Source folder, EarlierScan earlier) throws IOException {
        TableFormat format = TableFormats.named(earlier.format());
        List<Source> children = folder.children();
        // The scan's time is cut to the second.
        boolean written = children.stream()
                .anyMatch(child -> child.fileName().equals("_SUCCESS")
                        && (!format.mayHoldSuccessFile()
                                || child.info().modified().isAfter(earlier.at().plusSeconds(1))));
        Optional<String> name = format.metadataFolder();
        if (name.isEmpty()) {
            return written || earlier.live().files() == 0 || holdsData(folder)
                    ? Optional.empty()
                    : Optional.of(TableLoss.DATA_FILES);
        }
        Optional<Source> metadata = TablePaths.named(name.get(), children);
        return holdsMetadata(metadata.isPresent() ? metadata.get().children() : children)
                ? Optional.empty()
                : Optional.of(written ? TableLoss.OVERWRITTEN : TableLoss.METADATA);
    }

    /** Whether these are the files of a metadata folder, however damaged. */
    private static boolean holdsMetadata(List<Source> files) {
        return files.stream()
                .anyMatch(
                        file -> TableFormats.all().stream().anyMatch(format -> format.isMetadataFile(file.fileName())));
    }

    private static boolean holdsData(Source folder) throws IOException {
        List<FileInfo> found = new ArrayList<>();
        FolderWalker.from(folder, (path, children) -> {
            List<FileInfo> shown = children.stream()
                    .filter(child -> !TablePaths.isHidden(child.location().name()))
                    .toList();
            shown.stream().filter(child -> !child.folder()).findFirst().ifPresent(found::add);
            return found.isEmpty() ? shown : List.of();
        });
        return !found.isEmpty();
    }
}
