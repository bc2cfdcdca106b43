package dev.lakedoctor.spark.census;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.lit;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.evidence.Location;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.internal.json.Json;
import dev.lakedoctor.spark.cluster.Cluster;
import dev.lakedoctor.table.files.TablePaths;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * One report of S3 Inventory.
 *
 * @param format csv, orc or parquet
 * @param csvColumns as the manifest names them, since the files have no header
 * @param prefix of the keys that lie below the folder to count: empty, or with a slash at its end
 */
record Inventory(
        String manifest, String format, List<String> csvColumns, List<Location> files, String prefix, Instant created) {
    private static final int LARGEST_MANIFEST = 64 << 20;

    /**
     * Reads a manifest.
     *
     * @param key of the folder in the inventory, where its location does not tell
     * @throws BadInputException if it is none, has no sizes, or is of another bucket
     */
    static Inventory of(Source manifest, Location folder, @Nullable String key) {
        JsonNode json = read(manifest);
        String format = json.path("fileFormat").asString("").toLowerCase(Locale.ROOT);
        if (!List.of("csv", "orc", "parquet").contains(format)
                || !json.path("files").isArray()) {
            throw refusal(manifest, "it is not the manifest.json of an S3 Inventory in CSV, ORC or Parquet");
        }
        String schema = json.path("fileSchema").asString("");
        List<String> words = List.of(schema.toLowerCase(Locale.ROOT).split("\\W+", -1));
        if (!words.contains("key") || !words.contains("size")) {
            throw refusal(manifest, "this inventory has no sizes. Add the optional field Size to its configuration");
        }
        // The lists lie in data, beside the manifest's dated folder. Going by that also finds those of a copy.
        Location data = manifest.location()
                .parent()
                .flatMap(Location::parent)
                .orElseThrow(() -> refusal(manifest, "it is not in the dated folder that S3 wrote it to"))
                .child("data");
        List<Location> files = json.path("files")
                .valueStream()
                .map(file -> data.child(TablePaths.name(file.path("key").asString(""))))
                .distinct()
                .toList();
        requirePresent(manifest, data, files);
        return new Inventory(
                manifest.name(),
                format,
                format.equals("csv")
                        ? words.stream().filter(word -> !word.isEmpty()).toList()
                        : List.of(),
                files,
                prefix(key == null ? keyOf(folder, json.path("sourceBucket").asString(""), manifest) : key),
                Instant.ofEpochMilli(json.path("creationTimestamp").asLong(0)));
    }

    private static JsonNode read(Source manifest) {
        if (manifest.isFolder()) {
            throw refusal(manifest, "it is a folder. Give the manifest.json of one day");
        }
        try (InputStream bytes = manifest.open()) {
            return Json.read(new String(bytes.readNBytes(LARGEST_MANIFEST), StandardCharsets.UTF_8), JsonNode.class);
        } catch (IOException failure) {
            throw BadInputException.unreadable(manifest.name(), failure);
        } catch (JacksonException notJson) {
            throw refusal(manifest, "it is not JSON. Give the manifest.json of an S3 Inventory");
        }
    }

    private static void requirePresent(Source manifest, Location data, List<Location> files) {
        if (files.isEmpty()) {
            throw refusal(manifest, "it names no list of objects");
        }
        Set<Location> missing = new LinkedHashSet<>(files);
        try {
            manifest.storage().list(data, file -> missing.remove(file.location()));
        } catch (IOException failure) {
            throw BadInputException.unreadable(data.value(), failure);
        }
        if (!missing.isEmpty()) {
            throw refusal(manifest, "its list " + missing.iterator().next() + " is missing");
        }
    }

    private static String keyOf(Location folder, String bucket, Source manifest) {
        String top = folder.scheme() + "://" + bucket + "/";
        if (!(folder.value() + "/").startsWith(top)) {
            throw refusal(
                    manifest,
                    "it lists the bucket " + bucket + ", and " + folder
                            + " is not in that. For a mount or a copy, give its key with --inventory-prefix");
        }
        return (folder.value() + "/").substring(top.length());
    }

    private static String prefix(String key) {
        String bare = key.startsWith("/") ? key.substring(1) : key;
        return bare.isEmpty() || bare.endsWith("/") ? bare : bare + "/";
    }

    private static BadInputException refusal(Source manifest, String cause) {
        return new BadInputException(manifest.name() + ": " + cause + ".");
    }

    String note() {
        return "Files outside tables are counted as the inventory of " + created.truncatedTo(ChronoUnit.MINUTES)
                + " lists them.";
    }

    /** The directory, name, whether it is a folder, and size of all below the prefix. Each directory's rows are together. */
    Dataset<Row> entries(SparkSession spark) {
        // A key with an empty part has no path in Hadoop. One that ends with a slash only marks a folder.
        Dataset<Row> objects = current(spark)
                .where(col("key").startsWith(prefix))
                .select(
                        col("key")
                                .substr(lit(prefix.codePointCount(0, prefix.length()) + 1), expr("length(key)"))
                                .as("path"),
                        col("size"))
                .where("not contains(concat('/', path), '//')")
                .withColumn("name", expr("substring_index(path, '/', -1)"))
                .withColumn("directory", expr("left(path, length(path) - length(name) - 1)"));
        Dataset<Row> folders = objects.select("directory")
                .where("directory <> ''")
                .distinct()
                .selectExpr("split(directory, '/') as parts", "posexplode(split(directory, '/')) as (level, name)")
                .selectExpr(
                        "array_join(slice(parts, 1, level), '/') as directory", "name", "true as folder", "0L as size")
                .distinct();
        return objects.where("name <> ''")
                .selectExpr("directory", "name", "false as folder", "coalesce(size, 0L) as size")
                .union(folders)
                .repartition(col("directory"))
                .sortWithinPartitions("directory");
    }

    /** The key and size of each object's current version. An inventory without versions has nothing else. */
    private Dataset<Row> current(SparkSession spark) {
        String[] paths = files.stream().map(Cluster::literal).toArray(String[]::new);
        Dataset<Row> versions;
        if (format.equals("csv")) {
            String schema =
                    csvColumns.stream().map(name -> "`" + name + "` string").collect(Collectors.joining(", "));
            versions = spark.read()
                    .schema(schema)
                    .option("mode", "FAILFAST")
                    .option("escape", "\"")
                    .csv(paths)
                    .selectExpr(
                            "url_decode(key) as key",
                            "cast(size as bigint) as size",
                            flag("islatest") + " as is_latest",
                            flag("isdeletemarker") + " as is_delete_marker");
        } else {
            versions = spark.read()
                    .schema("key string, size bigint, is_latest boolean, is_delete_marker boolean")
                    .format(format)
                    .load(paths);
        }
        return versions.where("coalesce(is_latest, true) and not coalesce(is_delete_marker, false)");
    }

    private String flag(String column) {
        return "cast(" + (csvColumns.contains(column) ? column : "null") + " as boolean)";
    }
}
