package dev.lakedoctor.table.keys;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lakedoctor.core.Analyzer;
import dev.lakedoctor.core.evidence.Evidence;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.facts.table.KeyCheck;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;

/**
 * Times the check of keys on two Hudi tables of 100 gzipped files with a million UUIDs each. In one, a key in a thousand
 * is stored twice, and in the other every key is. They are made once, under target/ or
 * {@code -Dlakedoctor.benchmark.table}; {@code -Dlakedoctor.benchmark.files} makes them smaller. Each figure is from a
 * new JVM with -Xmx512m and two cores, start-up included. It runs only when named: -Dtest=KeysBenchmark.
 */
class KeysBenchmark {
    private static final int ROWS_IN_FILE = 1_000_000;
    private static final int REPEATED_IN_FILE = 1000;
    private static final String INSTANT = "20260101000000000";
    private static final MessageType SCHEMA = MessageTypeParser.parseMessageType(
            "message row { optional binary _hoodie_commit_time (STRING); optional binary _hoodie_record_key (STRING); }");

    @Test
    void measure() throws IOException, InterruptedException {
        int files = Integer.getInteger("lakedoctor.benchmark.files", 100);
        Path folder = Path.of(System.getProperty("lakedoctor.benchmark.table", "target/benchmark-keys"))
                .toAbsolutePath();
        Path store = Files.createDirectories(folder.resolve("files"));
        IntStream.range(0, files).parallel().forEach(number -> writeFile(store, number));
        run(table(folder.resolve("few-" + files), store, files, files), (files - 1L) * REPEATED_IN_FILE);
        run(
                table(folder.resolve("all-" + files), store, files, files / 2),
                files / 2 * (long) ROWS_IN_FILE - (files / 2 - 1L) * REPEATED_IN_FILE);
    }

    public static void main(String[] path) {
        KeyCheck.Counts counts = Analyzer.load()
                .read(List.of(Evidence.path(path[0])), Options.defaults().withVerifyKeys(true))
                .tables()
                .get(0)
                .keys()
                .counts();
        double seconds = ManagementFactory.getRuntimeMXBean().getUptime() / 1000.0;
        Duration cpu = ProcessHandle.current().info().totalCpuDuration().orElseThrow();
        System.out.printf(
                Locale.ROOT,
                "%,d rows with %d duplicate keys: %.1f s (%,.0f rows a second), %.1f s of CPU%n",
                counts.rows(),
                counts.duplicateKeys(),
                seconds,
                (double) counts.rows() / seconds,
                cpu.toMillis() / 1000.0);
    }

    private static void run(Path table, long duplicates) throws IOException, InterruptedException {
        Process child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx512m",
                        "-XX:+UseSerialGC",
                        "-XX:ActiveProcessorCount=2",
                        "-cp",
                        System.getProperty("java.class.path"),
                        KeysBenchmark.class.getName(),
                        table.toString())
                .redirectErrorStream(true)
                .start();
        String output = new String(child.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        System.out.print(output);
        assertThat(child.waitFor()).isZero();
        assertThat(output).contains(" with " + duplicates + " duplicate keys");
    }

    /** Links {@code distinct} of the files into a table, each to as many partitions as it takes to have {@code files}. */
    private static Path table(Path table, Path store, int files, int distinct) throws IOException {
        if (Files.exists(table)) {
            return table;
        }
        for (int number = 0; number < files; number++) {
            Path partition = Files.createDirectories(table.resolve("store=" + number));
            Files.write(partition.resolve(".hoodie_partition_metadata"), new byte[0]);
            Files.createLink(
                    partition.resolve(new UUID(0, number) + "-0_0-0-0_" + INSTANT + ".parquet"),
                    store.resolve(number % distinct + ".parquet"));
        }
        Path hoodie = Files.createDirectories(table.resolve(".hoodie"));
        Files.writeString(hoodie.resolve(INSTANT + ".commit"), "{\"operationType\": \"BULK_INSERT\"}");
        Files.write(
                hoodie.resolve("hoodie.properties"),
                List.of(
                        "hoodie.table.name=sales",
                        "hoodie.table.type=COPY_ON_WRITE",
                        "hoodie.table.version=6",
                        "hoodie.table.recordkey.fields=id"));
        return table;
    }

    /** A file's keys start with the last ones of the file before. */
    private static void writeFile(Path store, int number) {
        Path file = store.resolve(number + ".parquet");
        Path unfinished = store.resolve(number + ".unfinished");
        if (Files.exists(file)) {
            return;
        }
        Binary commit = Binary.fromString(INSTANT);
        try {
            try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(new LocalOutputFile(unfinished))
                    .withType(SCHEMA)
                    .withWriteMode(ParquetFileWriter.Mode.OVERWRITE)
                    .withCompressionCodec(CompressionCodecName.GZIP)
                    .config("zlib.compress.level", "BEST_SPEED")
                    .build()) {
                for (int row = 0; row < ROWS_IN_FILE; row++) {
                    SplittableRandom bits =
                            new SplittableRandom((long) number * (ROWS_IN_FILE - REPEATED_IN_FILE) + row);
                    SimpleGroup group = new SimpleGroup(SCHEMA);
                    group.add(0, commit);
                    group.add(1, new UUID(bits.nextLong(), bits.nextLong()).toString());
                    writer.write(group);
                }
            }
            Files.move(unfinished, file);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
