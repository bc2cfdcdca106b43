package dev.lakedoctor.table.hudi.read;

import dev.lakedoctor.core.facts.table.hudi.HudiInstant;
import dev.lakedoctor.core.json.Json;
import dev.lakedoctor.core.text.Words;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.apache.hudi.avro.model.HoodieCommitMetadata;
import org.apache.hudi.avro.model.HoodieReplaceCommitMetadata;
import org.apache.hudi.avro.model.HoodieWriteStat;
import org.apache.hudi.common.table.timeline.TimelineMetadataUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** What the checks need of a completed commit's file. The names are those of Hudi's JSON. */
record CommitFile(
        @Nullable String operationType,
        Map<String, List<Stat>> partitionToWriteStats,
        Map<String, List<String>> partitionToReplaceFileIds,
        Map<String, String> extraMetadata) {
    static final String SCHEMA = "schema";
    static final String HUDI_VERSION = "hudi.version";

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
            return path == null ? null : DataFile.parse(path.substring(path.lastIndexOf('/') + 1), fileSizeInBytes);
        }
    }

    /** Avro from table version 8, and JSON before. An upgraded table has both. */
    static CommitFile parse(byte[] bytes, boolean replaces) throws IOException {
        if (!isAvro(bytes)) {
            return Objects.requireNonNull(JSON.readValue(bytes, CommitFile.class));
        }
        ByteArrayInputStream in = new ByteArrayInputStream(bytes);
        if (replaces) {
            HoodieReplaceCommitMetadata commit =
                    TimelineMetadataUtils.deserializeAvroMetadata(in, HoodieReplaceCommitMetadata.class);
            return new CommitFile(
                    commit.getOperationType(),
                    stats(commit.getPartitionToWriteStats()),
                    orEmpty(commit.getPartitionToReplaceFileIds()),
                    orEmpty(commit.getExtraMetadata()));
        }
        HoodieCommitMetadata commit = TimelineMetadataUtils.deserializeAvroMetadata(in, HoodieCommitMetadata.class);
        return new CommitFile(
                commit.getOperationType(),
                stats(commit.getPartitionToWriteStats()),
                Map.of(),
                orEmpty(commit.getExtraMetadata()));
    }

    static boolean isAvro(byte[] bytes) {
        return bytes.length > 3 && bytes[0] == 'O' && bytes[1] == 'b' && bytes[2] == 'j';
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
                rewritten += stat.prevCommit() == null || stat.prevCommit().matches("null|") ? 0 : 1;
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

    private static Map<String, List<Stat>> stats(@Nullable Map<String, List<HoodieWriteStat>> written) {
        Map<String, List<Stat>> stats = new LinkedHashMap<>();
        orEmpty(written)
                .forEach((partition, files) -> stats.put(
                        partition, files.stream().map(CommitFile::stat).toList()));
        return stats;
    }

    private static Stat stat(HoodieWriteStat stat) {
        return new Stat(
                stat.getPath(),
                stat.getPrevCommit(),
                orZero(stat.getNumWrites()),
                orZero(stat.getNumInserts()),
                orZero(stat.getNumUpdateWrites()),
                orZero(stat.getNumDeletes()),
                orZero(stat.getTotalWriteErrors()),
                orZero(stat.getTotalWriteBytes()),
                orZero(stat.getFileSizeInBytes()));
    }

    private static <V> Map<String, V> orEmpty(@Nullable Map<String, V> map) {
        return map == null ? Map.of() : map;
    }

    private static long orZero(@Nullable Long number) {
        return number == null ? 0 : number;
    }
}
