package dev.lakedoctor.spark.backfill;

import dev.lakedoctor.core.evidence.Location;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.internal.json.Json;
import dev.lakedoctor.eventlog.files.ApplicationLog;
import dev.lakedoctor.eventlog.files.LogFileGrouper;
import dev.lakedoctor.spark.cluster.ClusterFiles;
import dev.lakedoctor.table.files.TablePaths;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.util.TaskCompletionListener;

/** Lists a folder and its subfolders on an executor, without holding the listing. It gives a line for each attempt's log. */
record LogListing(ClusterFiles files) implements FlatMapFunction<String, String> {
    static final String SCHEMA = "log string, folder string, application string, name string, described string";

    private static final int AHEAD = 10_000;

    /** Storage pushes a listing and Spark pulls, so a second thread lists. */
    @Override
    public Iterator<String> call(String path) throws IOException {
        Source root = files.locate(path);
        BlockingQueue<Optional<String>> lines = new ArrayBlockingQueue<>(AHEAD);
        FutureTask<Boolean> listing = new FutureTask<>(() -> {
            try {
                walk(root, line -> put(lines, Optional.of(line)));
                return true;
            } finally {
                put(lines, Optional.empty());
            }
        });
        Thread thread = new Thread(listing, "lakedoctor-listing");
        thread.setDaemon(true);
        thread.start();
        TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> listing.cancel(true));
        return Stream.generate(() -> take(lines, listing))
                .takeWhile(Optional::isPresent)
                .map(Optional::orElseThrow)
                .iterator();
    }

    static void walk(Source root, Consumer<String> each) throws IOException {
        Deque<Location> waiting = new ArrayDeque<>(List.of(root.location()));
        while (!waiting.isEmpty()) {
            Location folder = waiting.pop();
            try {
                root.storage().list(folder, child -> {
                    List<Source> entry = root.children(List.of(child));
                    String name = child.location().name();
                    Set<String> application = ApplicationLog.group(entry).keySet();
                    if (!application.isEmpty()) {
                        String shared = LogFileGrouper.isDatabricks(name)
                                ? "eventlog"
                                : application.iterator().next();
                        each.accept(line(folder, shared, name, ApplicationLog.describe(entry)));
                    } else if (child.folder() && !TablePaths.isHidden(name)) {
                        waiting.push(child.location());
                    }
                });
            } catch (NoSuchFileException deletedMeanwhile) {
                if (folder.equals(root.location())) {
                    throw deletedMeanwhile;
                }
            } catch (AccessDeniedException denied) {
                if (folder.equals(root.location())) {
                    throw denied;
                }
                // Its reading fails in the same way, which records it.
                each.accept(line(folder.parent().orElseThrow(), folder.name(), folder.name(), folder.name()));
            }
        }
    }

    private static String line(Location folder, String application, String name, String described) {
        return Json.write(new Entry(folder.child(application).value(), folder.value(), application, name, described));
    }

    private static void put(BlockingQueue<Optional<String>> lines, Optional<String> line) {
        try {
            lines.put(line);
        } catch (InterruptedException taskEnded) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }

    private static Optional<String> take(BlockingQueue<Optional<String>> lines, FutureTask<Boolean> listing) {
        try {
            Optional<String> line = lines.take();
            if (line.isEmpty()) {
                listing.get();
            }
            return line;
        } catch (InterruptedException | ExecutionException failure) {
            throw new IllegalStateException("The folder could not be listed.", failure);
        }
    }

    record Entry(String log, String folder, String application, String name, String described) {}
}
