package dev.lakedoctor.table.hudi;

import dev.lakedoctor.core.Analyzer;
import dev.lakedoctor.core.evidence.Evidence;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.report.Check;
import dev.lakedoctor.core.report.Finding;
import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.core.report.Severity;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/**
 * A copy, free to damage, of one of the tables in fixtures/hudi, which Hudi wrote.
 *
 * @param now two minutes after its last file was written
 */
public record Fixture(Path table, Instant now) {
    public static final Analyzer ANALYZER = Analyzer.load();

    public static Fixture unpack(String name, Path into) throws IOException {
        Path archive = Path.of(System.getProperty("lakedoctor.root"), "fixtures", "hudi", name + ".tar.gz");
        Path folder = into.resolve(name);
        Instant newest = Instant.EPOCH;
        List<TarArchiveEntry> folders = new ArrayList<>();
        try (TarArchiveInputStream tar =
                new TarArchiveInputStream(new GZIPInputStream(Files.newInputStream(archive)))) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                Path file = folder.resolve(entry.getName());
                Files.createDirectories(entry.isDirectory() ? file : file.getParent());
                if (entry.isDirectory()) {
                    folders.add(entry);
                    continue;
                }
                Files.copy(tar, file);
                Files.setLastModifiedTime(file, entry.getLastModifiedTime());
                Instant modified = entry.getLastModifiedTime().toInstant();
                newest = modified.isAfter(newest) ? modified : newest;
            }
        }
        for (TarArchiveEntry entry : folders) {
            Files.setLastModifiedTime(folder.resolve(entry.getName()), entry.getLastModifiedTime());
        }
        return new Fixture(folder.resolve("table"), newest.plusSeconds(120));
    }

    public Fixture later(Duration by) {
        return new Fixture(table, now.plus(by));
    }

    public Path hoodie() {
        return table.resolve(".hoodie");
    }

    public Path timeline() {
        return Files.isDirectory(hoodie().resolve("timeline")) ? hoodie().resolve("timeline") : hoodie();
    }

    public Options options() {
        return Options.defaults().withAsOf(now);
    }

    /** The report on the whole table, with the writer's settings if any are given. */
    public Report report(String... settings) throws IOException {
        if (settings.length == 0) {
            return reportOn(table);
        }
        return reportOn(table, Files.write(table.resolveSibling("writer.properties"), List.of(settings)));
    }

    public Report reportOn(Path... evidence) {
        return ANALYZER.analyze(
                Stream.of(evidence).map(path -> Evidence.path(path.toString())).toList(), options());
    }

    /** Everything below a folder, in order. */
    public static List<Path> under(Path folder) {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.sorted().toList();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** What lies directly in a folder and matches, in order. */
    public static List<Path> in(Path folder, String pattern) {
        return under(folder).stream()
                .filter(file -> folder.equals(file.getParent()) && name(file).matches(pattern))
                .toList();
    }

    public static Path last(Path folder, String pattern) {
        List<Path> files = in(folder, pattern);
        return files.get(files.size() - 1);
    }

    public static String name(Path file) {
        return file.getFileName().toString();
    }

    public static void remove(Path folder) throws IOException {
        for (Path file :
                under(folder).stream().sorted(Comparator.reverseOrder()).toList()) {
            Files.delete(file);
        }
    }

    public static void touch(Path file, Instant at) throws IOException {
        Files.createDirectories(file.getParent());
        if (!Files.exists(file)) {
            Files.createFile(file);
        }
        Files.setLastModifiedTime(file, FileTime.from(at));
    }

    /** The ids at warning or above, in the report's order, each with its cause's id after " < ". */
    public static List<String> alarms(Report report) {
        return report.findings().stream()
                .filter(finding -> finding.severity().reaches(Severity.WARNING))
                .map(finding -> finding.id()
                        + (finding.causedBy() == null
                                ? ""
                                : " < " + finding.causedBy().replaceFirst("@.*", "")))
                .toList();
    }

    public static Finding finding(Report report, String id) {
        return report.findings().stream()
                .filter(finding -> finding.id().equals(id))
                .findFirst()
                .orElseThrow(() -> new AssertionError("no " + id + " among " + alarms(report)));
    }

    public static Check.Result outcome(Report report, String check) {
        return report.checks().stream()
                .filter(made -> made.name().equals(check))
                .findFirst()
                .orElseThrow()
                .outcome();
    }
}
