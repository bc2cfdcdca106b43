package dev.lakedoctor.table.lake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lakedoctor.core.Analyzer;
import dev.lakedoctor.core.evidence.Evidence;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.facts.Facts;
import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.internal.json.Json;
import dev.lakedoctor.core.report.Check;
import dev.lakedoctor.core.report.Finding;
import dev.lakedoctor.core.report.Report;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.types.Types;

/** Tables that Spark, Iceberg and Delta wrote, and short ways to analyse them. */
public final class Lakes {
    public static final Analyzer ANALYZER = Analyzer.load();

    private Lakes() {}

    /** Unpacks a fixture with its modification times, and returns the table's folder. */
    public static Path unpack(String fixture, Path into) throws IOException {
        return unpack(Objects.requireNonNull(Lakes.class.getResourceAsStream(fixture + ".tar.gz")), into);
    }

    public static Path unpack(InputStream archive, Path into) throws IOException {
        try (TarArchiveInputStream tar = new TarArchiveInputStream(new GZIPInputStream(archive))) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                if (!entry.isDirectory()) {
                    byte[] content =
                            entry.isLink() ? Files.readAllBytes(into.resolve(entry.getLinkName())) : tar.readAllBytes();
                    Files.setLastModifiedTime(
                            write(into.resolve(entry.getName()), content), entry.getLastModifiedTime());
                }
            }
        }
        return into.resolve("table");
    }

    public static Path write(Path file, byte[] content) throws IOException {
        Files.createDirectories(Objects.requireNonNull(file.getParent()));
        return Files.write(file, content);
    }

    public static Path write(Path file, String content) throws IOException {
        return write(file, content.getBytes(StandardCharsets.UTF_8));
    }

    /** The regular files under a folder whose paths hold {@code part}, in order. */
    public static List<Path> files(Path folder, String part) throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(Files::isRegularFile)
                    .filter(file -> folder.relativize(file).toString().contains(part))
                    .sorted()
                    .toList();
        }
    }

    /** Analyses with footers read, by way of stored facts, as the service does. */
    public static Report analyze(Path path, String asOf) {
        Options options = Options.defaults().withAsOf(Instant.parse(asOf)).withVerifyFiles(true);
        Facts facts = ANALYZER.read(List.of(Evidence.path(path.toString())), options);
        assertThat(Json.read(Json.write(facts), Facts.class)).isEqualTo(facts);
        return ANALYZER.judge(facts, options);
    }

    public static Table table(Path path) {
        return ANALYZER.read(List.of(Evidence.path(path.toString())), Options.defaults())
                .tables()
                .get(0);
    }

    public static List<String> ids(Report report) {
        return report.findings().stream().map(Finding::id).toList();
    }

    public static Check check(Report report, String name) {
        return report.checks().stream()
                .filter(check -> check.name().equals(name) && check.subject() != null)
                .findFirst()
                .orElseThrow();
    }

    /** An empty Iceberg table with one column, made by Iceberg's own library. */
    public static org.apache.iceberg.Table createIceberg(Path folder, Map<String, String> properties) {
        Schema schema = new Schema(Types.NestedField.optional(1, "id", Types.LongType.get()));
        return new HadoopTables(new Configuration())
                .create(schema, PartitionSpec.unpartitioned(), properties, folder.toString());
    }

    /** A data file of one row, which need not exist. */
    public static DataFile icebergFile(String path) {
        return DataFiles.builder(PartitionSpec.unpartitioned())
                .withPath(path)
                .withFileSizeInBytes(100)
                .withRecordCount(1)
                .build();
    }
}
