package dev.lakedoctor.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class JobsTest {
    private static final Instant MONDAY = Instant.parse("2026-03-02T10:00:00Z");

    private final TestServer server = TestServer.shared();
    private final Client client = server.client();

    @Test
    void logsDroppedInAWatchedFolderJoinTheirJobAndASlowerRunIsFlagged() throws IOException {
        Path written = server.root().resolve("sessions");
        String table = client.post("tables", Map.of("path", written.toString(), "schedule", "manual"))
                .id();
        String log =
                Samples.eventLog("slow-upsert").replace("/data/warehouse/session_sync/sessions", written.toString());
        for (int day = 0; day < 3; day++) {
            drop(
                    "app-" + day,
                    Samples.rerun(
                            log,
                            "sync_2026-03-0" + (2 + day),
                            "app-" + day,
                            MONDAY.plus(Duration.ofDays(day)),
                            1 + day / 10.0));
        }
        String job = client.await(
                        "jobs?table=" + table, jobs -> jobs.at("/items/0/runs").asInt(0) == 3)
                .at("/items/0/id")
                .asString();
        assertThat(client.get("jobs/" + job).json().get("slower").asBoolean()).isFalse();

        drop("app-3", Samples.rerun(log, "sync_2026-03-05", "app-3", MONDAY.plus(Duration.ofDays(3)), 3.3));
        assertThat(client.await("jobs/" + job, it -> it.get("slower").asBoolean())
                        .get("name")
                        .asString())
                .isEqualTo("sync");
        JsonNode slow = client.get("jobs/" + job + "/runs").json().at("/items/0");
        assertThat(slow.at("/slower/phase").asString()).isEqualTo("index-lookup");
        assertThat(slow.at("/slower/ratio").asDouble()).isEqualTo(3.0);
        assertThat(slow.at("/tables/0/id").asString()).isEqualTo(table);
        String open = "tracked-findings?state=open&id=job/slower-than-usual&job=" + job;
        client.await(open, it -> it.get("total").asInt() == 1);
        assertThat(client.get(open).each("title")).singleElement().asString().contains("index-lookup");

        drop("app-4", Samples.rerun(log, "sync_2026-03-06", "app-4", MONDAY.plus(Duration.ofDays(4)), 1));
        client.await(
                "tracked-findings?state=resolved&id=job/slower-than-usual&job=" + job,
                it -> it.get("total").asInt() == 1);
        assertThat(client.get("analyses?job=" + job).each("name"))
                .containsExactlyInAnyOrder("app-0", "app-1", "app-2", "app-3", "app-4");
    }

    @Test
    void aStreamersLogIsReadAgainUntilItEnds() throws IOException {
        String log = Samples.rerun(Samples.eventLog("failed-write"), "streamer", "app-stream", MONDAY, 1);
        Path folder = Files.createDirectory(server.eventLogs().resolve("eventlog_v2_app-stream"));
        Path status = Files.createFile(folder.resolve("appstatus_app-stream.inprogress"));
        Path events = folder.resolve("events_1_app-stream");
        Files.writeString(events, firstLines(log, 10));
        String readings = "analyses?status=done&q=app-stream";
        String analysis = client.await(readings, it -> it.get("total").asInt() == 1)
                .at("/items/0/id")
                .asString();
        JsonNode first = client.get("analyses/" + analysis).json().at("/report/runs/0/endMs");
        Files.writeString(events, firstLines(log, 20));
        client.await("analyses/" + analysis, it -> it.at("/report/runs/0/endMs").asLong() > first.asLong());
        Files.writeString(events, log);
        Files.move(status, folder.resolve("appstatus_app-stream"));

        String job = client.get("jobs?q=streamer").each("id").get(0);
        JsonNode runs = client.await(
                "jobs/" + job + "/runs", it -> it.at("/items/0/durationMs").asInt() == 27_119);
        assertThat(runs.get("total").asInt()).isEqualTo(1);
        assertThat(client.get(readings).each("id")).containsExactly(analysis);
        assertThat(client.get("event-log-folders").each("error")).containsExactly("", "");
    }

    @Test
    void aRunIsFetchedFromTheHistoryServer() throws IOException {
        byte[] zip = Samples.zip(
                "app-77",
                Samples.rerun(Samples.eventLog("failed-write"), "fetched", "app-77", MONDAY, 1)
                        .getBytes(UTF_8));
        server.peer().on("/history/api/v1/applications/app-77/logs", () -> Peer.Reply.of(zip));

        JsonNode analysis = client.post("analyses?wait=true", Map.of("applicationId", "app-77"))
                .json();
        assertThat(analysis.at("/report/runs/0/applicationId").asString()).isEqualTo("app-77");
        String job = analysis.get("jobId").asString();
        assertThat(client.get("tracked-findings?job=" + job).each("id"))
                .as("only watched runs alert")
                .isEmpty();
        assertThat(client.post("analyses?wait=true", Map.of("applicationId", "app-78"))
                        .problem(422))
                .contains("no such application");
        assertThat(client.post("analyses", Map.of("applicationId", "../x")).problem(400))
                .contains("not an application id");
        assertThat(client.delete("jobs/" + job).status()).isEqualTo(204);
        client.get("jobs/" + job + "/runs").problem(404);
    }

    private static String firstLines(String log, int count) {
        return log.lines().limit(count).collect(Collectors.joining("\n", "", "\n"));
    }

    private void drop(String name, String log) throws IOException {
        Files.move(
                Files.writeString(server.eventLogs().resolve("." + name), log),
                server.eventLogs().resolve(name));
    }
}
