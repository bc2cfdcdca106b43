package dev.lakedoctor.spark.census;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.facts.table.layout.Tally;
import dev.lakedoctor.core.internal.json.Json;
import dev.lakedoctor.core.internal.smallfiles.SmallFilesRequest;
import dev.lakedoctor.core.report.SmallFilesReport;
import dev.lakedoctor.spark.cluster.Cluster;
import dev.lakedoctor.spark.cluster.Reading;
import dev.lakedoctor.table.folder.DirectoryCount;
import dev.lakedoctor.table.folder.FolderCensus;
import dev.lakedoctor.table.format.TableFormats;
import dev.lakedoctor.table.smallfiles.FileTotals;
import dev.lakedoctor.table.smallfiles.SmallFileTotals;
import dev.lakedoctor.table.smallfiles.SmallFilesAnalyzer;
import java.io.IOException;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.TreeMap;
import java.util.stream.StreamSupport;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;

/** Has the executors count each directory and table, and streams those counts through the driver into one report. */
record Census(Cluster cluster, Source root, SmallFilesRequest request, Duration limit) {
    private static final String TALLY = "struct<files: bigint, bytes: bigint>";

    /** A {@link DirectoryCount} without its jobs, which are too many for the driver. */
    private static final String DIRECTORY = "path string, folders array<string>, owners array<string>, namedBy string,"
            + " buckets int, `all` " + TALLY + ", small " + TALLY + ", denied string";

    private static final int MOST_JOBS = 50_000;
    private static final int TASKS_FOR_A_CORE = 2;
    private static final int MOST_DIRECTORIES_IN_A_TASK = 5_000;
    private static final int MOST_TABLES_IN_A_TASK = 20;

    SmallFilesReport report(@Nullable Inventory inventory) throws InterruptedException {
        try {
            boolean table = Reading.of(this::isTable, limit);
            return table
                    ? Reading.of(() -> SmallFilesAnalyzer.of(root, request, Options.defaults()), limit)
                    : ofFolder(inventory);
        } catch (IOException failure) {
            throw BadInputException.unreadable(root.name(), failure);
        } catch (Reading.FailedException failure) {
            throw new BadInputException(failure.reason());
        }
    }

    private boolean isTable() {
        try {
            return TableFormats.detect(root).metadataFolder().isPresent();
        } catch (IOException failure) {
            throw BadInputException.unreadable(root.name(), failure);
        }
    }

    private SmallFilesReport ofFolder(@Nullable Inventory inventory) throws IOException {
        FolderCensus census = new FolderCensus(root);
        Counter counter = new Counter(
                cluster.files(),
                root.location().value(),
                request.depth(),
                request.smallBelow(),
                request.target(),
                limit);
        Dataset<String> counts = inventory == null ? list(counter) : gather(counter, inventory);
        Dataset<String> directories = stored(cluster.rows(counts, DIRECTORY)
                .orderBy(expr("size(split(path, '/'))"), expr("split(path, '/')"))
                .withColumn("folders", expr("slice(folders, 1, 1)"))
                .select(expr("to_json(struct(*))"))
                .as(Encoders.STRING()));
        if (directories.count() == 0 && inventory != null) {
            throw new BadInputException(
                    inventory.manifest() + ": it has no current object below '" + inventory.prefix() + "'.");
        }
        for (Iterator<String> lines = directories.toLocalIterator(); lines.hasNext(); ) {
            census.take(Json.read(lines.next(), DirectoryCount.class));
        }
        Dataset<String> tables = countTables(counter, census);
        SmallFilesReport report =
                census.report(new Totals(cluster, counts, directories, tables, census.leftOut()), request);
        return inventory == null ? report : report.withNote(inventory.note());
    }

    /** Lists the folder level by level, each level on all executors. */
    private Dataset<String> list(Counter counter) {
        Dataset<String> level = stored(
                cluster.each(List.of(""), 1, path -> counter.list(List.of(path).iterator())));
        Dataset<String> all = level;
        while (true) {
            Dataset<String> paths = cluster.rows(level, "folders array<string>")
                    .select(expr("explode(folders) as path"))
                    .as(Encoders.STRING());
            long count = paths.count();
            if (count == 0) {
                return all;
            }
            level = stored(cluster.eachPartition(
                    paths.repartition(tasks(count, MOST_DIRECTORIES_IN_A_TASK), col("path")), counter::list));
            all = all.union(level);
        }
    }

    private Dataset<String> gather(Counter counter, Inventory inventory) {
        return stored(cluster.eachPartition(inventory.entries(cluster.spark()), counter::gather));
    }

    private Dataset<String> countTables(Counter counter, FolderCensus census) {
        List<String> paths = census.tables();
        Dataset<String> tables =
                stored(cluster.each(paths, tasks(paths.size(), MOST_TABLES_IN_A_TASK), counter::table));
        for (Row table : cluster.rows(tables, "path string, gap string")
                .where("gap is not null")
                .collectAsList()) {
            census.unreadable(table.getString(0), table.getString(1));
        }
        return tables;
    }

    private int tasks(long items, int mostInOne) {
        return (int) Math.min(items, Math.max((long) TASKS_FOR_A_CORE * cluster.cores(), items / mostInOne));
    }

    private static Dataset<String> stored(Dataset<String> lines) {
        return lines.persist(StorageLevel.DISK_ONLY());
    }

    /** The counts, as they lie on the executors' disks. */
    private record Totals(
            Cluster cluster,
            Dataset<String> counts,
            Dataset<String> directories,
            Dataset<String> tables,
            Set<String> leftOut)
            implements FileTotals {
        @Override
        public void addTo(SmallFileTotals totals, long smallBelow) {
            directories.toLocalIterator().forEachRemaining(line -> {
                DirectoryCount directory = Json.read(line, DirectoryCount.class);
                if (directory.all().files() > 0 && !FolderCensus.isLeftOut(leftOut, directory.path())) {
                    totals.add(
                            directory.path(),
                            directory.all(),
                            directory.small(),
                            directory.folders().isEmpty());
                }
            });
            tables.toLocalIterator().forEachRemaining(line -> {
                Counter.TableCount table = Json.read(line, Counter.TableCount.class);
                if (table.total() != null) {
                    totals.addTable(table.path(), table.total(), table.directories(), table.moreDirectories());
                }
            });
        }

        @Override
        public Map<String, Tally> smallByWriter(long smallBelow) {
            Map<String, Tally> byJob = new TreeMap<>();
            cluster.rows(cluster.eachPartition(counts, outside(leftOut)), "smallByJob map<string, " + TALLY + ">")
                    .selectExpr("explode(smallByJob) as (job, small)")
                    .groupBy("job")
                    .agg(expr("sum(small.files) as files"), expr("sum(small.bytes) as bytes"))
                    .orderBy(col("files").desc(), col("job"))
                    .limit(MOST_JOBS)
                    .collectAsList()
                    .forEach(row -> byJob.put(row.getString(0), new Tally(row.getLong(1), row.getLong(2))));
            return byJob;
        }

        private static FlatMapFunction<Iterator<String>, String> outside(Set<String> leftOut) {
            return lines -> StreamSupport.stream(Spliterators.spliteratorUnknownSize(lines, Spliterator.ORDERED), false)
                    .filter(line -> !FolderCensus.isLeftOut(
                            leftOut, Json.read(line, DirectoryCount.class).path()))
                    .iterator();
        }
    }
}
