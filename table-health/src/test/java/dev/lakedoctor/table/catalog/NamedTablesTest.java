package dev.lakedoctor.table.catalog;

import static dev.lakedoctor.table.lake.Lakes.ANALYZER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.internal.smallfiles.SmallFilesRequest;
import dev.lakedoctor.core.report.Check;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.core.report.SmallFilesReport;
import dev.lakedoctor.core.report.Verdict;
import dev.lakedoctor.table.lake.Lakes;
import dev.lakedoctor.table.smallfiles.SmallFilesAnalyzer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.ObjectNode;

/** Tables that are given by name: where they are found, what commands call them, and a location that is gone. */
class NamedTablesTest extends CatalogFixture {

    @ParameterizedTest
    @CsvSource({
        "hive, hudi_sql, hudi, 2",
        "hive, delta, delta, 2",
        "hive, iceberg, iceberg, 2",
        "hive, plain, folder, 1",
        "hive, lines, folder, 1",
        "glue, hudi_sql, hudi, 2",
        "glue, delta, delta, 2",
        "glue, iceberg, iceberg, 2",
        "rest, iceberg, iceberg, 2"
    })
    void aTableIsReadByNameWithCallsThatOnlyRead(String type, String table, String format, long files) {
        Report report = analyze(type, table);

        assertThat(report.verdict()).isEqualTo(Verdict.HEALTHY);
        assertThat(report.findings()).isEmpty();
        assertThat(report.tables()).singleElement().satisfies(found -> {
            assertThat(found.format()).isEqualTo(format);
            assertThat(found.layout().live().files()).isEqualTo(files);
            assertThat(found.notes()).contains("It is " + name(type, table) + " in the catalog prod.");
        });
        assertThat(servers.calls).isNotEmpty().allMatch(call -> call.matches("(?s)(get_|AWSGlue\\.Get|GET ).*"));
    }

    @Test
    void theCatalogSaysWhichMetadataFileIsCurrent() throws IOException {
        Path folder = lake.resolve("sales.db/iceberg");
        assertThat(Lakes.table(folder).layout().live().files()).isZero();

        Report report = analyze("hive", "iceberg");
        assertThat(report.tables().get(0).notes().get(1))
                .startsWith("Took 00002-")
                .contains("the catalog prod names it", "has not committed");
        assertThat(Lakes.check(report, "layout/missing-files").outcome()).isEqualTo(Check.Result.CLEAR);
        assertThat(Lakes.check(report, "layout/orphan-files").outcome()).isEqualTo(Check.Result.NOT_CHECKED);

        Files.delete(Lakes.files(folder, "00003-").get(0));
        assertThat(Lakes.check(analyze("hive", "iceberg"), "layout/orphan-files")
                        .outcome())
                .isEqualTo(Check.Result.CLEAR);
    }

    @Test
    void noFileIsJudgedWhereAnotherCatalogHasGoneOn() throws IOException {
        Path older =
                Lakes.files(lake.resolve("sales.db/iceberg"), "metadata/00001-").get(0);
        servers.parameters("iceberg").put("metadata_location", older.toString());

        Report report = analyze("glue", "iceberg");

        assertThat(report.tables().get(0).notes().get(1)).contains("written through another catalog");
        assertThat(Lakes.check(report, "layout/orphan-files").outcome()).isEqualTo(Check.Result.NOT_CHECKED);
    }

    @Test
    void commandsUseTheRealName() throws IOException {
        servers.entries.put("it's-new", servers.entries.get("iceberg"));

        assertThat(smallFiles(servers.catalog("hive"), name("hive", "delta"))
                        .plan()
                        .script())
                .contains("OPTIMIZE `sales`.`delta`;");
        assertThat(smallFiles(servers.catalog("rest", "sparkCatalog", "my-lake"), name("rest", "it's-new"))
                        .plan()
                        .script())
                .contains("CALL `my-lake`.system.rewrite_data_files(table => 'sales.eu.`it\\'s-new`'");
        assertThat(smallFiles(servers.catalog("hive"), name("hive", "iceberg"))
                        .plan()
                        .script())
                .contains("CALL prod.system.rewrite_data_files(table => 'sales.iceberg'");
    }

    @Test
    void aHudiProcedureNeedsNoNameOfItsOwn() throws IOException {
        Files.move(lake.resolve("hudi_sql/.hoodie/metadata/.hoodie"), lake.resolve("elsewhere"));

        assertThat(analyze("hive", "hudi_sql").findings().get(0).remedies().stream()
                        .map(Remedy::command)
                        .filter(Objects::nonNull))
                .first()
                .asString()
                .contains("create_metadata_table(table => 'sales.hudi_sql')")
                .doesNotContain("CREATE TABLE", "DROP TABLE");
    }

    @Test
    void aBucketedFolderIsNotMerged() throws IOException {
        servers.parameters("plain").put("spark.sql.sources.schema.numBuckets", "8");

        assertThat(smallFiles(servers.catalog("hive"), name("hive", "plain")).notes())
                .anyMatch(note -> note.contains("bucketed"));
    }

    @ParameterizedTest
    @CsvSource({
        "recent, comment, x, is a view",
        "absent, comment, x, The catalog prod has no table sales.absent",
        "plain, spark.sql.sources.provider, jdbc, is a table of the kind jdbc",
        "plain, storage_handler, HBaseStorageHandler, of the kind HBaseStorageHandler",
        "plain, transactional, true, of the kind Hive ACID",
        "plain, table_type, ICEBERG, names no current metadata file",
        "iceberg, metadata_location, dbfs:/mnt/x.metadata.json, is neither a full path nor a storage URI"
    })
    void whatCannotBeReadIsRefusedWithItsReason(String table, String key, String value, String reason) {
        if (servers.entries.containsKey(table)) {
            servers.parameters(table).put(key, value);
        }

        assertThatThrownBy(() -> analyze("hive", table))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(reason);
    }

    @ParameterizedTest
    @CsvSource({
        "hudi_sql, hudi_sql, catalog/location-missing, The folder of sales.hudi_sql is gone",
        "delta, sales.db/delta, catalog/location-missing, The folder of sales.delta is gone",
        "iceberg, sales.db/iceberg, catalog/location-missing, The folder of sales.iceberg is gone",
        "iceberg, sales.db/iceberg/metadata, catalog/location-missing, The current metadata file of sales.iceberg is gone",
        "plain, sales.db/plain, catalog/location-missing, The folder of sales.plain is gone",
        "delta, sales.db/delta/_delta_log, table/destroyed, delta has lost its _delta_log folder"
    })
    void whatStorageLacksFailsTheTable(String table, String gone, String id, String title) throws IOException {
        servers.parameters("plain").put("totalSize", "452");
        Files.move(lake.resolve(gone), lake.resolve("elsewhere"));

        Report report = analyze("hive", table);

        assertThat(report.verdict()).isEqualTo(Verdict.FAILED);
        assertThat(Lakes.ids(report)).containsExactly(id);
        assertThat(report.findings().get(0).title()).isEqualTo(title);
    }

    @Test
    void aPlainTableThatWasNeverWrittenIsNotLost() throws IOException {
        Report withoutFolder = analyze("hive", "unwritten");
        Files.createDirectories(lake.resolve("sales.db/unwritten"));
        Report withFolder = analyze("hive", "unwritten");

        assertThat(withoutFolder.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(withoutFolder.findings()).isEmpty();
        assertThat(withFolder.findings()).isEmpty();
        assertThat(withFolder.tables()).hasSize(1);
    }

    @Test
    void aPathWithNoSchemeTakesThatOfTheLocation() {
        ObjectNode storage = (ObjectNode) servers.entries.get("hudi_cow").at("/Table/StorageDescriptor");
        storage.put("Location", "hdfs://cluster/lake/orders");
        ((ObjectNode) storage.at("/SerdeInfo/Parameters")).put("path", "/lake/orders");

        assertThat(servers.catalog("hive").resolve(name("hive", "hudi_cow")).path())
                .isEqualTo("hdfs://cluster/lake/orders");
    }

    private static SmallFilesReport smallFiles(TableCatalog catalog, TableName name) throws IOException {
        ResolvedTable table = catalog.resolve(name);
        return SmallFilesAnalyzer.of(
                ANALYZER.locate(table.path()),
                SmallFilesRequest.of(null, null, null),
                table.options(Options.defaults()));
    }
}
