package dev.lakedoctor.web.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lakedoctor.web.Client;
import dev.lakedoctor.web.Server;
import dev.lakedoctor.web.TestServer;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import tools.jackson.databind.JsonNode;

/** The jobs in the database of the first release, whose runs have neither an outcome nor steps. */
class StoredJobsTest {
    @Test
    void noRunIsTakenForASuccessAndAnOpenFailureWaitsForProof(@TempDir Path folder) throws IOException {
        Map<String, String> settings = new HashMap<>(TestServer.shared().newDatabase());
        try (InputStream dump = new GZIPInputStream(TestServer.class.getResourceAsStream("database-0.1.0.sql.gz"));
                SingleConnectionDataSource connection = TestServer.connect(settings)) {
            new JdbcTemplate(connection).execute(new String(dump.readAllBytes(), UTF_8));
        }
        Path logs = Files.createDirectory(folder.resolve("logs"));
        List.of("analyses", "scans", "history").forEach(kept -> settings.put("lakedoctor.retention." + kept, "36500d"));
        settings.put("lakedoctor.storage.roots", logs.toString());
        settings.put("lakedoctor.event-logs.folders", logs.toString());
        settings.put("lakedoctor.event-logs.poll", "300ms");
        try (Server server = TestServer.another(folder.resolve("data"), settings)) {
            Client client =
                    new Client(server.url()).with("Authorization", "Bearer ld_a-token-that-only-the-dump-knows");
            assertThat(client.get("jobs").each("outcome")).containsExactly("unknown", "unknown", "failed");

            JsonNode costs = client.await(
                    "waste/totals?days=3650",
                    totals -> totals.get("pendingRuns").asInt() == 0);
            assertThat(costs.get("runs").asInt())
                    .as("each stored run is given its cost")
                    .isEqualTo(3);
            assertThat(costs.at("/waste/coreHours").asDouble()).isPositive();

            Instant later = Instant.parse("2026-12-27T00:00:00Z");
            NightlyRun run =
                    new NightlyRun(NightlyRun.Fault.NONE, "orders-hourly", "next", later, Duration.ofSeconds(20));
            Files.writeString(logs.resolve(run.id()), run.eventLog());
            String job = client.await(
                            "jobs?q=orders-hourly", it -> it.at("/items/0/runs").asInt() == 2)
                    .at("/items/0/id")
                    .asString();
            String failure = "tracked-findings?id=key/null-record-key";
            assertThat(client.get(failure).each("state"))
                    .as("the run wrote other tables")
                    .containsExactly("open");

            String analysis =
                    client.get("jobs/" + job + "/runs").each("analysisId").get(0);
            client.post("analyses/" + analysis + "/evidence?wait=true", Map.of("exitStatus", 0))
                    .json();
            assertThat(client.get(failure).each("state")).containsExactly("resolved");
        }
    }
}
