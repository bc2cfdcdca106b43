package dev.lakedoctor.spark.backfill;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.lit;

import dev.lakedoctor.core.evidence.Location;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.spark.cluster.Cluster;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;

/** Finds the logs that have no current result, analyses them batch by batch, and writes the tables. */
record Backfill(
        Cluster cluster,
        Results results,
        LogAnalysis.Settings settings,
        @Nullable Service service,
        PrintWriter out) {
    private static final int MOST_LOGS_IN_A_TASK = 250;
    private static final int TASKS_FOR_A_CORE = 4;

    void run(List<Location> inputs, int batchSize, boolean retryFailed) throws IOException {
        Dataset<Row> pending = pending(inputs, retryFailed).persist(StorageLevel.DISK_ONLY());
        long count = pending.count();
        int batches = Math.toIntExact((count + batchSize - 1) / batchSize);
        long read = 0;
        if (batches > 0) {
            JavaRDD<String> byBatch = pending.repartition(batches, col("log"))
                    .select(expr("to_json(struct(*))"))
                    .as(Encoders.STRING())
                    .javaRDD();
            for (int batch = 0; batch < batches; batch++) {
                // The driver holds one batch. Its tasks then need no shuffle, which a dying executor would take along.
                read += analyse(byBatch.collectPartitions(new int[] {batch})[0]);
                out.println("Batch " + (batch + 1) + " of " + batches + " is committed.");
            }
        }
        results.publish();
        Row totals = results.table(Tables.LOGS)
                .selectExpr("count(*)", "count(error)")
                .first();
        out.println("Read " + Words.count(read, "log") + ". " + results.folder() + " now has "
                + Words.count(totals.getLong(0), "log") + ", " + Words.number((double) totals.getLong(1))
                + " with an error" + (totals.getLong(1) == 0 ? "." : ", which the table logs gives."));
    }

    /** Rows of {@link PendingLog}. */
    private Dataset<Row> pending(List<Location> inputs, boolean retryFailed) throws IOException {
        List<String> folders = inputs.stream().map(Location::value).toList();
        Dataset<Row> listed = cluster.rows(
                        cluster.each(folders, folders.size(), new LogListing(cluster.files())), LogListing.SCHEMA)
                .groupBy("log", "folder", "application")
                .agg(
                        expr("array_sort(collect_set(name)) as names"),
                        expr("array_join(array_sort(collect_set(described)), ',') as listed"));
        Column unsent = service == null
                ? lit(false)
                : expr("error is null")
                        .and(col("sent_to").eqNullSafe(service.url()).equalTo(false));
        Column due = expr("not (listed <=> listed_before) or not settled")
                .or(expr("error is not null").and(lit(retryFailed)))
                .or(unsent);
        Dataset<Row> known = results.current()
                .selectExpr(
                        "log as known_log",
                        "listed as listed_before",
                        "state",
                        "running",
                        "settled",
                        "error",
                        "sent_to");
        return listed.join(known, expr("log = known_log"), "left")
                .withColumn("due", due)
                .where("due or running")
                .selectExpr(
                        "log", "folder", "application", "names", "listed", "if(due, null, state) as unchangedState");
    }

    private long analyse(List<String> logs) throws IOException {
        if (logs.isEmpty()) {
            return 0;
        }
        CrashMarks marks = results.crashMarks();
        int tasks = Math.max(TASKS_FOR_A_CORE * cluster.cores(), (logs.size() - 1) / MOST_LOGS_IN_A_TASK + 1);
        long stored = results.commit(cluster.each(logs, tasks, new LogTask(cluster.files(), settings, service, marks)));
        marks.clear(logs.stream().map(PendingLog::parse));
        return stored;
    }
}
