package dev.lakedoctor.web.jobs;

import static dev.lakedoctor.web.jobs.NightlyRun.Fault.AFTER_WRITES;
import static dev.lakedoctor.web.jobs.NightlyRun.Fault.BETWEEN_WRITES;
import static dev.lakedoctor.web.jobs.NightlyRun.Fault.IN_SECOND_WRITE;
import static dev.lakedoctor.web.jobs.NightlyRun.Fault.NONE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.web.Client;
import dev.lakedoctor.web.TestServer;
import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.findings.ChainChanged;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Event logs and driver logs are dropped in the folders of a running service. */
class DriverLogsTest {
    private static final AtomicLong RUNS = new AtomicLong();

    private final Instant recently = Instant.now().minus(Duration.ofHours(3));
    private final Instant longAgo = Instant.now().minus(Duration.ofDays(30));
    private final TestServer server = TestServer.shared();
    private final Client client = server.client();
    private final String name = "paired" + UUID.randomUUID().toString().replaceAll("[^a-f]", "");
    private final UUID job = UUID.nameUUIDFromBytes(name.getBytes(UTF_8));

    @Test
    void logsArePairedByPathByContentOrByName(@TempDir Path folder) throws IOException {
        String pod = "spark-" + "a1".repeat(16);
        String yarn = "application_1700000000000_0007";
        String containers = yarn + "/container_e02_1700000000000_0007_01_00000";
        Map.ofEntries(
                        Map.entry("mesos-7_driver.log", ""),
                        Map.entry(yarn + ".LOG", ""),
                        Map.entry(containers + "1/stdout", ""),
                        Map.entry(containers + "1/launch_container.sh", ""),
                        Map.entry(containers + "2/stderr", ""),
                        Map.entry("application_1700000000000_0001/container_1700000000000_0001_01_000001/stdout", ""),
                        Map.entry(
                                "etl_load-driver_9f/spark-kubernetes-driver/0.log",
                                "Logging events to " + pod + "\r\n"),
                        Map.entry("etl_load-exec-1_8e/spark-kubernetes-executor/0.log", pod),
                        Map.entry("driver-20260101000000-0001/stderr", "with app ID app-20260101000000-0002"),
                        Map.entry("driver-20260101000000-0001/stdout", "Traceback (most recent call last):"),
                        // The id lies across the end of the first piece that is read.
                        Map.entry("long.out", " ".repeat((1 << 16) - 9) + "local-1700000000003"),
                        Map.entry("quiet.driver.log", "Traceback (most recent call last):"),
                        Map.entry("cron.log", "local-1700000000001\nlocal-1700000000002\n"),
                        Map.entry("events.log", "{\"Event\":\"SparkListenerLogStart\"} local-1700000000004"))
                .forEach((path, text) -> write(folder.resolve(path), text));
        try (OutputStream packed = new GZIPOutputStream(Files.newOutputStream(folder.resolve("rotated.log.1.gz")))) {
            packed.write("local-1700000000005".getBytes(UTF_8));
        }

        DriverLogs.Found found = server.bean(DriverLogs.class)
                .in(folder.toString(), Source.of(folder).children(), yarn::equals);
        assertThat(found.byApplication().values().stream().flatMap(List::stream))
                .extracting(log -> folder.relativize(Path.of(log.path())) + " " + log.application())
                .containsExactlyInAnyOrder(
                        "mesos-7_driver.log mesos-7",
                        yarn + ".LOG " + yarn,
                        containers + "1/stdout " + yarn,
                        "etl_load-driver_9f/spark-kubernetes-driver/0.log " + pod,
                        "driver-20260101000000-0001/stderr app-20260101000000-0002",
                        "driver-20260101000000-0001/stdout app-20260101000000-0002",
                        "long.out local-1700000000003",
                        "quiet.driver.log quiet",
                        "rotated.log.1.gz local-1700000000005");
        assertThat(found.taken()).doesNotContain(folder.resolve("events.log").toString());
        assertThat(found.problem()).contains("cron.log", "several applications");
    }

    @Test
    void aDriverLogThatComesFirstIsReadWithItsEventLog() {
        NightlyRun run = run(AFTER_WRITES, recently);
        write(server.eventLogs().resolve(name + ".out"), run.output());
        drop(run);
        awaitOutcome("failed");
        assertThat(alerts()).containsExactly("opened job/user-code");
        assertThat(client.get("analyses?q=" + name + ".out").each("id")).isEmpty();
    }

    @Test
    void aDriverLogThatComesLaterFailsTheRunAndItsLossChangesNothing() throws IOException {
        NightlyRun run = run(AFTER_WRITES, recently);
        write(server.eventLogs().resolve(name + "-renamed.json"), run.eventLog());
        awaitOutcome("unknown");
        Path log = write(server.driverLogs().resolve(name + "/attempt=1.log"), run.output());
        awaitOutcome("failed");
        Files.delete(log);

        drop(run(NONE, recently.plusSeconds(600)));
        awaitOutcome("unknown");
        assertThat(client.get("jobs/" + job + "/runs").each("outcome")).containsExactly("unknown", "failed");
        assertThat(alerts()).containsExactly("opened job/user-code");
    }

    @Test
    void anExitStatusThatIsAddedUpdatesTheJob() {
        drop(run(AFTER_WRITES, recently));
        awaitOutcome("unknown");
        addExitStatus(1);
        assertThat(client.get("jobs/" + job).field("outcome")).isEqualTo("failed");

        drop(run(NONE, recently.plusSeconds(600)));
        awaitOutcome("unknown");
        assertThat(alerts()).singleElement().asString().startsWith("opened");
        addExitStatus(0);
        assertThat(client.get("jobs/" + job).field("outcome")).isEqualTo("succeeded");
        assertThat(alerts()).hasSize(2).last().asString().startsWith("resolved");
    }

    @Test
    void aRunThatStopsShortIsFlaggedWhenItsLogsHoldNoError() {
        for (int hour = 0; hour < 3; hour++) {
            drop(run(NONE, recently.minus(Duration.ofHours(3 - hour))));
        }
        NightlyRun died = run(BETWEEN_WRITES, recently);
        write(server.driverLogs().resolve(died.id() + "_driver.log"), died.persistedLog());
        drop(died);
        awaitRuns(4);
        JsonNode latest = client.get("jobs/" + job + "/runs").json().at("/items/0");
        assertThat(latest.get("outcome").asString()).isEqualTo("unknown");
        assertThat(latest.get("missingWrites").toString()).isEqualTo("[\"/tmp/lake/nightly/totals\"]");
        assertThat(client.get("jobs/" + job).field("verdict")).isEqualTo("degraded");
        assertThat(Client.eventually(this::alerts, alerts -> !alerts.isEmpty()))
                .containsExactly("opened write/outcome-unknown");
    }

    @Test
    void aLinkOutOfTheStorageRootsIsNotFollowed(@TempDir Path outside) throws IOException {
        NightlyRun run = run(AFTER_WRITES, recently);
        Path link = Files.createSymbolicLink(
                server.driverLogs().resolve(run.id() + "_driver.log"), write(outside.resolve("log"), run.output()));
        try {
            drop(run);
            awaitOutcome("unknown");
            assertThat(client.get("event-log-folders").each("error").get(1)).contains("outside the storage roots");
        } finally {
            Files.delete(link);
            client.await("event-log-folders", it -> it.at("/items/1/error").isNull());
        }
    }

    /** An object store gives a folder no time, or the time of the listing. */
    @Test
    void aRollingLogIsAsOldAsItsFilesUnlessItsRunEndedLately() throws IOException {
        dropRolling(run(IN_SECOND_WRITE, longAgo), longAgo, Instant.now());
        dropRolling(run(IN_SECOND_WRITE, longAgo.plusSeconds(60)), longAgo, Instant.EPOCH);
        dropRolling(run(IN_SECOND_WRITE, longAgo.plusSeconds(120)), Instant.EPOCH, Instant.EPOCH);
        awaitRuns(3);
        assertThat(alerts()).isEmpty();

        dropRolling(run(IN_SECOND_WRITE, recently), Instant.EPOCH, Instant.EPOCH);
        awaitRuns(4);
        assertThat(alerts()).singleElement().asString().startsWith("opened");
    }

    private NightlyRun run(NightlyRun.Fault fault, Instant start) {
        String id = "local-" + (1_600_000_000_000L + RUNS.incrementAndGet());
        return new NightlyRun(fault, name, id, start, Duration.ofSeconds(20));
    }

    private void drop(NightlyRun run) {
        write(server.eventLogs().resolve(run.id()), run.eventLog());
    }

    private void dropRolling(NightlyRun run, Instant files, Instant folder) throws IOException {
        Path hidden = server.eventLogs().resolve("." + run.id());
        Files.setLastModifiedTime(write(hidden.resolve("events_1_" + run.id()), run.eventLog()), FileTime.from(files));
        Files.setLastModifiedTime(write(hidden.resolve("appstatus_" + run.id()), ""), FileTime.from(files));
        Files.setLastModifiedTime(hidden, FileTime.from(folder));
        Files.move(hidden, server.eventLogs().resolve("eventlog_v2_" + run.id()));
    }

    private static Path write(Path file, String text) {
        try {
            Files.createDirectories(file.getParent());
            return Files.move(Files.writeString(file.resolveSibling("." + file.getFileName()), text), file);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private void addExitStatus(int status) {
        String analysis = client.get("jobs/" + job + "/runs").each("analysisId").get(0);
        client.post("analyses/" + analysis + "/evidence?wait=true", Map.of("exitStatus", status))
                .json();
    }

    private void awaitOutcome(String outcome) {
        client.await(
                "jobs?q=" + name, it -> it.at("/items/0/outcome").asString("").equals(outcome));
    }

    private void awaitRuns(int count) {
        client.await("jobs?q=" + name, it -> it.at("/items/0/runs").asInt(0) == count);
    }

    private List<String> alerts() {
        return server
                .bean(Database.class)
                .list(
                        "select message from alerts where subject_id = ? and destination = 'hook' order by number",
                        row -> row.json("message", ChainChanged.class),
                        job)
                .stream()
                .map(change ->
                        change.event().label() + " " + change.findings().get(0).findingId())
                .toList();
    }
}
