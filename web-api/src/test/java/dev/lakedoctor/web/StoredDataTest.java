package dev.lakedoctor.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lakedoctor.core.format.Format;
import dev.lakedoctor.web.database.Database;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import tools.jackson.databind.JsonNode;

/**
 * Opens the database of release 0.1.0, from {@code pg_dump --inserts --no-owner}, less the lines that only psql or
 * Postgres 17 takes. The dump never changes, so a migration that was edited, or stored JSON that no longer reads, fails here.
 */
class StoredDataTest {
    private static final String STORED_TOKEN = "ld_a-token-that-only-the-dump-knows";

    private static final String LOG = "local-1798226003370";

    private static Path home;
    private static Peer pager;
    private static Server server;
    private static Client client;

    @BeforeAll
    static void restore(@TempDir Path folder) throws IOException {
        home = folder;
        Path logs = Files.createDirectory(folder.toRealPath().resolve("logs"));
        // Only its name and size are compared with what was read.
        Files.write(logs.resolve(LOG), new byte[149_743]);
        pager = new Peer();
        pager.on("/", () -> Peer.Reply.of(200));
        Map<String, String> settings = new HashMap<>(TestServer.shared().newDatabase());
        try (InputStream dump = new GZIPInputStream(StoredDataTest.class.getResourceAsStream("database-0.1.0.sql.gz"));
                SingleConnectionDataSource connection = TestServer.connect(settings)) {
            JdbcTemplate old = new JdbcTemplate(connection);
            old.execute(new String(dump.readAllBytes(), UTF_8));
            old.update("update public.watched_logs set folder = ?", logs.toString());
            // Two alerts of one table are undelivered, and the first is not to be tried again for a day.
            old.update("update public.alerts set state = 'pending', created_at = now() where number in (4, 5)");
            old.update("""
                    insert into public.queue_alerts (task_name, task_instance, execution_time, picked, version)
                    select 'alert', id, now() + (5 - number) * interval '1 day', false, 1
                    from public.alerts where state = 'pending'""");
        }
        for (String kept : List.of("analyses", "scans", "history")) {
            settings.put("lakedoctor.retention." + kept, "36500d");
        }
        settings.put("lakedoctor.storage.roots", folder.toString());
        settings.put("lakedoctor.event-logs.folders", logs.toString());
        settings.put("lakedoctor.alerts.destinations[0].name", "pager");
        settings.put("lakedoctor.alerts.destinations[0].url", pager.url() + "/");
        settings.put("lakedoctor.alerts.destinations[0].secret", TestServer.WEBHOOK_SECRET);
        server = TestServer.another(folder.resolve("data"), settings);
        client = new Client(server.url()).with("Authorization", "Bearer " + STORED_TOKEN);
    }

    @AfterAll
    static void stop() {
        server.close();
        pager.close();
    }

    @Test
    void undeliveredAlertsArriveInOrderWithoutWaitingOutTheBackoffOfTheFirst() {
        List<String> waiting = List.of("3980ed9a-10da-461c-82ae-d1ce739eb752", "f5642849-8cc5-4cc5-bd7f-6ce87d9b22c1");

        assertThat(Client.eventually(
                        () -> pager.calls("/", 200).stream()
                                .map(call -> call.headers().getFirst("webhook-id"))
                                .filter(waiting::contains)
                                .toList(),
                        ids -> ids.size() == 2))
                .isEqualTo(waiting);
    }

    @Test
    void aWatchedLogIsNeitherAnalysedNorAnnouncedAgain() {
        Database database = TestServer.bean(server, Database.class);
        Client.eventually(
                () -> database.count("select count(*) from watched_logs where entries <> '[]'"), found -> found == 1);
        Client.eventually(() -> database.count("select count(*) from outdated_reports"), left -> left == 0);

        assertThat(database.count("select count(*) from watched_logs where pending or deferred"))
                .isZero();
        assertThat(client.get("analyses?source=watch").each("id"))
                .containsExactly("775c22ac-6202-4ea6-8f60-218f0f6d2c25");
        assertThat(database.count("select count(*) from alerts where subject_id in (select id from jobs)"))
                .isOne();
        assertThat(client.get("waste/totals?days=400").field("pendingRuns")).isEqualTo("0");
    }

    @Test
    void everyReportIsShownAndItsFactsAreJudgedAgain() {
        List<String> done = Stream.of("analyses?status=done", "analyses?status=done&source=scan")
                .flatMap(list -> client.get(list).each("id").stream())
                .toList();
        assertThat(done).hasSizeGreaterThanOrEqualTo(9);
        for (String id : done) {
            JsonNode stored = client.get("analyses/" + id).json();
            assertThat(stored.findParents("risk"))
                    .allMatch(remedy -> remedy.get("snippets").isEmpty()
                            == (remedy.get("changes").isEmpty() && !remedy.hasNonNull("command")));
            for (Format format : Format.values()) {
                assertThat(client.get("analyses/" + id + "/report?format=" + format.label())
                                .status())
                        .isEqualTo(200);
            }
            List<String> keys = client.get("findings?analysis=" + id).each("key");
            assertThat(stored.at("/report/findings")
                            .valueStream()
                            .map(finding -> finding.get("key").asString()))
                    .isEqualTo(keys);

            JsonNode again = client.post(
                            "analyses/" + id + "/evidence?wait=true", Map.of("text", "spark.app.name=again"))
                    .json();
            assertThat(again.get("verdict")).as(stored.get("name").asString()).isEqualTo(stored.get("verdict"));
            assertThat(again.at("/report/checks").findValuesAsString("outcome")).doesNotContain("errored");
            assertThat(again.at("/report/runs").findValues("totals"))
                    .hasSameSizeAs(stored.at("/report/runs").findValues("totals"));
            assertThat(again.at("/report/tables")).hasSameSizeAs(stored.at("/report/tables"));
        }
        assertThat(client.get("analyses?status=failed").each("error"))
                .singleElement()
                .asString()
                .contains("empty");
    }

    @Test
    void theFleetKeepsItsMemory() {
        assertThat(client.get("tables").each("format")).contains("hudi", "iceberg", "delta", "folder");
        String trips = client.get("tables?q=trips").each("id").get(0);
        assertThat(client.get("tables/" + trips + "/trends").each("name")).contains("active commits");
        assertThat(client.get("tracked-findings?table=" + trips).each("findingId"))
                .contains("compaction/stuck");

        JsonNode muted =
                client.get("tracked-findings?id=key/null-record-key").json().at("/items/0");
        assertThat(muted.at("/silence/reason").asString()).isEqualTo("Being migrated");
        assertThat(client.get("tracked-findings/" + muted.get("id").asString() + "/events")
                        .each("kind"))
                .containsExactly("muted", "opened");
        assertThat(client.get("jobs/" + muted.get("jobId").asString() + "/runs").each("verdict"))
                .containsExactly("failed");
        assertThat(client.get("alerts?state=delivered").each("destination")).contains("pager");
    }

    @Test
    void newWorkIsStoredBesideIt() throws IOException {
        String table = client.post(
                        "tables",
                        Map.of(
                                "path",
                                Samples.dataFiles(home.resolve("new"), 150).toString(),
                                "schedule",
                                "manual"))
                .id();
        client.post("tables/" + table + "/scans?wait=true", "").json();
        assertThat(client.get("tracked-findings?table=" + table).each("findingId"))
                .containsExactly("layout/small-files");
    }
}
