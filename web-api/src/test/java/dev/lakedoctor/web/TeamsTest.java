package dev.lakedoctor.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import dev.lakedoctor.core.internal.json.Json;
import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.findings.FindingTracker;
import dev.lakedoctor.web.findings.Subject;
import jakarta.mail.MessagingException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.transaction.support.TransactionTemplate;
import tools.jackson.databind.JsonNode;

/** One service for three teams, each with a webhook and a mailbox. The tests follow it through a week and a restart. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class TeamsTest {
    private static final List<String> TEAMS = List.of("payments", "growth", "ml");
    private static final int JOBS_PER_TEAM = 3;
    private static final String ADMIN_TOKEN = "a-long-token-for-the-administrator-of-this-test";

    private final GreenMail mail = new GreenMail(new ServerSetup(0, "127.0.0.1", "smtp").dynamicPort());
    private final Map<String, String> settings = new LinkedHashMap<>();
    private Peer peer;
    private CountDownLatch hanging;
    private Path home;
    private Server server;
    private Client client;
    private Database database;
    private int destinations;

    @BeforeAll
    void start(@TempDir Path temporary) throws IOException {
        home = temporary.toRealPath();
        mail.start();
        peer = new Peer();
        hanging = peer.hold("/hangs", "");
        settings.putAll(TestServer.shared().newDatabase());
        settings.put("lakedoctor.admin-token", ADMIN_TOKEN);
        settings.put("lakedoctor.storage.roots", home + "/lake");
        settings.put("lakedoctor.event-logs.folders", folder("logs") + "," + folder("nightly"));
        settings.put("lakedoctor.event-logs.poll", "300ms");
        settings.put("lakedoctor.missed-runs.check-every", "200ms");
        settings.put("lakedoctor.missed-runs.settle", "1h");
        settings.put("lakedoctor.owners.rules[0].property", "spark.team");
        settings.put("lakedoctor.owners.rules[1].owner", "growth");
        settings.put("lakedoctor.owners.rules[1].queue", "root.growth*");
        settings.put("lakedoctor.owners.rules[2].owner", "ml");
        settings.put("lakedoctor.owners.rules[2].name", "ml-*");
        settings.put("lakedoctor.alerts.dashboard-url", "https://lakedoctor.example.com/");
        settings.put("lakedoctor.alerts.smtp.host", "127.0.0.1");
        settings.put("lakedoctor.alerts.smtp.port", "" + mail.getSmtp().getPort());
        settings.put("lakedoctor.alerts.smtp.security", "none");
        settings.put("lakedoctor.alerts.smtp.from", "lakedoctor@example.com");
        destination(Map.of("name", "hangs", "url", peer.url() + "/hangs", "format", "slack", "owners", "*"));
        for (String team : TEAMS) {
            webhook(team, Map.of("owners", team, "digest", "true"));
            destination(Map.of("name", team + "-mail", "format", "email", "to", team + "@example.com", "owners", team));
        }
        webhook("chat", Map.of("owners", "payments", "format", "slack"));
        webhook("rest", Map.of("fallback", "true", "except-ids", "job/missed-run"));
        restart();
    }

    @AfterAll
    void stop() {
        hanging.countDown();
        server.close();
        peer.close();
        mail.stop();
    }

    @Test
    @Order(1)
    void eachTeamGetsItsOwnAlertsWhileAnotherDestinationHangs() throws IOException {
        client.post("tables", Map.of("path", home + "/lake/payments-0", "schedule", "manual"))
                .id();
        String log = Samples.eventLog("failed-write");
        for (int job = 0; job < JOBS_PER_TEAM; job++) {
            drop(log, "payments-" + job, "\"spark.team\":\"payments\",\"spark.db.password\":\"hunter2hunter2\",");
            drop(log, "growth-" + job, "\"spark.yarn.queue\":\"root.growth.etl\",");
            drop(log, "ml-" + job, "");
        }
        drop(log, "stray", "\"spark.unit\":\"ml\",");
        client.await("jobs", page -> page.get("total").asInt() == 3 * JOBS_PER_TEAM + 1);
        awaitDelivery();

        assertThat(database.count("select sum(attempts) from alerts where destination = 'hangs'"))
                .as("the others did not wait for its messages to time out")
                .isLessThan(3 * JOBS_PER_TEAM);
        for (String team : TEAMS) {
            List<String> jobs = client.get("jobs?owner=" + team).each("name");
            assertThat(jobs).hasSize(JOBS_PER_TEAM).allMatch(name -> name.startsWith(team));
            assertThat(subjects(team, "opened")).containsExactlyInAnyOrderElementsOf(jobs);
            assertThat(mails(team)).hasSize(JOBS_PER_TEAM).allMatch(text -> text.startsWith("CRITICAL in job " + team));
        }
        assertThat(subjects("rest", "opened")).containsExactly("stray");
        assertThat(client.get("jobs?owned=false").each("name")).containsExactly("stray");
        assertThat(client.get("tables?owner=payments").each("name")).containsExactly("payments-0");
        assertThat(client.get("owners").each("name")).containsExactly("growth", "ml", "payments");
        assertThat(database.list("select submission from jobs", row -> row.text("submission")))
                .anyMatch(text -> text.contains("spark.db.password"))
                .noneMatch(text -> text.contains("hunter2"));
        hanging.countDown();
    }

    @Test
    @Order(2)
    void everyChannelSaysTheCauseWhetherDataLandedTheRemedyTheApplicationAndALink() {
        JsonNode alert = bodies("payments", "opened").get(0);
        String analysis = alert.get("analysisId").asString();
        JsonNode finding = client.get("analyses/" + analysis).json().at("/report/findings/0");
        JsonNode details = alert.get("details");
        assertThat(details.get("cause")).isEqualTo(finding.get("explanation"));
        assertThat(details.get("dataLanded").asString()).isEqualTo("no");
        assertThat(details.at("/remedy/text")).isEqualTo(finding.at("/remedies/0/text"));
        String application = "app-" + alert.at("/subject/name").asString();
        String link = "https://lakedoctor.example.com/analyses/" + analysis;
        assertThat(details.get("applicationId").asString()).isEqualTo(application);
        assertThat(details.get("link").asString()).isEqualTo(link);

        Stream<String> slack = peer.calls("/chat", 200).stream()
                .map(call -> String.join(
                        "\n",
                        Json.read(call.body(), JsonNode.class)
                                .get("blocks")
                                .valueStream()
                                .map(block -> block.at("/text/text").asString())
                                .toList()));
        assertThat(Stream.concat(slack, mails("payments").stream()).filter(text -> text.contains(link)))
                .hasSize(2)
                .allSatisfy(text -> assertThat(text)
                        .contains(finding.get("explanation").asString(), "Data landed: no", application)
                        .containsPattern("First remedy \\((safe|disruptive|needs your decision)\\): "
                                + Pattern.quote(finding.at("/remedies/0/text").asString())));
    }

    @Test
    @Order(3)
    void eachTeamGetsItsOwnDigest() {
        resolve("growth-0");
        database.update("update digest_period set ended_at = now() - interval '8 days'");
        Client.eventually(
                () -> database.count("select count(*) from alerts where kind = 'digest'"), count -> count > 0);
        awaitDelivery();
        for (String team : TEAMS) {
            assertThat(bodies(team, "digest")).singleElement().satisfies(digest -> {
                assertThat(digest.get("owner").asString()).isEqualTo(team);
                assertThat(digest.findValues("subject"))
                        .filteredOn(subject -> !subject.isNull())
                        .extracting(JsonNode::asString)
                        .isNotEmpty()
                        .allMatch(name -> name.startsWith(team));
                assertThat(digest.at("/costs/totals/runs").asInt()).isEqualTo(JOBS_PER_TEAM);
                assertThat(digest.at("/opened/total").asInt()).isEqualTo(JOBS_PER_TEAM);
                assertThat(digest.at("/resolved/total").asInt()).isEqualTo(team.equals("growth") ? 1 : 0);
                assertThat(digest.at("/open/total").asInt())
                        .isEqualTo(JOBS_PER_TEAM - digest.at("/resolved/total").asInt());
            });
            assertThat(mails(team))
                    .filteredOn(text -> text.startsWith("Weekly digest"))
                    .singleElement()
                    .asString()
                    .contains("for " + team, team + "-1", "/jobs?owner=" + team, JOBS_PER_TEAM + " runs paid for")
                    .doesNotContain(TEAMS.stream()
                            .filter(other -> !other.equals(team))
                            .map(other -> other + "-")
                            .toList());
        }
        assertThat(bodies("rest", "digest"))
                .as("a webhook must ask for digests")
                .isEmpty();
        assertThat(client.get("alerts").json().findValuesAsString("event")).doesNotContain("digest");
    }

    @Test
    @Order(4)
    void anAdminsTestMessageShowsWhetherADestinationIsFailing() {
        Map<String, String> request = Map.of("destination", "ml");
        String writer =
                client.post("tokens", Map.of("name", "writer", "role", "write")).field("secret");
        client.with("Authorization", "Bearer " + writer)
                .post("test-messages", request)
                .problem(403);
        client.post("test-messages", Map.of("destination", "other")).problem(404);

        peer.on("/ml", () -> Peer.Reply.of(500));
        assertThat(client.post("test-messages", request).field("error")).contains("status 500");
        assertThat(client.get("alert-destinations").body())
                .contains("status 500")
                .doesNotContain(peer.url(), "@example.com", TestServer.WEBHOOK_SECRET);
        peer.on("/ml", () -> Peer.Reply.of(200));
        assertThat(client.post("test-messages", request).field("delivered")).isEqualTo("true");
        assertThat(client.get("alert-destinations").body()).doesNotContain("status 500");
        assertThat(bodies("ml", "test")).hasSize(1);
    }

    @Test
    @Order(5)
    void aMissedRunOpensOnlyWhenItsLogCouldNotBeAnywhereElseAndResolvesWithTheNextRun() throws IOException {
        String log = Samples.eventLog("slow-upsert");
        for (int day = 1; day <= 9; day++) {
            nightly(log, "ml-nightly", day, Duration.ofDays(day).plusHours(6));
        }
        String job = client.await(
                        "jobs?q=nightly", page -> page.at("/items/0/runs").asInt(0) == 9)
                .at("/items/0/id")
                .asString();
        String missed = "tracked-findings?state=open&id=job/missed-run";
        String settle = "update unbroken_listings set since = now() - interval '2 hours'";
        awaitChecks();
        assertThat(client.get(missed).each("title"))
                .as("the service has just started")
                .isEmpty();

        database.update(settle + ", checked_at = now() - interval '1 hour'");
        awaitChecks();
        assertThat(client.get(missed).each("title")).as("it was down").isEmpty();

        Path away = Files.move(folder("nightly"), home.resolve("away"));
        client.await("event-log-folders", page -> !page.at("/items/1/error").isNull());
        awaitChecks();
        database.update(settle);
        awaitLook(job);
        assertThat(client.get(missed).each("title"))
                .as("its folder cannot be listed")
                .isEmpty();

        Path empty = folder("nightly");
        client.await("event-log-folders", page -> page.at("/items/1/error").isNull());
        awaitChecks();
        assertThat(database.update(settle))
                .as("an empty folder must settle again")
                .isOne();
        awaitLook(job);
        assertThat(client.get(missed).each("title"))
                .as("its folder has lost its mount")
                .isEmpty();

        database.update(
                "update watched_logs set first_seen = now() - interval '12 hours', application_id = null where application_id = 'app-ml-nightly-2'");
        String waiting = "update analyses set finished_at = ?::timestamptz where name = 'app-ml-nightly-2'";
        database.update(waiting, (Object) null);
        Files.move(away, empty, StandardCopyOption.ATOMIC_MOVE);
        Client.eventually(() -> database.update(settle), folders -> folders == 2);
        awaitLook(job);
        assertThat(client.get(missed).each("title"))
                .as("a log waits to be read")
                .isEmpty();

        database.update(waiting, Instant.now());
        assertThat(client.await(missed, page -> page.get("total").asInt() == 1)
                        .at("/items/0/title")
                        .asString())
                .startsWith("ml-nightly has missed its usual time");
        nightly(log, "ml-nightly", 10, Duration.ofDays(10).plusHours(6));
        client.await("jobs/" + job, it -> it.get("runs").asInt() == 10);
        assertThat(client.get(missed).each("title"))
                .as("an older log is not the missing run")
                .hasSize(1);
        nightly(log, "ml-nightly", 0, Duration.ofMinutes(20));
        client.await(missed, page -> page.get("total").asInt() == 0);
        awaitDelivery();
        assertThat(mails("ml"))
                .filteredOn(text -> text.contains("Finding: job/missed-run"))
                .allMatch(text -> text.contains("/jobs/" + job) && text.contains("app-ml-nightly-1"))
                .extracting(text -> text.substring(0, text.indexOf(' ')))
                .containsExactly("WARNING", "RESOLVED");
    }

    @Test
    @Order(6)
    void changedRulesApplyAtTheNextStartAndAChainEndsWhereItBegan() {
        settings.put("lakedoctor.owners.rules[0].property", "spark.unit");
        settings.put("lakedoctor.owners.rules[3].owner", "growth");
        settings.put("lakedoctor.owners.rules[3].path", home + "/lake/logs");
        server.close();
        restart();
        assertThat(client.get("jobs?owner=ml").each("name")).contains("stray");
        assertThat(client.get("jobs?owner=growth").each("name")).contains("payments-1");
        assertThat(client.get("tables").each("owner")).containsExactly("growth");

        resolve("payments-1");
        awaitDelivery();
        assertThat(subjects("payments", "resolved")).containsExactly("payments-1");
        assertThat(bodies("payments", "resolved")
                        .get(0)
                        .at("/details/applicationId")
                        .asString())
                .isEqualTo("app-payments-1");
        assertThat(subjects("growth", "resolved")).containsExactly("growth-0");
        awaitRun("write-digests");
        assertThat(database.count("select count(*) from alerts where kind = 'digest'"))
                .isEqualTo(2L * TEAMS.size());
    }

    private void restart() {
        server = TestServer.another(home.resolve("data"), settings);
        client = new Client(server.url()).with("Authorization", "Bearer " + ADMIN_TOKEN);
        database = server.bean(Database.class);
    }

    private void webhook(String name, Map<String, String> own) {
        peer.on("/" + name, () -> Peer.Reply.of(200));
        Map<String, String> fields = new HashMap<>(own);
        fields.putAll(Map.of("name", name, "url", peer.url() + "/" + name, "secret", TestServer.WEBHOOK_SECRET));
        destination(fields);
    }

    private void destination(Map<String, String> fields) {
        String prefix = "lakedoctor.alerts.destinations[" + destinations++ + "].";
        fields.forEach((field, value) -> settings.put(prefix + field, value));
    }

    private Path folder(String name) throws IOException {
        return Files.createDirectories(home.resolve("lake").resolve(name));
    }

    private void drop(String log, String job, String properties) throws IOException {
        Files.writeString(
                folder("logs").resolve("app-" + job),
                Samples.rerun(log, job, "app-" + job, Instant.now().minusSeconds(900), 1)
                        .replace("/data/lake/core/orders", home + "/lake/" + job)
                        .replace("\"Spark Properties\":{", "\"Spark Properties\":{" + properties));
    }

    private void nightly(String log, String job, int number, Duration ago) throws IOException {
        String application = "app-" + job + "-" + number;
        Files.writeString(
                folder("nightly").resolve(application),
                Samples.rerun(log, job, application, Instant.now().minus(ago), 1));
    }

    private void resolve(String job) {
        UUID id = UUID.fromString(client.get("jobs?q=" + job).each("id").get(0));
        server.bean(TransactionTemplate.class)
                .executeWithoutResult(status -> server.bean(FindingTracker.class)
                        .resolveAllBut(new Subject(Subject.Kind.JOB, id, job), UUID.randomUUID(), Set.of()));
    }

    private void awaitDelivery() {
        Client.eventually(
                () -> database.count("select count(*) from alerts where state = 'pending' and destination <> 'hangs'"),
                pending -> pending == 0);
    }

    /** Has a job looked at, from the start of a check to its end. */
    private void awaitLook(String job) {
        database.update("update jobs set missed_check_at = now() where id = ?::uuid", job);
        awaitChecks();
    }

    private void awaitChecks() {
        awaitRun("check-missed-runs");
        awaitRun("check-missed-runs");
    }

    private void awaitRun(String task) {
        Instant now = Instant.now();
        Client.eventually(
                () -> database.count(
                        "select count(*) from queue_chores where task_name = ? and last_success > ?", task, now),
                done -> done == 1);
    }

    private List<JsonNode> bodies(String destination, String event) {
        return peer.calls("/" + destination, 200).stream()
                .map(call -> Json.read(call.body(), JsonNode.class))
                .filter(body -> body.get("event").asString().equals(event))
                .toList();
    }

    private List<String> subjects(String destination, String event) {
        return bodies(destination, event).stream()
                .map(body -> body.at("/subject/name").asString())
                .toList();
    }

    private List<String> mails(String team) {
        return mail.findReceivedMessages(user -> user.getEmail().equals(team + "@example.com"), message -> true)
                .map(message -> {
                    try {
                        return message.getContent().toString().replace("\r\n", "\n");
                    } catch (IOException | MessagingException unreadable) {
                        throw new IllegalStateException(unreadable);
                    }
                })
                .toList();
    }
}
