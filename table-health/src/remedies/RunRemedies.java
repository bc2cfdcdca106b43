import java.io.PrintWriter;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * The Spark side of RemedyTrials. In each folder given, it applies remedy.sql to the table, or else writes one row with
 * remedy.properties, and leaves outcome.txt.
 */
public final class RunRemedies {
    private static final String INDEXES = "hoodie.table.metadata.partitions";

    public static void main(String[] folders) throws Exception {
        SparkSession spark = SparkSession.builder()
                .master("local[1]")
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.ui.enabled", "false")
                .config("spark.log.level", "ERROR")
                .config("spark.sql.shuffle.partitions", "1")
                .config("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
                .config("spark.sql.extensions", "org.apache.spark.sql.hudi.HoodieSparkSessionExtension")
                .config("spark.sql.catalog.spark_catalog", "org.apache.spark.sql.hudi.catalog.HoodieCatalog")
                .config("hoodie.embed.timeline.server", "false")
                .getOrCreate();
        for (String folder : folders) {
            StringWriter outcome = new StringWriter();
            try {
                apply(spark.newSession(), Path.of(folder));
                outcome.write("done");
            } catch (Exception failure) {
                failure.printStackTrace(new PrintWriter(outcome));
            }
            Files.writeString(Path.of(folder, "outcome.txt"), outcome.toString());
        }
        spark.stop();
        System.exit(0);
    }

    private static void apply(SparkSession spark, Path folder) throws Exception {
        SparkSession.setActiveSession(spark);
        String path = folder.resolve("table").toString();
        Path properties = Path.of(path, ".hoodie", "hoodie.properties");
        Map<String, String> table = load(properties);
        String name = table.get("hoodie.table.name");
        String script = Files.readString(folder.resolve("remedy.sql"));
        if (script.isEmpty()) {
            Dataset<Row> row = rows(spark, path).limit(1).localCheckpoint();
            for (String column : row.columns()) {
                row = column.startsWith("_hoodie_") ? row.drop(column) : row;
            }
            row.write()
                    .format("hudi")
                    .option("hoodie.table.name", name)
                    .option("hoodie.embed.timeline.server", "false")
                    .option("hoodie.metadata.index.column.stats.enable", "false")
                    .option("hoodie.metadata.enable", !table.getOrDefault(INDEXES, "").isEmpty())
                    .options(load(folder.resolve("remedy.properties")))
                    .mode("append")
                    .save(path);
            return;
        }
        long before = rows(spark, path).count();
        // A user's catalog knew the table before its metadata table was damaged.
        spark.sql("SET hoodie.metadata.enable=false");
        spark.sql("CREATE TABLE " + name + " USING hudi LOCATION '" + path + "'");
        spark.sql("RESET hoodie.metadata.enable");
        try {
            for (String statement : script.split(";")) {
                spark.sql(statement.strip()).collect();
            }
        } finally {
            // It is an external table, so this leaves its files.
            spark.sql("DROP TABLE " + name);
        }
        long after = rows(spark, path).count();
        if (after != before && !script.contains("rollback_to_savepoint")) {
            throw new IllegalStateException("the table had " + before + " rows, and has " + after);
        }
        String indexes = load(properties).getOrDefault(INDEXES, "");
        if (!indexes.equals(table.getOrDefault(INDEXES, "")) && !script.contains("create_metadata_table")) {
            throw new IllegalStateException("its indexes were " + table.get(INDEXES) + ", and are " + indexes);
        }
    }

    private static Dataset<Row> rows(SparkSession spark, String path) {
        return spark.read().format("hudi").option("hoodie.metadata.enable", "false").load(path);
    }

    private static Map<String, String> load(Path file) throws Exception {
        Properties properties = new Properties();
        try (Reader in = Files.newBufferedReader(file)) {
            properties.load(in);
        }
        Map<String, String> values = new HashMap<>();
        properties.forEach((key, value) -> values.put((String) key, (String) value));
        return values;
    }
}
