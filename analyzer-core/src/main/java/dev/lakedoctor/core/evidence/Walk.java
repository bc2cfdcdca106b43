package dev.lakedoctor.core.evidence;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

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
        int ahead = root.storage().parallelism() + 1;
        ExecutorService listers = Executors.newFixedThreadPool(ahead);
        try {
            Deque<Folder> waiting = new ArrayDeque<>(List.of(new Folder("", root.location())));
            Deque<Listing> begun = new ArrayDeque<>();
            while (!waiting.isEmpty() || !begun.isEmpty()) {
                while (!waiting.isEmpty() && begun.size() < ahead) {
                    Folder next = waiting.removeFirst();
                    begun.addLast(
                            new Listing(next.path(), listers.submit(() -> list(root.storage(), next.location()))));
                }
                Listing oldest = begun.removeFirst();
                String prefix = oldest.path().isEmpty() ? "" : oldest.path() + "/";
                for (FileInfo child : visitor.visit(oldest.path(), oldest.await())) {
                    waiting.addLast(new Folder(prefix + child.location().name(), child.location()));
                }
            }
        } finally {
            listers.shutdownNow();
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

    private record Listing(String path, Future<List<FileInfo>> children) {
        List<FileInfo> await() throws IOException {
            try {
                return children.get();
            } catch (InterruptedException interrupted) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("the listing was stopped");
            } catch (ExecutionException failure) {
                if (failure.getCause() instanceof IOException cause) {
                    throw cause;
                }
                throw new IllegalStateException("the listing failed", failure.getCause());
            }
        }
    }
}
