package dev.lakedoctor.table.hudi.read;

import dev.lakedoctor.core.facts.table.hudi.HudiInstant;
import dev.lakedoctor.core.facts.table.layout.Provenance;
import dev.lakedoctor.core.internal.json.Json;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.table.files.TablePaths;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.apache.avro.generic.GenericRecord;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What the checks need of a completed commit's file. The names are those of Hudi's JSON. */
record CommitFile(
        @Nullable String operationType,
        Map<String, List<Stat>> partitionToWriteStats,
        Map<String, List<String>> partitionToReplaceFileIds,
        Map<String, String> extraMetadata) {
    static final String SCHEMA = "schema";
    static final String HUDI_VERSION = "hudi.version";

    private static final String SETTING = "config.";
    private static final String SINK_CHECKPOINT = "_hudi_streaming_sink_checkpoint";
    private static final List<String> STREAMER_CHECKPOINTS =
            List.of("streamer.checkpoint.key.v2", "deltastreamer.checkpoint.key");

    private static final JsonMapper JSON =
            Json.lenientOnAbsence(JsonMapper.builder()).build();
    private static final int LONGEST_NAME = 60;

    /** One file that the commit wrote. */
    record Stat(
            @Nullable String path,
            @Nullable String prevCommit,
            long numWrites,
            long numInserts,
            long numUpdateWrites,
            long numDeletes,
            long totalWriteErrors,
            long totalWriteBytes,
            long fileSizeInBytes) {
        @Nullable
        DataFile file() {
            return path == null ? null : DataFile.parse(TablePaths.name(path), fileSizeInBytes);
        }

        /** Whether its file group had a file before. */
        boolean continuesGroup() {
            return prevCommit != null && !prevCommit.isEmpty() && !prevCommit.equals("null");
        }
    }

    /** Avro from table version 8, and JSON before. An upgraded table has both. */
    static CommitFile parse(byte[] bytes) throws IOException {
        if (!isAvro(bytes)) {
            return Objects.requireNonNull(JSON.readValue(bytes, CommitFile.class));
        }
        return of(AvroFile.record(bytes));
    }

    static CommitFile of(GenericRecord commit) {
        return new CommitFile(
                text(commit, "operationType"),
                map(commit.get("partitionToWriteStats"), stats -> list(stats, stat -> stat((GenericRecord) stat))),
                map(field(commit, "partitionToReplaceFileIds"), ids -> list(ids, Object::toString)),
                map(field(commit, "extraMetadata"), Object::toString));
    }

    static boolean isAvro(byte[] bytes) {
        return bytes.length > 3 && bytes[0] == 'O' && bytes[1] == 'b' && bytes[2] == 'j';
    }

    /** Whether it holds the checkpoint of a streaming query or of Hudi Streamer. */
    boolean isStreamed() {
        return extraMetadata.containsKey(SINK_CHECKPOINT)
                || STREAMER_CHECKPOINTS.stream().anyMatch(extraMetadata::containsKey);
    }

    Provenance provenance() {
        String stream = null;
        String batch = null;
        for (String key : STREAMER_CHECKPOINTS) {
            String checkpoint = extraMetadata.get(key);
            if (stream == null && checkpoint != null && !checkpoint.isEmpty()) {
                stream = "Hudi Streamer";
                batch = UUID.nameUUIDFromBytes(checkpoint.getBytes(StandardCharsets.UTF_8))
                        .toString();
            }
        }
        Map.Entry<String, JsonNode> sink = sinkCheckpoint();
        if (sink != null) {
            stream = sink.getKey();
            batch = sink.getValue().asString(null);
        }
        String version = extraMetadata.get(HUDI_VERSION);
        return new Provenance(
                extraMetadata.get("spark.application.id"),
                null,
                version == null ? null : "Hudi " + version,
                stream,
                batch);
    }

    /** The writer's settings that Hudi records from 1.2.1, but for those that differ from write to write. Null before. */
    @Nullable
    Map<String, String> settings() {
        if (!extraMetadata.containsKey(HUDI_VERSION)) {
            return null;
        }
        Map<String, String> settings = new HashMap<>();
        extraMetadata.forEach((key, value) -> {
            if (key.startsWith(SETTING) && !key.endsWith(".operation") && !key.endsWith(".parallelism")) {
                settings.put(key.substring(SETTING.length()), value);
            }
        });
        return settings.isEmpty() ? null : settings;
    }

    /** The writer's identifier and its batch id. Where a commit carries several, it does not tell which is its own. */
    private Map.@Nullable Entry<String, JsonNode> sinkCheckpoint() {
        String json = extraMetadata.get(SINK_CHECKPOINT);
        try {
            Set<Map.Entry<String, JsonNode>> writers =
                    json == null ? Set.of() : JSON.readTree(json).properties();
            return writers.size() == 1 ? writers.iterator().next() : null;
        } catch (JacksonException notJson) {
            return null;
        }
    }

    HudiInstant.Commit summary() {
        List<Stat> stats =
                partitionToWriteStats.values().stream().flatMap(List::stream).toList();
        int bases = 0;
        int rewritten = 0;
        int logs = 0;
        for (Stat stat : stats) {
            if (stat.path() != null && stat.path().contains(".log.")) {
                logs++;
            } else if (stat.path() != null) {
                bases++;
                rewritten += stat.continuesGroup() ? 1 : 0;
            }
        }
        String version = extraMetadata.get(HUDI_VERSION);
        String schema = extraMetadata.get(SCHEMA);
        return new HudiInstant.Commit(
                operationType == null || operationType.equals("UNKNOWN")
                        ? null
                        : Words.clip(operationType.toLowerCase(Locale.ROOT), LONGEST_NAME),
                partitionToWriteStats.size(),
                bases,
                rewritten,
                logs,
                partitionToReplaceFileIds.values().stream().mapToInt(List::size).sum(),
                stats.stream().mapToLong(Stat::totalWriteBytes).sum(),
                stats.stream().mapToLong(Stat::numWrites).sum(),
                stats.stream().mapToLong(Stat::numInserts).sum(),
                stats.stream().mapToLong(Stat::numUpdateWrites).sum(),
                stats.stream().mapToLong(Stat::numDeletes).sum(),
                stats.stream().mapToLong(Stat::totalWriteErrors).sum(),
                schema != null && !schema.isBlank(),
                version == null ? null : Words.clip(version, LONGEST_NAME));
    }

    private static Stat stat(GenericRecord stat) {
        return new Stat(
                text(stat, "path"),
                text(stat, "prevCommit"),
                number(stat, "numWrites"),
                number(stat, "numInserts"),
                number(stat, "numUpdateWrites"),
                number(stat, "numDeletes"),
                number(stat, "totalWriteErrors"),
                number(stat, "totalWriteBytes"),
                number(stat, "fileSizeInBytes"));
    }

    private static <V> Map<String, V> map(@Nullable Object avro, Function<Object, V> convert) {
        Map<String, V> map = new LinkedHashMap<>();
        if (avro instanceof Map<?, ?> entries) {
            entries.forEach(
                    (key, value) -> map.put(key.toString(), convert.apply(Objects.requireNonNullElse(value, ""))));
        }
        return map;
    }

    static <V> List<V> list(@Nullable Object avro, Function<Object, V> convert) {
        return avro instanceof List<?> items ? items.stream().map(convert).toList() : List.of();
    }

    private static @Nullable String text(GenericRecord record, String name) {
        return Objects.toString(field(record, name), null);
    }

    private static long number(GenericRecord record, String name) {
        return field(record, name) instanceof Long number ? number : 0;
    }

    static @Nullable Object field(GenericRecord record, String name) {
        return record.hasField(name) ? record.get(name) : null;
    }
}
