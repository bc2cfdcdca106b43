package dev.lakedoctor.table.history.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lakedoctor.core.report.Finding;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.report.Severity;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Spark made the seasonal table's commits within a minute. These tests give them a day each, from a Monday. */
class UnusualWritesTest {
    private static final String ID = "history/unusual-write";
    private static final Instant MONDAY = Instant.parse("2027-01-04T02:00:00Z");
    private static final int THURSDAY = 17;
    private static final int SATURDAY = 19;

    /** The commits after the three weeks. */
    private static final int SMALL = 22;

    private static final int LARGE = 23;
    private static final int EMPTY = 24;

    @ParameterizedTest
    @FieldSource("dev.lakedoctor.table.history.rules.Sample#FORMATS")
    void quietWeekendsAreQuietOnEveryDay(String format) {
        for (int day = 0; day < 21; day++) {
            assertThat(seasonal(format, day, day + 1).findings())
                    .as("day " + day)
                    .isEmpty();
        }
    }

    @ParameterizedTest
    @FieldSource("dev.lakedoctor.table.history.rules.Sample#FORMATS")
    void aWeekendsWriteFiresOnlyOnAWorkingDay(String format) {
        Sample table = seasonal(format, THURSDAY, SMALL);
        Finding found = table.only(ID);

        assertThat(found.title()).isEqualTo("A write brought 8 rows to seasonal, against the usual 209 to 230");
        assertThat(found.explanation()).contains(table.id(THURSDAY + 1), "same day of the week", "suspicion");
        assertThat(found.severity()).isEqualTo(Severity.INFO);
        assertThat(found.remedies()).noneMatch(remedy -> remedy.risk() == Remedy.Risk.DISRUPTIVE);
        assertThat(seasonal(format, SATURDAY, SMALL).findings()).isEmpty();
        assertThat(table.after(Duration.ofDays(4)).findings()).isEmpty();
    }

    @ParameterizedTest
    @FieldSource("dev.lakedoctor.table.history.rules.Sample#FORMATS")
    void aLargeWriteFires(String format) {
        assertThat(seasonal(format, THURSDAY, LARGE).only(ID).title()).contains("4,000 rows");
    }

    /** Delta makes no commit for an empty append. */
    @ParameterizedTest
    @ValueSource(strings = {"hudi", "iceberg"})
    void anEmptyWriteFires(String format) {
        assertThat(seasonal(format, THURSDAY, EMPTY).only(ID).title()).contains("no rows");
    }

    @Test
    void aLargeWriteAfterALongPauseIsACatchUp() {
        Sample table = seasonal("delta", THURSDAY, LARGE);
        table.part(THURSDAY + 1, "")
                .put("time", MONDAY.plus(Duration.ofDays(THURSDAY + 14)).toString());

        assertThat(table.findings()).isEmpty();
    }

    @Test
    void aSmallWriteThatARerunMadeUpForIsQuiet() {
        Sample table = seasonal("delta", THURSDAY, SMALL);
        ObjectNode rerun = table.part(THURSDAY, "").deepCopy();
        ((ObjectNode) rerun.get("rows")).put("added", 222);
        table.commits()
                .add(rerun.put("id", "99")
                        .put(
                                "time",
                                MONDAY.plus(Duration.ofHours(THURSDAY * 24 + 3)).toString()));

        assertThat(table.findings()).isEmpty();
    }

    @ParameterizedTest
    @FieldSource("dev.lakedoctor.table.history.rules.Sample#FORMATS")
    void aStreamWithEqualAndIdleBatchesIsQuiet(String format) {
        assertThat(Sample.of(format, "steady-stream").findings()).isEmpty();
    }

    /** The first load, the writes of the days before {@code day}, and on that day the commit at {@code last}. */
    private static Sample seasonal(String format, int day, int last) {
        Sample table = Sample.of(format, "seasonal");
        ArrayNode commits = table.commits();
        List<JsonNode> kept =
                new ArrayList<>(commits.valueStream().limit(day + 1).toList());
        kept.add(commits.get(last));
        commits.removeAll().addAll(kept);
        for (int at = 0; at < kept.size(); at++) {
            Instant time = MONDAY.plus(Duration.ofDays(at - 1)).plus(Duration.ofMinutes(at * 7 % 40));
            table.part(at, "").put("time", time.toString());
        }
        return table;
    }
}
