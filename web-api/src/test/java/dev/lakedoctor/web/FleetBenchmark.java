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

    /** 200,000 runs of 2,000 jobs in 50 days, each with two causes of waste. */
    @Test
    void waste() {
        sql.execute("""
                insert into jobs (id, name, last_run_at, verdict, owner)
                select md5('' || n)::uuid, 'job-' || n, now(), 'degraded', 'team-' || n % 20 from generate_series(1, 2000) n;
                insert into job_runs (job_id, application_id, name, started_at, duration_ms, verdict, comparable, detail)
                select id, name || '-' || n, name, now() - n * interval '12 hours', 600000, verdict, true, '{}'
                from generate_series(100, 1, -1) n, jobs;
                insert into run_costs
                select job_id, application_id, started_at, started_at + interval '10 minutes', 9, 4, 40, 10, false from job_runs;
                insert into run_findings
                select job_id, application_id, id, started_at, ended_at, random(), random()
                from run_costs, unnest(array['run/spill', 'run/skew']) id;
                insert into run_states select job_id, application_id, '{}' from job_runs;
                analyze""");
        Client client = server.client();
        String job = client.get("jobs").each("id").get(0);
        for (String route : List.of(
                "waste",
                "waste?by=owner",
                "waste?by=cause",
                "waste/totals",
                "waste/export",
                "waste?owner=team-1",
                "waste?job=" + job,
                "waste/totals?job=" + job,
                "jobs/" + job + "/fixes")) {
            long least = Long.MAX_VALUE;
            for (int request = 0; request < 3; request++) {
                long start = System.nanoTime();
                assertThat(client.get(route).status()).isEqualTo(200);
                least = Math.min(least, System.nanoTime() - start);
            }
            System.out.printf("%s: %d ms%n", route, least / 1_000_000);
        }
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
