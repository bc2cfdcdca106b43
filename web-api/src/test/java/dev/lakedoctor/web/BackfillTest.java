package dev.lakedoctor.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lakedoctor.core.Analyzer;
import dev.lakedoctor.core.evidence.Evidence;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.facts.Facts;
import dev.lakedoctor.core.internal.json.Json;
import dev.lakedoctor.eventlog.files.ApplicationLog;
import dev.lakedoctor.web.database.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class BackfillTest {
    private final Instant lastYear = Instant.now().minus(Duration.ofDays(300));
    private final TestServer server = TestServer.shared();
    private final Client client = server.client();

    @TempDir
    Path cluster;

    @Test
    void aBackfilledRunJoinsItsJobOnceAndAlertsNobody() throws IOException {
        Path log = log("quiet-backfill", Instant.now().minusSeconds(600));
        JsonNode first = send(log);
        assertThat(first.get("added").asBoolean()).isTrue();
        JsonNode analysis =
                client.get("analyses/" + first.get("analysisId").asString()).json();
        assertThat(analysis.get("source").asString()).isEqualTo("backfill");
        assertThat(analysis.get("report").get("findings"))
                .isEqualTo(Json.read(
                        Json.write(Analyzer.load()
                                .judge(facts(log), Options.defaults())
                                .findings()),
                        JsonNode.class))
                .isNotEmpty();

        JsonNode again = send(log);
        assertThat(again.get("added").asBoolean()).isFalse();
        assertThat(again.get("analysisId")).isEqualTo(first.get("analysisId"));
        String job = analysis.get("jobId").asString();
        assertThat(client.get("jobs/" + job + "/runs").each("applicationId")).containsExactly("quiet-backfill");
        assertThat(client.get("tracked-findings?job=" + job).each("id")).isEmpty();

        // The run is recent, so its folder's watcher must still alert.
        watch(log);
        client.await("tracked-findings?job=" + job, found -> found.get("total").asInt() > 0);
        assertThat(client.get("jobs/" + job + "/runs").each("applicationId")).containsExactly("quiet-backfill");
    }

    @Test
    void anOldLogIsAnalysedByWhicheverComesFirst() throws IOException {
        Path sent = log("sent-first", lastYear);
        send(sent);
        watch(sent);
        Path watched = log("watched-first", lastYear);
        watch(watched);
        client.await(
                "analyses?status=done&q=watched-first",
                found -> found.get("total").asInt() == 1);
        assertThat(send(watched).get("added").asBoolean()).isFalse();

        assertThat(
                        server.bean(Database.class)
                                .count(
                                        "select count(*) from watched_logs where application = 'sent-first' and read_as = seen_as and not deferred and not pending"))
                .isOne();
        assertThat(client.get("analyses?q=sent-first").each("source")).containsExactly("backfill");
        assertThat(client.get("analyses?q=watched-first").each("source")).containsExactly("watch");
    }

    @Test
    void factsAreMaskedAgain() throws IOException {
        String unmasked = Json.write(facts(log("unmasked", lastYear)))
                .replace(
                        "\"spark.master\":", "\"spark.hadoop.fs.s3a.secret.key\":\"hunter2hunter2\",\"spark.master\":");
        assertThat(unmasked).contains("hunter2");
        String id = post("unmasked", "unmasked:1", Json.read(unmasked, JsonNode.class))
                .json()
                .get("analysisId")
                .asString();
        assertThat(server.bean(Database.class)
                        .one(
                                "select facts || report as stored from analysis_results where id = ?",
                                row -> row.text("stored"),
                                UUID.fromString(id))
                        .orElseThrow())
                .contains("fs.s3a.secret.key")
                .doesNotContain("hunter2");
    }

    @Test
    void whatIsNotTheFactsOfARunIsRefused() throws IOException {
        assertThat(client.post("backfilled-runs", Map.of()).problem(400)).contains("'facts'");
        for (String facts : List.of(
                "{}",
                "{\"runs\": 3}",
                "{\"runs\": [null]}",
                "{\"runs\": [{}]}",
                "{\"version\": 99}",
                "{\"runs\": [{\"application\": {}, \"coverage\": {}}]}")) {
            assertThat(post("a", "a:1", Json.read(facts, JsonNode.class)).problem(400))
                    .contains("'facts'");
        }
        assertThat(post(" ", "a:1", facts(log("nameless", lastYear))).problem(400))
                .contains("'application'");
    }

    private Path log(String name, Instant start) throws IOException {
        return Files.writeString(
                cluster.resolve(name), Samples.rerun(Samples.eventLog("failed-write"), name, name, start, 1));
    }

    private void watch(Path log) throws IOException {
        Path copy = Files.copy(log, server.root().resolve(log.getFileName()));
        Files.move(copy, server.eventLogs().resolve(log.getFileName()));
    }

    private JsonNode send(Path log) throws IOException {
        return post(log.getFileName().toString(), ApplicationLog.describe(List.of(Source.of(log))), facts(log))
                .json();
    }

    private Client.Answer post(String application, String state, Object facts) {
        return client.post("backfilled-runs", Map.of("application", application, "state", state, "facts", facts));
    }

    private static Facts facts(Path log) {
        return Analyzer.load().read(List.of(Evidence.path(log.toString())), Options.defaults());
    }
}
