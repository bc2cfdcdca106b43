package dev.lakedoctor.spark.cluster;

import dev.lakedoctor.core.Analyzer;
import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.evidence.Location;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.facts.table.layout.FileOwner;
import dev.lakedoctor.core.facts.table.layout.LayoutBuilder;
import dev.lakedoctor.core.facts.table.layout.LiveFileListener;
import dev.lakedoctor.table.files.FileOwners;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Keeps a job from writing among its input or in a table. */
public final class OutputGuard {
    private OutputGuard() {}

    /**
     * Checks where a job is to write.
     *
     * @throws BadInputException if that overlaps an input, or lies in a table
     */
    public static void check(Analyzer analyzer, Location output, List<Location> inputs) {
        try {
            Location real = withoutLinks(output);
            for (Location input : inputs) {
                Location other = withoutLinks(input);
                if (holds(other, real) || holds(real, other)) {
                    throw new BadInputException(
                            "The output " + output + " and the input " + input + " must not lie within each other.");
                }
            }
            LayoutBuilder around = new LayoutBuilder(LiveFileListener.IGNORE);
            Optional<Source> folder = nearestFolder(analyzer, real);
            if (folder.isPresent()) {
                FileOwners.find(folder.get(), null, around);
            }
            if (!around.owners().isEmpty()) {
                FileOwner owner = around.owners().get(0);
                throw new BadInputException("The output " + output + " lies with the files of "
                        + owner.kind().noun() + (owner.path().isEmpty() ? "" : " (" + owner.path() + ")")
                        + ". Give a place outside any table.");
            }
        } catch (IOException failure) {
            throw BadInputException.unreadable(output.value(), failure);
        }
    }

    /** Whether a place is a folder or lies below it, whatever the schemes and ports that the two are named by. */
    public static boolean holds(Location folder, Location place) {
        return plain(place).startsWith(plain(folder));
    }

    private static String plain(Location location) {
        String path = location.value().replaceFirst("^[^/]*://([^/:]*)(?::\\d+)?", "$1");
        return path.endsWith("/") ? path : path + "/";
    }

    private static Location withoutLinks(Location location) throws IOException {
        if (!location.scheme().equals(Location.LOCAL)) {
            return location;
        }
        return Files.exists(Path.of(location.value()))
                ? Location.of(Path.of(location.value()).toRealPath())
                : withoutLinks(location.parent().orElseThrow()).child(location.name());
    }

    /** A role may be allowed to write below a prefix and to see nothing above it. */
    private static Optional<Source> nearestFolder(Analyzer analyzer, Location location) throws IOException {
        for (Location next = location; next != null; next = next.parent().orElse(null)) {
            try {
                Source found = analyzer.locate(next.value());
                if (found.isFolder()) {
                    return Optional.of(found);
                }
            } catch (NoSuchFileException | AccessDeniedException unseen) {
                // The folder above is tried next.
            }
        }
        return Optional.empty();
    }
}
