package dev.lakedoctor.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TeamsTest {
    @Test
    void owners(@TempDir Path temporary) throws IOException {
        Path home = temporary.toRealPath();
        Path logs = Files.createDirectories(home.resolve("lake/logs"));
        Map<String, String> settings = new HashMap<>(TestServer.shared().newDatabase());
        settings.put("lakedoctor.storage.roots", home + "/lake");
        settings.put("lakedoctor.event-logs.folders", logs.toString());
        settings.put("lakedoctor.event-logs.poll", "300ms");
        settings.put("lakedoctor.owners.rules[0].property", "spark.team");
        settings.put("lakedoctor.owners.rules[1].owner", "growth");
        settings.put("lakedoctor.owners.rules[1].queue", "root.growth*");
        String log = Samples.eventLog("slow-upsert");
        Map<String, String> jobs = Map.of(
                "billing",
                "\"spark.team\":\"payments\",",
                "signups",
                "\"spark.yarn.queue\":\"root.growth\",",
                "stray",
                "\"spark.unit\":\"ml\",");
        for (Map.Entry<String, String> job : jobs.entrySet()) {
            Files.writeString(
                    logs.resolve("app-" + job.getKey()),
                    Samples.rerun(
                                    log,
                                    job.getKey(),
                                    "app-" + job.getKey(),
                                    Instant.now().minusSeconds(900),
                                    1)
                            .replace("/data/warehouse/session_sync/sessions", home + "/lake/" + job.getKey())
                            .replace("\"Spark Properties\":{", "\"Spark Properties\":{" + job.getValue()));
        }
        try (Server server = TestServer.another(home.resolve("data"), settings)) {
            Client client = new Client(server.url());
            client.post("tables", Map.of("path", home + "/lake/billing", "schedule", "manual"))
                    .id();
            client.await("jobs", page -> page.get("total").asInt() == 3);
            assertThat(client.get("jobs?owner=payments").each("name")).containsExactly("billing");
            assertThat(client.get("jobs?owner=growth").each("name")).containsExactly("signups");
            assertThat(client.get("jobs?owned=false").each("name")).containsExactly("stray");
            assertThat(client.get("tables?owner=payments").each("name")).containsExactly("billing");
            assertThat(client.get("owners").each("name")).containsExactly("growth", "payments");
        }
        settings.put("lakedoctor.owners.rules[0].property", "spark.unit");
        settings.put("lakedoctor.owners.rules[2].owner", "platform");
        settings.put("lakedoctor.owners.rules[2].path", logs.toString());
        try (Server server = TestServer.another(home.resolve("data"), settings)) {
            Client client = new Client(server.url());
            assertThat(client.get("jobs?owner=ml").each("name")).containsExactly("stray");
            assertThat(client.get("jobs?owner=platform").each("name")).containsExactly("billing");
            assertThat(client.get("tables").each("owner")).containsExactly("platform");
        }
    }
}
