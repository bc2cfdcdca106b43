package dev.lakedoctor.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lakedoctor.web.database.Database;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Tables and databases by their names in a catalog. Each test has a database of its own. */
class TableCatalogsTest {
    private static final Map<String, String> DELTA = Map.of("spark.sql.sources.provider", "delta");

    private static final TestServer SERVER = TestServer.shared();
    private static final Client CLIENT = SERVER.client();
    private static final TableClient TABLES = new TableClient(CLIENT);
    private static final GlueDatabases GLUE = SERVER.glue();
    private static final Path HOME = SERVER.root().resolve("by-name");

    /** Gives each test a copy of the tables that Spark wrote. */
    @BeforeAll
    static void unpack() throws IOException {
        Path fixture = Path.of(
                System.getProperty("lakedoctor.root"),
                "table-health/src/test/resources/dev/lakedoctor/table/lake/catalog.tar.gz");
        try (InputStream bytes = Files.newInputStream(fixture);
                TarArchiveInputStream tar = new TarArchiveInputStream(new GzipCompressorInputStream(bytes))) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                byte[] content = tar.readAllBytes();
                for (String test : entry.isDirectory() ? List.<String>of() : List.of("asked", "scanned", "listed")) {
                    Path file = HOME.resolve(entry.getName().replaceFirst("^lake(/sales.db)?", test));
                    Files.createDirectories(file.getParent());
                    Files.setLastModifiedTime(Files.write(file, content), entry.getLastModifiedTime());
                }
            }
        }
    }

    @Test
    void aTableIsAnalysedByName() {
        GLUE.put("asked.orders", HOME.resolve("asked/delta"), DELTA);

        JsonNode analysis = analyse("prod", "asked.orders").json();

        assertThat(analysis.get("name").asString()).isEqualTo("asked.orders");
        assertThat(analysis.at("/report/tables/0/notes/0").asString()).contains("asked.orders in the catalog prod");
        assertThat(CLIENT.get("small-files?catalog=prod&path=asked.orders")
                        .json()
                        .at("/plan/script")
                        .asString())
                .contains("OPTIMIZE `asked`.`orders`");
        assertThat(CLIENT.get("service").json().get("tableCatalogs").toString()).isEqualTo("[\"prod\"]");
    }

    @Test
    void onlyConfiguredCatalogsAreAskedAndTheyCannotLeadOutOfTheRoots() {
        Path outside = SERVER.spool();
        GLUE.put("refused.folder", outside, DELTA);
        GLUE.put("refused.file", HOME.resolve("asked/iceberg"), iceberg(outside.resolve("1.metadata.json")));

        assertThat(analyse(SERVER.peer().url(), "a.b").problem(400)).contains("No catalog is named");
        assertThat(CLIENT.post("analyses", Map.of("table", "a.b")).problem(400)).contains("needs both");
        for (String table : List.of("refused.folder", "refused.file")) {
            assertThat(analyse("prod", table).problem(422)).contains("lies outside the places");
            assertThat(CLIENT.post("tables", Map.of("catalog", "prod", "table", table))
                            .body())
                    .contains("lies outside the places");
        }
    }

    @Test
    void aScanFollowsTheCatalogThoughNoFileHasChanged() throws IOException {
        Path folder = HOME.resolve("scanned/iceberg");
        Files.delete(metadata(folder, 3));
        GLUE.put("scanned.orders", folder, iceberg(metadata(folder, 2)));
        Map<String, String> request = Map.of("catalog", "prod", "table", "scanned.orders", "schedule", "manual");
        String table = CLIENT.post("tables", request).id();
        assertThat(CLIENT.post("tables", request).problem(409)).contains(table);

        assertThat(liveFiles(TABLES.scan(table))).isEqualTo(2);
        assertThat(TABLES.scan(table).get("summary").asString()).contains("unchanged");
        GLUE.put("scanned.orders", folder, iceberg(metadata(folder, 1)));
        assertThat(liveFiles(TABLES.scan(table))).isEqualTo(1);

        for (String asked : List.of("catalog=prod&path=scanned.orders", "path=" + folder)) {
            assertThat(CLIENT.get("history?" + asked)
                            .json()
                            .at("/commits/total")
                            .asInt())
                    .isEqualTo(1);
        }

        Path moved = Files.move(folder, folder.resolveSibling("moved"));
        TABLES.scan(table);
        TABLES.scan(table);
        assertThat(TABLES.openFindings(table)).containsExactly("catalog/location-missing");
        GLUE.put("scanned.orders", moved, iceberg(metadata(moved, 2)));
        assertThat(liveFiles(TABLES.scan(table))).isEqualTo(2);
        assertThat(TABLES.openFindings(table)).isEmpty();
        assertThat(CLIENT.get("tables/" + table).field("path")).isEqualTo(moved.toString());
    }

    @Test
    void aSyncCountsAsAChange() {
        Path folder = HOME.resolve("scanned/hudi_sql");
        GLUE.put("synced.orders", folder, Map.of("spark.sql.sources.provider", "hudi", "last_commit_time_sync", "001"));
        String table = CLIENT.post("tables", Map.of("catalog", "prod", "table", "synced.orders", "schedule", "manual"))
                .id();
        TABLES.scan(table);
        assertThat(TABLES.scan(table).get("summary").asString()).contains("unchanged");

        GLUE.put("synced.orders", folder, Map.of("spark.sql.sources.provider", "hudi", "last_commit_time_sync", "002"));

        assertThat(TABLES.scan(table).get("summary").asString()).doesNotContain("unchanged");
    }

    @Test
    void aDatabaseGainsAndRetiresTablesAndKeepsTheirHistory() {
        Path delta = HOME.resolve("listed/delta");
        GLUE.put("listed.orders", delta, DELTA);
        GLUE.put("listed.orders_rt", delta, DELTA);
        GLUE.put("listed.outside", SERVER.spool(), DELTA);
        GLUE.put("listed.lost", HOME.resolve("listed/lost"), DELTA);
        Map<String, String> request = Map.of("catalog", "prod", "database", "listed", "schedule", "manual");
        Client.Answer added = CLIENT.post("databases", request);
        String listings = "databases/" + added.id() + "/listings";
        assertThat(added.json().get("skipped").toString())
                .contains("orders_rt", "already watched, as listed.orders", "lies outside the places");
        assertThat(CLIENT.post("databases", request).problem(409)).contains("already watched");
        String orders = watched("listed.orders").get("id").asString();
        String lost = watched("listed.lost").get("id").asString();
        TABLES.scan(lost);
        assertThat(TABLES.openFindings(lost)).containsExactly("catalog/location-missing");

        GLUE.drop("listed.lost");
        GLUE.failing.add("listed");
        assertThat(CLIENT.post(listings, "").field("error")).contains("The token has expired");
        assertThat(watched("listed.lost").hasNonNull("retiredAt")).isFalse();

        GLUE.failing.clear();
        GLUE.drop("listed.orders");
        GLUE.put("listed.plain", HOME.resolve("listed/plain"), Map.of());
        SERVER.bean(Database.class)
                .update("update watched_databases set next_list_at = now() where id = ?", UUID.fromString(added.id()));
        JsonNode listed = CLIENT.await("databases/" + added.id(), found -> !found.hasNonNull("error"));
        assertThat(List.of(listed.get("tables").asInt(), listed.get("retired").asInt()))
                .containsExactly(2, 1);
        assertThat(watched("listed.orders_rt").get("id").asString()).isEqualTo(orders);
        assertThat(watched("listed.lost").get("paused").asBoolean()).isTrue();
        assertThat(TABLES.openFindings(lost)).isEmpty();
        assertThat(CLIENT.get("analyses?table=" + lost).each("id")).hasSize(1);

        GLUE.put("listed.lost", HOME.resolve("listed/lines"), Map.of());
        CLIENT.post(listings, "");
        assertThat(watched("listed.lost").get("paused").asBoolean()).isFalse();
        assertThat(TABLES.scan(lost).get("verdict").asString()).isEqualTo("healthy");

        assertThat(CLIENT.delete("databases/" + added.id()).status()).isEqualTo(204);
        assertThat(watched("listed.plain").get("catalog").asString()).isEqualTo("prod");
    }

    @Test
    void theConfigurationDeclaresADatabase(@TempDir Path data) {
        GLUE.put("declared.orders", HOME.resolve("asked/delta"), DELTA);
        Map<String, String> settings = new HashMap<>(GLUE.settings());
        settings.put("lakedoctor.storage.roots", HOME.toString());
        settings.put("lakedoctor.databases[0].catalog", "prod");
        settings.put("lakedoctor.databases[0].database", "`declared`");
        settings.put("lakedoctor.databases[0].schedule", "manual");

        try (Server server = TestServer.another(data, settings)) {
            Client client = new Client(server.url());
            String database = "databases/" + client.get("databases").each("id").get(0);

            assertThat(client.await(database, found -> found.get("tables").asInt() == 1)
                            .get("declared")
                            .asBoolean())
                    .isTrue();
            assertThat(client.get("tables").each("schedule")).containsExactly("manual");
            assertThat(client.delete(database).problem(409)).contains("lakedoctor.databases");
        }
    }

    private static Client.Answer analyse(String catalog, String table) {
        return CLIENT.post("analyses?wait=true", Map.of("catalog", catalog, "table", table));
    }

    private static JsonNode watched(String name) {
        return CLIENT.get("tables?q=" + name).json().at("/items/0");
    }

    private static int liveFiles(JsonNode scan) {
        return scan.at("/report/tables/0/layout/live/files").asInt();
    }

    private static Map<String, String> iceberg(Path metadata) {
        return Map.of("table_type", "ICEBERG", "metadata_location", "file:" + metadata);
    }

    private static Path metadata(Path table, int version) throws IOException {
        try (Stream<Path> files = Files.list(table.resolve("metadata"))) {
            return files.filter(file -> file.getFileName().toString().matches("0000" + version + "-.*json"))
                    .findFirst()
                    .orElseThrow();
        }
    }
}
