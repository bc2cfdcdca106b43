package dev.lakedoctor.table.hudi.read;

import dev.lakedoctor.core.evidence.TableDefinition;
import dev.lakedoctor.core.facts.table.hudi.CatalogSync;
import dev.lakedoctor.core.facts.table.layout.LiveFileListener;
import dev.lakedoctor.core.internal.json.Json;
import dev.lakedoctor.core.text.Words;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Holds a table's commits and partitions against what Hudi's sync has told its catalog. */
public final class SyncComparison {
    private static final String LAST_COMMIT = "last_commit_time_sync";
    private static final String LAST_COMPLETION = "last_commit_completion_time_sync";
    private static final Pattern TIMESTAMP = Pattern.compile("(?i)(?:^|[<:,])timestamp(?:$|[>,])");
    private static final int MOST_KEPT = 100;
    private static final int LONGEST_NAME = 300;
    /** A writer may escape a value in its path, and the metastore escapes that again in the partition's name. */
    private static final int ESCAPES = 2;

    private final TableDefinition catalog;
    /** By name, the oldest instant time that is known to have written it. */
    private final Map<String, String> livePartitions = new HashMap<>();

    private final Map<String, String> writtenPartitions = new HashMap<>();
    private @Nullable Map<String, String> columns;
    private String schema = "";

    private SyncComparison(TableDefinition catalog) {
        this.catalog = catalog;
    }

    /** Nothing for a table that has never been synced, which has no sync to be behind. */
    static Optional<SyncComparison> of(TableDefinition catalog) {
        return isTime(catalog.parameters().get(LAST_COMMIT))
                ? Optional.of(new SyncComparison(catalog))
                : Optional.empty();
    }

    /** Whether a sync keeps the partitions in the catalog. Athena's projection takes their place. */
    public static boolean keepsPartitions(Map<String, String> parameters) {
        return parameters.containsKey(LAST_COMMIT) && !Boolean.parseBoolean(parameters.get("projection.enabled"));
    }

    LiveFileListener andThen(LiveFileListener next) {
        return (partition, bytes, madeBy) -> {
            if (!partition.isEmpty() && madeBy != null) {
                livePartitions.merge(partition, madeBy, SyncComparison::older);
            }
            next.live(partition, bytes, madeBy);
        };
    }

    /** Takes the completed writes, oldest first. A table service may record a schema that is out of date. */
    void add(String time, CommitFile write) {
        if ("DELETE_PARTITION".equals(write.operationType())) {
            write.partitionToReplaceFileIds().keySet().forEach(writtenPartitions::remove);
        }
        write.partitionToWriteStats().keySet().forEach(partition -> writtenPartitions.putIfAbsent(partition, time));
        String written = write.extraMetadata().getOrDefault(CommitFile.SCHEMA, "");
        if (!written.equals(schema)) {
            Map<String, String> now = new LinkedHashMap<>();
            fields(written).forEach(name -> now.put(name, columns == null ? time : columns.getOrDefault(name, time)));
            if (!now.isEmpty()) {
                schema = written;
                columns = now;
            }
        }
    }

    CatalogSync finish() {
        List<CatalogSync.Missing> partitions = missingPartitions();
        Set<String> known = catalog.columns().keySet().stream()
                .map(name -> name.toLowerCase(Locale.ROOT))
                .collect(Collectors.toSet());
        String completion = catalog.parameters().get(LAST_COMPLETION);
        return new CatalogSync(
                catalog.parameters().getOrDefault(LAST_COMMIT, ""),
                isTime(completion) ? completion : null,
                !catalog.inputFormat().toLowerCase(Locale.ROOT).contains("realtime"),
                catalog.columns().values().stream()
                        .anyMatch(type -> TIMESTAMP.matcher(type).find()),
                partitions != null,
                partitions == null
                        ? List.of()
                        : partitions.stream().limit(MOST_KEPT).toList(),
                partitions == null ? 0 : partitions.size(),
                columns != null,
                columns == null
                        ? List.of()
                        : columns.entrySet().stream()
                                .filter(column -> !column.getKey().startsWith("_hoodie_")
                                        && !known.contains(column.getKey().toLowerCase(Locale.ROOT)))
                                .limit(MOST_KEPT)
                                .map(column -> missing(column.getKey(), column.getValue()))
                                .toList());
    }

    /** Where no partition matches, the sync leaves them out or makes their values in a way of its own. */
    private @Nullable List<CatalogSync.Missing> missingPartitions() {
        Set<String> known = catalog.partitions().stream()
                .map(values -> comparable(values.stream()))
                .collect(Collectors.toSet());
        List<CatalogSync.Missing> missing = new ArrayList<>();
        livePartitions.forEach((path, oldestFile) -> {
            if (!known.contains(comparable(Stream.of(path.split("/", -1))))) {
                missing.add(missing(path, older(oldestFile, writtenPartitions.getOrDefault(path, oldestFile))));
            }
        });
        missing.sort(Comparator.comparing(CatalogSync.Missing::since).thenComparing(CatalogSync.Missing::name));
        return !missing.isEmpty() && missing.size() == livePartitions.size() ? null : missing;
    }

    /**
     * The same text for a partition's path and for the values that any of Hudi's own extractors makes of it. They drop
     * the column's name, put hyphens for slashes, and pad the parts of a date.
     */
    static String comparable(Stream<String> levels) {
        return levels.map(SyncComparison::unescaped)
                .map(level -> level.substring(level.lastIndexOf('=') + 1))
                .flatMap(value -> Stream.of(value.split("[/-]", -1)))
                .map(part -> part.replaceFirst("^0+", ""))
                .collect(Collectors.joining("/"));
    }

    private static String unescaped(String value) {
        String text = value;
        try {
            for (int pass = 0; pass < ESCAPES; pass++) {
                text = URLDecoder.decode(text, StandardCharsets.UTF_8);
            }
        } catch (IllegalArgumentException plainPercentSign) {
            // It is as far undone as it can be.
        }
        return text.replace('+', ' ');
    }

    private static List<String> fields(String avroSchema) {
        try {
            return Json.read(avroSchema, JsonNode.class)
                    .path("fields")
                    .valueStream()
                    .map(field -> field.path("name").asString(""))
                    .toList();
        } catch (JacksonException none) {
            return List.of();
        }
    }

    private static CatalogSync.Missing missing(String name, String since) {
        return new CatalogSync.Missing(Words.clip(name, LONGEST_NAME), since);
    }

    private static String older(String one, String other) {
        return one.compareTo(other) <= 0 ? one : other;
    }

    private static boolean isTime(@Nullable String text) {
        return text != null && text.matches("\\d{3,30}");
    }
}
