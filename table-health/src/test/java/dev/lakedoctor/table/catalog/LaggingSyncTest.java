package dev.lakedoctor.table.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lakedoctor.core.evidence.Evidence;
import dev.lakedoctor.core.report.Check;
import dev.lakedoctor.core.report.Finding;
import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.core.report.Severity;
import dev.lakedoctor.core.report.Verdict;
import dev.lakedoctor.table.lake.Lakes;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

class LaggingSyncTest extends CatalogFixture {
    private static final String ID = "sync/behind";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hive | hudi_cow    | 'sales.hudi_cow', mode
            glue | hudi_cow    | 'sales.hudi_cow', mode
            hive | hudi_mor_ro | 'sales.hudi_mor_ro', strategy => 'RO'
            hive | hudi_mor_rt | 'sales.hudi_mor_rt', strategy => 'RT'
            glue | hudi_mor    | 'sales.hudi_mor', strategy => 'RT'
            """, quoteCharacter = '"')
    void aWriteWithoutSyncLeavesAPartitionAndAColumnOut(String type, String table, String arguments) {
        Report report = analyze(type, table);

        assertThat(report.verdict()).isEqualTo(Verdict.DEGRADED);
        assertThat(Lakes.ids(report)).containsExactly(ID);
        Finding lag = report.findings().get(0);
        assertThat(lag.title()).isEqualTo("The catalog lacks 1 partition and 1 column of sales." + table);
        assertThat(lag.explanation()).contains("rows in 2026/01/02,", "select discount", "missed 1 write");
        assertThat(lag.remedies().get(0).command())
                .contains("hive_sync.table=" + table + ";", "support_timestamp=false;", arguments);
    }

    @Test
    void aSyncThatMayBeOnItsWayIsNoFinding() {
        Report report = analyzeAt(written, "hive", "hudi_cow");

        assertThat(report.findings()).isEmpty();
        assertThat(Lakes.check(report, ID).outcome()).isEqualTo(Check.Result.CLEAR);
    }

    @Test
    void aTableThatWasNeverSyncedIsNotBehind() {
        Report report = analyze("hive", "hudi_entered");

        assertThat(report.verdict()).isEqualTo(Verdict.HEALTHY);
        assertThat(Lakes.check(report, ID).needs()).contains("never been synced");
        assertThat(servers.calls).containsExactly("get_table_req");
    }

    /** One of its partitions has characters that are escaped, and Glue gives each on a page of its own. */
    @ParameterizedTest
    @CsvSource({"hive", "glue"})
    void conditionalSyncIsOnlyNotedAndNotAtAllOnceTheWriterIsKnown(String type) throws IOException {
        Path writer = Lakes.write(
                lake.resolve("writer.properties"),
                "hoodie.table.name=hudi_conditional\nhoodie.datasource.meta_sync.condition.sync=true\n");

        Report alone = analyze(type, "hudi_conditional");

        assertThat(alone.verdict()).isEqualTo(Verdict.HEALTHY);
        assertThat(alone.findings()).singleElement().satisfies(noted -> {
            assertThat(noted.severity()).isEqualTo(Severity.INFO);
            assertThat(noted.explanation()).contains("Queries miss nothing yet");
        });
        assertThat(Lakes.ids(analyze(type, "hudi_conditional", Evidence.path(writer.toString()))))
                .doesNotContain(ID);
    }

    @Test
    void aWriteThatCompletedAfterTheSyncIsMissedThoughItBeganBefore() {
        ObjectNode parameters = servers.parameters("hudi_sql");
        parameters.put(
                "last_commit_completion_time_sync",
                parameters.get("last_commit_time_sync").asString());

        assertThat(analyze("hive", "hudi_sql").findings())
                .extracting(Finding::title)
                .containsExactly("The catalog has not been told of 1 write to sales.hudi_sql");
    }

    @Test
    void aPartitionThatWasDroppedFromTheCatalogIsMissedUnlessItKeepsNone() {
        ArrayNode partitions = (ArrayNode) servers.entries.get("hudi_sql").get("Partitions");

        partitions.remove(0);
        assertThat(analyze("glue", "hudi_sql").findings()).singleElement().satisfies(lag -> {
            assertThat(lag.title()).isEqualTo("The catalog lacks 1 partition of sales.hudi_sql");
            assertThat(lag.remedies()).hasSize(1);
        });
        servers.parameters("hudi_sql").put("projection.enabled", "true");
        assertThat(analyze("glue", "hudi_sql").findings()).isEmpty();
        servers.parameters("hudi_sql").remove("projection.enabled");
        partitions.remove(0);
        assertThat(Lakes.check(analyze("glue", "hudi_sql"), ID).detail()).contains("could not be compared");
    }

    @Test
    void sparksOwnSchemaStandsInForAPlaceholder() {
        ((ArrayNode) servers.entries.get("hudi_sql").at("/Table/StorageDescriptor/Columns")).removeAll();

        assertThat(analyze("hive", "hudi_sql").findings()).isEmpty();
    }
}
