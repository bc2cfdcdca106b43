package dev.lakedoctor.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lakedoctor.web.work.WorkQueue;
import dev.lakedoctor.web.work.WorkerPool;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LimitsTest {
    private static final int THREADS = 2;
    private static final int QUEUE = 3;

    private static Path home;
    private static Peer history;
    private static Server server;
    private static Client client;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        home = folder;
        history = new Peer();
        server = TestServer.another(
                folder.resolve("data"),
                Map.of(
                        "lakedoctor.storage.roots", folder.toString(),
                        "lakedoctor.history-server", history.url(),
                        "lakedoctor.work.analysis-threads", "" + THREADS,
                        "lakedoctor.limits.queue-length", "" + QUEUE,
                        "lakedoctor.limits.open-requests", "2",
                        "lakedoctor.limits.upload-size", "1MB",
                        "lakedoctor.limits.json-size", "100KB",
                        "lakedoctor.limits.unpacked-size", "2MB",
                        "lakedoctor.limits.line-length", "200KB",
                        "lakedoctor.limits.analysis-time", "6s"));
        client = new Client(server.url());
    }

    @AfterAll
    static void stop() {
        server.close();
        history.close();
    }

    @AfterEach
    void theQueueAndTheSpoolEmpty() {
        Client.eventually(() -> server.bean(WorkQueue.class).length(WorkerPool.ANALYSES), length -> length == 0);
        TestServer.awaitEmpty(home.resolve("data/spool"));
    }

    @Test
    void anUploadThatIsTooLargeIsRefusedBeforeItIsSent() throws IOException {
        try (Socket upload = client.beginUpload(5L << 30, "Expect: 100-continue")) {
            assertThat(Client.status(upload)).isEqualTo(413);
        }
        assertThat(client.upload("analyses", "big", new byte[2 << 20]).problem(413))
                .contains("limits.upload-size");
        assertThat(client.chunked().upload("analyses", "big", new byte[2 << 20]).problem(413))
                .contains("limits.upload-size");
    }

    @Test
    void jsonThatIsTooLongOrTooDeepIsRefused() {
        Map<String, String> text = Map.of("text", "x".repeat(200_000));
        assertThat(client.post("analyses", text).problem(413)).contains("limits.json-size");
        assertThat(client.chunked().post("analyses", text).problem(413)).contains("limits.json-size");
        assertThat(client.post("/mcp", text).problem(413)).contains("limits.json-size");
        assertThat(client.post("tables", "{\"writerProperties\": " + "[".repeat(100))
                        .problem(413))
                .contains("64 deep");
        assertThat(client.post("backfilled-runs", "{\"facts\": {\"runs\": [" + "{},".repeat(20_000) + "{}]}}")
                        .problem(413))
                .contains("25,600 names, values and brackets");
    }

    @Test
    void evidencePastALimitIsRefusedWithTheLimitsName() throws IOException {
        Client.Answer refused =
                client.upload("analyses?wait=true", "packed.zip", Samples.zip("zeros", new byte[3 << 20]));
        assertThat(refused.problem(413)).contains("packed.zip", "unpacked-size");
        assertThat(client.get(refused.header("Location")).json().get("error").asString())
                .contains("unpacked-size");

        String log =
                "{\"Event\":\"SparkListenerLogStart\",\"Spark Version\":\"3.5.7\"}\n{\"Event\":\"Other\",\"a\":%s}\n";
        assertThat(client.upload("analyses?wait=true", "long", log.formatted('"' + "x".repeat(900_000) + '"'))
                        .problem(413))
                .contains("line-length");
    }

    @Test
    void storageThatHangsHoldsUpNoOtherAnalysisAndIsGivenUp() throws Exception {
        Path pipe = home.resolve("never-written");
        assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                .isZero();
        String hanging = client.post("analyses", Map.of("paths", List.of(pipe.toString())))
                .id();
        client.running(hanging);

        assertThat(client.upload("analyses?wait=true", "a", Samples.SETTINGS).field("status"))
                .isEqualTo("done");
        assertThat(client.get("analyses/" + hanging).field("status")).isEqualTo("running");
        assertThat(client.finished(hanging).get("error").asString()).contains("limits.analysis-time");
    }

    @Test
    void aFullQueueRefusesUntilItsAnalysesAreDeleted() {
        history.hold("/api/v1/applications/app-1/logs", Samples.SETTINGS);
        List<String> held = Stream.generate(() -> client.post("analyses", Map.of("applicationId", "app-1"))
                        .id())
                .limit(QUEUE)
                .toList();

        Client.Answer refused = client.upload("analyses", "a", Samples.SETTINGS);
        assertThat(refused.problem(429)).contains("limits.queue-length");
        assertThat(refused.header("Retry-After")).isNotNull();

        held.forEach(id -> client.delete("analyses/" + id));
        Client.eventually(() -> client.upload("analyses", "a", Samples.SETTINGS).status(), status -> status == 202);
    }

    @Test
    void slowUploadsLeaveThreadsForHealthAndReading() throws IOException {
        try (Socket first = client.beginUpload(100_000, "Expect: 100-continue");
                Socket second = client.beginUpload(100_000, "Expect: 100-continue")) {
            assertThat(List.of(Client.status(first), Client.status(second))).containsOnly(100);

            assertThat(client.upload("analyses", "a", Samples.SETTINGS).problem(429))
                    .contains("limits.open-requests");
            assertThat(client.get("/actuator/health").status()).isEqualTo(200);
            assertThat(client.get("analyses").status()).isEqualTo(200);
        }
        Client.eventually(() -> client.upload("analyses", "a", Samples.SETTINGS).status(), status -> status == 202);
    }

    @Test
    void aClientThatDropsInMidUploadLeavesNothing() throws IOException {
        List<String> before = client.get("analyses").each("id");
        try (Socket upload = client.beginUpload(900_000)) {
            upload.getOutputStream().write(new byte[100_000]);
            Client.eventually(() -> home.resolve("data/spool/incoming").toFile().list(), parts -> parts.length == 1);
        }
        TestServer.awaitEmpty(home.resolve("data/spool"));
        assertThat(client.get("analyses").each("id")).isEqualTo(before);
    }
}
