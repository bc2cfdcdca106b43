package dev.lakedoctor.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** A service with a small heap, and an event log whose facts do not fit in it as JSON, since each stage repeats a long call site. */
class OutOfMemoryTest {
    private static final int HEAP_MEGABYTES = 160;

    private static Peer history;
    private static SingleConnectionDataSource connection;
    private static JdbcTemplate database;
    private static ServerProcess server;
    private static Client client;
    private static Map<String, List<String>> tooLarge;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        history = new Peer();
        Map<String, String> own = TestServer.shared().newDatabase();
        connection = TestServer.connect(own);
        database = new JdbcTemplate(connection);
        Map<String, String> settings = TestServer.quick(folder.resolve("data"));
        settings.putAll(own);
        settings.put("lakedoctor.storage.roots", folder.toString());
        settings.put("lakedoctor.history-server", history.url());
        settings.put("lakedoctor.work.stall-time", "1h");
        List<String> jvm = List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx" + HEAP_MEGABYTES + "m");
        server = new ServerProcess(folder.resolve("server.log"), List.of(), jvm, settings);

        Path log = folder.resolve("huge.log");
        String stage =
                "{\"Event\":\"SparkListenerStageSubmitted\",\"Stage Info\":{\"Stage ID\":%d,\"Details\":\"%s\"}}\n";
        try (Writer out = Files.newBufferedWriter(log)) {
            out.write("{\"Event\":\"SparkListenerLogStart\",\"Spark Version\":\"3.5.7\"}\n");
            for (int id = 0; id < 4_000; id++) {
                out.write(stage.formatted(id, "a long call site ".repeat(940)));
            }
        }
        tooLarge = Map.of("paths", List.of(log.toString()));
        client = server.client();
    }

    @AfterAll
    static void stop() {
        server.close();
        history.close();
        connection.close();
    }

    @Test
    void anAnalysisThatRanAloneFailsOnceAndSaysWhatToDo() {
        Client.Answer failed = client.post("analyses?wait=true", tooLarge);

        assertThat(failed.field("error")).contains("ran out of memory", "huge.log", "The heap holds", "-Xmx1g");
        assertThat(attempts(failed.id())).isEqualTo(1);
        assertThat(client.upload("analyses?wait=true", "a", Samples.SETTINGS).field("status"))
                .isEqualTo("done");
    }

    @Test
    void oneThatRanBesideAnotherIsBlamedOnlyAfterItHasRunAlone() {
        CountDownLatch release = history.hold("/api/v1/applications/beside/logs", Samples.SETTINGS);
        String beside =
                client.post("analyses", Map.of("applicationId", "beside")).id();
        client.running(beside);
        String large = client.post("analyses", tooLarge).id();
        Client.eventually(server::log, log -> log.contains(large + " ran beside others"));
        assertThat(client.get("analyses/" + large).field("status")).isEqualTo("running");

        release.countDown();
        assertThat(client.finished(large).get("error").asString()).contains("ran out of memory");
        assertThat(attempts(large)).isEqualTo(2);
        assertThat(client.finished(beside).get("status").asString()).isEqualTo("done");
    }

    @Test
    void oneThatTheServiceDiedInRunsAgainUntilTheThirdTime() {
        assertThat(resumedAfterCrash(2).field("status")).isEqualTo("done");
        assertThat(resumedAfterCrash(3).field("error")).contains("died 3 times", "memory");
    }

    /** Puts an analysis back in the queue as a process that died leaves it. */
    private static Client.Answer resumedAfterCrash(int crash) {
        history.on("/api/v1/applications/crashed/logs", () -> Peer.Reply.of(Samples.SETTINGS.getBytes(UTF_8)));
        String id = client.post("analyses?wait=true", Map.of("applicationId", "crashed"))
                .id();
        Client.eventually(
                () -> database.queryForObject("select count(*) from queue_analyses", Long.class),
                length -> length == 0);
        database.update("delete from analysis_results where id = ?::uuid", id);
        database.update("""
                update analyses set status = 'running', finished_at = null, running_in = gen_random_uuid(), crashes = ?
                where id = ?::uuid""", crash - 1, id);
        database.update("""
                insert into queue_analyses (task_name, task_instance, execution_time, picked, version)
                values ('analysis', ?, now(), false, 1)""", id);
        client.finished(id);
        return client.get("analyses/" + id);
    }

    private static int attempts(String id) {
        return database.queryForObject("select attempts from analyses where id = ?::uuid", Integer.class, id);
    }
}
