package dev.lakedoctor.table.history.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lakedoctor.core.facts.table.layout.Commit;
import dev.lakedoctor.core.facts.table.layout.Lineage;
import dev.lakedoctor.core.report.Confidence;
import dev.lakedoctor.core.report.Finding;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.report.Severity;
import dev.lakedoctor.table.history.Histories;
import dev.lakedoctor.table.lake.Lakes;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

class RemovedRowsTest {
    private static final String ID = "history/rows-removed";

    @ParameterizedTest
    @FieldSource("dev.lakedoctor.table.history.rules.Sample#FORMATS")
    void anOverwriteOfAYoungTableIsAWarningThatNamesItsCommit(String format) {
        Sample table = Sample.of(format, "overwritten");
        Finding found = table.only(ID);

        assertThat(found.title()).endsWith("from 5,000 rows to 3 rows");
        assertThat(found.severity()).isEqualTo(Severity.WARNING);
        assertThat(found.confidence()).isEqualTo(Confidence.LIKELY);
        assertThat(found.explanation()).contains("Commit " + table.id(1), "prove the loss");
        assertThat(found.remedies())
                .extracting(Remedy::risk)
                .startsWith(Remedy.Risk.SAFE, Remedy.Risk.SAFE, Remedy.Risk.DISRUPTIVE);
        assertThat(found.remedies().get(0).command()).contains("count(*)", table.id(0));
        assertThat(found.remedies().get(2).text())
                .contains("undoes commit " + table.id(1) + ", 1 later write (" + table.id(2) + ")");
    }

    @ParameterizedTest
    @CsvSource({
        "hudi, for 7 more commits, rollback_to_savepoint(",
        "iceberg, (history.expire.max-snapshot-age-ms is 5 days), set_current_snapshot(",
        "delta, (delta.logRetentionDuration is 30 days), TO VERSION AS OF 0"
    })
    void itSaysHowLongItsFormatKeepsTheEarlierVersion(String format, String retention, String command) {
        Finding found = Sample.of(format, "overwritten").only(ID);

        assertThat(found.explanation()).contains(retention);
        assertThat(found.remedies().get(2).command()).contains(command);
    }

    @ParameterizedTest
    @FieldSource("dev.lakedoctor.table.history.rules.Sample#FORMATS")
    void pastRetentionItOffersNoWayBack(String format) {
        Finding found = Sample.of(format, "past-retention").only(ID);

        assertThat(found.explanation()).contains("can no longer be read as it was before");
        assertThat(found.remedies()).noneMatch(remedy -> remedy.risk() == Remedy.Risk.DISRUPTIVE);
        assertThat(found.remedies().get(0).command()).doesNotContain("'before'");
    }

    @ParameterizedTest
    @FieldSource("dev.lakedoctor.table.history.rules.Sample#FORMATS")
    void itKeepsItsKeyAsTheTableGoesOnAndThenAgesOut(String format) {
        Finding first = Sample.of(format, "overwritten").only(ID);
        Sample goneOn = Sample.of(format, "past-retention");
        goneOn.table().put("name", "overwritten");
        Finding later = goneOn.after(Duration.ofDays(8)).only(ID);

        assertThat(later.key()).isEqualTo(first.key());
        assertThat(later.severity()).isEqualTo(Severity.INFO);
        assertThat(Sample.of(format, "overwritten").after(Duration.ofDays(31)).findings())
                .isEmpty();
    }

    @ParameterizedTest
    @FieldSource("dev.lakedoctor.table.history.rules.Sample#FORMATS")
    void nightlyOverwritesRetentionDeletesAndARefillAreQuiet(String format) {
        for (String name : List.of("nightly", "retention", "refilled")) {
            assertThat(Sample.of(format, name).findings()).as(name).isEmpty();
        }
    }

    @ParameterizedTest
    @FieldSource("dev.lakedoctor.table.history.rules.Sample#FORMATS")
    void aNightlyOverwriteThatBringsNearlyNothingFires(String format) {
        Finding found = Sample.of(format, "nightly-emptied").only(ID);

        assertThat(found.title()).endsWith("from 690 rows to 2 rows");
        assertThat(found.explanation()).contains("The most that an earlier write removed was 34%");
    }

    @ParameterizedTest
    @FieldSource("dev.lakedoctor.table.history.rules.Sample#FORMATS")
    void mostPartitionsWithFewOfTheRowsAreInformation(String format) {
        Finding found = Sample.of(format, "partitions-removed").only(ID);

        assertThat(found.title()).startsWith("A write emptied 6 partitions");
        assertThat(found.explanation()).contains("day=small0");
        assertThat(found.severity()).isEqualTo(Severity.INFO);
    }

    @ParameterizedTest
    @ValueSource(strings = {"iceberg", "delta"})
    void aLossThatWasRolledBackIsQuiet(String format, @TempDir Path folder) throws IOException {
        Path table = Histories.unpack(format, folder);
        Commit undone = Lakes.table(table).layout().history().stream()
                .filter(commit -> commit.lineage().standing() == Lineage.Standing.ROLLED_BACK)
                .findFirst()
                .orElseThrow();

        assertThat(undone.rows().net()).isLessThan(-200);
        assertThat(Lakes.analyze(table, "2026-12-31T07:00:00Z").findings())
                .noneMatch(finding -> finding.explanation().startsWith("Commit " + undone.id() + " "));
    }

    @Test
    void aTableThatIsEmptiedAndLoadedEachNightHasAPrecedent() {
        Sample table = Sample.of("delta", "nightly-emptied");
        table.part(1, "/rows").put("net", -1000).put("after", 0);
        table.part(2, "/rows").put("net", 1040);

        assertThat(table.findings()).isEmpty();
    }

    @Test
    void anOverwriteThatEmptiesAPartOfALargeTableIsInformation() {
        Sample table = Sample.of("delta", "overwritten");
        table.part(1, "/rows").put("after", 1_000_000);

        assertThat(table.only(ID).severity()).isEqualTo(Severity.INFO);
    }

    @ParameterizedTest
    @CsvSource({"3000, true", "100000, false"})
    void aDeleteCountsBesideAHabitOfFarSmallerOnes(int rowsAfter, boolean fires) {
        Sample table = Sample.of("delta", "retention");
        table.part(2, "/rows").put("net", -5).put("after", 4000);
        table.part(3, "/rows").put("net", -6).put("after", 4000);
        table.part(4, "/rows").put("net", -1000).put("after", rowsAfter);

        assertThat(table.findings()).hasSize(fires ? 1 : 0);
    }

    @Test
    void deletesThatMayMatchNoRowAreOnlyASuspicion() {
        Sample table = Sample.of("hudi", "overwritten");
        table.part(1, "").put("kind", "delete");
        table.part(1, "/rows").put("precision", "log-files");
        Finding found = table.only(ID);

        assertThat(found.severity()).isEqualTo(Severity.INFO);
        assertThat(found.explanation()).contains("estimates", "only a merge shows");
    }

    @Test
    void withoutRowCountsItGoesByBytes() {
        Sample table = Sample.of("delta", "overwritten");
        for (int commit = 0; commit < 3; commit++) {
            table.part(commit, "/rows").putNull("net").putNull("after").putNull("added");
            table.part(commit, "/files").putNull("bytesAfter");
        }

        assertThat(table.findings()).isEmpty();
        assertThat(table.with("history.rows-removed.bytes-floor", 1000).only(ID).title())
                .contains("KiB");
    }

    @Test
    void withNoSizeAtAllItIsNotChecked() {
        Sample table = Sample.of("delta", "overwritten");
        table.part(1, "/rows").putNull("net").putNull("after");
        table.part(1, "/files").putNull("removedBytes");

        assertThat(Lakes.check(table.report(), ID).needs()).endsWith("before and after commit 1");
    }

    @Test
    void hudiGetsNoRestoreThatWouldStopAtALaterSavepoint() {
        Sample table = Sample.of("hudi", "overwritten");
        ArrayNode instants = (ArrayNode) table.table().at("/hudi/timeline/instants");
        instants.add(((ObjectNode) instants.get(2)).deepCopy().put("action", "savepoint"));
        Remedy restore = table.only(ID).remedies().get(2);

        assertThat(restore.command()).isNull();
        assertThat(restore.text()).contains("would stop halfway at the savepoint of " + table.id(2));
    }

    @Test
    void hudiGetsNoRestoreWhereCommitsCompletedInAnotherOrderThanTheyBegan() {
        Sample table = Sample.of("hudi", "overwritten");
        ArrayNode instants = (ArrayNode) table.table().at("/hudi/timeline/instants");
        ((ObjectNode) instants.get(0)).set("finished", instants.get(2).get("finished"));
        Remedy restore = table.only(ID).remedies().get(2);

        assertThat(restore.command()).isNull();
        assertThat(restore.text()).contains(table.id(1) + " ran at the same time as " + table.id(0));
    }

    @Test
    void goingBackNamesALaterWriteWhoseClockWasBehind() {
        Sample table = Sample.of("delta", "overwritten");
        Instant loss = Instant.parse(table.part(1, "").get("time").asString());
        table.part(2, "").put("time", loss.minusMillis(1).toString());

        assertThat(table.only(ID).remedies().get(2).text()).contains("1 later write (2)");
    }

    @Test
    void anIcebergTagOutlastsTheAgeOfItsSnapshot() {
        Finding found =
                Sample.of("iceberg", "overwritten").after(Duration.ofDays(29)).only(ID);

        assertThat(found.remedies().get(1).command()).endsWith("RETAIN 59 DAYS");
    }

    @Test
    void aNewDeletionVectorStartsDeltasRetentionToo() {
        Sample table = Sample.of("delta", "overwritten");
        table.part(1, "/files").put("removed", 0).put("changeFiles", 1);

        assertThat(table.only(ID).explanation())
                .contains("VACUUM may delete the files of version 0 from", "once the checkpoint before it is that old");
    }
}
