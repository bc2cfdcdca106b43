package dev.lakedoctor.table.keys;

import static dev.lakedoctor.table.keys.KeyTables.read;
import static dev.lakedoctor.table.keys.KeyTables.verifying;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.facts.Facts;
import dev.lakedoctor.core.facts.table.KeyCheck;
import dev.lakedoctor.core.facts.table.KeyCheck.Cause;
import dev.lakedoctor.core.internal.json.Json;
import dev.lakedoctor.core.report.Check;
import dev.lakedoctor.core.report.Confidence;
import dev.lakedoctor.core.report.Finding;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.core.report.Severity;
import dev.lakedoctor.core.report.Verdict;
import dev.lakedoctor.table.history.Histories;
import dev.lakedoctor.table.lake.Lakes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class DuplicateKeysTest {
    private static final String ID = "key/stored-twice";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "hudi-logs-v6",
                "hudi-logs-v9",
                "hudi-bucket",
                "hudi-moved",
                "hudi-inserted",
                "hudi-encoding",
                "hudi-writers",
                "hudi-global",
                "hudi-snapshots",
                "hudi-no-meta",
                "iceberg-positions",
                "iceberg-vectors",
                "iceberg-equality",
                "iceberg-imported",
                "delta-vectors",
                "delta-mapped"
            })
    void agreesWithSparksGroupByAndShowsNoKeyAndChangesNothing(String name) throws IOException {
        Path table = KeyTables.unpack(name, folder);
        Path scratch = folder.resolve("scratch");
        Map<Path, String> before = contents(table);
        for (JsonNode spark : KeyTables.sparksAnswers(name)) {
            String[] columns = spark.path("columns")
                    .valueStream()
                    .map(column -> column.asString().replace("`", ""))
                    .toArray(String[]::new);
            Options options = verifying(columns).withScratch(scratch);
            Facts facts = read(table, options);
            KeyCheck check = facts.tables().get(0).keys();
            assertThat(check.needs()).isNull();
            KeyCheck.Counts counts = check.counts();

            assertThat(List.of(counts.rows(), counts.duplicateKeys(), counts.extraRows()))
                    .as(spark.path("columns").toString())
                    .containsExactly(
                            spark.path("rows").asLong(),
                            spark.path("duplicateKeys").asLong(),
                            spark.path("extraRows").asLong());
            assertThat(counts.causes().stream()
                            .mapToLong(KeyCheck.CauseCount::keys)
                            .sum())
                    .isEqualTo(counts.duplicateKeys());
            assertThat(counts.partitions().total())
                    .isEqualTo(spark.path("partitions").size());
            assertThat(rows(counts.partitions()))
                    .isEqualTo(List.of(columns).contains("day") ? Map.of() : rows(spark.path("partitions")));
            if (spark.has("commits")) {
                assertThat(rows(counts.commits())).isEqualTo(rows(spark.path("commits")));
            }
            assertThat(Json.write(facts) + Json.write(Lakes.ANALYZER.judge(facts, options)))
                    .doesNotContain("private-");
        }
        assertThat(contents(table)).isEqualTo(before);
        assertThat(scratch).isEmptyDirectory();
    }

    @ParameterizedTest
    @CsvSource({
        "hudi-moved, , MOVED_PARTITION, WARNING, LIKELY, not global",
        "hudi-inserted, , INSERT, CRITICAL, CONFIRMED, insert or a bulk insert",
        "hudi-writers, , CONCURRENT_WRITES, CRITICAL, CONFIRMED, at the same time",
        "hudi-encoding, , KEY_ENCODING, CRITICAL, CONFIRMED, column:value",
        "hudi-snapshots, , MOVED_PARTITION, INFO, POSSIBLE, daily snapshots",
        "hudi-no-meta, , INSERT, INFO, POSSIBLE, table of events",
        "iceberg-equality, id, INSERT, WARNING, CONFIRMED, write with MERGE",
    })
    void namesTheCauseAndGradesIt(
            String name, String column, Cause cause, Severity severity, Confidence confidence, String words)
            throws IOException {
        Options options = column == null ? verifying() : verifying(column);
        Facts facts = read(KeyTables.unpack(name, folder), options);
        Finding finding = finding(Lakes.ANALYZER.judge(facts, options));

        assertThat(facts.tables().get(0).keys().counts().causes())
                .extracting(KeyCheck.CauseCount::cause)
                .containsExactly(cause);
        assertThat(finding.severity()).isEqualTo(severity);
        assertThat(finding.confidence()).isEqualTo(confidence);
        assertThat(Json.write(finding)).contains(words);
        assertThat(finding.remedies()).extracting(Remedy::risk).doesNotContain(Remedy.Risk.DISRUPTIVE);
    }

    @Test
    void keysThatAGlobalIndexMovedAreClear() throws IOException {
        Report report = analyze(KeyTables.unpack("hudi-global", folder), verifying());

        assertThat(Lakes.check(report, ID).outcome()).isEqualTo(Check.Result.CLEAR);
        assertThat(report.verdict()).isEqualTo(Verdict.HEALTHY);
    }

    @ParameterizedTest
    @ValueSource(strings = {"hudi-cow-v6", "hudi-cow-v9", "hudi-mor-v9", "iceberg", "delta"})
    void tablesWithClusteringRestoresAndOverwritesAreClear(String name) throws IOException {
        Facts facts = read(Histories.unpack(name, folder), verifying("id"));
        KeyCheck check = facts.tables().get(0).keys();

        assertThat(check.needs()).isNull();
        assertThat(check.counts().rows()).isPositive();
        assertThat(check.counts().duplicateKeys()).isZero();
    }

    @Test
    void aDeltaFileIsOfTheCommitThatWroteItAndNotOfTheDeleteThatAddedItAgain() throws IOException {
        KeyCheck.Counts counts = read(KeyTables.unpack("delta-vectors", folder), verifying("ID"))
                .tables()
                .get(0)
                .keys()
                .counts();

        assertThat(rows(counts.commits())).isEqualTo(Map.of("1", 23L, "2", 19L, "4", 4L));
        assertThat(counts.causes())
                .containsExactly(
                        new KeyCheck.CauseCount(Cause.INSERT, 19, "1", "2"),
                        new KeyCheck.CauseCount(Cause.MOVED_PARTITION, 4, "1", "4"));
    }

    @Test
    void theQueryQuotesEachPartOfANameAndSkipsNulls() throws IOException {
        Path table = KeyTables.unpack("delta-mapped", folder);
        Finding finding = finding(analyze(table, verifying("order code", "more.price")));

        assertThat(finding.explanation()).contains("2 rows with a null in the key");
        assertThat(finding.remedies().get(0).command())
                .isEqualTo("SELECT `order code`, `more`.`price`, count(*) AS copies\nFROM delta.`" + table + "`\n"
                        + "WHERE `order code` IS NOT NULL AND `more`.`price` IS NOT NULL\n"
                        + "GROUP BY `order code`, `more`.`price` HAVING count(*) > 1");
    }

    @Test
    void anIcebergQueryNamesTheCatalog() throws IOException {
        Finding finding = finding(analyze(KeyTables.unpack("iceberg-vectors", folder), verifying("id")));

        assertThat(finding.remedies().get(0).command().replace("`", "")).contains("FROM my_catalog.db.iceberg_vectors");
    }

    @Test
    void withoutTheOptionAHudiReportSaysThatKeysWereNotChecked() throws IOException {
        Report report = analyze(KeyTables.unpack("hudi-moved", folder), Options.defaults());

        assertThat(Lakes.check(report, ID).needs()).contains("--verify-keys");
        assertThat(report.verdict()).isEqualTo(Verdict.HEALTHY);
    }

    @ParameterizedTest
    @CsvSource({
        "delta-vectors, , --key-columns",
        "iceberg-positions, , --key-columns",
        "delta-vectors, idd, 'It has no idd, but has id, code'",
        "delta-vectors, more, simple types",
        "iceberg-imported, later, hold values",
        "hudi-moved, idd, has no idd",
        "hudi-global, id, compaction",
    })
    void keysThatCannotBeReadLeaveTheTableUndecided(String name, String column, String needs) throws IOException {
        assertUndecided(
                analyze(KeyTables.unpack(name, folder), column == null ? verifying() : verifying(column)), needs);
    }

    @Test
    void aPayloadOfTheUsersOwnIsNotGuessedAt() throws IOException {
        Path table = KeyTables.unpack("hudi-global", folder);
        Files.writeString(
                table.resolve(".hoodie/hoodie.properties"),
                "\nhoodie.record.merge.mode=CUSTOM\n",
                StandardOpenOption.APPEND);

        assertUndecided(analyze(table, verifying()), "own payload");
    }

    @ParameterizedTest
    @CsvSource({"hudi-moved, code, day=d2/", "iceberg-positions, id, day=d2/", "delta-vectors, id, day=d2/"})
    void aMissingOrDamagedFileGivesNoCount(String name, String column, String partition) throws IOException {
        Path table = KeyTables.unpack(name, folder);
        List<Path> files = Lakes.files(table, partition).stream()
                .filter(file -> file.toString().endsWith(".parquet"))
                .toList();
        for (Path file : files) {
            Files.write(file, new byte[(int) Files.size(file)]);
        }
        assertThat(Lakes.check(analyze(table, verifying(column)), ID).needs())
                .contains("could not be read")
                .doesNotContain(partition);

        for (Path file : files) {
            Files.delete(file);
        }
        assertThat(Lakes.check(analyze(table, verifying(column)), ID).needs()).contains("missing");
    }

    @Test
    void aBlockThatAFailedTaskLeftUnfinishedIsPassedOver() throws IOException {
        Path table = KeyTables.unpack("hudi-logs-v6", folder);
        KeyCheck whole = read(table, verifying()).tables().get(0).keys();
        for (Path log : Lakes.files(table, ".log.")) {
            byte[] bytes = Files.readAllBytes(log);
            Files.write(log, Arrays.copyOf(bytes, bytes.length / 2));
            Files.write(log, bytes, StandardOpenOption.APPEND);
        }

        assertThat(whole.counts()).isNotNull();
        assertThat(read(table, verifying()).tables().get(0).keys()).isEqualTo(whole);
    }

    @Test
    void progressReachesTheEndOfBothStepsAndCanCancelThem() throws IOException {
        Path table = KeyTables.unpack("hudi-moved", folder);
        List<String> finished = new ArrayList<>();
        read(table, verifying().withProgress((name, done, total) -> finished.add(done == total ? name : "")));

        assertThat(finished).contains("the keys of hudi_moved", "the key hashes of hudi_moved");
        assertThatThrownBy(() -> read(table, verifying().withProgress((name, done, total) -> {
                    throw new BadInputException("cancelled");
                })))
                .hasMessageContaining("cancelled");
    }

    @Test
    void aTemporaryFolderThatCannotBeWrittenIsNamedAsTheNeed() throws IOException {
        Path file = Lakes.write(folder.resolve("file"), "");

        assertUndecided(
                analyze(KeyTables.unpack("hudi-moved", folder), verifying().withScratch(file)),
                "24 bytes free for each row");
    }

    private static void assertUndecided(Report report, String needs) {
        assertThat(Lakes.check(report, ID).needs()).contains(needs);
        assertThat(report.verdict()).isNotEqualTo(Verdict.HEALTHY);
    }

    private static Report analyze(Path table, Options options) {
        return Lakes.ANALYZER.judge(read(table, options), options);
    }

    private static Finding finding(Report report) {
        return report.findings().stream()
                .filter(finding -> finding.id().equals(ID))
                .findFirst()
                .orElseThrow();
    }

    private static Map<String, Long> rows(KeyCheck.Spread spread) {
        return spread.largest().stream().collect(Collectors.toMap(KeyCheck.Copies::name, KeyCheck.Copies::rows));
    }

    private static Map<String, Long> rows(JsonNode spark) {
        return spark.propertyStream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, entry -> entry.getValue().asLong()));
    }

    private static Map<Path, String> contents(Path table) throws IOException {
        Map<Path, String> contents = new TreeMap<>();
        for (Path file : Lakes.files(table, "")) {
            contents.put(file, Files.getLastModifiedTime(file) + " " + Arrays.hashCode(Files.readAllBytes(file)));
        }
        return contents;
    }

    @Test
    void keysInSeveralPartitionsMayBeMeantAndAGlobalIndexWouldThenLoseRows() throws IOException {
        Finding finding = finding(analyze(KeyTables.unpack("hudi-moved", folder), verifying()));

        assertThat(finding.explanation()).contains("unique only within a partition looks the same");
        assertThat(finding.remedies().get(1).text()).endsWith("do nothing.");
        assertThat(finding.remedies().get(2).text()).contains("global index", "loses rows");
    }
}
