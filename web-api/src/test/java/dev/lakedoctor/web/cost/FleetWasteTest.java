package dev.lakedoctor.web.cost;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lakedoctor.web.Client;
import dev.lakedoctor.web.Samples;
import dev.lakedoctor.web.Server;
import dev.lakedoctor.web.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.assertj.core.data.Percentage;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.util.FileSystemUtils;
import tools.jackson.databind.JsonNode;

/** A service with rates and owners, whose watched folder holds two daily runs each of 50 jobs of three teams. */
class FleetWasteTest {
    private static final List<String> TEAMS = List.of("ads", "billing", "search");
    private static final Percentage CLOSE = Percentage.withPercentage(0.01);
    private static final String FLEET = "owned=true";
    private static final List<RawSums> SUMS = new ArrayList<>();

    private static Instant now;
    private static Path lake;
    private static Server server;
    private static Client client;

    @BeforeAll
    static void start(@TempDir Path temporary) throws IOException {
        now = Instant.now();
        lake = Files.createDirectories(temporary.toRealPath().resolve("lake"));
        Files.createDirectory(lake.resolve("logs"));
        for (int job = 0; job < 50; job++) {
            for (int day = 1; day <= 2; day++) {
                String log = fleetLog(job, day).text();
                SUMS.add(RawSums.of(log));
                Files.writeString(lake.resolve("logs/app-" + job + "-" + day), log);
            }
        }
        server = TestServer.another(
                temporary.resolve("data"),
                Map.of(
                        "lakedoctor.storage.roots", lake.toString(),
                        "lakedoctor.event-logs.folders", lake + "/logs",
                        "lakedoctor.event-logs.poll", "300ms",
                        "lakedoctor.owners.rules[0].property", "spark.team",
                        "lakedoctor.cost.core-hour-price", "0.04",
                        "lakedoctor.cost.memory-gib-hour-price", "0.005",
                        "lakedoctor.cost.storage-gib-month-price", "1024",
                        "lakedoctor.cost.currency", "EUR"));
        client = new Client(server.url());
        for (int part = 1; part <= 4; part++) {
            int runs = part * 25;
            client.await("waste/totals?" + FLEET, totals -> totals.get("runs").asInt() >= runs);
        }
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    /** By turns a job spills, fails after spilling, is left open and idle, or wastes nothing. */
    private static SortLog fleetLog(int job, int day) throws IOException {
        Instant start = now.minus(Duration.ofDays(day)).plus(Duration.ofHours(12));
        int kind = job % 4;
        String name = "sort-" + (char) ('g' + job / 10) + (char) ('g' + job % 10);
        SortLog log = SortLog.of(kind >= 2, name, "app-" + job + "-" + day, start)
                .onYarn(TEAMS.get(job % 3), 2, kind == 2 ? 1 : 1 + job, 1 + job % 5);
        return switch (kind) {
            case 0 -> log;
            case 1 -> log.failed();
            case 2 -> log.leftOpen(start.plus(Duration.ofMinutes(40 + job)));
            default -> log.withExecutor(start.plusSeconds(2), start.plusSeconds(2 + day));
        };
    }

    @Test
    void totalsEqualTheSumsOfTheRawEvents() {
        assertThat(SUMS).extracting(RawSums::cause).containsOnly("run/spill", "failure", "run/idle-executors", "none");
        JsonNode totals = client.get("waste/totals?" + FLEET).json();

        assertThat(totals.get("runs").asInt()).isEqualTo(100);
        assertThat(totals.get("uncostedRuns").asInt()).isZero();
        assertThat(totals.get("paidCoreHours").asDouble()).isCloseTo(sum(run -> true, RawSums::paidCore), CLOSE);
        assertThat(totals.get("usedCoreHours").asDouble()).isCloseTo(sum(run -> true, RawSums::usedCore), CLOSE);
        assertThat(totals.get("paidMemoryGibHours").asDouble()).isCloseTo(sum(run -> true, RawSums::paidMemory), CLOSE);
        assertSums(totals.get("waste"), run -> true);
        assertThat(client.get("waste?by=owner&" + FLEET).each("owner")).containsExactlyInAnyOrderElementsOf(TEAMS);
        for (JsonNode row : items("waste?by=owner&" + FLEET)) {
            assertSums(row, run -> run.team().equals(row.get("owner").asString()));
        }
        assertThat(items("waste?by=cause&" + FLEET)).hasSize(3).allSatisfy(row -> {
            String id = row.get("findingId").asString();
            assertSums(row, run -> run.cause().equals(id.startsWith("run/") ? id : "failure"));
        });
    }

    @Test
    void theRemedyThatSavesMostComesFirstWithWhatItsMonthRestsOn() {
        List<JsonNode> rows = items("waste?size=100&" + FLEET);

        assertThat(rows).hasSize(38);
        assertThat(rows.stream().map(row -> row.get("monthlyPrice").asDouble()))
                .isSortedAccordingTo(Comparator.reverseOrder());
        assertThat(rows.get(0).get("remedy").asString()).contains("spark.dynamicAllocation.enabled=true");
        assertThat(rows.get(0).get("basis").asString()).isEqualTo("A month rests on the job's 2 runs in 2 days.");
        assertThat(client.get("waste?by=job&page=7&" + FLEET)
                        .json()
                        .get("total")
                        .asInt())
                .isEqualTo(38);
        assertThat(client.get("waste?days=0").problem(400)).contains("days must be");
        assertThat(client.get("waste?by=colour").problem(400)).contains("remedy");
    }

    @Test
    void aRunThatIsUploadedOrAnalysedAgainCountsOnce() throws IOException {
        String analysis = client.upload(
                        "analyses?wait=true", "again", fleetLog(0, 1).text())
                .id();
        client.post("analyses/" + analysis + "/evidence?wait=true", Map.of("exitStatus", 0))
                .json();

        JsonNode totals = client.get("waste/totals?" + FLEET).json();
        assertThat(totals.get("runs").asInt()).isEqualTo(100);
        assertSums(totals.get("waste"), run -> true);
    }

    @Test
    void aSpillThatItsRemedyEndedShowsAsFixedWithItsSaving() throws IOException {
        Files.writeString(
                lake.resolve("logs/before"),
                SortLog.of(false, "sorter", "before", now.minus(Duration.ofHours(25)))
                        .text());
        String job = client.await("jobs?q=sorter", jobs -> jobs.get("total").asInt() == 1)
                .at("/items/0/id")
                .asString();
        assertThat(items("jobs/" + job + "/fixes")).isEmpty();
        assertThat(items("waste?job=" + job)).singleElement().satisfies(row -> {
            assertThat(row.get("monthlyPrice").isNull())
                    .as("one run shows no pace")
                    .isTrue();
            assertThat(row.get("remedy").asString()).contains("spark.sql.shuffle.partitions=14");
        });
        String tracked = "tracked-findings?id=run/spill&job=" + job;
        client.await(tracked, page -> page.get("total").asInt() == 1);

        Files.writeString(
                lake.resolve("logs/after"),
                SortLog.of(true, "sorter", "after", now.minus(Duration.ofHours(1)))
                        .text());
        JsonNode fix = client.await(
                        tracked, page -> page.at("/items/0/state").asString().equals("resolved"))
                .at("/items/0/fix");

        assertThat(fix.get("outcome").asString()).isEqualTo("worked");
        assertThat(fix.get("changes")
                        .valueStream()
                        .map(change -> change.get("name").asString() + "="
                                + change.get("after").asString()))
                .containsExactly(
                        "spark.sql.adaptive.advisoryPartitionSizeInBytes=51m", "spark.sql.shuffle.partitions=14");
        assertThat(fix.at("/saving/durationMs").asLong()).isBetween(19_000L, 21_000L);
        assertThat(fix.at("/saving/coreHours").asDouble())
                .isCloseTo(2 * fix.at("/saving/durationMs").asDouble() / 3_600_000, Percentage.withPercentage(1));
        assertThat(fix.at("/saving/monthlyPrice").asDouble())
                .isCloseTo(30 * fix.at("/saving/price").asDouble(), CLOSE);
        assertThat(items("jobs/" + job + "/fixes")).containsExactly(fix);
        assertThat(TestServer.bean(server, OwnerCosts.class)
                        .of(null, now.minus(Duration.ofDays(7)), now, 3)
                        .fixes())
                .extracting(each -> each.subject().name())
                .containsExactly("sorter");

        for (int run = 0; run < 4; run++) {
            String log = SortLog.of(true, "sorter", "later-" + run, now.minus(Duration.ofMinutes(50 - run)))
                    .text();
            client.upload("analyses?wait=true", "later", log).json();
        }
        assertThat(items("waste?job=" + job)).singleElement().satisfies(row -> {
            assertThat(row.get("coreHours").asDouble()).isPositive();
            assertThat(row.get("monthlyPrice").asDouble())
                    .as("the spill has stopped")
                    .isZero();
        });
    }

    @Test
    void aTablesLeftoverFilesAreWasteUntilTheyAreRemoved() throws IOException {
        Path folder = withLeftoverFile("=clicks, \"raw\"");
        String table = client.post("tables", Map.of("path", folder.toString(), "schedule", "manual"))
                .id();
        client.post("tables/" + table + "/scans?wait=true", "").json();

        assertThat(items("waste?table=" + table)).singleElement().satisfies(row -> {
            assertThat(row.get("storedBytes").asLong()).isEqualTo(1 << 20);
            assertThat(row.get("monthlyPrice").asDouble()).isEqualTo(1);
        });
        Client.Answer csv = client.get("waste/export?table=" + table);
        assertThat(csv.header("Content-Type")).startsWith("text/csv");
        assertThat(csv.body().lines())
                .hasSize(2)
                .last()
                .asString()
                .startsWith(",\"table\",\"'=clicks, \"\"raw\"\"\",\"layout/orphan-files\",\"'=clicks")
                .contains(",1048576,");

        FileSystemUtils.deleteRecursively(folder.resolve("_temporary"));
        client.post("tables/" + table + "/scans?wait=true&full=true", "").json();

        assertThat(items("waste?table=" + table)).isEmpty();
        JsonNode fix = items("tracked-findings?table=" + table).get(0).get("fix");
        assertThat(fix.get("outcome").asString()).isEqualTo("worked");
        assertThat(fix.at("/saving/storedBytes").asLong()).isEqualTo(1 << 20);
        assertThat(items("tables/" + table + "/fixes")).containsExactly(fix);
    }

    @Test
    void watchingAnotherPathFixesNothing() throws IOException {
        String table = client.post(
                        "tables", Map.of("path", withLeftoverFile("before").toString(), "schedule", "manual"))
                .id();
        client.post("tables/" + table + "/scans?wait=true", "").json();
        assertThat(items("waste?table=" + table)).hasSize(1);

        client.send(
                        "PATCH",
                        "tables/" + table,
                        Map.of(
                                "path",
                                Samples.dataFiles(lake.resolve("after"), 6).toString()))
                .json();
        client.post("tables/" + table + "/scans?wait=true", "").json();

        assertThat(items("waste?table=" + table)).isEmpty();
        assertThat(items("tables/" + table + "/fixes")).isEmpty();
    }

    private static Path withLeftoverFile(String name) throws IOException {
        Path folder = Samples.dataFiles(lake.resolve(name), 5);
        Path left =
                Files.createDirectories(folder.resolve("_temporary/0/task_1")).resolve("part-0.csv");
        Files.write(left, "a,b\n".repeat(1 << 18).getBytes(UTF_8));
        for (Path path = left; !path.equals(folder); path = path.getParent()) {
            Files.setLastModifiedTime(path, FileTime.from(now.minus(Duration.ofDays(9))));
        }
        return folder;
    }

    /** Each job ran once a day, so a month is 15 times its two runs. */
    private static void assertSums(JsonNode row, Predicate<RawSums> runs) {
        double core = sum(runs, RawSums::core);
        double memory = sum(runs, RawSums::memory);
        assertThat(row.get("coreHours").asDouble()).isCloseTo(core, CLOSE);
        assertThat(row.get("memoryGibHours").asDouble()).isCloseTo(memory, CLOSE);
        assertThat(row.get("price").asDouble()).isCloseTo(core * 0.04 + memory * 0.005, CLOSE);
        assertThat(row.get("monthlyCoreHours").asDouble()).isCloseTo(15 * core, CLOSE);
        assertThat(row.get("currency").asString()).isEqualTo("EUR");
    }

    private static double sum(Predicate<RawSums> runs, ToDoubleFunction<RawSums> figure) {
        return SUMS.stream().filter(runs).mapToDouble(figure).sum();
    }

    private static List<JsonNode> items(String path) {
        return client.get(path).json().get("items").valueStream().toList();
    }
}
