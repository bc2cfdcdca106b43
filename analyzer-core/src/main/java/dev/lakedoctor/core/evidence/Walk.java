package dev.lakedoctor.core.evidence;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Lists a tree of folders, a bounded number of them at once, and holds no more than those listings. */
public final class Walk {
    private Walk() {}

    /** Sees each folder's listing on the caller's thread, in an order that is the same from run to run. */
    @FunctionalInterface
    public interface Visitor {
        /**
         * Returns those of {@code children} that are to be listed too.
         *
         * @param path the folder's path below the root, which is ""
         * @param children by name
         */
        List<FileInfo> visit(String path, List<FileInfo> children) throws IOException;
    }

    /** A folder that is deleted during the walk is seen as empty. */
    public static void from(Source root, Visitor visitor) throws IOException {
        List<Folder> level = List.of(new Folder("", root.location()));
        while (!level.isEmpty()) {
            List<Folder> below = new ArrayList<>();
            Ahead.each(
                    level,
                    root.storage().parallelism(),
                    folder -> list(root.storage(), folder.location()),
                    (folder, children) -> {
                        String prefix = folder.path().isEmpty() ? "" : folder.path() + "/";
                        visitor.visit(folder.path(), children)
                                .forEach(child -> below.add(
                                        new Folder(prefix + child.location().name(), child.location())));
                    });
            level = below;
        }
    }

    private static List<FileInfo> list(Storage storage, Location folder) throws IOException {
        try {
            return storage.list(folder).stream()
                    .sorted(Comparator.comparing(child -> child.location().value()))
                    .toList();
        } catch (NoSuchFileException | FileNotFoundException gone) {
            return List.of();
        }
    }

    private record Folder(String path, Location location) {}
}
