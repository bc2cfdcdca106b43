package dev.lakedoctor.spark.backfill;

import static org.apache.spark.sql.functions.broadcast;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.lit;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.evidence.Location;
import dev.lakedoctor.spark.cluster.Cluster;
import dev.lakedoctor.spark.cluster.ClusterFiles;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.storage.StorageLevel;

/**
 * A backfill's output folder. Results are kept in batches, and one counts only once an empty file says that it is whole, so
 * nothing relies on an atomic rename. The tables are made from the newest result of each log.
 */
record Results(Cluster cluster, Location folder) {
    private static final String STATE = "_lakedoctor";
    private static final String BATCHES = STATE + "/batches";
    private static final String COMMITS = STATE + "/commits";
    private static final String PUBLISHED = STATE + "/published";
    private static final List<String> TABLES = List.of(Tables.LOGS, Tables.RUNS, Tables.FINDINGS);
    private static final int MOST_BROADCAST = 200_000;

    /**
     * Takes a folder for this backfill, and drops what a killed one had not committed.
     *
     * @throws BadInputException if it holds anything that no backfill wrote
     */
    static Results open(Cluster cluster, Location folder) throws IOException {
        Results results = new Results(cluster, folder);
        List<String> present = names(cluster.files(), folder);
        if (!present.isEmpty() && !present.contains(STATE)) {
            throw new BadInputException(
                    folder + ": it is neither empty nor the output of an earlier backfill. Give a new folder.");
        }
        results.touch(STATE + "/backfill");
        Set<String> committed = new HashSet<>(results.names(COMMITS));
        for (String batch : results.names(BATCHES)) {
            if (!committed.contains(batch)) {
                results.delete(BATCHES + "/" + batch);
            }
        }
        return results;
    }

    /** The newest result of each log, as rows of {@link Tables#SCHEMA}. */
    Dataset<Row> current() throws IOException {
        List<String> batches = names(COMMITS);
        Dataset<Row> all = read(batches);
        if (batches.size() < 2) {
            return all;
        }
        Dataset<Row> replaced = all.groupBy("log")
                .agg(expr("collect_set(batch) as batches"))
                .where("size(batches) > 1")
                .selectExpr("log as old_log", "explode(array_remove(batches, array_max(batches))) as old_batch")
                .persist(StorageLevel.DISK_ONLY());
        // Few logs are read twice, and without the hint Spark would shuffle every result to find them.
        Dataset<Row> few = replaced.count() <= MOST_BROADCAST ? broadcast(replaced) : replaced;
        return all.join(few, expr("log = old_log and batch = old_batch"), "left_anti");
    }

    /** Stores lines of {@link Tables#line} as a batch, and says how many there were. */
    long commit(Dataset<String> lines) throws IOException {
        String batch = "%08d-%s"
                .formatted(
                        names(COMMITS).size() + 1, UUID.randomUUID().toString().substring(0, 8));
        cluster.rows(lines, Tables.SCHEMA)
                .withColumn("batch", lit(batch))
                .write()
                .parquet(uri(BATCHES + "/" + batch));
        long count = read(List.of(batch)).count();
        if (count == 0) {
            delete(BATCHES + "/" + batch);
        } else {
            touch(COMMITS + "/" + batch);
        }
        return count;
    }

    /** Writes the tables again, unless they are whole and current. */
    void publish() throws IOException {
        String version = Integer.toString(names(COMMITS).size());
        if (names(PUBLISHED).contains(version) && names(cluster.files(), folder).containsAll(TABLES)) {
            return;
        }
        delete(PUBLISHED);
        Dataset<Row> current = current();
        for (String table : TABLES) {
            Tables.select(table, current).write().mode(SaveMode.Overwrite).parquet(uri(table));
        }
        touch(PUBLISHED + "/" + version);
    }

    Dataset<Row> table(String name) {
        return cluster.spark().read().parquet(Cluster.literal(folder.child(name)));
    }

    CrashMarks crashMarks() throws IOException {
        return CrashMarks.in(cluster.files(), folder.child(STATE + "/reading"));
    }

    private Dataset<Row> read(List<String> batches) {
        String schema = Tables.SCHEMA + ", batch string";
        return batches.isEmpty()
                ? cluster.rows(cluster.spark().emptyDataset(Encoders.STRING()), schema)
                : cluster.spark()
                        .read()
                        .schema(schema)
                        .parquet(batches.stream()
                                .map(batch -> Cluster.literal(folder.child(BATCHES + "/" + batch)))
                                .toArray(String[]::new));
    }

    private List<String> names(String below) throws IOException {
        return names(cluster.files(), folder.child(below));
    }

    /** What lies in a folder that may not exist. */
    static List<String> names(ClusterFiles files, Location folder) throws IOException {
        try {
            return Stream.of(files.writable(folder).listStatus(ClusterFiles.path(folder)))
                    .map(child -> child.getPath().getName())
                    .filter(name -> !name.startsWith("."))
                    .toList();
        } catch (FileNotFoundException absent) {
            return List.of();
        }
    }

    private String uri(String below) {
        return ClusterFiles.path(folder.child(below)).toString();
    }

    private void touch(String below) throws IOException {
        cluster.files()
                .writable(folder)
                .create(ClusterFiles.path(folder.child(below)), true)
                .close();
    }

    private void delete(String below) throws IOException {
        cluster.files().writable(folder).delete(ClusterFiles.path(folder.child(below)), true);
    }
}
