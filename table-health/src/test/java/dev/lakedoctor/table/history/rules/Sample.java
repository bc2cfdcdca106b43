package dev.lakedoctor.table.history.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lakedoctor.core.evidence.Evidence;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.facts.Facts;
import dev.lakedoctor.core.facts.table.layout.Commit;
import dev.lakedoctor.core.internal.json.Json;
import dev.lakedoctor.core.report.Finding;
import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.table.lake.Lakes;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The stored facts of one table in fixtures/history-findings, which a test may edit before it has them judged. */
final class Sample {
    static final List<String> FORMATS = List.of("hudi", "iceberg", "delta");

    private static final Path ROOT = Path.of(System.getProperty("lakedoctor.root"));
    private static final Map<String, Path> UNPACKED = new ConcurrentHashMap<>();
    private static final Map<String, String> READ = new ConcurrentHashMap<>();

    private final JsonNode facts;
    private Duration age = Duration.ofMinutes(1);
    private Map<String, Double> thresholds = Map.of();

    private Sample(String stored) {
        facts = JsonMapper.shared().readTree(stored);
    }

    static Sample of(String format, String name) {
        return new Sample(READ.computeIfAbsent(format + "/" + name, unused -> {
            Path table = UNPACKED.computeIfAbsent(format, Sample::unpack).resolve(name);
            return Json.write(Lakes.ANALYZER.read(List.of(Evidence.path(table.toString())), Options.defaults()));
        }));
    }

    /** Every test class shares the tables, so they go into the build's folder. */
    private static Path unpack(String format) {
        try (InputStream archive =
                Files.newInputStream(ROOT.resolve("fixtures/history-findings/" + format + ".tar.gz"))) {
            Path folder =
                    Files.createTempDirectory(Files.createDirectories(ROOT.resolve("table-health/target")), format);
            Lakes.unpack(archive, folder);
            return folder;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    ObjectNode table() {
        return (ObjectNode) facts.at("/tables/0");
    }

    ArrayNode commits() {
        return (ArrayNode) table().at("/layout/commits");
    }

    /** A part of a commit, such as "/rows"; the whole for "". */
    ObjectNode part(int commit, String pointer) {
        return (ObjectNode) commits().get(commit).at(pointer);
    }

    String id(int commit) {
        return part(commit, "").get("id").asString();
    }

    /** Judged so long after its last commit. */
    Sample after(Duration later) {
        age = later;
        return this;
    }

    Sample with(String threshold, double value) {
        thresholds = Map.of(threshold, value);
        return this;
    }

    Report report() {
        Facts edited = Json.read(facts.toString(), Facts.class);
        List<Commit> history = edited.tables().get(0).layout().history();
        Report report = Lakes.ANALYZER.judge(
                edited,
                Options.defaults()
                        .withThresholds(thresholds)
                        .withAsOf(history.get(history.size() - 1).time().plus(age)));
        assertThat(report.checks()).noneMatch(check -> check.outcome().label().equals("errored"));
        return report;
    }

    /** Those that come from its history. */
    List<Finding> findings() {
        return report().findings().stream()
                .filter(finding -> finding.id().matches("(history|concurrency)/.*"))
                .toList();
    }

    /** Its only finding from history, which must have this id. */
    Finding only(String id) {
        List<Finding> found = findings();
        assertThat(found).extracting(Finding::id).containsExactly(id);
        return found.get(0);
    }
}
