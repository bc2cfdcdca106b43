package dev.lakedoctor.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lakedoctor.core.evidence.BadInputException;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.DriverManager;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** One service on the embedded database, which each test ends in its own way and leaves running again. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class RestartTest {
    private static final int RANDOM_KILLS = 2;

    private final ExecutorService background = Executors.newCachedThreadPool();
    private Path data;
    private Map<String, String> settings;
    private Peer history;
    private ServerProcess server;
    private Client client;

    @BeforeAll
    void configure(@TempDir Path folder) throws IOException {
        data = folder.resolve("data");
        history = new Peer();
        settings = TestServer.quick(data);
        settings.put("lakedoctor.history-server", history.url());
        settings.put("lakedoctor.work.analysis-threads", "1");
        settings.put("lakedoctor.storage.roots", folder.toString());
        settings.put("lakedoctor.tables[0].path", folder + "/declared");
        settings.put("lakedoctor.tables[0].schedule", "manual");
        start();
    }

    @AfterEach
    void noTemporaryFileStays() {
        TestServer.awaitEmpty(data.resolve("spool"));
    }

    @AfterAll
    void stop() {
        server.close();
        history.close();
        background.shutdownNow();
    }

    @Test
    void whatWasAcceptedBeforeAKillIsFinishedAfterIt() throws IOException {
        JsonNode earlier = client.upload("analyses?wait=true", "a.properties", Samples.SETTINGS)
                .json();
        CountDownLatch release = history.hold("/api/v1/applications/killed/logs", Samples.SETTINGS);
        String running = client.post("analyses", Map.of("applicationId", "killed", "text", Samples.SETTINGS))
                .id();
        client.running(running);
        String waiting =
                client.upload("analyses", "b.properties", Samples.SETTINGS).id();
        try (Socket unfinished = client.beginUpload(1_000_000)) {
            unfinished.getOutputStream().write(new byte[100_000]);
            Client.eventually(() -> data.resolve("spool/incoming").toFile().list(), parts -> parts.length == 1);
            server.kill();
        }
        release.countDown();
        settings.keySet().removeIf(key -> key.startsWith("lakedoctor.tables"));
        start();

        assertThat(client.finished(running).get("status").asString()).isEqualTo("done");
        assertThat(client.finished(waiting).get("status").asString()).isEqualTo("done");
        assertThat(client.get("analyses/" + earlier.get("id").asString()).json())
                .isEqualTo(earlier);
        assertThat(client.get("tables?paused=true").each("declared"))
                .as("a table that left the configuration")
                .containsExactly("false");
    }

    @Test
    void sigtermAnswersThoseWhoWaitAndTheNextStartFinishesTheirWork() throws Exception {
        CountDownLatch release = history.hold("/api/v1/applications/terminated/logs", Samples.SETTINGS);
        Future<Client.Answer> waiting = waitFor("terminated");

        server.close();
        assertThat(waiting.get().status()).isEqualTo(202);
        assertThat(data.resolve("postgres/data/postmaster.pid")).doesNotExist();
        release.countDown();
        start();

        assertThat(client.finished(waiting.get().id()).get("status").asString()).isEqualTo("done");
    }

    @Test
    void anAnalysisAndItsWaiterOutlastTheDeathOfPostgres() throws Exception {
        CountDownLatch release = history.hold("/api/v1/applications/outage/logs", Samples.SETTINGS);
        Future<Client.Answer> waiting = waitFor("outage");

        String postgres =
                Files.readAllLines(data.resolve("postgres/data/postmaster.pid")).get(0);
        assertThat(ProcessHandle.of(Long.parseLong(postgres)).orElseThrow().destroyForcibly())
                .isTrue();
        release.countDown();
        Client.eventually(server::log, log -> log.contains("is started again"));

        assertThat(waiting.get().field("status")).isEqualTo("done");
        assertThat(client.await("analyses?q=outage", page -> true).get("total").asInt())
                .isEqualTo(1);
    }

    @Test
    void killsAtRandomMomentsLoseNothingAndDoNothingTwice() throws Exception {
        String log = Samples.eventLog("failed-write");
        Random random = new Random(9);
        List<String> accepted = new CopyOnWriteArrayList<>();
        for (int kill = 0; kill < RANDOM_KILLS; kill++) {
            int before = accepted.size();
            Future<?> uploads = background.submit(() -> {
                while (true) {
                    accepted.add(client.upload("analyses?name=random-" + UUID.randomUUID(), "log", log)
                            .id());
                    Thread.sleep(50);
                }
            });
            Client.eventually(accepted::size, size -> size > before);
            Thread.sleep(random.nextInt(2000));
            server.kill();
            assertThatThrownBy(uploads::get).hasCauseInstanceOf(IllegalStateException.class);
            start();
        }

        List<String> findings =
                client.finished(accepted.get(0)).at("/report/findings").findValuesAsString("key");
        assertThat(findings).isNotEmpty();
        for (String id : accepted) {
            assertThat(client.finished(id).get("verdict").asString()).isEqualTo("failed");
            assertThat(client.get("findings?analysis=" + id).each("key")).isEqualTo(findings);
        }
        // A kill can fall between storing an upload and answering it.
        assertThat(client.get("analyses?size=1000&q=random-").each("name"))
                .doesNotHaveDuplicates()
                .hasSizeBetween(accepted.size(), accepted.size() + RANDOM_KILLS);
    }

    @Test
    void noOtherUserOrServiceGetsIntoTheDataFolder() throws IOException {
        assertThatThrownBy(() -> Server.start(settings))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("Another lakedoctor is serving from " + data);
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

    /** Asks for a run on the History Server with {@code wait=true}, and returns once its analysis is under way. */
    private Future<Client.Answer> waitFor(String application) {
        Future<Client.Answer> answer = background.submit(() ->
                client.post("analyses?wait=true", Map.of("applicationId", application, "text", Samples.SETTINGS)));
        client.await(
                "analyses?status=running&q=" + application,
                page -> page.get("total").asInt() == 1);
        return answer;
    }

    private void start() throws IOException {
        server = new ServerProcess(data.resolveSibling("server.log"), settings);
        client = server.client();
    }
}
