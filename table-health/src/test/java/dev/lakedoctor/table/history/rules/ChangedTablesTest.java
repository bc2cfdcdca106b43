package dev.lakedoctor.table.history.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lakedoctor.core.report.Confidence;
import dev.lakedoctor.core.report.Finding;
import dev.lakedoctor.core.report.Severity;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;
import tools.jackson.databind.node.ObjectNode;

/** Changes of columns, key, index, partitioning and lock. */
class ChangedTablesTest {
    private static final String COLUMN = "history/column-changed";
    private static final String DEFINITION = "history/definition-changed";
    private static final String LOCK = "concurrency/no-lock-provider";

    /** Only the Hudi table lost its column to an ordinary write, and Iceberg's rollback leaves the schema alone. */
    @ParameterizedTest
    @CsvSource({"hudi, WARNING, true", "iceberg, INFO, false", "delta, INFO, true"})
    void aDroppedColumn(String format, Severity severity, boolean goesBack) {
        Sample table = Sample.of(format, "dropped");
        Finding found = table.only(COLUMN);

        assertThat(found.title()).isEqualTo("The column amount of dropped was dropped");
        assertThat(found.severity()).isEqualTo(severity);
        assertThat(found.remedies().get(0).command()).contains("SELECT * FROM", table.id(0));
        assertThat(found.remedies().stream()
                        .anyMatch(remedy -> remedy.text().contains("go back to commit " + table.id(0))))
                .isEqualTo(goesBack);
        assertThat(table.after(Duration.ofDays(15)).findings()).isEmpty();
    }

    @ParameterizedTest
    @FieldSource("dev.lakedoctor.table.history.rules.Sample#FORMATS")
    void aRetypedColumnFiresAndAWiderOrNewOneDoesNot(String format) {
        Sample table = Sample.of(format, "retyped");
        Finding found = table.only(COLUMN);

        assertThat(found.title()).endsWith("went from long to string");
        assertThat(found.remedies().get(0).command()).contains(table.id(1));
        assertThat(Sample.of(format, "widened").findings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            int           | long           | true
            long          | integer        | false
            integer       | double         | true
            long          | double         | false
            float         | double         | true
            double        | float          | false
            decimal(6,2)  | decimal(9, 3)  | true
            decimal(6,2)  | decimal(6,3)   | false
            decimal(6,0)  | long           | false
            int           | decimal(12,2)  | true
            void          | string         | true
            timestamp     | date           | false
            """)
    void aWiderTypeKeepsEveryValue(String from, String to, boolean widens) {
        assertThat(TypeWidening.widens(from, to)).isEqualTo(widens);
    }

    @Test
    void replacingATableWithColumnMappingDropsNoColumn() {
        assertThat(Sample.of("delta", "remapped").findings()).isEmpty();
    }

    @Test
    void aColumnThatALaterWriteBroughtBackIsQuiet() {
        Sample table = Sample.of("delta", "dropped");
        ObjectNode back = table.part(1, "").deepCopy().put("id", "2");
        ((ObjectNode) back.at("/changes/0")).put("kind", "column-added");
        table.commits().add(back);

        assertThat(table.findings()).isEmpty();
    }

    @ParameterizedTest
    @FieldSource("dev.lakedoctor.table.history.rules.Sample#FORMATS")
    void aChangedPartitioning(String format) {
        Finding found = Sample.of(format, "repartitioned").only(DEFINITION);

        assertThat(found.title()).isEqualTo("The partitioning of repartitioned changed from day to amount");
        assertThat(found.severity()).isEqualTo(Severity.INFO);
    }

    /** The table got its key before its first write, which raises nothing. */
    @Test
    void aChangedKey() {
        assertThat(Sample.of("iceberg", "rekeyed").only(DEFINITION).title()).endsWith("changed from id to id, day");
    }

    @Test
    void aChangedIndex() {
        assertThat(Sample.of("hudi", "reindexed").only(DEFINITION).title()).contains("index", "from fixed buckets");
        assertThat(Sample.of("hudi", "bucketed").findings()).isEmpty();
    }

    @Test
    void twoWritesToOneFileGroupProveThatNoLockIsShared() {
        Sample table = Sample.of("hudi", "unlocked");
        Finding found = table.only(LOCK);

        assertThat(found.severity()).isEqualTo(Severity.CRITICAL);
        assertThat(found.confidence()).isEqualTo(Confidence.CONFIRMED);
        assertThat(found.explanation()).startsWith("Commit " + table.id(2)).contains("while " + table.id(1));
        assertThat(found.remedies()).anyMatch(remedy -> remedy.config().containsKey("hoodie.write.lock.provider"));
        assertThat(table.after(Duration.ofDays(8)).only(LOCK).severity()).isEqualTo(Severity.INFO);
    }

    @Test
    void writesThatOverlapUnderALockAreQuiet() {
        assertThat(Sample.of("hudi", "locked").findings()).isEmpty();
    }

    /** Hudi records the mode from 1.2.1, and these tables are older, so the test adds it to their facts. */
    @Test
    void aSingleWriterAmongLockingOnesIsASuspicionThatGrowsWhenTheyTakeTurns() {
        Sample table = Sample.of("hudi", "retention");
        switchMode(table, 1, "SINGLE_WRITER", "OPTIMISTIC_CONCURRENCY_CONTROL");
        assertThat(table.findings()).isEmpty();

        switchMode(table, 2, "OPTIMISTIC_CONCURRENCY_CONTROL", "SINGLE_WRITER");
        assertThat(table.only(LOCK).severity()).isEqualTo(Severity.INFO);

        switchMode(table, 3, "SINGLE_WRITER", "OPTIMISTIC_CONCURRENCY_CONTROL");
        switchMode(table, 4, "OPTIMISTIC_CONCURRENCY_CONTROL", "SINGLE_WRITER");
        assertThat(table.only(LOCK).severity()).isEqualTo(Severity.WARNING);
    }

    private static void switchMode(Sample table, int commit, String from, String to) {
        table.part(commit, "")
                .putArray("changes")
                .addObject()
                .put("kind", "setting")
                .put("name", "hoodie.write.concurrency.mode")
                .put("before", from)
                .put("after", to);
    }
}
