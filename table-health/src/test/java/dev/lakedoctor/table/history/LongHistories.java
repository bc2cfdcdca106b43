package dev.lakedoctor.table.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lakedoctor.table.lake.Lakes;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.specific.SpecificDatumWriter;
import org.apache.hudi.avro.model.HoodieArchivedMetaEntry;
import org.apache.hudi.avro.model.HoodieCommitMetadata;
import org.apache.hudi.avro.model.HoodieWriteStat;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroupFactory;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Builds the metadata of tables with 100,000 commits, for benchmarks/tables/long_history.sh, in the folder that the system
 * property {@code folder} names. Each commit writes 10 rows to each of three partitions.
 */
class LongHistories {
    private static final int COMMITS = 100_000;
    private static final int PARTITIONS = 3;
    private static final int ROWS = 10;

    /** Each Hudi file group is rewritten this many times. */
    private static final int VERSIONS = 100;

    private static final Instant START = Instant.parse("2026-01-01T00:00:00Z");
    private static final DateTimeFormatter INSTANT =
            DateTimeFormatter.ofPattern("uuuuMMddHHmmssSSS", Locale.ROOT).withZone(ZoneOffset.UTC);

    @Test
    void build(@TempDir Path scratch) throws IOException {
        Path folder = Path.of(System.getProperty("folder"));
        delta(Histories.unpack("delta", scratch), folder.resolve("delta"));
        iceberg(Histories.unpack("iceberg", scratch), folder.resolve("iceberg"));
        hudiLogs(folder.resolve("hudi-v6"));
        hudiParquet(folder.resolve("hudi-v9"));
        assertThat(folder).isNotEmptyDirectory();
    }

    private static Instant time(int commit) {
        return START.plusSeconds(60L * commit);
    }

    /** Repeats a micro-batch that Spark wrote. */
    private static void delta(Path sample, Path table) throws IOException {
        String name = "_delta_log/%020d.json";
        Lakes.write(table.resolve(name.formatted(0)), Files.readAllBytes(sample.resolve(name.formatted(0))));
        String batch = Files.readString(sample.resolve(name.formatted(7)))
                .replaceAll("numRecords\\\\\":\\d+", "numRecords\\\\\":" + ROWS);
        for (int version = 1; version <= COMMITS; version++) {
            Files.writeString(
                    table.resolve(name.formatted(version)),
                    batch.replaceFirst(
                                    "\"timestamp\":\\d+",
                                    "\"timestamp\":" + time(version).toEpochMilli())
                            .replace("\"version\":0", "\"version\":" + version)
                            .replace("part-", "part-" + version + "-"));
        }
    }

    /** Repeats a micro-batch that Spark wrote, with its manifest list. */
    private static void iceberg(Path sample, Path table) throws IOException {
        for (Path manifest : Lakes.files(sample, ".avro")) {
            Lakes.write(table.resolve(sample.relativize(manifest)), Files.readAllBytes(manifest));
        }
        ObjectNode metadata = (ObjectNode) JsonMapper.shared().readTree(sample.resolve("metadata/v5.metadata.json"));
        JsonNode batch = metadata.get("snapshots").get(3);
        ArrayNode snapshots = metadata.putArray("snapshots");
        ArrayNode log = metadata.putArray("snapshot-log");
        for (int id = 1; id <= COMMITS; id++) {
            ObjectNode snapshot = (ObjectNode) batch.deepCopy();
            snapshot.put("snapshot-id", id)
                    .put("sequence-number", id)
                    .put("timestamp-ms", time(id).toEpochMilli())
                    .put("parent-snapshot-id", id - 1);
            snapshot.withObject("summary")
                    .put("spark.sql.streaming.epochId", Integer.toString(id))
                    .put("added-records", Integer.toString(PARTITIONS * ROWS))
                    .put("total-records", Integer.toString(PARTITIONS * ROWS * id));
            snapshots.add(snapshot);
            log.addObject().put("timestamp-ms", time(id).toEpochMilli()).put("snapshot-id", id);
        }
        metadata.put("current-snapshot-id", COMMITS)
                .put("last-sequence-number", COMMITS)
                .putArray("metadata-log");
        metadata.withObject("/refs/main").put("snapshot-id", COMMITS);
        JsonMapper.shared().writeValue(table.resolve("metadata/v1.metadata.json"), metadata);
    }

    private static HoodieCommitMetadata hudiCommit(int commit) {
        Map<String, List<HoodieWriteStat>> stats = new LinkedHashMap<>();
        int version = commit % VERSIONS;
        for (int at = 0; at < PARTITIONS; at++) {
            String partition = "day=" + (commit / 1440 + at);
            String fileId = UUID.nameUUIDFromBytes((commit / VERSIONS + " " + partition).getBytes(UTF_8)) + "-0";
            // A group starts anew with each hundredth commit, and with each day.
            int earlier = at == PARTITIONS - 1 ? Math.min(version, commit % 1440) : version;
            stats.put(
                    partition,
                    List.of(HoodieWriteStat.newBuilder()
                            .setFileId(fileId)
                            .setPartitionPath(partition)
                            .setPath(partition + "/" + fileId + "_0-1-1_" + INSTANT.format(time(commit)) + ".parquet")
                            .setPrevCommit(earlier == 0 ? "null" : INSTANT.format(time(commit - 1)))
                            .setNumWrites((earlier + 1L) * ROWS)
                            .setNumInserts((long) ROWS)
                            .setTotalWriteBytes(435_000L)
                            .setFileSizeInBytes(435_000L)
                            .build()));
        }
        String columns = IntStream.range(0, 20)
                .mapToObj(column -> "{\"name\":\"c" + column + "\",\"type\":[\"null\",\"long\"],\"default\":null}")
                .collect(Collectors.joining(","));
        return HoodieCommitMetadata.newBuilder()
                .setPartitionToWriteStats(stats)
                .setOperationType("UPSERT")
                .setExtraMetadata(Map.of(
                        "schema", "{\"type\":\"record\",\"name\":\"r\",\"fields\":[" + columns + "]}",
                        "_hudi_streaming_sink_checkpoint", "{\"default_single_writer\":\"" + commit + "\"}"))
                .build();
    }

    private static void hudiProperties(Path table, int version) throws IOException {
        Lakes.write(
                table.resolve(".hoodie/hoodie.properties"),
                "hoodie.table.name=long\nhoodie.table.type=COPY_ON_WRITE\nhoodie.table.timeline.timezone=UTC\nhoodie.table.version="
                        + version);
    }

    /** Files of 1,000 instants, as the archive's compaction leaves them. */
    private static void hudiParquet(Path table) throws IOException {
        hudiProperties(table, 9);
        Path history = Files.createDirectories(table.resolve(".hoodie/timeline/history"));
        MessageType schema = MessageTypeParser.parseMessageType(
                "message HoodieLSMTimelineInstant { optional binary instantTime (STRING); optional binary completionTime (STRING);"
                        + " optional binary action (STRING); optional binary metadata; }");
        for (int first = 0; first < COMMITS; first += 1000) {
            Path file = history.resolve(
                    INSTANT.format(time(first)) + "_" + INSTANT.format(time(first + 999)) + "_2.parquet");
            try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(new LocalOutputFile(file))
                    .withType(schema)
                    .withCompressionCodec(CompressionCodecName.GZIP)
                    .build()) {
                for (int commit = first; commit < first + 1000; commit++) {
                    ByteArrayOutputStream avro = new ByteArrayOutputStream();
                    try (DataFileWriter<HoodieCommitMetadata> container =
                            new DataFileWriter<>(new SpecificDatumWriter<>(HoodieCommitMetadata.class))) {
                        container
                                .create(HoodieCommitMetadata.getClassSchema(), avro)
                                .append(hudiCommit(commit));
                    }
                    writer.write(new SimpleGroupFactory(schema)
                            .newGroup()
                            .append("instantTime", INSTANT.format(time(commit)))
                            .append(
                                    "completionTime",
                                    INSTANT.format(time(commit).plusSeconds(20)))
                            .append("action", "commit")
                            .append("metadata", Binary.fromConstantByteArray(avro.toByteArray())));
                }
            }
        }
    }

    /** A file for each ten commits, as on an object store, with a record for each of a commit's three states. */
    private static void hudiLogs(Path table) throws IOException {
        hudiProperties(table, 6);
        SpecificDatumWriter<HoodieArchivedMetaEntry> writer = new SpecificDatumWriter<>(HoodieArchivedMetaEntry.class);
        byte[] schema = HoodieArchivedMetaEntry.getClassSchema().toString().getBytes(UTF_8);
        List<String> states = List.of("REQUESTED", "INFLIGHT", "COMPLETED");
        for (int first = 0; first < COMMITS; first += 10) {
            ByteArrayOutputStream records = new ByteArrayOutputStream();
            DataOutputStream content = new DataOutputStream(records);
            content.writeInt(3);
            content.writeInt(10 * states.size());
            for (int commit = first; commit < first + 10; commit++) {
                for (String state : states) {
                    ByteArrayOutputStream record = new ByteArrayOutputStream();
                    BinaryEncoder encoder = EncoderFactory.get().directBinaryEncoder(record, null);
                    writer.write(
                            HoodieArchivedMetaEntry.newBuilder()
                                    .setCommitTime(INSTANT.format(time(commit)))
                                    .setActionType("commit")
                                    .setActionState(state)
                                    .setHoodieCommitMetadata(state.equals("REQUESTED") ? null : hudiCommit(commit))
                                    .build(),
                            encoder);
                    content.writeInt(record.size());
                    record.writeTo(content);
                }
            }
            Lakes.write(
                    table.resolve(".hoodie/archived/.commits_.archive." + (first / 10 + 1) + "_1-0-1"),
                    block(schema, records.toByteArray()));
        }
    }

    /** An Avro data block of Hudi's log format, with a schema for its header and no footer. */
    private static byte[] block(byte[] schema, byte[] content) {
        ByteBuffer block = ByteBuffer.allocate(6 + 8 + 5 * 4 + schema.length + 8 + content.length + 4 + 8);
        block.put("#HUDI#".getBytes(UTF_8))
                .putLong(block.capacity() - 14)
                .putInt(1)
                .putInt(3);
        block.putInt(1).putInt(2).putInt(schema.length).put(schema);
        block.putLong(content.length).put(content).putInt(0).putLong(block.capacity() - 8);
        return block.array();
    }
}
