package dev.lakedoctor.core.internal.read;

import dev.lakedoctor.core.evidence.FileInfo;
import dev.lakedoctor.core.evidence.Location;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.evidence.Storage;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Lists a tree of folders, a bounded number of them at once, and holds no more than those listings. */
public final class FolderWalker {
    private FolderWalker() {}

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

    /** Hears of a folder below the root that may not be listed. */
    @FunctionalInterface
    public interface Denied {
        void folder(String path, AccessDeniedException denied) throws IOException;
    }

    /** A folder that is deleted during the walk is seen as empty, and one that may not be listed ends it. */
    public static void from(Source root, Visitor visitor) throws IOException {
        from(root, visitor, (path, denied) -> {
            throw denied;
        });
    }

    /** The same, but the walk goes on past the folders that {@code onDenied} hears of. */
    public static void from(Source root, Visitor visitor, Denied onDenied) throws IOException {
        from(root, (path, child) -> true, visitor, onDenied);
    }

    /**
     * The same, but holds only the children that pass a filter, for folders too large to hold whole.
     *
     * @param filter is given a folder's path and one child, on the thread that lists the folder
     */
    public static void from(Source root, BiPredicate<String, FileInfo> filter, Visitor visitor, Denied onDenied)
            throws IOException {
        List<Folder> level = List.of(new Folder("", root.location()));
        while (!level.isEmpty()) {
            List<Folder> below = new ArrayList<>();
            Prefetcher.each(
                    level,
                    root.storage().parallelism(),
                    folder -> list(root.storage(), folder, filter),
                    (folder, listing) -> {
                        if (listing.denied() != null) {
                            onDenied.folder(folder.path(), listing.denied());
                            return;
                        }
                        String prefix = folder.path().isEmpty() ? "" : folder.path() + "/";
                        visitor.visit(folder.path(), listing.children())
                                .forEach(child -> below.add(
                                        new Folder(prefix + child.location().name(), child.location())));
                    });
            level = below;
        }
    }

    private static Listing list(Storage storage, Folder folder, BiPredicate<String, FileInfo> filter)
            throws IOException {
        try {
            List<FileInfo> children = new ArrayList<>();
            storage.list(folder.location(), child -> {
                if (filter.test(folder.path(), child)) {
                    children.add(child);
                }
            });
            children.sort(Comparator.comparing(child -> child.location().value()));
            return new Listing(children, null);
        } catch (NoSuchFileException | FileNotFoundException gone) {
            return new Listing(List.of(), null);
        } catch (AccessDeniedException denied) {
            if (folder.path().isEmpty()) {
                throw denied;
            }
            return new Listing(List.of(), denied);
        }
    }

    private record Listing(
            List<FileInfo> children, @Nullable AccessDeniedException denied) {}

    private record Folder(String path, Location location) {}
}
