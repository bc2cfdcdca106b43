package dev.lakedoctor.web.analyses;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.web.database.DataFolder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import org.springframework.util.FileSystemUtils;
import org.springframework.web.multipart.MultipartFile;

/** Where uploads wait, raw, until they are analysed: a folder for each analysis, which also holds what it unpacks. */
@Component
final class Spool {
    private static final Logger LOG = LoggerFactory.getLogger(Spool.class);
    private static final String INCOMING = "incoming";

    private final DataFolder data;
    private final Path root;

    Spool(DataFolder data, AnalysisSettings settings) {
        this.data = data;
        this.root = data.folder(settings.spoolDir());
    }

    /** Where the parts of a request are written as they arrive, and what a request reads while it waits. */
    Path incoming() {
        return data.folder(root.resolve(INCOMING).toString());
    }

    /** The free bytes of its disk. */
    long freeBytes() {
        return root.toFile().getUsableSpace();
    }

    /** Whether it lies in the data folder, where no service with another data folder looks. */
    boolean isInDataFolder() {
        return data.contains(root);
    }

    Path files(UUID analysis) {
        return folder(analysis).resolve("files");
    }

    Path scratch(UUID analysis) {
        return folder(analysis).resolve("scratch");
    }

    void keep(UUID analysis, List<MultipartFile> uploads, List<Instant> times) throws IOException {
        for (int i = 0; i < uploads.size(); i++) {
            Path file =
                    place(analysis, Objects.requireNonNullElse(uploads.get(i).getOriginalFilename(), ""));
            // Given a File, the web server moves the part; given a Path, it would be copied.
            uploads.get(i).transferTo(file.toFile());
            if (!times.isEmpty()) {
                Files.setLastModifiedTime(file, FileTime.from(times.get(i)));
            }
        }
    }

    void keep(UUID analysis, String text) throws IOException {
        Files.write(place(analysis, "pasted text"), text.getBytes(UTF_8));
    }

    void discard(UUID analysis) {
        delete(folder(analysis));
    }

    /** Deletes what was last changed before a time, but for the folders of the analyses given. */
    void sweep(Instant before, Collection<UUID> needed) {
        Set<Path> kept = needed.stream().map(this::folder).collect(Collectors.toSet());
        try (Stream<Path> folders = Files.list(root);
                Stream<Path> parts = Files.list(incoming())) {
            Stream.concat(folders.filter(Spool::isOfAnAnalysis), parts)
                    .filter(path -> !kept.contains(path) && path.toFile().lastModified() < before.toEpochMilli())
                    .forEach(Spool::delete);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** A free place for a file, by its name from the client. A second file of the same name gets a numbered folder. */
    private Path place(UUID analysis, String name) throws IOException {
        List<String> steps = Stream.of(name.split("[/\\\\]"))
                .filter(step -> !step.isEmpty() && !step.equals("."))
                .toList();
        if (steps.contains("..") || name.indexOf('\0') >= 0) {
            throw new BadInputException(name + ": a file's name must be a relative path with no '..' in it.");
        }
        if (name.getBytes(UTF_8).length > 2048 || steps.stream().anyMatch(step -> step.getBytes(UTF_8).length > 255)) {
            throw new BadInputException(Words.clip(name, 80) + ": the name is too long for a file.");
        }
        String path = steps.isEmpty() ? "upload" : String.join("/", steps);
        Path folder = data.folder(folder(analysis).toString()).resolve("files");
        Path file = folder.resolve(path);
        for (int copy = 2; Files.exists(file); copy++) {
            file = folder.resolve("(" + copy + ")").resolve(path);
        }
        for (Path above = file.getParent(); above != null && !above.equals(folder); above = above.getParent()) {
            if (Files.isRegularFile(above)) {
                throw new BadInputException(
                        name + ": " + above.getFileName() + " is a file of this upload, not a folder.");
            }
        }
        Files.createDirectories(file.getParent());
        return file;
    }

    private Path folder(UUID analysis) {
        return root.resolve(analysis.toString());
    }

    /** The spool may be a folder that holds other things too. */
    private static boolean isOfAnAnalysis(Path folder) {
        return String.valueOf(folder.getFileName()).matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    }

    private static void delete(Path path) {
        try {
            FileSystemUtils.deleteRecursively(path);
        } catch (IOException failure) {
            LOG.warn(
                    "{} is left for the next sweep: {}",
                    path,
                    failure.getClass().getSimpleName());
        }
    }
}
