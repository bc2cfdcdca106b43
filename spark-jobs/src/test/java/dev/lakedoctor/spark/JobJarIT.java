package dev.lakedoctor.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.lakedoctor.core.Analyzer;
import dev.lakedoctor.core.evidence.Evidence;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.evidence.Rates;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.internal.json.Json;
import dev.lakedoctor.core.internal.smallfiles.SmallFilesRequest;
import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.core.report.SmallFilesReport;
import dev.lakedoctor.core.report.SmallFilesReport.Directory;
import dev.lakedoctor.table.smallfiles.SmallFilesAnalyzer;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The built jar under spark-submit. tools/backfill-trial runs it again beside the table formats' own jars, and on Spark 4. */
class JobJarIT {
    private static final String TOKEN = "a-token-for-the-jobs-test";
    private static final SmallFilesRequest REQUEST = SmallFilesRequest.of(2, "1k", null);

    @TempDir
    static Path work;

    private static Spark spark;

    @BeforeAll
    static void start() throws IOException {
        spark = new Spark(
                work,
                System.getProperty("spark.master", "local[2]"),
                "spark.eventLog.enabled=true",
                "spark.eventLog.compress=false",
                "spark.eventLog.dir=" + Files.createDirectory(work.resolve("own-logs")),
                // Storage that only the cluster's settings can reach.
                "spark.hadoop.fs.viewfs.mounttable.lake.link./all=" + work.toUri());
    }

    @AfterAll
    static void stop() {
        spark.close();
    }

    @Test
    void sparksClassPathGetsOnlyTheLauncher() throws IOException {
        try (JarFile jar = new JarFile(Spark.JAR.toFile())) {
            assertThat(jar.stream().filter(entry -> !entry.isDirectory()).map(JarEntry::getName))
                    .allMatch(name ->
                            name.matches("dev/lakedoctor/spark/launch/.*|lakedoctor-lib/.*\\.jar|META-INF/[^/]*"))
                    .noneMatch(name -> name.matches("lakedoctor-lib/(hadoop|slf4j|scala|spark-core).*"));
        }
    }

    @Test
    void aBackfillGivesTheAnalyzersFindingsAndDoesOnlyWhatIsMissing() throws IOException {
        Path logs = work.resolve("logs");
        String spills = Fixtures.log("cost/spills.gz");
        Map<String, List<Path>> applications = new TreeMap<>();
        for (String name : List.of("a.zstd", "b.lz4", "c.snappy", "2025/d")) {
            applications.put(name.replaceFirst("\\..*", ""), List.of(Fixtures.write(logs.resolve(name), spills)));
        }
        applications.put("e", List.of(Fixtures.roll(logs, "e", Fixtures.log("retries/heap.events.gz"))));
        Path first = Fixtures.write(logs.resolve("application_1_0001_1"), attempt("retries/result.events.gz", 1));
        Fixtures.write(logs.resolve("broken"), "{\"Event\":");
        Path out = work.resolve("out [1]");
        List<String> received = new CopyOnWriteArrayList<>();
        HttpServer service = service(received);
        Object[] backfill = {
            "backfill",
            "viewfs://lake/all/logs",
            "--output",
            out,
            "--core-hour-price",
            "2",
            "--server",
            "http://127.0.0.1:" + service.getAddress().getPort(),
            "--token-file",
            Files.writeString(work.resolve("token"), TOKEN + "\n")
        };
        try {
            assertThat(spark.run(backfill)).contains("Read 7 logs.", "has 7 logs, 1 with an error");
            assertThat(received).hasSize(6);

            // A second attempt arrives, and a killed job has left a batch that it did not commit.
            Path second = Fixtures.write(logs.resolve("application_1_0001_2"), attempt("retries/cured.events.gz", 2));
            applications.put("application_1_0001", List.of(first, second));
            Path batches = out.resolve("_lakedoctor/batches");
            FileUtils.copyDirectory(
                    batches.toFile().listFiles(File::isDirectory)[0],
                    batches.resolve("00000002-killed").toFile());
            assertThat(spark.run(backfill)).contains("Read 1 log.", "has 7 logs, 1 with an error");
            assertThat(received).hasSize(7);
        } finally {
            service.stop(0);
        }

        Path tables = Files.move(out, work.resolve("tables"));
        List<JsonNode> rows = spark.sql(
                "select 'finding' as row, * from parquet.`" + tables + "/findings` order by log, position",
                "select 'run' as row, * from parquet.`" + tables + "/runs` order by log, started_at",
                "select 'error' as row, * from parquet.`" + tables + "/logs` where error is not null");
        List<String> findings = new ArrayList<>();
        List<String> runs = new ArrayList<>();
        Options priced = Options.defaults().withRates(new Rates(2.0, null, null, "USD"));
        for (List<Path> paths : applications.values()) {
            Report report = Analyzer.load()
                    .analyze(
                            paths.stream()
                                    .map(path -> Evidence.path(path.toString()))
                                    .toList(),
                            priced);
            report.findings()
                    .forEach(finding -> findings.add(Fixtures.finding(Json.read(Json.write(finding), JsonNode.class))));
            report.runs()
                    .forEach(run -> runs.add(run.applicationId() + " "
                            + run.totals().tasks() + " " + run.cost().price() + " "
                            + run.equals(report.lastRun().orElseThrow())));
        }
        assertThat(only("finding", rows).map(Fixtures::finding)).isNotEmpty().containsExactlyElementsOf(findings);
        assertThat(only("run", rows)
                        .map(run -> run.get("application_id").asString() + " " + run.get("tasks") + " "
                                + run.get("price").asDouble() + " " + run.get("last_attempt")))
                .hasSize(7)
                .containsExactlyElementsOf(runs);
        assertThat(only("error", rows).map(log -> log.get("error").asString()))
                .singleElement()
                .asString()
                .contains("logs/broken: ");
        assertThat(spark.log()).doesNotContain(TOKEN);
        for (File own : FileUtils.listFiles(work.resolve("own-logs").toFile(), null, true)) {
            assertThat(FileUtils.readFileToString(own, StandardCharsets.ISO_8859_1))
                    .doesNotContain(TOKEN);
        }
    }

    @Test
    void aCensusIsSmallFilesWithTablesCountedByTheirLiveFiles() throws IOException {
        Path lake = work.resolve("lake");
        for (int file = 0; file < 30; file++) {
            String directory = List.of("events/day=1", "events/day=2", "a b+c%/é", "events", "events/_temporary/0")
                    .get(file % 5);
            String name = "/part-%05d-%08d-0000-0000-0000-000000000000.csv".formatted(file, file % 4);
            Fixtures.write(lake.resolve(directory + name), "x".repeat(60 * file));
        }
        Fixtures.write(lake.resolve("checkpoint/offsets/0"), "v1");
        Fixtures.write(lake.resolve("checkpoint/commits/0"), "v1");
        SmallFilesReport plain = SmallFilesAnalyzer.of(Source.of(lake), REQUEST, Options.defaults());
        assertThat(plain.plan().steps()).isNotEmpty();
        assertThat(census(lake)).isEqualTo(plain);

        List<Directory> expected = new ArrayList<>(plain.directories());
        long files = plain.total().files();
        for (String format : List.of("delta", "iceberg", "hudi-mor-v9")) {
            Source table = Source.of(Fixtures.table(format, lake.resolve("db/" + format)));
            Directory own = SmallFilesAnalyzer.of(table, SmallFilesRequest.of(0, "1m", null), Options.defaults())
                    .total();
            expected.add(new Directory(
                    "db/" + format, own.files(), own.bytes(), own.smallFiles(), own.smallBytes(), own.filesSaved()));
            files += own.files();
        }
        expected.removeAll(plain.directories());
        plain = SmallFilesAnalyzer.of(Source.of(lake), SmallFilesRequest.of(2, "1m", null), Options.defaults());
        expected.addAll(plain.directories());
        for (String format : System.getProperty("inventories", "CSV").split(",", -1)) {
            SmallFilesReport whole = format.equals("none")
                    ? census(lake, "1m")
                    : census(lake, "1m", "--inventory", inventory(lake, format), "--inventory-prefix", "warehouse");
            assertThat(whole.directories()).as(format).containsExactlyInAnyOrderElementsOf(expected);
            assertThat(whole.total().files()).isEqualTo(files);
            assertThat(whole.plan()).isEqualTo(plain.plan());
            assertThat(whole.why().makers()).isEqualTo(plain.why().makers());
            assertThat(whole.notes()).anyMatch(note -> note.contains("the live files of 3 tables"));
        }
    }

    private static SmallFilesReport census(Path lake) throws IOException {
        return census(lake, "1k");
    }

    private static SmallFilesReport census(Path lake, String smallBelow, Object... more) throws IOException {
        Stream<Object> usual = Stream.of("census", lake, "--depth", 2, "--small-below", smallBelow, "--format", "json");
        return Json.read(spark.run(Stream.concat(usual, Stream.of(more)).toArray()), SmallFilesReport.class);
    }

    /** An inventory of a bucket that has the lake under warehouse, with old versions, deleted objects and other keys. */
    private static Path inventory(Path lake, String format) throws IOException {
        StringBuilder rows = new StringBuilder();
        String row = "\"bucket\",\"%s\",\"v\",\"%s\",\"%s\",\"%s\"\n";
        for (File file : FileUtils.listFiles(lake.toFile(), null, true)) {
            String key = URLEncoder.encode("warehouse/" + lake.relativize(file.toPath()), UTF_8)
                    .replace("%2F", "/");
            rows.append(row.formatted(key, true, false, file.length())).append(row.formatted(key, false, false, 1));
        }
        rows.append(row.formatted("warehouse/events/deleted.csv", true, true, ""))
                .append(row.formatted("warehouse/events/deleted.csv", false, false, 1))
                .append(row.formatted("warehouse/events/", true, false, 0))
                .append(row.formatted("warehouse/events/metadata/", true, false, 0))
                .append(row.formatted("warehouse2/other.csv", true, false, 1));
        Path configuration = work.resolve("inventory-" + format);
        Path csv = Fixtures.write(configuration.resolve("data/list.csv.gz"), rows.toString());
        Path list = csv;
        if (!format.equals("CSV")) {
            Path written = configuration.resolve("written");
            spark.sql("insert overwrite directory '" + written + "' using " + format
                    + " select _c0 as bucket, url_decode(_c1) as key, _c2 as version_id, boolean(_c3) as is_latest,"
                    + " boolean(_c4) as is_delete_marker, bigint(_c5) as size from csv.`" + csv + "`");
            File part = written.toFile().listFiles((folder, name) -> name.startsWith("part-"))[0];
            list = Files.move(part.toPath(), csv.resolveSibling("list." + format.toLowerCase(Locale.ROOT)));
        }
        return Fixtures.write(
                configuration.resolve("2026-01-02T01-00Z/manifest.json"),
                Json.write(Map.of(
                        "sourceBucket",
                        "bucket",
                        "creationTimestamp",
                        "1767315600000",
                        "fileFormat",
                        format,
                        "fileSchema",
                        format.equals("CSV")
                                ? "Bucket, Key, VersionId, IsLatest, IsDeleteMarker, Size"
                                : "struct<key:string,size:bigint>",
                        "files",
                        List.of(Map.of("key", "reports/bucket/all/data/" + list.getFileName())))));
    }

    private static String attempt(String fixture, int number) throws IOException {
        return Fixtures.renamed(Fixtures.log(fixture), "application_1_0001")
                .replace("\"App ID\":", "\"App Attempt ID\":\"" + number + "\",\"App ID\":");
    }

    private static Stream<JsonNode> only(String kind, List<JsonNode> rows) {
        return rows.stream().filter(row -> row.get("row").asString().equals(kind));
    }

    /** Takes runs as the service does, if they come with the token. */
    private static HttpServer service(List<String> received) throws IOException {
        HttpServer server =
                HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
        server.createContext("/api/v1/backfilled-runs", exchange -> {
            JsonNode request = Json.read(new String(exchange.getRequestBody().readAllBytes(), UTF_8), JsonNode.class);
            boolean known =
                    ("Bearer " + TOKEN).equals(exchange.getRequestHeaders().getFirst("Authorization"));
            if (known && request.has("facts")) {
                received.add(request.get("application").asString());
            }
            exchange.sendResponseHeaders(!known ? 401 : request.has("facts") ? 200 : 400, 0);
            exchange.getResponseBody().write("{\"detail\": \"Noted.\"}".getBytes(UTF_8));
            exchange.close();
        });
        server.start();
        return server;
    }
}
