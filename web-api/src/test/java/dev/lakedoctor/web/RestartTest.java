package dev.lakedoctor.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lakedoctor.core.evidence.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.DriverManager;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class RestartTest {
    private static final String SETTINGS = "hoodie.table.name=orders\nhoodie.datasource.write.operation=upsert\n";

    @Test
    void whatWasAcceptedBeforeAKillIsFinishedAfterIt(@TempDir Path folder) throws Exception {
        try (Peer history = new Peer()) {
            CountDownLatch killed = new CountDownLatch(1);
            history.on("/api/v1/applications/app-1/logs", () -> {
                killed.await();
                return Peer.Reply.of(SETTINGS.getBytes(UTF_8));
            });
            Path data = folder.resolve("data");
            Map<String, String> settings = TestServer.quick(data);
            settings.put("lakedoctor.history-server", history.url());
            settings.put("lakedoctor.work.analysis-threads", "1");
            settings.put("lakedoctor.limits.queue-length", "2");

            settings.put("lakedoctor.storage.roots", folder.toString());
            settings.put("lakedoctor.tables[0].path", folder + "/declared");
            settings.put("lakedoctor.tables[0].schedule", "manual");

            JsonNode earlier;
            String running;
            String waiting;
            try (ServerProcess first = new ServerProcess(folder.resolve("first.log"), settings)) {
                Client client = first.client();
                earlier = client.upload("analyses?wait=true", "a.properties", SETTINGS)
                        .json();
                running = client.post("analyses", Map.of("applicationId", "app-1", "text", SETTINGS))
                        .id();
                client.await(
                        "analyses/" + running, it -> it.get("status").asString().equals("running"));
                waiting = client.upload("analyses", "b.properties", SETTINGS).id();

                Client.Answer third = client.upload("analyses", "c.properties", SETTINGS);
                assertThat(third.problem(429)).contains("lakedoctor.limits.queue-length");
                assertThat(third.header("Retry-After")).isNotNull();
                assertThatThrownBy(() -> Server.start(settings))
                        .isInstanceOf(BadInputException.class)
                        .hasMessageContaining("Another lakedoctor is serving from " + data);
                assertNoOtherUserGetsIn(data);
                first.kill();
            }
            killed.countDown();
            settings.keySet().removeIf(key -> key.startsWith("lakedoctor.tables"));

            try (ServerProcess second = new ServerProcess(folder.resolve("second.log"), settings)) {
                Client client = second.client();
                assertThat(client.finished(running).get("status").asString()).isEqualTo("done");
                assertThat(client.finished(waiting).get("status").asString()).isEqualTo("done");
                assertThat(client.get("analyses/" + earlier.get("id").asString())
                                .json())
                        .isEqualTo(earlier);
                assertThat(client.get("analyses").each("id")).hasSize(3);
                assertThat(client.get("tables?paused=true").each("declared"))
                        .as("a table that left the configuration")
                        .containsExactly("false");
            }
            assertThat(data.resolve("postgres/data/postmaster.pid")).doesNotExist();
            assertThat(data.resolve("spool").toFile().list()).containsExactly("incoming");
        }
    }

    private static void assertNoOtherUserGetsIn(Path data) throws IOException {
        for (String folder : List.of("postgres", "spool")) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(data.resolve(folder))))
                    .isEqualTo("rwx------");
        }
        String port =
                Files.readAllLines(data.resolve("postgres/data/postmaster.pid")).get(3);
        assertThatThrownBy(() -> DriverManager.getConnection(
                        "jdbc:postgresql://127.0.0.1:" + port + "/postgres", "lakedoctor", ""))
                .hasMessageContaining("password");
    }
}
