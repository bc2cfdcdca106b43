package dev.lakedoctor.spark.cluster;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.evidence.Location;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.spark.launch.IsolatedFunction;
import dev.lakedoctor.table.storage.ClusterConnector;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.SerializableConfiguration;

/**
 * The driver's view of Spark. Functions give their results as lines of JSON, since no class of ours may travel through
 * Spark's serializers.
 */
public final class Cluster implements AutoCloseable {
    private final SparkSession spark;
    private final JavaSparkContext context;
    private final ClusterFiles files;

    public Cluster(String job) {
        SparkConf settings = new SparkConf()
                .setIfMissing("spark.task.maxFailures", "8")
                .set("spark.sql.files.ignoreCorruptFiles", "false")
                .set("spark.sql.files.ignoreMissingFiles", "false");
        // Without --name, spark-submit names an application after its main class.
        if (settings.get("spark.app.name", "").startsWith("dev.lakedoctor.")) {
            settings.setAppName("lakedoctor " + job);
        }
        spark = SparkSession.builder().config(settings).getOrCreate();
        context = JavaSparkContext.fromSparkContext(spark.sparkContext());
        Broadcast<SerializableConfiguration> hadoop =
                context.broadcast(new SerializableConfiguration(context.hadoopConfiguration()));
        files = new ClusterFiles(hadoop);
    }

    public SparkSession spark() {
        return spark;
    }

    public ClusterFiles files() {
        return files;
    }

    /** How many tasks can run at once. */
    public int cores() {
        return context.defaultParallelism();
    }

    /** Calls a function for each item, on the executors. */
    public Dataset<String> each(List<String> items, int tasks, FlatMapFunction<String, String> function) {
        JavaRDD<String> spread =
                context.parallelize(new ArrayList<>(items), Math.max(1, Math.min(items.size(), tasks)));
        return lines(spread.flatMap(new IsolatedFunction<>(function)));
    }

    /** Calls a function for each partition, on the executors. */
    public <T> Dataset<String> eachPartition(Dataset<T> items, FlatMapFunction<Iterator<T>, String> function) {
        return lines(items.javaRDD().mapPartitions(new IsolatedFunction<>(function)));
    }

    private Dataset<String> lines(JavaRDD<String> json) {
        return spark.createDataset(json.rdd(), Encoders.STRING());
    }

    /** Reads what a function gave as rows, with the columns that a schema in SQL names. */
    public Dataset<Row> rows(Dataset<String> json, String schema) {
        return spark.read().schema(schema).option("mode", "FAILFAST").json(json);
    }

    /** A path as Spark would read it, so that one without a scheme is on the default file system. */
    public Location resolve(String given) {
        try {
            Path path = new Path(given);
            URI uri = ClusterConnector.connect(path.toUri(), context.hadoopConfiguration())
                    .makeQualified(path)
                    .toUri();
            return Location.parse(
                    uri.getScheme().equals(Location.LOCAL)
                            ? uri.getPath()
                            : uri.getScheme() + "://" + Objects.requireNonNullElse(uri.getAuthority(), "")
                                    + uri.getPath());
        } catch (IOException | RuntimeException failure) {
            throw new BadInputException(given + ": Spark cannot use this path (" + failure.getMessage() + ").");
        }
    }

    /**
     * The file or folder that the user named.
     *
     * @throws BadInputException if there is none
     */
    public Source locate(String given) {
        try {
            return files.locate(resolve(given).value());
        } catch (IOException failure) {
            throw BadInputException.unreadable(given, failure);
        }
    }

    /** A path for one of Spark's readers, which take each for a pattern. */
    public static String literal(Location location) {
        return ClusterFiles.path(location).toString().replaceAll("[\\\\*?\\[\\]{}]", "\\\\$0");
    }

    @Override
    public void close() {
        spark.stop();
    }
}
