package dev.lakedoctor.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** The figures of docs/operating.md for a fleet. It is no part of the test suite: that page has its command. */
class FleetBenchmark {
    private static final int TABLES = 1000;
    private static final int REQUESTS = 40;

    private Path lake;
    private ServerProcess server;
    private SingleConnectionDataSource connection;
    private JdbcTemplate sql;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        lake = Files.createDirectory(folder.resolve("lake"));
        Map<String, String> settings = new LinkedHashMap<>(TestServer.shared().newDatabase());
        connection = TestServer.connect(settings);
        sql = new JdbcTemplate(connection);
        settings.put("server.port", "0");
        settings.put("lakedoctor.data-dir", folder.resolve("data").toString());
        settings.put("lakedoctor.storage.roots", lake.toString());
        server = new ServerProcess(folder.resolve("server.log"), List.of(), List.of("-Xmx1g"), settings);
    }

    @AfterEach
    void stop() {
        server.close();
        connection.close();
    }

    @Test
    void scans() throws IOException {
        int files = register(TABLES);
        Duration cpuBefore = server.cpu();
        long start = System.nanoTime();
        scanAll();
        System.out.printf(
                "%d Hudi tables of %d files and folders scanned in %.1f s, with %d s of the service's CPU%n",
                TABLES,
                files,
                (System.nanoTime() - start) / 1e9,
                server.cpu().minus(cpuBefore).toSeconds());
    }

    @Test
    void lists() throws IOException {
        register(1);
        scanAll();
        sql.execute(new ClassPathResource("million-findings.sql", getClass()).getContentAsString(UTF_8));
        sql.execute("vacuum analyze");
        Client client = server.client();
        assertThat(routes(client).stream()
                        .filter(route -> time(client, route) > 200)
                        .toList())
                .isEmpty();
    }

    /** Registers copies of a real table, and gives the number of files and folders in each. */
    private int register(int tables) throws IOException {
        Path original =
                Samples.unpack("stuck-table", lake.resolveSibling("example")).resolve("trips");
        List<Path> files;
        try (Stream<Path> all = Files.walk(original)) {
            files = all.toList();
        }
        for (int table = 0; table < tables; table++) {
            for (Path file : files) {
                Path target = lake.resolve("trips-" + table).resolve(original.relativize(file));
                if (Files.isDirectory(file)) {
                    Files.createDirectories(target);
                } else {
                    Files.createLink(target, file);
                }
            }
        }
        server.client()
                .post(
                        "tables/discoveries",
                        Map.of("prefix", lake.toString(), "register", true, "schedule", "0 0 29 2 *"))
                .json();
        return files.size();
    }

    private void scanAll() {
        int tables = sql.update("update tables set next_scan_at = now()");
        Awaitility.await()
                .atMost(Duration.ofMinutes(10))
                .pollInterval(Duration.ofMillis(500))
                .until(() -> sql.queryForObject("select count(last_scan_at) from tables", Integer.class) == tables);
        assertThat(server.client().get("tables/counts").json().get("degraded").asInt())
                .isEqualTo(tables);
    }

    /** Every list route, with each filter alone and some that match everything or nothing. */
    private static List<String> routes(Client client) {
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

    /** Prints the times of a route, and gives their 95th percentile. */
    private static double time(Client client, String route) {
        double[] millis = new double[REQUESTS];
        for (int i = -2; i < REQUESTS; i++) {
            long start = System.nanoTime();
            assertThat(client.get(route).status()).as(route).isEqualTo(200);
            millis[Math.max(i, 0)] = (System.nanoTime() - start) / 1e6;
        }
        Arrays.sort(millis);
        double p95 = millis[REQUESTS * 95 / 100 - 1];
        System.out.printf("median %4.0f ms, 95th percentile %4.0f ms  %s%n", millis[REQUESTS / 2], p95, route);
        return p95;
    }
}
