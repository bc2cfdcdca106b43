package dev.lakedoctor.web.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdOutputStream;
import dev.lakedoctor.web.Client;
import dev.lakedoctor.web.Peer;
import dev.lakedoctor.web.ServerProcess;
import dev.lakedoctor.web.TestServer;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/**
 * The figures of docs/performance.md for watched folders, with the default settings and the embedded Postgres. It is no
 * part of the test suite: {@code benchmarks/watched-logs} runs it. It reads Linux's {@code /proc}.
 */
class WatchBenchmark {
    private static final int LOGS = Integer.getInteger("logs", 100_000);
    private static final Duration IDLE = Duration.ofSeconds(Integer.getInteger("idle", 120));
    private static final int LINKS_PER_FILE = 20_000;
    private static final double TICKS_PER_SECOND = 100;

    private final Peer receiver = new Peer();
    private Path home;
    private Path logs;
    private ServerProcess server;
    private Client client;
    private long postgres;
    private SingleConnectionDataSource connection;
    private JdbcTemplate sql;

    WatchBenchmark() throws IOException {}

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        home = folder.toRealPath();
        logs = Files.createDirectory(home.resolve("logs"));
        receiver.on("/hook", () -> Peer.Reply.of(200));
        server = new ServerProcess(
                home.resolve("server.log"),
                List.of(),
                List.of("-Xmx512m"),
                Map.of(
                        "server.port",
                        "0",
                        "lakedoctor.data-dir",
                        home.resolve("data").toString(),
                        "lakedoctor.storage.roots",
                        logs.toString(),
                        "lakedoctor.event-logs.folders",
                        logs.toString(),
                        "lakedoctor.alerts.destinations[0].url",
                        receiver.url() + "/hook",
                        "lakedoctor.alerts.destinations[0].secret",
                        TestServer.WEBHOOK_SECRET));
        secondsUntil(() -> server.log().contains("ready at"));
        client = server.client();
        List<String> postmaster = Files.readAllLines(home.resolve("data/postgres/data/postmaster.pid"));
        postgres = Long.parseLong(postmaster.get(0));
        connection = new SingleConnectionDataSource(
                "jdbc:postgresql://127.0.0.1:" + postmaster.get(3) + "/postgres",
                "lakedoctor",
                Files.readString(home.resolve("data/postgres/password")).strip(),
                true);
        sql = new JdbcTemplate(connection);
    }

    @AfterEach
    void stop() {
        connection.close();
        server.close();
        receiver.close();
    }

    @Test
    void folder() throws IOException, InterruptedException {
        Path staged = Files.createDirectory(home.resolve("staged"));
        Path original = null;
        for (int number = 0; number < LOGS; number++) {
            if (number % LINKS_PER_FILE == 0) {
                NightlyRun old = run(NightlyRun.Fault.NONE, "old", Duration.ofDays(30));
                original = Files.writeString(home.resolve("original-" + number), old.eventLog());
            }
            Files.createLink(staged.resolve("app-20260101000000-%06d".formatted(number)), original);
        }
        Cpu before = cpu();
        Files.delete(logs);
        Files.move(staged, logs);
        double registered = secondsUntil(() -> count("watched_logs") == LOGS);
        System.out.printf(
                "%d logs registered %.1f s after they appeared, with %s of CPU%n",
                LOGS, registered, cpu().since(before));

        secondsUntil(() -> count("queue_backlog") > 0);
        System.out.printf(
                "A new failure alerted after %.1f s, with %d logs still in the backlog%n",
                secondsToAlert("during"), count("watched_logs where deferred"));

        // Analysing the whole backlog would take an hour.
        sql.update("update watched_logs set deferred = false, read_as = seen_as, read_at = now() where deferred");
        sql.update("delete from analyses where status = 'queued'");
        secondsUntil(() -> count("analyses where finished_at is null") == 0);
        sql.execute("vacuum analyze");
        System.out.printf("A new failure alerted after %.1f s, with no backlog%n", secondsToAlert("after"));

        // The folder is listed once more after a change.
        Thread.sleep(20_000);
        before = cpu();
        Thread.sleep(IDLE.toMillis());
        Cpu idle = cpu().since(before);
        System.out.printf(
                "Idle for %d s: %s of CPU, or %.2f%% of a core%n",
                IDLE.toSeconds(), idle, 100 * (idle.service() + idle.postgres()) / IDLE.toSeconds());

        // After a listing that failed comes a full one, as after each list-every.
        Files.move(logs, staged);
        secondsUntil(() -> count("watched_folders where not listed") == 1);
        before = cpu();
        Files.move(staged, logs);
        secondsUntil(() -> count("watched_folders where listed") == 1);
        System.out.printf("A full listing took %s of CPU%n", cpu().since(before));
    }

    @Test
    void running() throws IOException {
        NightlyRun run = run(NightlyRun.Fault.NONE, "long", Duration.ofMinutes(1));
        List<String> lines = run.eventLog().lines().toList();
        String task = lines.stream()
                .filter(line -> line.contains("SparkListenerTaskEnd"))
                .findFirst()
                .orElseThrow();
        int firstTask = lines.indexOf(task);
        Path file = logs.resolve(run.id() + ".zstd.inprogress");
        Path staged = home.resolve("staged");
        try (OutputStream out = new ZstdOutputStream(Files.newOutputStream(staged), 1).setCloseFrameOnFlush(true)) {
            write(out, lines.subList(0, firstTask).stream());
            int tasks = writeTasks(out, task, 0, 200_000);
            Files.move(staged, file);

            double shown = secondsUntil(() -> count("job_runs where outcome = 'running'") == 1);
            System.out.printf(
                    "A running log of %d tasks in %.1f MB was in its job after %.1f s%n",
                    tasks, Files.size(file) / 1e6, shown);
            for (int round = 0; round < 2; round++) {
                long size = Files.size(file);
                long read = bytesRead();
                Cpu before = cpu();
                tasks = writeTasks(out, task, tasks, 5_000);
                String total = "\"tasks\":" + tasks + ",";
                double seconds =
                        secondsUntil(() -> count("analysis_results where strpos(report, '" + total + "') > 0") == 1);
                System.out.printf(
                        "%.2f MB more were in its report after %.1f s. The service read %.2f MB in all, with %s of CPU%n",
                        (Files.size(file) - size) / 1e6, seconds, (bytesRead() - read) / 1e6, cpu().since(before));
            }
            write(out, lines.subList(firstTask, lines.size()).stream());
        }
        Files.move(file, logs.resolve(run.id() + ".zstd"));
        double ended = secondsUntil(() -> count("job_runs where outcome = 'unknown'") == 1);
        System.out.printf("Its end was in its job after %.1f s. Analyses kept: %d%n", ended, count("analyses"));
        assertThat(client.get("analyses").each("id")).hasSize(1);
    }

    /** Spark flushes at the end of each stage, here of 500 tasks. Their times differ, as real ones do. */
    private static int writeTasks(OutputStream out, String task, int from, int count) throws IOException {
        String[] around = task.split("\"Executor CPU Time\":\\d+", 2);
        for (int first = from; first < from + count; first += 500) {
            write(
                    out,
                    new Random(first)
                            .longs(500, 0, Long.MAX_VALUE >> 20)
                            .mapToObj(time -> around[0] + "\"Executor CPU Time\":" + time + ",\"Noise\":\""
                                    + UUID.randomUUID() + UUID.randomUUID() + "\"" + around[1]));
        }
        return from + count;
    }

    private static void write(OutputStream out, Stream<String> lines) throws IOException {
        for (String line : lines.toList()) {
            out.write((line + "\n").getBytes(UTF_8));
        }
        out.flush();
    }

    private double secondsToAlert(String job) throws IOException {
        NightlyRun run = run(NightlyRun.Fault.IN_SECOND_WRITE, job, Duration.ofMinutes(1));
        Files.writeString(logs.resolve(run.id()), run.eventLog());
        return secondsUntil(() -> receiver.calls("/hook", 200).stream()
                .anyMatch(call -> call.body().contains("\"" + job + "\"")));
    }

    private static NightlyRun run(NightlyRun.Fault fault, String job, Duration ago) {
        return new NightlyRun(fault, job, "app-" + job, Instant.now().minus(ago), Duration.ofSeconds(20));
    }

    private static double secondsUntil(Callable<Boolean> condition) {
        long start = System.nanoTime();
        Awaitility.await()
                .pollInterval(Duration.ofMillis(500))
                .atMost(Duration.ofMinutes(5))
                .until(condition);
        return (System.nanoTime() - start) / 1e9;
    }

    private long count(String rows) {
        return sql.queryForObject("select count(*) from " + rows, Long.class);
    }

    /** From files and sockets alike. */
    private long bytesRead() throws IOException {
        return Long.parseLong(Files.readAllLines(Path.of("/proc/" + server.pid() + "/io"))
                .get(0)
                .replace("rchar: ", ""));
    }

    private Cpu cpu() throws IOException {
        double database = seconds(postgres);
        for (ProcessHandle child :
                ProcessHandle.of(postgres).orElseThrow().descendants().toList()) {
            database += seconds(child.pid());
        }
        return new Cpu(seconds(server.pid()), database);
    }

    /** The user and system time of a process and of its children that have ended. */
    private static double seconds(long process) throws IOException {
        try {
            String stat = Files.readString(Path.of("/proc/" + process + "/stat"));
            List<String> fields =
                    List.of(stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1));
            return fields.subList(11, 15).stream().mapToLong(Long::parseLong).sum() / TICKS_PER_SECOND;
        } catch (NoSuchFileException ended) {
            return 0;
        }
    }

    private record Cpu(double service, double postgres) {
        Cpu since(Cpu before) {
            return new Cpu(service - before.service, postgres - before.postgres);
        }

        @Override
        public String toString() {
            return "%.2f s (service) + %.2f s (Postgres)".formatted(service, postgres);
        }
    }
}
