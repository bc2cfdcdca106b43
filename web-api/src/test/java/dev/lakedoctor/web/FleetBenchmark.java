package dev.lakedoctor.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** The figures of docs/fleet.md. It is no part of the test suite: that page has its command. */
class FleetBenchmark {
    private static final int TABLES = 1000;
    private static final int REQUESTS = 40;

    @Test
    void scansAFleetThenListsAMillionFindings(@TempDir Path folder) throws Exception {
        Path lake = folder.resolve("lake");
        Path original = Samples.unpack("stuck-table", folder.resolve("example")).resolve("trips");
        List<Path> files;
        try (Stream<Path> all = Files.walk(original)) {
            files = all.toList();
        }
        for (int table = 0; table < TABLES; table++) {
            Path copy = Files.createDirectories(lake).resolve("trips-" + table);
            for (Path file : files) {
                Path target = copy.resolve(original.relativize(file));
                if (Files.isDirectory(file)) {
                    Files.createDirectories(target);
                } else {
                    Files.createLink(target, file);
                }
            }
        }
        Map<String, String> database = TestServer.shared().newDatabase();
        Map<String, String> settings = new LinkedHashMap<>(database);
        settings.put("server.port", "0");
        settings.put("lakedoctor.data-dir", folder.resolve("data").toString());
        settings.put("lakedoctor.storage.roots", lake.toString());
        try (ServerProcess server = new ServerProcess(folder.resolve("server.log"), List.of("-Xmx1g"), settings);
                SingleConnectionDataSource connection = TestServer.connect(database)) {
            Client client = server.client();
            JdbcTemplate sql = new JdbcTemplate(connection);
            client.post(
                            "tables/discoveries",
                            Map.of("prefix", lake.toString(), "register", true, "schedule", "0 0 29 2 *"))
                    .json();

            Duration cpuBefore = server.cpu();
            long start = System.nanoTime();
            sql.update("update tables set next_scan_at = now()");
            org.awaitility.Awaitility.await()
                    .atMost(Duration.ofMinutes(20))
                    .pollInterval(Duration.ofMillis(500))
                    .until(() -> sql.queryForObject("select count(last_scan_at) from tables", Integer.class) == TABLES);
            System.out.printf(
                    "%d Hudi tables of %d files and folders scanned in %.1f s, with %d s of the service's CPU%n",
                    TABLES,
                    files.size(),
                    (System.nanoTime() - start) / 1e9,
                    server.cpu().minus(cpuBefore).toSeconds());
            assertThat(client.get("tables/counts").json().get("unknown").asInt())
                    .isZero();

            try (InputStream script = getClass().getResourceAsStream("million-findings.sql")) {
                sql.execute(new String(script.readAllBytes(), UTF_8));
            }
            sql.execute("vacuum analyze");
            lists(client).forEach(route -> time(client, route));
        }
    }

    /** Every list route, with each filter alone and some that match everything or nothing. */
    private static List<String> lists(Client client) {
        String table = client.get("tables").each("id").get(0);
        String job = client.get("jobs").each("id").get(0);
        String analysis = client.get("findings").each("analysisId").get(0);
        String tracked = client.get("tracked-findings").each("id").get(0);
        return """
                analyses analyses?page=200 analyses?q=job-77 analyses?q=job analyses?q=zz analyses?status=failed
                analyses?verdict=failed analyses?verdict=inconclusive analyses?source=scan analyses?table=TABLE analyses?job=JOB
                findings findings?page=200 findings?id=kind/7 findings?id=absent findings?severity=critical
                findings?category=defect findings?id=kind/7&severity=critical findings?analysis=ANALYSIS
                tracked-findings tracked-findings?page=200 tracked-findings?state=open tracked-findings?state=resolved
                tracked-findings?table=TABLE tracked-findings?table=TABLE&state=open tracked-findings?job=JOB
                tracked-findings?severity=critical&state=open tracked-findings?id=kind/7 tracked-findings?since=SINCE
                tracked-findings?q=trips-77 tracked-findings?q=behind tracked-findings?q=absent tracked-findings?q=zz
                tracked-findings/TRACKED/events tables tables?size=1000 tables?q=trips-7 tables?health=degraded tables/counts
                tables/TABLE/trends jobs jobs?q=job-7 jobs?table=TABLE jobs/JOB/runs alerts alerts?state=pending
                event-log-folders catalog catalog?q=memory thresholds examples""".replace("TABLE", table)
                .replace("JOB", job)
                .replace("ANALYSIS", analysis)
                .replace("TRACKED", tracked)
                .replace("SINCE", Instant.now().minus(Duration.ofDays(1)).toString())
                .lines()
                .flatMap(line -> Stream.of(line.split(" ")))
                .toList();
    }

    private static void time(Client client, String route) {
        double[] millis = new double[REQUESTS];
        for (int i = -2; i < REQUESTS; i++) {
            long start = System.nanoTime();
            assertThat(client.get(route).status()).as(route).isEqualTo(200);
            millis[Math.max(i, 0)] = (System.nanoTime() - start) / 1e6;
        }
        Arrays.sort(millis);
        System.out.printf(
                "median %4.0f ms, 95th percentile %4.0f ms  %s%n",
                millis[REQUESTS / 2], millis[REQUESTS * 95 / 100 - 1], route);
    }
}
