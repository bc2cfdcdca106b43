package dev.lakedoctor.table.design;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.lakedoctor.core.evidence.Evidence;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.format.Format;
import dev.lakedoctor.core.report.Check;
import dev.lakedoctor.core.report.Confidence;
import dev.lakedoctor.core.report.DesignSummary;
import dev.lakedoctor.core.report.DesignSummary.Choice;
import dev.lakedoctor.core.report.DesignSummary.Fit;
import dev.lakedoctor.core.report.Finding;
import dev.lakedoctor.core.report.Measurement;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.report.Remedy.Risk;
import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.core.report.Severity;
import dev.lakedoctor.table.lake.Lakes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** On the metadata that Spark left after each step of tools/design-trial. */
class DesignAdviceTest {
    private static final Path FIXTURES = Path.of(System.getProperty("lakedoctor.root"), "fixtures", "design");
    private static final List<String> FORMATS = List.of("hudi", "iceberg", "delta");
    private static final Map<String, Double> LOW_FLOORS = Map.of(
            "design.workload.floor", 3.0,
            "design.table-size.floor", 0.0,
            "design.rewritten.floor", 0.0,
            "design.partitioning.floor", 8.0,
            "design.index.floor", 50_000.0,
            "design.index.bucket-size", 0.0008,
            "design.service-cadence.writes", 6.0);
    private static final String SIMPLE = "hoodie.index.type=SIMPLE";

    @TempDir
    static Path folder;

    @BeforeAll
    static void unpack() throws IOException {
        for (String format : FORMATS) {
            try (InputStream archive = Files.newInputStream(FIXTURES.resolve(format + ".tar.gz"))) {
                Lakes.unpack(archive, folder.resolve(format));
            }
        }
    }

    @ParameterizedTest
    @FieldSource("FORMATS")
    void smallChangesAllOverATableCallForChangeFiles(String format) throws IOException {
        Finding advice = followed(format, "design/table-type", "narrow-copied", "narrow-deferred");

        assertGain(format, advice, "narrow-copied", "narrow-deferred", DesignRule.BYTES, "bytes for each write");
        assertThat(advice.explanation()).contains("300 rows", "readers merge");
        assertThat(advice.remedies().get(0).risk()).isEqualTo(Risk.DISRUPTIVE);
        assertThat(advice.confidence()).isEqualTo(format.equals("iceberg") ? Confidence.POSSIBLE : Confidence.LIKELY);
    }

    @ParameterizedTest
    @FieldSource("FORMATS")
    void changesToMostOfATableCallForCopyOnWrite(String format) throws IOException {
        Finding advice = advice(analyze(format, "wide-deferred"), "design/table-type");
        Report after = analyze(format, "wide-copied");

        assertThat(advice.title()).contains("75%", "save little");
        assertThat(advice.remedies().get(0).config()).isEqualTo(applied(format, "wide-copied"));
        assertThat(advice.remedies().get(0).risk()).isEqualTo(format.equals("iceberg") ? Risk.SAFE : Risk.DISRUPTIVE);
        assertThat(choice(after, "design/table-type").fit())
                .isEqualTo(format.equals("iceberg") ? Fit.CANNOT_BE_TOLD : Fit.FITS);
        assertThat(design(after).workload()).endsWith("3 rewrote stored files.");
    }

    @Test
    void hudisAmplifiedCommitsFollowFromItsType() throws IOException {
        Map<String, Double> thresholds = new HashMap<>(LOW_FLOORS);
        thresholds.put("write.amplification.floor", 0.0);

        assertThat(advice(analyze("hudi", "narrow-copied", thresholds, ""), "write/amplification")
                        .causedBy())
                .isEqualTo("design/table-type@orders");
    }

    @Test
    void icebergsCopyOnWriteMergesAreNotGuessedAt() throws IOException {
        Report report = analyze("iceberg", "narrow-merges");

        assertThat(choice(report, "design/table-type").fit()).isEqualTo(Fit.CANNOT_BE_TOLD);
        assertThat(report.nextEvidence())
                .anyMatch(sentence -> sentence.contains("delete files would save most of that"));
        assertThat(design(report).figures()).extracting(Measurement::name).doesNotContain(DesignRule.AMPLIFICATION);
    }

    @ParameterizedTest
    @FieldSource("FORMATS")
    void aCompactionAfterEveryWriteIsTooOften(String format) throws IOException {
        Finding advice = followed(format, "design/service-cadence", "compacted-each-write", "compacted-every-six");

        assertGain(
                format,
                advice,
                "compacted-each-write",
                "compacted-every-six",
                DesignRule.BYTES,
                "bytes for each write");
        assertThat(advice.remedies().get(0).risk())
                .isEqualTo(format.equals("hudi") ? Risk.DISRUPTIVE : Risk.EXPLAIN_ONLY);
    }

    @ParameterizedTest
    @FieldSource("FORMATS")
    void tasksThatEachWriteEveryPartitionCallForAShuffle(String format) throws IOException {
        Finding advice = followed(format, "design/file-size", "unshuffled", "shuffled");

        assertGain(format, advice, "unshuffled", "shuffled", DesignRule.FILES, "files for each write");
        assertThat(advice.title()).isEqualTo("Each write to events could add 8 files in place of 40");
    }

    @ParameterizedTest
    @FieldSource("FORMATS")
    void appendsOverManyTinyPartitionsCallForOthers(String format) throws IOException {
        Finding advice = followed(format, "design/partitioning", "shuffled", "by-day");

        assertGain(format, advice, "shuffled", "by-day", DesignRule.FILES, "files for each write");
        assertThat(advice.remedies().get(0).risk()).isEqualTo(Risk.DISRUPTIVE);
    }

    @Test
    void scatteredAppendsFitPartitionsThatCanFillAFile() throws IOException {
        Report report = analyze("hudi", "shuffled", LOW_FLOORS, "hoodie.parquet.max.file.size=65536");

        assertThat(choice(report, "design/partitioning").fit()).isEqualTo(Fit.FITS);
    }

    @Test
    void smallScatteredAppendsFitPartitionsThatCompactionCanFill() throws IOException {
        for (Path commit : Lakes.files(folder.resolve("delta/shuffled/events"), ".json")) {
            Lakes.write(
                    folder.resolve("delta/small-target/events/_delta_log").resolve(commit.getFileName()),
                    Files.readString(commit)
                            .replace("\"configuration\":{}", "\"configuration\":{\"delta.targetFileSize\":\"256kb\"}"));
        }
        Map<String, Double> thresholds = new HashMap<>(LOW_FLOORS);
        thresholds.put("design.workload.window", 3.0);
        Choice partitioning = choice(analyze("delta", "small-target", thresholds, ""), "design/partitioning");

        assertThat(partitioning.fit()).isEqualTo(Fit.FITS);
        assertThat(partitioning.detail()).contains("enough for compaction");
    }

    @Test
    void aSimpleIndexFitsLargeBatchesAndNotSmallOnes() throws IOException {
        Finding advice = advice(analyze("hudi", "narrow-copied", LOW_FLOORS, SIMPLE), "design/index");

        assertThat(advice.title()).endsWith("would look up 300 keys in place of reading 60,000");
        assertThat(advice.remedies()).singleElement().satisfies(remedy -> {
            assertThat(remedy.config()).isEqualTo(applied("hudi", "record-index"));
            assertThat(remedy.risk()).isEqualTo(Risk.DISRUPTIVE);
            assertThat(remedy.precondition()).contains("no partition holds a key twice");
        });
        assertThat(choice(analyze("hudi", "wide-copied", LOW_FLOORS, SIMPLE), "design/index")
                        .fit())
                .isEqualTo(Fit.FITS);
        assertThat(choice(analyze("hudi", "record-index"), "design/index").fit())
                .isEqualTo(Fit.FITS);
    }

    @Test
    void anIndexOfAnotherReachIsNeverASetting() throws IOException {
        Report report = analyze("hudi", "narrow-copied", LOW_FLOORS, "hoodie.index.type=GLOBAL_SIMPLE");

        assertThat(advice(report, "design/index").remedies())
                .extracting(Remedy::risk, Remedy::config)
                .containsExactly(tuple(Risk.EXPLAIN_ONLY, Map.of()));
    }

    @ParameterizedTest
    @CsvSource({
        "'', the writer's settings",
        "hoodie.index.type=BLOOM, event log",
        "hoodie.index.type=RECORD_INDEX, not built"
    })
    void anIndexThatDoesNotShowCannotBeTold(String setting, String needs) throws IOException {
        Choice index = choice(analyze("hudi", "narrow-copied", LOW_FLOORS, setting), "design/index");

        assertThat(index.fit()).isEqualTo(Fit.CANNOT_BE_TOLD);
        assertThat(index.detail()).contains(needs);
    }

    @Test
    void largeBucketsCallForANewTable() throws IOException {
        String bucket = "hoodie.index.type=BUCKET";

        assertThat(advice(analyze("hudi", "one-bucket", LOW_FLOORS, bucket), "design/index")
                        .remedies())
                .extracting(Remedy::risk, Remedy::config)
                .containsExactly(tuple(Risk.DISRUPTIVE, Map.of()));
        assertThat(choice(analyze("hudi", "four-buckets", LOW_FLOORS, bucket), "design/index")
                        .fit())
                .isEqualTo(Fit.FITS);
    }

    @ParameterizedTest
    @CsvSource({"design.table-size.floor, 1, too small", "design.rewritten.floor, 10, too little"})
    void aSmallTableGetsItsFiguresAndNoAdvice(String floor, double value, String reason) throws IOException {
        Map<String, Double> thresholds = new HashMap<>(LOW_FLOORS);
        thresholds.put(floor, value);
        Choice type = choice(analyze("delta", "narrow-copied", thresholds, ""), "design/table-type");

        assertThat(type.fit()).isEqualTo(Fit.FITS);
        assertThat(type.detail()).contains("writes 200 rows for each", reason);
    }

    @ParameterizedTest
    @FieldSource("FORMATS")
    void aShortHistoryCannotBeTold(String format) throws IOException {
        Report report = analyze(format, "narrow-copied", Map.of(), "");

        assertThat(design(report).choices())
                .hasSize(format.equals("hudi") ? 5 : 4)
                .allMatch(choice -> choice.fit() == Fit.CANNOT_BE_TOLD);
        assertThat(Format.TEXT.render(report))
                .containsIgnoringWhitespaces("Design of orders", "It needs the figures of 10 writes");
    }

    @ParameterizedTest
    @ValueSource(strings = {"iceberg", "delta"})
    void writesFromBeforeAChangeOfDesignAreLeftOut(String format) throws IOException {
        Map<String, Double> thresholds = new HashMap<>(LOW_FLOORS);
        thresholds.put("design.workload.window", 100.0);

        assertThat(design(analyze(format, "narrow-deferred", thresholds, "")).workload())
                .startsWith("Of the latest 3 writes since its design changed");
        assertThat(design(analyze(format, "by-day", thresholds, "")).workload())
                .startsWith("Of the latest 3 writes since its design changed");
    }

    @Test
    void theWorkloadIsWhatWasSent() throws IOException {
        DesignSummary design = design(analyze("hudi", "narrow-copied"));

        assertThat(figure(design.figures(), "share of updates and deletes")).isEqualTo(100);
        assertThat(figure(design.figures(), DesignRule.AMPLIFICATION)).isEqualTo(200);
        assertThat(figure(design.figures(), "partitions for each write")).isEqualTo(4);
        assertThat(figure(design.figures(), "stored files changed by each write"))
                .isEqualTo(4);
        assertThat(design.figures()).extracting(Measurement::name).doesNotContain("growth in a day");
    }

    @Test
    void growthIsGivenOnceTheWritesSpanADay() throws IOException {
        Path copy = folder.resolve("slow");
        for (Path commit : Lakes.files(folder.resolve("delta/shuffled/events"), "_delta_log/0")) {
            String name = Objects.requireNonNull(commit.getFileName()).toString();
            long time = 1_700_000_000_000L
                    + Long.parseLong(name.substring(0, 20)) * Duration.ofDays(2).toMillis();
            Lakes.write(
                    copy.resolve("_delta_log").resolve(name),
                    Files.readString(commit).replaceAll("\"timestamp\":\\d+", "\"timestamp\":" + time));
        }
        Report report = Lakes.analyze(copy, "2023-12-01T00:00:00Z");

        // Each of the six appends brought a sixth of the rows, two days after the last.
        assertThat(figure(design(report).figures(), "growth in a day"))
                .isEqualTo(Math.rint(
                        (double) report.tables().get(0).layout().live().bytes() / 12));
    }

    @Test
    void anotherRulesFindingAnswersForItsChoice() throws IOException {
        Report report = analyze("delta", "shuffled", Map.of("layout.small-files.floor", 10.0), "");

        assertThat(choice(report, "design/file-size"))
                .extracting(Choice::fit, Choice::findings)
                .containsExactly(Fit.DOES_NOT_FIT, List.of("layout/small-files@events"));
    }

    /** The advice before a change, whose settings are those that the trial applied, and after which the choice fits. */
    private static Finding followed(String format, String id, String before, String after) throws IOException {
        Report report = analyze(format, before);
        Finding advice = advice(report, id);
        assertThat(advice.severity()).isEqualTo(Severity.INFO);
        assertThat(choice(report, id).findings()).contains(advice.key());
        assertThat(advice.remedies().get(0).config()).isEqualTo(applied(format, after));
        assertThat(Lakes.check(analyze(format, after), id).outcome()).isEqualTo(Check.Result.CLEAR);
        return advice;
    }

    private static void assertGain(
            String format, Finding advice, String before, String after, String figure, String counted) {
        double predicted = figure(advice.measurements(), figure) / figure(advice.measurements(), "expected " + figure);
        double measured = step(format, before).get(counted).asDouble()
                / step(format, after).get(counted).asDouble();
        assertThat(measured).isBetween(predicted / 2, predicted * 2);
    }

    private static Report analyze(String format, String step) throws IOException {
        return analyze(format, step, LOW_FLOORS, "");
    }

    /** Goes by the step's own writes, unless the thresholds give a window. */
    private static Report analyze(String format, String step, Map<String, Double> thresholds, String setting)
            throws IOException {
        List<Evidence> evidence = new ArrayList<>();
        try (Stream<Path> tables = Files.list(folder.resolve(format).resolve(step))) {
            tables.forEach(table -> evidence.add(Evidence.path(table.toString())));
        }
        if (!setting.isEmpty()) {
            evidence.add(Evidence.path(
                    Lakes.write(folder.resolve("writer.properties"), setting).toString()));
        }
        Map<String, Double> all = new HashMap<>(thresholds);
        all.computeIfAbsent(
                "design.workload.window",
                unused -> step(format, step).get("writes").asDouble());
        Options options = Options.defaults().withThresholds(all);
        return Lakes.ANALYZER.judge(Lakes.ANALYZER.read(evidence, options), options);
    }

    private static JsonNode step(String format, String name) {
        return JsonMapper.shared().readTree(FIXTURES.resolve(format + ".json")).get(name);
    }

    private static Map<String, String> applied(String format, String step) {
        Map<String, String> settings = new HashMap<>();
        step(format, step).get("applied").forEachEntry((key, value) -> settings.put(key, value.asString()));
        return settings;
    }

    private static Finding advice(Report report, String id) {
        assertThat(Lakes.ids(report)).as(design(report).toString()).contains(id);
        return report.findings().get(Lakes.ids(report).indexOf(id));
    }

    private static DesignSummary design(Report report) {
        return Objects.requireNonNull(report.tables().get(0).design());
    }

    private static Choice choice(Report report, String check) {
        return design(report).choices().stream()
                .filter(choice -> choice.check().equals(check))
                .findFirst()
                .orElseThrow();
    }

    private static double figure(List<Measurement> figures, String name) {
        return figures.stream()
                .filter(figure -> figure.name().equals(name))
                .findFirst()
                .orElseThrow()
                .value()
                .doubleValue();
    }
}
