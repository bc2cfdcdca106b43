package dev.lakedoctor.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lakedoctor.core.internal.json.Json;
import dev.lakedoctor.core.text.Words;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Method;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** What tools/backfill-trial runs: the backfill on executor processes. {@code cli.classpath} holds the command line. */
class BackfillTrial {
    private static final int LOGS = Integer.getInteger("logs", 10_000);
    private static final String CLI = System.getProperty("cli.classpath");
    private static final String MAIN = "dev.lakedoctor.cli.Main";
    private static final String TWO_EXECUTORS = "local-cluster[2,1,1024]";
    private static final List<String> SOURCES = List.of(
            "cost/spills.gz",
            "retries/kryo.events.gz",
            "retries/result.events.gz",
            "retries/heap.events.gz",
            "outcomes/raises-4.0.1.events.gz",
            "slow-runs/sizing-2-cores.zstd",
            "slow-runs/py-udf-plain.zstd",
            "phases/dropped-column.zstd",
            "slow-runs/executor-wait.zstd");

    @TempDir
    Path work;

    @Test
    void theFindingsAreTheCommandLinesThoughAnExecutorAndThenTheDriverDie() throws Exception {
        Map<String, Path> logs = write(LOGS);
        Path out = work.resolve("out");
        Object[] backfill = {"backfill", work.resolve("logs"), "--output", out, "--batch-size", LOGS / 4};
        try (Spark spark = new Spark(work, TWO_EXECUTORS)) {
            spark.start(backfill);
            assertThat(spark.nextLine()).startsWith("Batch 1 of 4");
            awaitBatch(out, 2);
            assertThat(spark.executors()).hasSize(2);
            spark.executors().get(0).destroyForcibly();
            assertThat(spark.nextLine()).startsWith("Batch 2 of 4");
            assertThat(spark.log()).contains("Lost executor", "Lost task");
            assertThat(spark.nextLine()).startsWith("Batch 3 of 4");
            awaitBatch(out, 4);
        }
        Map<String, List<String>> found = new TreeMap<>();
        try (Spark spark = new Spark(work, TWO_EXECUTORS)) {
            String second = spark.run(backfill);
            System.out.print(second);
            assertThat(second).contains("now has " + Words.count(LOGS, "log") + ", 0 with an error");
            assertThat(Integer.parseInt(second.replaceFirst("(?s).*Read ([\\d,]+) log.*", "$1")
                            .replace(",", "")))
                    .isBetween(1, LOGS / 3);
            assertThat(spark.run(backfill)).startsWith("Read 0 logs.");
            List<JsonNode> runs = spark.sql("select application_id from parquet.`" + out + "/runs`");
            assertThat(runs).hasSize(LOGS);
            runs.forEach(run -> found.put(run.get("application_id").asString(), new ArrayList<>()));
            spark.sql("select * from parquet.`" + out + "/findings` order by log, position")
                    .forEach(row ->
                            found.get(row.get("application_id").asString()).add(Fixtures.finding(row)));
        }
        assertThat(found.keySet()).isEqualTo(logs.keySet());
        compareWithCommandLine(logs, found);
        System.out.println("The " + found.values().stream().mapToInt(List::size).sum() + " findings of " + LOGS
                + " logs are the command line's.");
    }

    @Test
    void aLogThatKillsExecutorsFailsAloneAndTheOthersReachTheService() throws Exception {
        write(20);
        Fixtures.write(work.resolve("logs").resolve(HaltingFileSystem.FATAL), Fixtures.log(SOURCES.get(0)));
        String token = UUID.randomUUID() + "-" + UUID.randomUUID();
        ProcessBuilder serve = new ProcessBuilder(
                        "java",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        CLI,
                        MAIN,
                        "serve",
                        "--port",
                        "0",
                        "--data-dir",
                        Files.createTempDirectory("lakedoctor-trial").toString())
                .redirectErrorStream(true)
                .redirectOutput(work.resolve("service.log").toFile());
        serve.environment().put("LAKEDOCTOR_ADMIN_TOKEN", token);
        Process service = serve.start();
        try (Spark spark =
                new Spark(work, TWO_EXECUTORS, "spark.hadoop.fs.halting.impl=" + HaltingFileSystem.class.getName())) {
            Matcher url = Pattern.compile("http://127\\.0\\.0\\.1:[1-9]\\d*").matcher("");
            while (!url.reset(Files.readString(work.resolve("service.log"))).find()) {
                assertThat(service.isAlive()).isTrue();
                Thread.sleep(200);
            }
            Path out = work.resolve("out");
            assertThat(spark.run(
                            "backfill",
                            "halting://" + work.resolve("logs"),
                            "--output",
                            out,
                            "--server",
                            url.group(),
                            "--token-file",
                            Files.writeString(work.resolve("token"), token)))
                    .contains("21 logs, 1 with an error");
            assertThat(spark.sql("select error from parquet.`" + out + "/logs` where sent_to is null"))
                    .singleElement()
                    .asString()
                    .contains("An executor died");
            HttpRequest analyses = HttpRequest.newBuilder(
                            URI.create(url.group() + "/api/v1/analyses?source=backfill&status=done"))
                    .header("Authorization", "Bearer " + token)
                    .build();
            String page = HttpClient.newHttpClient()
                    .send(analyses, HttpResponse.BodyHandlers.ofString())
                    .body();
            assertThat(Json.read(page, JsonNode.class).get("total").asInt()).isEqualTo(20);
        } finally {
            service.destroy();
            service.waitFor();
            FileUtils.deleteDirectory(
                    new File(serve.command().get(serve.command().size() - 1)));
        }
    }

    @Test
    void time() throws IOException {
        write(LOGS);
        for (int executors = 1; executors <= 2; executors++) {
            long start = System.nanoTime();
            try (Spark spark = new Spark(work, "local-cluster[" + executors + ",1,1024]")) {
                assertThat(spark.run("backfill", work.resolve("logs"), "--output", work.resolve("out" + executors)))
                        .contains(", 0 with an error");
                System.out.printf(
                        "%d logs on %d executors: %.0f s; the load average is %.1f%n",
                        LOGS,
                        executors,
                        (System.nanoTime() - start) / 1e9,
                        ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage());
            }
        }
        System.out.println("The logs take "
                + Words.bytes(FileUtils.sizeOfDirectory(work.resolve("logs").toFile())) + ", and the output "
                + Words.bytes(FileUtils.sizeOfDirectory(work.resolve("out2").toFile())) + ".");
    }

    /** Small logs that Spark wrote, each as an application of its own, in every form. */
    private Map<String, Path> write(int count) throws IOException {
        List<String> texts = new ArrayList<>();
        for (String source : SOURCES) {
            texts.add(Fixtures.log(source));
        }
        Path folder = work.resolve("logs");
        Map<String, Path> logs = new TreeMap<>();
        for (int number = 0; number < count; number++) {
            String id = "app-%05d".formatted(number);
            String log = Fixtures.renamed(texts.get(number % texts.size()), id);
            String ending = List.of(".zstd", ".lz4", ".snappy", ".zstd", "").get(number % 5);
            logs.put(
                    id,
                    number % 10 == 3
                            ? Fixtures.roll(folder, id, log)
                            : Fixtures.write(folder.resolve(id + ending), log));
        }
        return logs;
    }

    /** Waits until a batch's first task has written its part, when the others are still to come. */
    private static void awaitBatch(Path out, int number) throws InterruptedException {
        File batches = out.resolve("_lakedoctor/batches").toFile();
        while (Stream.of(batches.list())
                .filter(name -> name.startsWith("%08d".formatted(number)))
                .flatMap(name -> Stream.ofNullable(new File(batches, name + "/_temporary/0").list()))
                .flatMap(Stream::of)
                .noneMatch(name -> name.startsWith("task_"))) {
            Thread.sleep(20);
        }
    }

    /** Runs {@code lakedoctor analyze} on every log, in one JVM. */
    private static void compareWithCommandLine(Map<String, Path> logs, Map<String, List<String>> found)
            throws Exception {
        List<URL> jars = new ArrayList<>();
        for (String jar : CLI.split(File.pathSeparator, -1)) {
            jars.add(new File(jar).toURI().toURL());
        }
        ClassLoader own = Thread.currentThread().getContextClassLoader();
        try (URLClassLoader loader =
                new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            Thread.currentThread().setContextClassLoader(loader);
            Method run = loader.loadClass(MAIN)
                    .getDeclaredMethod("run", PrintWriter.class, PrintWriter.class, String[].class);
            run.setAccessible(true);
            for (Map.Entry<String, Path> log : logs.entrySet()) {
                StringWriter report = new StringWriter();
                String[] arguments = {
                    "analyze", "--format", "json", log.getValue().toString()
                };
                run.invoke(null, new PrintWriter(report), new PrintWriter(System.err, true, UTF_8), arguments);
                assertThat(found.get(log.getKey()))
                        .as(log.getKey())
                        .isEqualTo(Json.read(report.toString(), JsonNode.class)
                                .get("findings")
                                .valueStream()
                                .map(Fixtures::finding)
                                .toList());
            }
        } finally {
            Thread.currentThread().setContextClassLoader(own);
        }
    }
}
