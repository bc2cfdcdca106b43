package dev.lakedoctor.table.lake;

import static org.assertj.core.api.Assertions.assertThat;

import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;

/**
 * Builds the tables of benchmarks/tables/scan_million.sh. Their data files are sparse, and named as Spark names them.
 * Each table has one file that is missing, one that is cut short, and one that no commit names. It runs only
 * when named: -Dtest=LargeTables -Dtable=FOLDER, where the folder is called delta-flat, iceberg-partitioned or the like.
 */
class LargeTables {
    private static final int FILES_IN_A_BATCH = 1000;
    private static final int BATCHES = 1000;
    private static final LocalDate FIRST_DAY = LocalDate.of(2024, 1, 1);
    private static final String DELTA_DEFINITION = """
            {"protocol":{"minReaderVersion":1,"minWriterVersion":2}}
            {"metaData":{"id":"large","format":{"provider":"parquet","options":{}},"schemaString":"{\\"type\\":\\"struct\\",\\"fields\\":[\
            {\\"name\\":\\"id\\",\\"type\\":\\"long\\",\\"nullable\\":true,\\"metadata\\":{}},\
            {\\"name\\":\\"day\\",\\"type\\":\\"string\\",\\"nullable\\":true,\\"metadata\\":{}}]}",\
            "partitionColumns":[%s],"configuration":{},"createdTime":1}}
            """;

    private final Path root = Path.of(System.getProperty("table")).toAbsolutePath();
    private final boolean partitioned = root.toString().endsWith("-partitioned");
    private final Random random = new Random(1);

    @Test
    void build() throws IOException {
        if (root.getFileName().toString().startsWith("delta-")) {
            writeDelta();
        } else {
            writeIceberg();
        }
        assertThat(root).isNotEmptyDirectory();
    }

    /** Every commit stays in the log, and Delta Kernel writes a checkpoint ten commits before the last. */
    private void writeDelta() throws IOException {
        Path log = Files.createDirectories(root.resolve("_delta_log"));
        for (int commit = 0; commit < BATCHES; commit++) {
            long now = System.currentTimeMillis();
            try (Writer out = Files.newBufferedWriter(log.resolve("%020d.json".formatted(commit)))) {
                out.write("{\"commitInfo\":{\"timestamp\":" + now + ",\"operation\":\"WRITE\"}}\n");
                if (commit == 0) {
                    out.write(DELTA_DEFINITION.formatted(partitioned ? "\"day\"" : ""));
                }
                String values = partitioned ? "\"day\":\"" + FIRST_DAY.plusDays(commit) + "\"" : "";
                for (int file = 0; file < FILES_IN_A_BATCH; file++) {
                    String path = folder(commit) + "part-" + (100_000 + file + "").substring(1) + "-" + uuid()
                            + ".c000.snappy.parquet";
                    long least = random.nextInt(1 << 30);
                    out.write("{\"add\":{\"path\":\"" + path + "\",\"partitionValues\":{" + values + "},\"size\":"
                            + writeData(root.resolve(path), commit, file) + ",\"modificationTime\":" + now
                            + ",\"dataChange\":true,\"stats\":\"{\\\"numRecords\\\":1000,\\\"minValues\\\":{\\\"id\\\":"
                            + least + "},\\\"maxValues\\\":{\\\"id\\\":" + (least + 999)
                            + "},\\\"nullCount\\\":{\\\"id\\\":0}}\"}}\n");
                }
            }
        }
        Engine engine = DefaultEngine.create(new Configuration());
        io.delta.kernel.Table.forPath(engine, root.toString()).checkpoint(engine, BATCHES - 11);
    }

    /** Iceberg's library writes the metadata. It keeps every snapshot, and merges manifests as it does by default. */
    private void writeIceberg() throws IOException {
        Types.LongType id = Types.LongType.get();
        Schema schema = new Schema(
                Types.NestedField.optional(1, "id", id), Types.NestedField.optional(2, "day", Types.StringType.get()));
        PartitionSpec spec =
                partitioned ? PartitionSpec.builderFor(schema).identity("day").build() : PartitionSpec.unpartitioned();
        Table table = new HadoopTables(new Configuration()).create(schema, spec, Map.of(), root.toString());
        AppendFiles append = table.newAppend();
        for (int batch = 0; batch < BATCHES; batch++) {
            for (int file = 0; file < FILES_IN_A_BATCH; file++) {
                Path path = root.resolve("data/" + folder(batch) + (100_000 + file + "").substring(1) + "-" + batch
                        + "-" + uuid() + "-0-00001.parquet");
                long least = random.nextInt(1 << 30);
                Map<Integer, ByteBuffer> lower = Map.of(1, Conversions.toByteBuffer(id, least));
                Map<Integer, ByteBuffer> upper = Map.of(1, Conversions.toByteBuffer(id, least + 999));
                DataFiles.Builder entry = DataFiles.builder(spec)
                        .withPath(path.toString())
                        .withFileSizeInBytes(writeData(path, batch, file))
                        .withMetrics(new Metrics(
                                1000L, Map.of(1, 4000L), Map.of(1, 1000L), Map.of(1, 0L), Map.of(), lower, upper));
                append.appendFile(
                        (partitioned ? entry.withPartitionPath("day=" + FIRST_DAY.plusDays(batch)) : entry).build());
            }
            if (batch % 5 == 4) {
                append.commit();
                append = table.newAppend();
            }
        }
    }

    private String folder(int commit) {
        return partitioned ? "day=" + FIRST_DAY.plusDays(commit) + "/" : "";
    }

    private UUID uuid() {
        return new UUID(random.nextLong(), random.nextLong());
    }

    /** Returns the size that the table is to record. */
    private long writeData(Path path, int commit, int file) throws IOException {
        long size = 1000 + file % 997 * 5000L;
        if (file == 0) {
            Files.createDirectories(path.getParent());
        }
        if (commit == 0 && file == 0) {
            Files.createFile(path.resolveSibling("orphan.parquet"));
        } else {
            try (RandomAccessFile data = new RandomAccessFile(path.toFile(), "rw")) {
                data.setLength(commit == 0 && file == 1 ? size / 2 : size);
            }
        }
        return size;
    }
}
