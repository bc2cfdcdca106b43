package dev.lakedoctor.web;

import dev.lakedoctor.core.internal.example.Example;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.examples.Expander;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.springframework.util.FileSystemUtils;

/** Evidence for tests: the built-in examples, which Spark and Hudi wrote, and folders of small files. */
public final class Samples {
    public static final String SETTINGS = "hoodie.table.name=orders\nhoodie.datasource.write.operation=upsert\n";

    private static final Pattern EVENT_TIME = Pattern.compile("\\b17982\\d{8}\\b");

    private Samples() {}

    /** Unpacks an example into a folder. */
    public static Path unpack(String example, Path folder) throws IOException {
        Path archive = Example.named(example).orElseThrow().writeTo(Files.createDirectories(folder));
        expand(archive, folder);
        Files.delete(archive);
        return folder;
    }

    /** Unpacks one of the tables in fixtures/history as the folder {@code table}. */
    public static Path history(String name, Path table) throws IOException {
        return unpack("history", name, table);
    }

    /** Unpacks one of the tables with duplicate keys. */
    public static Path keys(String name, Path table) throws IOException {
        return unpack("keys", name, table);
    }

    private static Path unpack(String folder, String name, Path table) throws IOException {
        Path beside = Files.createTempDirectory(Files.createDirectories(table.getParent()), "unpacked");
        expand(Path.of(System.getProperty("lakedoctor.root"), "fixtures", folder, name + ".tar.gz"), beside);
        return Files.move(beside.resolve("table"), table);
    }

    private static void expand(Path archive, Path folder) throws IOException {
        try (TarArchiveInputStream tar =
                new TarArchiveInputStream(new GZIPInputStream(Files.newInputStream(archive)))) {
            new Expander().expand(tar, folder);
        }
    }

    /** The event log of an example. */
    public static String eventLog(String example) throws IOException {
        Path folder = unpack(example, Files.createTempDirectory("lakedoctor-sample"));
        try (Stream<Path> logs = Files.list(folder.resolve("eventlog"))) {
            return Files.readString(logs.findFirst().orElseThrow());
        } finally {
            FileSystemUtils.deleteRecursively(folder);
        }
    }

    /** A log as another run's: with that name, id and start, and with its clock stretched by a factor. */
    public static String rerun(String log, String name, String id, Instant start, double stretch) {
        long began = Long.parseLong(log.replaceFirst("(?s).*?\"App ID\":\"[^\"]*\",\"Timestamp\":(\\d+).*", "$1"));
        return EVENT_TIME
                .matcher(log.replaceFirst(
                        "\"App Name\":\"[^\"]*\",\"App ID\":\"[^\"]*\"",
                        "\"App Name\":\"" + name + "\",\"App ID\":\"" + id + "\""))
                .replaceAll(time ->
                        "" + (start.toEpochMilli() + Math.round((Long.parseLong(time.group()) - began) * stretch)));
    }

    /** Leaves a folder with just that many small data files. */
    public static Path dataFiles(Path folder, int count) throws IOException {
        Files.createDirectories(folder);
        for (int i = 0; i < count; i++) {
            Files.writeString(folder.resolve("part-%05d.csv".formatted(i)), i + ",a row\n");
        }
        int extra = count;
        while (Files.deleteIfExists(folder.resolve("part-%05d.csv".formatted(extra)))) {
            extra++;
        }
        return folder;
    }

    /** A zip archive of one file. */
    public static byte[] zip(String name, byte[] content) throws IOException {
        ByteArrayOutputStream zip = new ByteArrayOutputStream();
        try (ZipOutputStream entries = new ZipOutputStream(zip)) {
            entries.putNextEntry(new ZipEntry(name));
            entries.write(content);
        }
        return zip.toByteArray();
    }
}
