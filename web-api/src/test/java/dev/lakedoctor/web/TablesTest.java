package dev.lakedoctor.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lakedoctor.core.internal.json.Json;
import dev.lakedoctor.web.database.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class TablesTest {
    private final TestServer server = TestServer.shared();
    private final Client client = server.client();
    private final TableClient tables = new TableClient(client);

    @Test
    void aScheduledTableThatSickensAndIsMendedAlertsOnceForEach() throws Exception {
        Path folder = Samples.dataFiles(server.root().resolve("clicks <!channel>"), 1);
        String table = client.post("tables", Map.of("path", folder.toString(), "schedule", "1s"))
                .id();
        tables.awaitHealth(table, "healthy");
        Samples.dataFiles(folder, 150);
        tables.awaitHealth(table, "degraded");
        client.await(
                "analyses?verdict=degraded&table=" + table,
                scans -> scans.get("total").asInt() >= 2);
        Client.eventually(
                () -> client.get("/actuator/prometheus").body(),
                text -> text.contains("lakedoctor_table_health{health=\"degraded\",path=\"" + folder));
        Samples.dataFiles(folder, 1);
        tables.awaitHealth(table, "healthy");
        client.send("PATCH", "tables/" + table, Map.of("paused", true)).json();
        client.await("alerts?state=pending", pending -> pending.get("total").asInt() == 0);

        List<Peer.Call> calls = server.alerts("/webhook", table);
        List<JsonNode> alerts = calls.stream()
                .map(call -> Json.read(call.body(), JsonNode.class))
                .toList();
        assertThat(alerts).extracting(alert -> alert.get("event").asString()).containsExactly("opened", "resolved");
        assertThat(alerts.get(0).at("/findings/0/findingId").asString()).isEqualTo("layout/small-files");
        assertThat(alerts.get(1).get("chainId")).isEqualTo(alerts.get(0).get("chainId"));

        Peer.Call call = calls.get(0);
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(TestServer.WEBHOOK_SECRET.getBytes(UTF_8), "HmacSHA256"));
        String signed = call.headers().getFirst("webhook-id") + "."
                + call.headers().getFirst("webhook-timestamp") + "." + call.body();
        assertThat(call.headers().getFirst("webhook-signature"))
                .isEqualTo("v1," + Base64.getEncoder().encodeToString(mac.doFinal(signed.getBytes(UTF_8))));

        assertThat(server.alerts("/slack", "table clicks"))
                .extracting(slack ->
                        Json.read(slack.body(), JsonNode.class).get("text").asString())
                .allMatch(text -> text.contains("clicks &lt;!channel&gt;") && !text.contains("<"))
                .extracting(text -> text.substring(0, text.indexOf(' ')))
                .containsExactly("WARNING", "RESOLVED");
    }

    @Test
    void aTableIsRegisteredChangedPausedAndRemoved() throws IOException {
        Path folder = Samples.dataFiles(server.root().resolve("edited"), 20);
        Client.Answer created = client.post(
                "tables",
                Map.of(
                        "path",
                        folder + "/",
                        "schedule",
                        "0 3 29 2 *",
                        "writerProperties",
                        "hoodie.table.name=t\r\nfs.s3a.secret.key=hunter2\r\n"));
        String table = created.id();
        assertThat(created.header("Location")).endsWith(table);
        assertThat(created.json().get("nextScanAt").asString()).contains("-02-29T03:00");
        assertThat(created.body()).contains("hoodie.table.name").doesNotContain("hunter2");
        assertThat(client.post("tables", Map.of("path", "file:" + folder)).problem(409))
                .contains(table);
        assertThat(tables.scan(table).get("verdict").asString()).isEqualTo("healthy");

        JsonNode changed = client.send(
                        "PATCH",
                        "tables/" + table,
                        Map.of("name", "Edited", "paused", true, "thresholds", Map.of("layout.small-files.floor", 10)))
                .json();
        assertThat(changed.get("nextScanAt").isNull()).isTrue();
        assertThat(changed.get("writerProperties")).isEqualTo(created.json().get("writerProperties"));
        String scan = tables.scan(table).get("id").asString();
        assertThat(client.get("tables?q=EDITED&paused=true&health=degraded").each("warnings"))
                .containsExactly("1");
        assertThat(client.get("findings?analysis=" + scan).each("id")).containsExactly("layout/small-files");
        assertThat(client.get("analyses?size=1000").each("id")).doesNotContain(scan);

        assertThat(client.delete("tables/" + table).status()).isEqualTo(204);
        client.get("analyses/" + scan).problem(404);
        client.post("tables/" + table + "/scans", "").problem(404);
    }

    @Test
    void badTablesAreRefused(@TempDir Path outside) throws IOException {
        String inside = server.root() + "/never";
        Path link = Files.createSymbolicLink(server.root().resolve("way-out"), outside);
        for (String path : List.of(outside.toString(), inside + "/../..", link.toString())) {
            assertThat(client.post("tables", Map.of("path", path)).problem(403)).contains("LAKEDOCTOR_STORAGE_ROOTS");
            client.post("tables/discoveries", Map.of("prefix", path)).problem(403);
            client.get("small-files?path=" + path).problem(403);
        }
        assertThat(client.post("tables", Map.of()).problem(400)).contains("Give a path");
        assertThat(client.post("tables", Map.of("path", inside, "schedule", "often"))
                        .problem(400))
                .contains("often", "15m");
        assertThat(client.post("tables", Map.of("path", inside, "thresholds", Map.of("x", 1)))
                        .problem(400))
                .contains("No threshold");
        assertThat(client.post("tables", Map.of("path", inside, "writerProperties", 1))
                        .problem(400))
                .contains("writerProperties");
        assertThat(client.get("tables?q=never").each("id")).isEmpty();
    }

    @Test
    void aDeclaredTableCanOnlyBePaused() {
        JsonNode table = client.get("tables?q=from-the-file").json().at("/items/0");
        String path = "tables/" + table.get("id").asString();
        assertThat(table.get("writerProperties").has("hoodie.datasource.hive_sync.enable"))
                .isTrue();
        assertThat(client.send("PATCH", path, Map.of("name", "other")).problem(409))
                .contains("configuration");
        client.delete(path).problem(409);
        assertThat(client.send("PATCH", path, Map.of("paused", true))
                        .json()
                        .get("paused")
                        .asBoolean())
                .isTrue();
    }

    @Test
    void tablesAreDiscoveredUnderAPrefix() throws IOException {
        Path prefix = server.root().resolve("warehouse");
        Samples.unpack("stuck-table", prefix.resolve("rides"));
        Files.createDirectories(prefix.resolve("tenant=a/orders/_delta_log"));
        Files.createFile(
                Files.createDirectories(prefix.resolve("users/metadata")).resolve("v1.metadata.json"));
        Files.createFile(Files.createDirectories(prefix.resolve("visits/day=1")).resolve("part-0.parquet"));
        Files.createDirectories(prefix.resolve("empty"));

        JsonNode looked = client.post("tables/discoveries", Map.of("prefix", prefix.toString()))
                .json();
        assertThat(looked.get("tables").valueStream())
                .extracting(found -> prefix.relativize(Path.of(found.get("path").asString())) + " "
                        + found.get("format").asString())
                .containsExactly("rides/trips hudi", "tenant=a/orders delta", "users iceberg", "visits folder");
        assertThat(client.get("tables?q=" + prefix).each("id")).isEmpty();
        for (int twice = 0; twice < 2; twice++) {
            client.post(
                            "tables/discoveries",
                            Map.of("prefix", prefix.toString(), "register", true, "schedule", "manual"))
                    .json();
        }
        assertThat(client.get("tables?q=" + prefix).each("name")).containsExactly("orders", "trips", "users", "visits");
        assertThat(client.post("tables/discoveries", Map.of("prefix", prefix + "/absent"))
                        .problem(400))
                .contains("no such");
    }

    @Test
    void datedFoldersArePartitionsAndOnlyChosenTablesAreRegistered() throws IOException {
        Path prefix = server.root().resolve("dated");
        for (String folder : List.of(
                "events/2026/12/01",
                "events/2026/12/02",
                "events/2027/01/01",
                "clicks/2026-12-01/09",
                "clicks/2026-12-02/10",
                "tenants/100234",
                "tenants/100987")) {
            Files.createFile(Files.createDirectories(prefix.resolve(folder)).resolve("part-0.parquet"));
        }
        Files.createDirectories(prefix.resolve("events/2025/01/01"));
        Files.createDirectories(prefix.resolve("copies/2026/12/01/_delta_log"));
        Files.createFile(
                Files.createDirectories(prefix.resolve("logs/2026/12/01")).resolve("driver.log"));

        JsonNode found = client.post(
                        "tables/discoveries",
                        Map.of(
                                "prefix",
                                prefix.toString(),
                                "register",
                                true,
                                "schedule",
                                "manual",
                                "paths",
                                List.of(prefix + "/events")))
                .json();
        assertThat(found.findValuesAsString("path"))
                .map(path -> prefix.relativize(Path.of(path)).toString())
                .containsExactly("clicks", "copies/2026/12/01", "events", "tenants/100234", "tenants/100987");
        assertThat(client.get("tables?q=" + prefix).each("name")).containsExactly("events");
    }

    @Test
    void aTableOutlivesItsLastScanAndIsUnscannedOnceMoved() throws IOException {
        String table = tables.register(Samples.dataFiles(server.root().resolve("outliving"), 1));
        client.delete("analyses/" + tables.scan(table).get("id").asString());
        JsonNode kept = client.get("tables/" + table).json();
        assertThat(kept.get("lastScanId").isNull()).isTrue();
        assertThat(kept.get("health").asString()).isEqualTo("healthy");

        JsonNode moved = client.send("PATCH", "tables/" + table, Map.of("path", server.root() + "/outliving-2"))
                .json();
        assertThat(moved.get("lastScanAt").isNull())
                .as("a time would show it as a failed scan")
                .isTrue();
    }

    @Test
    void theSmallFilesPlanUsesTheRegisteredWriterSettings() throws IOException {
        Path folder =
                Samples.unpack("stuck-table", server.root().resolve("sized")).resolve("trips");
        String report = "small-files?path=" + folder;
        assertThat(client.get(report).json().at("/target/bytes").asLong()).isEqualTo(120L << 20);
        client.post(
                        "tables",
                        Map.of(
                                "path",
                                folder.toString(),
                                "schedule",
                                "manual",
                                "writerProperties",
                                Map.of("hoodie.parquet.max.file.size", 1L << 29)))
                .id();
        assertThat(client.get(report).json().at("/target/bytes").asLong()).isEqualTo(1L << 29);
    }

    @Test
    void aRisingMeasurementSaysWhenItWillCross() throws IOException {
        Path folder = server.root().resolve("growing");
        String table = tables.register(folder);
        for (int files : new int[] {21, 41, 61}) {
            Samples.dataFiles(folder, files);
            server.bean(Database.class)
                    .update("update table_measurements set at = at - interval '1 day' where table_id = ?::uuid", table);
            tables.scan(table);
        }
        JsonNode trend = client.get("tables/" + table + "/trends").json().at("/items/0");
        assertThat(trend.get("points")).as(trend.toString()).hasSize(3);
        assertThat(Duration.between(
                        Instant.now(), Instant.parse(trend.get("crossesAt").asString())))
                .isBetween(Duration.ofHours(47), Duration.ofHours(49));
    }

    @Test
    void smallFilesAreRanked() throws IOException {
        Path folder = server.root().resolve("ranked");
        Samples.dataFiles(folder.resolve("day=1"), 3);
        Samples.dataFiles(folder.resolve("day=2"), 30);
        assertThat(client.get("small-files?depth=1&path=" + folder)
                        .json()
                        .at("/directories/0")
                        .toString())
                .contains("day=2");
        Client.Answer csv = client.get("small-files/report?format=csv&depth=1&path=" + folder);
        assertThat(csv.header("Content-Type")).startsWith("text/csv");
        assertThat(csv.body()).containsSubsequence("day=2", "day=1");
        assertThat(client.get("small-files?target=big&path=" + folder).problem(400))
                .contains("big");
    }
}
