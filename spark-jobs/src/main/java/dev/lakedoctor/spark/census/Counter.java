package dev.lakedoctor.spark.census;

import dev.lakedoctor.core.Analyzer;
import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.evidence.FileInfo;
import dev.lakedoctor.core.evidence.Location;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.evidence.Storage;
import dev.lakedoctor.core.internal.json.Json;
import dev.lakedoctor.core.internal.read.Prefetcher;
import dev.lakedoctor.core.internal.smallfiles.SmallFilesRequest;
import dev.lakedoctor.core.report.SmallFilesReport;
import dev.lakedoctor.spark.cluster.ClusterFiles;
import dev.lakedoctor.spark.cluster.Reading;
import dev.lakedoctor.table.files.TablePaths;
import dev.lakedoctor.table.folder.DirectoryCount;
import dev.lakedoctor.table.smallfiles.SmallFileTotals;
import dev.lakedoctor.table.smallfiles.SmallFilesAnalyzer;
import java.io.IOException;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.function.Uncheck;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/** Counts directories and tables below a folder, on executors. Each method gives lines of JSON. */
record Counter(
        ClusterFiles files,
        String root,
        int depth,
        @Nullable Long smallBelow,
        @Nullable Long target,
        Duration limit) implements Serializable {
    /** How many directories a task takes at a time, to list several at once. */
    private static final int AT_A_TIME = 256;

    /** The {@link DirectoryCount} of each of these paths, by listing it. */
    Iterator<String> list(Iterator<String> paths) throws IOException {
        Source folder = files.locate(root);
        Storage storage = folder.storage();
        return repeat(paths, () -> {
            List<String> next = new ArrayList<>();
            while (paths.hasNext() && next.size() < AT_A_TIME) {
                next.add(paths.next());
            }
            List<String> lines = new ArrayList<>();
            Prefetcher.each(
                    next,
                    storage.parallelism(),
                    path -> Json.write(
                            DirectoryCount.of(storage, folder.location(), path, storage::list, request(depth))),
                    (path, line) -> lines.add(line));
            return lines;
        });
    }

    /** The same from the rows of {@link Inventory#entries}, which hold each directory whole and in one run. */
    Iterator<String> gather(Iterator<Row> rows) throws IOException {
        Source folder = files.locate(root);
        Lookahead entries = new Lookahead(rows);
        return repeat(entries, () -> {
            String path = entries.peek().getString(0);
            DirectoryCount.Listing listing = (directory, each) -> {
                while (entries.hasNext() && entries.peek().getString(0).equals(path)) {
                    Row row = entries.next();
                    each.accept(new FileInfo(
                            directory.child(row.getString(1)), row.getBoolean(2), row.getLong(3), Instant.EPOCH));
                }
            };
            if (Stream.of(path.split("/", -1)).anyMatch(TablePaths::isHidden)) {
                listing.list(folder.location(), passedOver -> {});
                return List.of();
            }
            return List.of(
                    Json.write(DirectoryCount.of(folder.storage(), folder.location(), path, listing, request(depth))));
        });
    }

    /** The {@link TableCount} of the table at a path. */
    Iterator<String> table(String path) throws InterruptedException {
        Analyzer analyzer = files.analyzer();
        String location = new Location(root).child(path).value();
        TableCount count;
        try {
            SmallFilesReport report = Reading.of(
                    () -> {
                        try {
                            return SmallFilesAnalyzer.of(
                                    analyzer.locate(location),
                                    request(SmallFileTotals.depthBelow(path, depth)),
                                    Options.defaults());
                        } catch (IOException failure) {
                            throw BadInputException.unreadable(location, failure);
                        }
                    },
                    limit);
            List<String> gaps = report.notes().stream()
                    .filter(note -> note.startsWith(SmallFilesAnalyzer.LEFT_OUT))
                    .toList();
            count = new TableCount(
                    path,
                    report.total(),
                    report.directories(),
                    report.moreDirectories(),
                    gaps.isEmpty() ? null : "a part of it, which `lakedoctor small-files` names");
        } catch (Reading.FailedException failure) {
            String cause = failure.reason().replace(location + ": ", "").replaceFirst("\\.$", "");
            count = new TableCount(path, null, List.of(), 0, cause);
        }
        return List.of(Json.write(count)).iterator();
    }

    private SmallFilesRequest request(int ranked) {
        return new SmallFilesRequest(ranked, smallBelow, target);
    }

    /** The lines of a step that takes from an input, for as long as that has more. */
    private static Iterator<String> repeat(Iterator<?> input, IOSupplier<List<String>> step) {
        return Stream.generate(() -> input)
                .takeWhile(Iterator::hasNext)
                .flatMap(more -> Uncheck.get(step).stream())
                .iterator();
    }

    /**
     * What the census takes from a table's own report.
     *
     * @param total absent if it could not be read
     * @param gap what was left out, or why all of it was
     */
    record TableCount(
            String path,
            SmallFilesReport.@Nullable Directory total,
            List<SmallFilesReport.Directory> directories,
            long moreDirectories,
            @Nullable String gap) {}

    private static final class Lookahead implements Iterator<Row> {
        private final Iterator<Row> rows;
        private @Nullable Row next;

        Lookahead(Iterator<Row> rows) {
            this.rows = rows;
        }

        Row peek() {
            if (next == null) {
                next = rows.next();
            }
            return next;
        }

        @Override
        public boolean hasNext() {
            return next != null || rows.hasNext();
        }

        @Override
        public Row next() {
            Row row = peek();
            next = null;
            return row;
        }
    }
}
