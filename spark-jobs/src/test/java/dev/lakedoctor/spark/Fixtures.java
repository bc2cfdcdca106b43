package dev.lakedoctor.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdInputStream;
import com.github.luben.zstd.ZstdOutputStream;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.internal.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import net.jpountz.lz4.LZ4BlockOutputStream;
import org.apache.commons.compress.archivers.examples.Expander;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.io.FilenameUtils;
import org.xerial.snappy.SnappyOutputStream;
import tools.jackson.databind.JsonNode;

/** Logs and tables that Spark wrote, laid out for a job. */
public final class Fixtures {
    public static final Path ROOT = Path.of(System.getProperty("lakedoctor.root"));

    private static final Pattern APPLICATION = Pattern.compile("\"App ID\":\"([^\"]+)\"");

    private Fixtures() {}

    public static Path file(String name) {
        return ROOT.resolve("fixtures").resolve(name);
    }

    /** The text of a gzipped or zstd event log. */
    public static String log(String name) throws IOException {
        InputStream stored = Files.newInputStream(file(name));
        try (InputStream bytes = name.endsWith(".gz") ? new GZIPInputStream(stored) : new ZstdInputStream(stored)) {
            return new String(bytes.readAllBytes(), UTF_8);
        }
    }

    /** A log as that of another application. */
    public static String renamed(String log, String application) {
        Matcher id = APPLICATION.matcher(log);
        assertThat(id.find()).isTrue();
        return log.replace(id.group(1), application);
    }

    /** Writes a file with the codec that its name ends in, as Spark frames it. */
    public static Path write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        OutputStream stored = Files.newOutputStream(file);
        try (OutputStream bytes = switch (FilenameUtils.getExtension(file.toString())) {
            case "zstd" -> new ZstdOutputStream(stored);
            case "lz4" -> new LZ4BlockOutputStream(stored);
            case "snappy" -> new SnappyOutputStream(stored);
            case "gz" -> new GZIPOutputStream(stored);
            default -> stored;
        }) {
            bytes.write(text.getBytes(UTF_8));
        }
        return file;
    }

    /** Writes a log as a finished rolling folder of two parts. */
    public static Path roll(Path folder, String application, String log) throws IOException {
        Path rolling = folder.resolve("eventlog_v2_" + application);
        int middle = log.indexOf('\n', log.length() / 2) + 1;
        write(rolling.resolve("events_1_" + application + ".zstd"), log.substring(0, middle));
        write(rolling.resolve("events_2_" + application + ".zstd"), log.substring(middle));
        write(rolling.resolve("appstatus_" + application), "");
        return rolling;
    }

    /** Unpacks one of the tables in fixtures/history. */
    public static Path table(String name, Path table) throws IOException {
        Path beside = Files.createTempDirectory(Files.createDirectories(table.getParent()), "unpacked");
        try (TarArchiveInputStream tar = new TarArchiveInputStream(
                Source.gunzipped(Files.newInputStream(file("history/" + name + ".tar.gz"))))) {
            new Expander().expand(tar, beside);
        }
        Files.move(beside.resolve("table"), table);
        Files.delete(beside);
        return table;
    }

    /** Findings as the tests compare them, from a report's JSON or from the table. */
    public static String finding(JsonNode finding) {
        JsonNode remedies = finding.path("remedies");
        return Stream.of("id", "key", "severity", "confidence", "title", "explanation")
                        .map(field -> finding.path(field).asString())
                        .collect(Collectors.joining(" | "))
                + (remedies.isString() ? Json.read(remedies.asString(), JsonNode.class) : remedies);
    }
}
