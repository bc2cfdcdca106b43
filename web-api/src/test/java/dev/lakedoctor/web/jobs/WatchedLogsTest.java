package dev.lakedoctor.web.jobs;

import static dev.lakedoctor.web.jobs.NightlyRun.Fault.IN_SECOND_WRITE;
import static dev.lakedoctor.web.jobs.NightlyRun.Fault.NONE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lakedoctor.core.Analyzer;
import dev.lakedoctor.core.evidence.Evidence;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.internal.json.Json;
import dev.lakedoctor.web.Client;
import dev.lakedoctor.web.Server;
import dev.lakedoctor.web.TestServer;
import dev.lakedoctor.web.analyses.Analyses;
import dev.lakedoctor.web.database.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** A service that polls only when a test asks it to, and allows a running application an hour of silence. */
class WatchedLogsTest {
    private static Path logs;
    private static Path large;
    private static Server server;
    private static Client client;
    private static Database database;

    @BeforeAll
    static void start(@TempDir Path home) throws IOException {
        logs = Files.createDirectory(home.toRealPath().resolve("logs"));
        large = Files.createDirectory(logs.resolveSibling("large"));
        server = TestServer.another(
                home.resolve("data"),
                Map.of(
                        "lakedoctor.storage.roots",
                        logs + "," + large,
                        "lakedoctor.event-logs.folders",
                        logs + "," + large,
                        "lakedoctor.event-logs.poll",
                        "1h",
                        "lakedoctor.event-logs.follow-every",
                        "1m"));
        client = new Client(server.url());
        database = TestServer.bean(server, Database.class);
        client.await("event-log-folders", it -> !it.at("/items/1/listedAt").isNull());
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void aRunningLogHasOneAnalysisWhichBecomesTheFinalOne() throws IOException {
        NightlyRun run = run(NONE, "growing", Duration.ofMinutes(20));
        String log = run.eventLog();
        Path file = Files.writeString(logs.resolve(run.id() + ".inprogress"), cut(log, 0.3));
        JsonNode first = pollUntilRun("growing", it -> true);
        assertThat(first.get("outcome").asString()).isEqualTo("running");

        Files.writeString(file, cut(log, 0.7));
        TestServer.bean(server, WatchedLogs.class).poll(false);
        assertThat(database.count("select count(*) from watched_logs where application = ? and pending", run.id()))
                .as("it is not read again before follow-every")
                .isOne();
        JsonNode later = pollUntilRun("growing", it -> duration(it) > duration(first));
        assertThat(later.get("outcome").asString()).isEqualTo("running");

        Path finished = Files.move(Files.writeString(file, log), logs.resolve(run.id()));
        JsonNode last = pollUntilRun("growing", it -> duration(it) == 20_000);
        assertThat(last.get("outcome").asString()).isEqualTo("unknown");
        String id = first.get("analysisId").asString();
        assertThat(client.get("analyses?q=" + run.id()).each("id")).containsExactly(id);
        Analyzer analyzer = TestServer.bean(server, Analyzer.class);
        assertThat(Json.write(TestServer.bean(server, Analyses.class)
                        .facts(UUID.fromString(id))
                        .orElseThrow()))
                .isEqualTo(Json.write(analyzer.read(List.of(Evidence.path(finished.toString())), Options.defaults())));
        assertThat(events("growing")).as("it was silent for 20 minutes").isEmpty();
    }

    @Test
    void aFailedSparkJobAlertsOnceTheApplicationHasStoppedAtIt() throws IOException {
        NightlyRun run = run(IN_SECOND_WRITE, "stopped", Duration.ofMinutes(3));
        String log = run.eventLog();
        String failed = log.substring(0, log.indexOf("{\"Event\":\"SparkListenerApplicationEnd\""));
        Path file = Files.writeString(logs.resolve(run.id() + ".inprogress"), failed);
        pollUntilRun("stopped", it -> it.get("verdict").asString().equals("failed"));
        assertThat(events("stopped")).as("its log has only just been written").isEmpty();

        database.update(
                "update watched_logs set due_at = now(), modified = modified - interval '2 minutes' where application = ?",
                run.id());
        assertThat(pollUntil(() -> events("stopped"), events -> !events.isEmpty()))
                .containsExactly("opened");

        Files.writeString(file, cut(log, 0.3));
        pollUntilRun("stopped", it -> it.get("outcome").asString().equals("running"));
        Files.move(Files.writeString(file, log), logs.resolve(run.id()));
        pollUntilRun("stopped", it -> duration(it) == 20_000);
        assertThat(events("stopped")).as("a reading without it changed nothing").containsExactly("opened");
    }

    @Test
    void aFailedSparkJobThatIsBeingRetriedDoesNotAlert() throws IOException {
        NightlyRun run = run(IN_SECOND_WRITE, "retried", Duration.ofMinutes(3));
        String log = run.eventLog();
        String retry = "{\"Event\":\"SparkListenerJobStart\",\"Job ID\":99,\"Submission Time\":"
                + run.start().plusSeconds(21).toEpochMilli() + ",\"Stage IDs\":[99]}\n";
        Path file = Files.writeString(
                logs.resolve(run.id() + ".inprogress"),
                log.substring(0, log.indexOf("{\"Event\":\"SparkListenerApplicationEnd\"")) + retry);
        Files.setLastModifiedTime(file, FileTime.from(run.start()));
        pollUntilRun("retried", it -> it.get("verdict").asString().equals("failed"));
        assertThat(events("retried")).isEmpty();
    }

    @Test
    void aLogThatHasBeenSilentForTooLongIsIncomplete() throws IOException {
        NightlyRun run = run(NONE, "killed", Duration.ofHours(2));
        String log = run.eventLog();
        Path file = Files.writeString(logs.resolve(run.id() + ".inprogress"), cut(log, 0.5));
        Files.setLastModifiedTime(file, FileTime.from(run.start()));
        assertThat(pollUntilRun("killed", it -> true).get("outcome").asString()).isEqualTo("unfinished");
        assertThat(client.get("tracked-findings?q=killed").each("findingId")).contains("run/incomplete");
    }

    @Test
    void aReadingThatFailsKeepsTheEarlierReport() throws IOException {
        NightlyRun run = run(NONE, "replaced", Duration.ofMinutes(1));
        String log = run.eventLog();
        Path file = Files.writeString(logs.resolve(run.id() + ".inprogress"), cut(log, 0.5));
        String analysis = "analyses/"
                + pollUntilRun("replaced", it -> true).get("analysisId").asString();

        Files.writeString(file, "no event log");
        JsonNode kept = pollUntil(() -> client.get(analysis).json(), it -> it.hasNonNull("error"));
        assertThat(kept.get("error").asString()).contains("earlier reading", run.id());
        assertThat(kept.at("/report/runs/0/applicationId").asString()).isEqualTo(run.id());

        Files.move(Files.writeString(file, log), logs.resolve(run.id()));
        pollUntilRun("replaced", it -> duration(it) == 20_000);
        assertThat(client.get(analysis).json().hasNonNull("error")).isFalse();
    }

    @Test
    void aNewFailureGoesBeforeTheBacklogWhichGoesNewestFirst() throws IOException {
        // The backlog's queue is full of work that is not yet due.
        database.update("""
                insert into queue_backlog (task_name, task_instance, execution_time, picked, version)
                select 'analysis', 'later-' || number, now() + interval '1 day', false, 1
                from generate_series(1, 500) number""");
        Instant longAgo = Instant.now().minus(Duration.ofDays(30));
        int count = WatchedFolder.LARGE + WatchedLogs.MOST_AT_ONCE;
        for (int age = 0; age < count; age++) {
            Files.setLastModifiedTime(
                    Files.createFile(large.resolve("old-" + age)), FileTime.from(longAgo.minusSeconds(age)));
        }
        pollUntil(WatchedLogsTest::oldAnalyses, names -> names.size() == WatchedLogs.MOST_AT_ONCE);
        assertThat(database.count("select count(*) from watched_logs where deferred"))
                .isEqualTo(WatchedFolder.LARGE);

        NightlyRun run = run(IN_SECOND_WRITE, "urgent", Duration.ofMinutes(1));
        Files.writeString(large.resolve(run.id()), run.eventLog());
        assertThat(pollUntil(() -> events("urgent"), events -> !events.isEmpty()))
                .containsExactly("opened");
        assertThat(oldAnalyses()).hasSize(WatchedLogs.MOST_AT_ONCE);

        Files.delete(large.resolve("old-51"));
        database.update(
                "delete from queue_backlog where task_instance in ('later-1', 'later-2', 'later-3', 'later-4', 'later-5')");
        TestServer.bean(server, WatchedLogs.class).poll(false);
        database.update("update watched_logs set deferred = false where deferred");
        assertThat(oldAnalyses().stream().skip(WatchedLogs.MOST_AT_ONCE)).containsExactly("old-50", "old-52");
    }

    @Test
    void aFinishedLogIsQueuedByThePollThatFindsIt() throws IOException {
        NightlyRun run = run(NONE, "prompt", Duration.ofMinutes(1));
        Files.writeString(logs.resolve(run.id()), run.eventLog());

        TestServer.bean(server, WatchedLogs.class).pollAndConfirm();

        assertThat(client.get("analyses?q=" + run.id()).each("id")).hasSize(1);
    }

    @Test
    void aLogThatIsStillBeingCopiedAtTheSecondLookIsNotRead() throws IOException {
        NightlyRun run = run(NONE, "copied", Duration.ofMinutes(1));
        WatchedLogs watched = TestServer.bean(server, WatchedLogs.class);
        Path file = Files.writeString(logs.resolve(run.id()), cut(run.eventLog(), 0.5));
        watched.poll(false);
        Files.writeString(file, run.eventLog());

        assertThat(watched.poll(true)).isPresent();
        assertThat(client.get("analyses?q=" + run.id()).each("id")).isEmpty();
    }

    @Test
    void evidenceAddedToARunningApplicationNeitherAlertsEarlyNorKeepsItRunning() throws IOException {
        NightlyRun run = run(NONE, "added", Duration.ofHours(2));
        Files.writeString(logs.resolve(run.id() + ".inprogress"), cut(run.eventLog(), 0.5));
        String first = pollUntilRun("added", it -> true).get("analysisId").asString();
        String added = client.post("analyses/" + first + "/evidence?wait=true", Map.of("text", "spark.app.name=added"))
                .id();
        JsonNode stored =
                pollUntilRun("added", it -> it.get("analysisId").asString().equals(added));
        assertThat(stored.get("outcome").asString()).isEqualTo("running");
        assertThat(events("added")).isEmpty();

        database.update(
                "update watched_logs set due_at = now(), modified = modified - interval '2 hours' where application = ?",
                run.id());

        pollUntilRun("added", it -> it.get("outcome").asString().equals("unfinished"));
        assertThat(client.get("tracked-findings?q=added").each("findingId")).contains("run/incomplete");
    }

    @Test
    void aLongRunsAnalysisExpiresFromItsLastReading() throws IOException {
        NightlyRun run = run(NONE, "lasting", Duration.ofMinutes(1));
        Files.writeString(logs.resolve(run.id()), run.eventLog());
        String id = pollUntilRun("lasting", it -> true).get("analysisId").asString();

        database.update("update analyses set created_at = now() - interval '91 days' where id = ?::uuid", id);
        expire();
        assertThat(client.get("analyses/" + id).status()).isEqualTo(200);

        database.update("update analyses set finished_at = created_at where id = ?::uuid", id);
        expire();
        assertThat(client.get("analyses/" + id).status()).isEqualTo(404);
    }

    private static void expire() {
        Instant now = Instant.now();
        Client.eventually(
                () -> database.update(
                        "update queue_chores set execution_time = now() where task_name = 'expire-analyses' and not picked"),
                due -> due == 1);
        Client.eventually(
                () -> database.count(
                        "select count(*) from queue_chores where task_name = 'expire-analyses' and last_success > ?",
                        now),
                done -> done == 1);
    }

    private static List<String> oldAnalyses() {
        return database.list(
                "select name from analyses where name like 'old-%' order by created_at", row -> row.text("name"));
    }

    private static NightlyRun run(NightlyRun.Fault fault, String job, Duration ago) {
        return new NightlyRun(fault, job, "app-" + job, Instant.now().minus(ago), Duration.ofSeconds(20));
    }

    /** The log up to a share of what follows the application's start, which is in the middle of a line. */
    private static String cut(String log, double share) {
        int start = log.indexOf("SparkListenerApplicationStart");
        return log.substring(0, start + (int) (share * (log.length() - start)));
    }

    private static long duration(JsonNode run) {
        return run.get("durationMs").asLong();
    }

    private static List<String> events(String job) {
        return database.list("""
                select kind from finding_events join tracked_findings tracked on tracked.id = tracked_id
                where subject = ? and tracked.severity <> 'info' and caused_by is null order by number""", row -> row.text("kind"), job);
    }

    private static JsonNode pollUntilRun(String job, Predicate<JsonNode> test) {
        String id = pollUntil(() -> client.get("jobs?q=" + job).each("id"), ids -> !ids.isEmpty())
                .get(0);
        return pollUntil(() -> client.get("jobs/" + id + "/runs").json().at("/items/0"), test);
    }

    /** Polls as if {@code follow-every} had passed each time. */
    private static <T> T pollUntil(Callable<T> value, Predicate<T> test) {
        return Client.eventually(
                () -> {
                    T found = value.call();
                    if (!test.test(found)) {
                        database.update("update watched_logs set not_before = 'epoch' where pending");
                        TestServer.bean(server, WatchedLogs.class).poll(false);
                    }
                    return found;
                },
                test);
    }
}
