package dev.lakedoctor.core.internal.rules.run;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdInputStream;
import dev.lakedoctor.core.Analyzer;
import dev.lakedoctor.core.evidence.Evidence;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.facts.Facts;
import dev.lakedoctor.core.report.Check;
import dev.lakedoctor.core.report.Finding;
import dev.lakedoctor.core.report.Report;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The event logs of {@code fixtures/slow-runs}, read once each. */
public final class SlowLogs {
    public static final Analyzer ANALYZER = Analyzer.load();

    /** With no floor on the time at stake, a rule is silent only because its symptom is absent. */
    public static final Map<String, Double> ANY_COST = Map.of("run.stake.floor", 0.0, "run.stake.share", 0.0);

    private static final Path FOLDER =
            Path.of(Objects.requireNonNull(System.getProperty("lakedoctor.root")), "fixtures", "slow-runs");
    private static final Map<String, Facts> READ = new HashMap<>();

    private SlowLogs() {}

    public static Path file(String name) {
        return FOLDER.resolve(name);
    }

    public static String path(String log) {
        return file(log + ".zstd").toString();
    }

    public static List<String> names() throws IOException {
        try (Stream<Path> files = Files.list(FOLDER)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(".zstd"))
                    .map(name -> name.replace(".zstd", ""))
                    .sorted()
                    .toList();
        }
    }

    public static synchronized Facts facts(String log) {
        return READ.computeIfAbsent(
                log, unused -> ANALYZER.read(List.of(Evidence.path(path(log))), Options.defaults()));
    }

    /** The log with each line changed, for what one machine in local mode cannot produce. */
    public static Facts edited(String log, UnaryOperator<String> edit) {
        try (InputStream in = new ZstdInputStream(Files.newInputStream(Path.of(path(log))))) {
            String text = new String(in.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .map(edit)
                    .collect(Collectors.joining("\n", "", "\n"));
            return ANALYZER.read(
                    List.of(Evidence.stream(log, new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)))),
                    Options.defaults());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** The log as if it had run on that cluster manager, with further settings as {@code key=value}. */
    public static Facts on(String log, String master, String... settings) {
        return edited(log, line -> withMaster(line, master, settings));
    }

    public static String withMaster(String line, String master, String... settings) {
        String more = Stream.of(settings)
                .map(setting -> ",\"" + setting.replace("=", "\":\"") + "\"")
                .collect(Collectors.joining());
        return line.replaceAll("\"spark.master\":\"[^\"]*\"", "\"spark.master\":\"" + master + "\"" + more);
    }

    public static Report report(Facts facts, Map<String, Double> thresholds) {
        Report report = ANALYZER.judge(facts, Options.defaults().withThresholds(thresholds));
        assertThat(report.checks())
                .filteredOn(check -> check.outcome() == Check.Result.ERRORED)
                .isEmpty();
        return report;
    }

    public static Report report(String log) {
        return report(facts(log), Map.of());
    }

    /** The first finding with that id, however little it costs. */
    public static Finding finding(Facts facts, String id) {
        return finding(report(facts, ANY_COST), id);
    }

    public static Finding finding(Report report, String id) {
        assertThat(report.findings()).extracting(Finding::id).contains(id);
        return report.findings().stream()
                .filter(finding -> finding.id().equals(id))
                .findFirst()
                .orElseThrow();
    }

    /** Every setting that the finding's remedies propose, with its first value. */
    public static Map<String, String> proposed(Finding finding) {
        Map<String, String> settings = new LinkedHashMap<>();
        finding.remedies().forEach(remedy -> remedy.config().forEach(settings::putIfAbsent));
        return settings;
    }

    public static String advice(Finding finding) {
        return finding.remedies().stream()
                .map(remedy -> remedy.text() + " " + remedy.precondition())
                .collect(Collectors.joining("\n"));
    }
}
