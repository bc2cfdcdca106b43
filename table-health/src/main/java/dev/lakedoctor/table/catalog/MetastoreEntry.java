package dev.lakedoctor.table.catalog;

import dev.lakedoctor.core.evidence.Location;
import dev.lakedoctor.core.evidence.TableDefinition;
import dev.lakedoctor.core.facts.table.CatalogTable;
import dev.lakedoctor.core.internal.json.Json;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.table.format.TableFormat;
import dev.lakedoctor.table.format.TableFormats;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * Reads a catalog's entry as Spark does. For a data source table, Spark may fill the storage descriptor with
 * placeholders, and keep the real path and schema in parameters.
 */
final class MetastoreEntry {
    private static final String SPARK_SCHEMA = "spark.sql.sources.schema";
    private static final Set<String> FILE_PROVIDERS =
            Set.of("parquet", "orc", "avro", "json", "csv", "text", "xml", "hive");
    private static final List<String> SIZES =
            List.of("numFiles", "totalSize", "spark.sql.statistics.totalSize", "objectCount", "sizeKey");

    private final CatalogClient.Entry entry;
    private final Map<String, String> parameters = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final @Nullable String provider;

    MetastoreEntry(CatalogClient.Entry entry) {
        this.entry = entry;
        parameters.putAll(entry.serdeParameters());
        parameters.putAll(entry.parameters());
        String recorded = parameters.get("spark.sql.sources.provider");
        provider = recorded == null ? null : Words.clip(recorded.toLowerCase(Locale.ROOT), 200);
    }

    TableFormat format() {
        return TableFormats.all().stream()
                .filter(format -> format.isDeclaredBy(provider, parameters, entry.inputFormat()))
                .findFirst()
                .orElseGet(TableFormats::fallback);
    }

    /** Why it cannot be read, to follow the table's name. */
    Optional<String> unsupported() {
        if (entry.type().toUpperCase(Locale.ROOT).endsWith("VIEW")) {
            return Optional.of("is a view, which has no files of its own. Give one of the tables that it reads");
        }
        if (format().metadataFolder().isEmpty()) {
            String handler = parameters.getOrDefault("storage_handler", parameters.get("table_type"));
            if (provider != null && !FILE_PROVIDERS.contains(provider)) {
                return otherKind(provider);
            }
            if (handler != null && !FILE_PROVIDERS.contains(handler.toLowerCase(Locale.ROOT))) {
                return otherKind(handler);
            }
            if (Boolean.parseBoolean(parameters.get("transactional"))) {
                return otherKind("Hive ACID");
            }
            if (entry.inputFormat().endsWith("SymlinkTextInputFormat")) {
                return Optional.of("is a list of links to another table's files. Give that table");
            }
        }
        if (location().isBlank()) {
            return Optional.of("has no location");
        }
        if (format().commitsThroughCatalog() && metadataFile() == null) {
            return Optional.of("names no current metadata file. Give the table by its path");
        }
        return Stream.concat(Stream.of(location()), Stream.ofNullable(metadataFile()))
                .filter(path -> path.indexOf('\0') >= 0
                        || !(path.startsWith("/")
                                || path.startsWith("file:/")
                                || path.matches("(?s)\\w{2,20}://[^/].*")))
                .findFirst()
                .map(path -> "is at " + Words.clip(path, 300) + ", which is neither a full path nor a storage URI");
    }

    private static Optional<String> otherKind(String kind) {
        return Optional.of("is a table of the kind " + Words.clip(kind, 200)
                + ". lakedoctor reads Hudi, Iceberg and Delta tables, and plain folders of data files");
    }

    /** For an entry that is supported. */
    TableDefinition define(String catalog, String sparkCatalog, List<List<String>> partitions) {
        CatalogTable table = new CatalogTable(
                catalog,
                sparkCatalog,
                entry.name().parts(),
                folder(),
                currentFile(),
                provider,
                entry.bucketed() || parameters.containsKey(SPARK_SCHEMA + ".numBuckets"),
                SIZES.stream()
                        .anyMatch(size -> parameters.getOrDefault(size, "").matches("[1-9]\\d*")));
        return new TableDefinition(table, parameters, entry.inputFormat(), columns(), partitions);
    }

    /** For an entry that is supported, as is {@link #currentFile}. Neither is masked. */
    String folder() {
        return Location.parse(location()).value();
    }

    @Nullable
    String currentFile() {
        String file = metadataFile();
        return file == null ? null : Location.parse(file).value();
    }

    boolean needsPartitions() {
        return entry.partitioned() && format().comparesPartitions(parameters);
    }

    /** A sync records a path as its writer spelt it, while the metastore adds the file system to a location. */
    private String location() {
        String path = entry.serdeParameters().entrySet().stream()
                .filter(parameter -> provider != null && parameter.getKey().equalsIgnoreCase("path"))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse("");
        boolean bare = !path.contains(":/") && !entry.location().endsWith("__PLACEHOLDER__");
        return path.isBlank() || (bare && !entry.location().isBlank()) ? entry.location() : path;
    }

    private @Nullable String metadataFile() {
        return format().commitsThroughCatalog() ? parameters.get("metadata_location") : null;
    }

    /** Spark splits a long schema over numbered parameters. */
    private Map<String, String> columns() {
        Map<String, String> columns = new TreeMap<>(entry.columns());
        StringBuilder schema = new StringBuilder(parameters.getOrDefault(SPARK_SCHEMA, ""));
        for (int part = 0; parameters.containsKey(SPARK_SCHEMA + ".part." + part); part++) {
            schema.append(parameters.get(SPARK_SCHEMA + ".part." + part));
        }
        try {
            for (JsonNode field : Json.read(schema.toString(), JsonNode.class).path("fields")) {
                columns.putIfAbsent(field.path("name").asString(""), "");
            }
        } catch (JacksonException damaged) {
            // The storage descriptor's columns are then all that is known.
        }
        return columns;
    }
}
