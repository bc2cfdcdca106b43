package dev.lakedoctor.table.history.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lakedoctor.core.report.Confidence;
import dev.lakedoctor.core.report.Finding;
import dev.lakedoctor.core.report.Severity;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.node.ObjectNode;

class RepeatedBatchesTest {
    private static final String ID = "history/repeated-batch";

    @ParameterizedTest
    @FieldSource("dev.lakedoctor.table.history.rules.Sample#FORMATS")
    void aJobThatRanTwiceIsASuspicion(String format) {
        Sample table = Sample.of(format, "repeated");
        Finding found = table.only(ID);

        assertThat(found.title()).startsWith("A batch of 725 rows may have been appended");
        assertThat(found.severity()).isEqualTo(Severity.INFO);
        assertThat(found.confidence()).isEqualTo(Confidence.POSSIBLE);
        assertThat(found.explanation()).contains("Commit " + table.id(4), "as commit " + table.id(3), "suspicion");
        assertThat(found.remedies().get(0).command()).contains("repeated_rows");
        assertThat(table.after(Duration.ofDays(15)).findings()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"iceberg", "delta"})
    void aStreamThatLostItsCheckpointIsASuspicion(String format) {
        assertThat(Sample.of(format, "replayed").only(ID).explanation()).contains("as many rows as the 2 batches");
    }

    @Test
    void hudisSinkSkipsSuchABatch() {
        Sample table = Sample.of("hudi", "replayed");

        assertThat(table.commits()).hasSize(2);
        assertThat(table.findings()).isEmpty();
    }

    @Test
    void oneBatchIdOnTwoCommitsIsProof() {
        Finding found = Sample.of("delta", "same-batch-id").only(ID);

        assertThat(found.severity()).isEqualTo(Severity.WARNING);
        assertThat(found.confidence()).isEqualTo(Confidence.CONFIRMED);
        assertThat(found.explanation()).contains("batch 7 of load-orders");
    }

    @Test
    void hudisBatchIdsProveNothing() {
        Sample table = Sample.of("hudi", "steady-stream");
        table.part(5, "/provenance").put("batch", "0");
        table.part(5, "").set("added", table.part(0, "/added"));

        assertThat(table.findings()).isEmpty();
    }

    @ParameterizedTest
    @FieldSource("dev.lakedoctor.table.history.rules.Sample#FORMATS")
    void equalSizesTellNothingWhereOthersAgreeByChance(String format) {
        Sample table = Sample.of(format, "repeated");
        table.part(0, "/rows").put("added", 725);

        assertThat(table.findings()).isEmpty();
    }

    @Test
    void twoBatchesOfOneStreamMayBeEqual() {
        Sample table = Sample.of("delta", "repeated");
        table.part(3, "/provenance").put("stream", "orders").put("batch", "3");
        table.part(4, "/provenance").put("stream", "orders").put("batch", "4");

        assertThat(table.findings()).isEmpty();
    }

    @Test
    void aRepeatThatWasRemovedAgainRaisesNothing() {
        Sample table = Sample.of("delta", "repeated");
        ObjectNode cleanUp = table.part(4, "").deepCopy().put("id", "5").put("kind", "overwrite");
        ((ObjectNode) cleanUp.get("rows"))
                .put("added", 0)
                .put("removed", 725)
                .put("net", -725)
                .put("after", 725);
        table.commits().add(cleanUp);

        assertThat(table.findings()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"repeated", "replayed"})
    void aTableThatWasEmptiedBeforeItWasLoadedAgainHoldsNoRepeat(String name) {
        Sample table = Sample.of("delta", name);
        int last = table.commits().size() - 1;
        ObjectNode truncate =
                table.part(last - 1, "").deepCopy().put("id", "99").put("kind", "delete");
        ((ObjectNode) truncate.get("rows")).put("added", 0).put("removed", 100_000);
        table.commits().insert(last, truncate);

        assertThat(table.findings()).noneMatch(finding -> finding.id().equals(ID));
    }

    @Test
    void anIdThatAWriterGivesToEveryBatchProvesNothing() {
        Sample table = Sample.of("delta", "repeated");
        for (int commit = 0; commit < 5; commit++) {
            table.part(commit, "/provenance").put("stream", "load-orders").put("batch", "1");
        }

        assertThat(table.only(ID).confidence()).isEqualTo(Confidence.POSSIBLE);
    }
}
