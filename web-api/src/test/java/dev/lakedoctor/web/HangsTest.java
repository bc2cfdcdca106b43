package dev.lakedoctor.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lakedoctor.web.database.Database;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Opening a named pipe that has no writer never returns, and ignores interrupts. */
class HangsTest {
    private static final int THREADS = 4;

    @Test
    void asManyHangsAsThreadsStopNothingElseAndLeaveBoundedThreadsBehind(@TempDir Path folder) throws Exception {
        Map<String, String> settings = Map.of(
                "lakedoctor.storage.roots",
                folder.toString(),
                "lakedoctor.work.analysis-threads",
                "" + THREADS,
                "lakedoctor.work.abandoned-threads",
                "" + THREADS,
                "lakedoctor.work.stall-time",
                "500ms");
        Map<String, List<String>> readable = Map.of(
                "paths",
                List.of(Files.writeString(folder.resolve("a.properties"), Samples.SETTINGS)
                        .toString()));
        try (Server server = TestServer.another(folder.resolve("data"), settings)) {
            Client client = new Client(server.url());
            Database database = server.bean(Database.class);
            List<Path> pipes = new ArrayList<>();
            for (int i = 0; i < THREADS; i++) {
                Path pipe = folder.resolve("pipe-" + i);
                assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                        .isZero();
                pipes.add(pipe);
                client.running(client.post("analyses", Map.of("paths", List.of(pipe.toString())))
                        .id());
            }

            assertThat(client.post("analyses?wait=true", readable).field("status"))
                    .isEqualTo("done");
            awaitMetric(client, "lakedoctor_threads_stalled{pool=\"analyses\"}", THREADS);
            assertThat(client.get("analyses?status=running").each("id")).hasSize(THREADS);

            // An analysis that has ended elsewhere is given up in the same way as one whose time is up.
            database.update("update analyses set status = 'failed', finished_at = now() where finished_at is null");
            awaitMetric(client, "lakedoctor_threads_abandoned", THREADS);
            awaitMetric(client, "lakedoctor_threads_stalled{pool=\"analyses\"}", 0);
            assertThat(client.get("/actuator/health").status()).isEqualTo(503);
            assertThat(client.post("analyses?wait=true", readable).field("error"))
                    .contains("abandoned-threads", "restart");
            assertThat(client.get("history?catalog=prod&path=sales.orders").problem(503))
                    .contains("abandoned-threads");
            assertThat(client.upload("analyses?wait=true", "a", Samples.SETTINGS)
                            .field("status"))
                    .isEqualTo("done");

            Client.eventually(() -> answer(pipes, client), metrics -> has(metrics, "lakedoctor_threads_abandoned", 0));
            assertThat(client.get("/actuator/health").status()).isEqualTo(200);
            assertThat(database.count("select count(*) from analysis_results")).isEqualTo(2);
            assertThat(client.post("analyses?wait=true", readable).field("status"))
                    .isEqualTo("done");
        }
    }

    /** Lets the calls return at last, and gives the metrics. */
    private static String answer(List<Path> pipes, Client client) throws IOException {
        for (Path pipe : pipes) {
            try (RandomAccessFile writer = new RandomAccessFile(pipe.toFile(), "rw")) {
                writer.write(Samples.SETTINGS.getBytes(StandardCharsets.UTF_8));
            }
        }
        return client.get("/actuator/prometheus").body();
    }

    private static void awaitMetric(Client client, String name, int value) {
        Client.eventually(() -> client.get("/actuator/prometheus").body(), metrics -> has(metrics, name, value));
    }

    private static boolean has(String metrics, String name, int value) {
        return metrics.contains(name + " " + value + ".0");
    }
}
