package dev.lakedoctor.table.files;

import dev.lakedoctor.core.evidence.FactsCollector;
import dev.lakedoctor.core.evidence.FileInfo;
import dev.lakedoctor.core.evidence.Location;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.facts.table.Origin;
import dev.lakedoctor.core.facts.table.TableCapture;
import dev.lakedoctor.core.text.Words;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Path and name helpers that the readers of every format share. */
public final class TablePaths {

    private TablePaths() {}

    /** The folder above, unless it is out of a copy's boundary or may not be read. */
    public static Optional<Source> parent(Source source) throws IOException {
        Location above = source.location().parent().orElse(null);
        if (above == null || source.location().equals(source.boundary())) {
            return Optional.empty();
        }
        String name = source.name().replaceFirst("/+$", "");
        String aboveName = name.endsWith("/" + source.fileName())
                ? name.substring(0, name.lastIndexOf('/'))
                : source.origin() == Origin.STORAGE ? above.value() : "";
        try {
            return source.storage()
                    .stat(above)
                    .map(info -> new Source(source.storage(), info, aboveName, source.origin(), source.boundary()));
        } catch (AccessDeniedException denied) {
            return Optional.empty();
        }
    }

    /** What the user would call a path below a folder. */
    public static String nameBelow(Source folder, String path) {
        return folder.name().isEmpty() || folder.name().endsWith("/")
                ? folder.name() + path
                : folder.name() + "/" + path;
    }

    /** What lies in a folder that may not exist, by one call to storage. */
    public static List<Source> childrenOrNone(Source parent, String path) throws IOException {
        FileInfo folder = new FileInfo(parent.location().child(path), true, 0, Instant.EPOCH);
        try {
            return new Source(parent.storage(), folder, nameBelow(parent, path), parent.origin(), parent.boundary())
                    .children();
        } catch (NoSuchFileException | FileNotFoundException | NotDirectoryException absent) {
            return List.of();
        }
    }

    public static Optional<Source> named(String name, List<Source> children) {
        return children.stream()
                .filter(child -> child.isFolder() && child.fileName().equals(name))
                .findFirst();
    }

    /** Whether Spark and Hive pass over a file or folder of this name. */
    public static boolean isHidden(String name) {
        return name.startsWith(".") || (name.startsWith("_") && name.indexOf('=') < 0);
    }

    /** A table's name by its folder. The top folder of an upload has none that the user would know. */
    public static String tableName(Source folder) {
        return folder.location().equals(folder.boundary()) || folder.fileName().isEmpty()
                ? "the table"
                : folder.fileName();
    }

    /** Where the source lives, which a copy does not tell. */
    public static @Nullable String storagePath(Source source) {
        return source.origin() == Origin.STORAGE ? source.location().value() : null;
    }

    public static TableCapture capture(Source source, FactsCollector collector, @Nullable Instant newestActivity) {
        return new TableCapture(
                source.origin(), source.origin() == Origin.STORAGE ? collector.now() : null, newestActivity);
    }

    /** The part of a recorded path below a folder, whatever the scheme of either. */
    public static Optional<String> below(String folder, String path) {
        if (isPlainlyBelow(folder, path)) {
            return Optional.of(path.substring(folder.length() + 1));
        }
        String prefix = bare(folder) + "/";
        String whole = bare(path);
        return whole.startsWith(prefix) && !("/" + whole + "/").contains("/../")
                ? Optional.of(whole.substring(prefix.length()))
                : Optional.empty();
    }

    /** The usual case, in one pass: the path spells the folder as given, and has nothing that needs tidying. */
    private static boolean isPlainlyBelow(String folder, String path) {
        int end = folder.length();
        if (end == 0
                || path.length() <= end + 1
                || path.charAt(end) != '/'
                || "/:".indexOf(folder.charAt(end - 1)) >= 0
                || !path.startsWith(folder)) {
            return false;
        }
        for (int slash = path.indexOf('/'); slash >= 0; slash = path.indexOf('/', slash + 1)) {
            char next = slash + 1 < path.length() ? path.charAt(slash + 1) : '/';
            if (next == '.' || (next == '/' && slash >= end)) {
                return false;
            }
        }
        return path.charAt(0) != '.';
    }

    /** Whether two paths name one place, whatever their schemes. */
    public static boolean same(String one, String other) {
        return bare(one).equals(bare(other));
    }

    private static String bare(String path) {
        int colon = path.indexOf(":/");
        String rest = colon > 0 && path.indexOf('/') > colon ? path.substring(colon + 1) : path;
        if (rest.startsWith("./")) {
            rest = rest.substring(2);
        }
        while (rest.contains("//")) {
            rest = rest.replace("//", "/");
        }
        int from = rest.startsWith("/") ? 1 : 0;
        return rest.substring(from, Math.max(from, rest.length() - (rest.endsWith("/") ? 1 : 0)));
    }

    /** What a library said of a failure, on one line, without the scratch folder that a copy lies in. */
    public static String cause(Throwable failure, Source source) {
        String message = Objects.requireNonNullElse(
                failure.getMessage(), failure.getClass().getSimpleName());
        if (source.boundary() != null) {
            message = message.replace(source.boundary().value(), "");
        }
        return Words.clip(message.lines().findFirst().orElse("").replaceFirst("\\.$", ""), 300);
    }

    /** The last part of a path. */
    public static String name(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }
}
