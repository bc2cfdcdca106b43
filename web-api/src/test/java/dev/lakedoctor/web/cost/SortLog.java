package dev.lakedoctor.web.cost;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lakedoctor.core.internal.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;

/** A log of {@code fixtures/cost}, changed into another run's. */
record SortLog(String text) {
    private static final Pattern TIME = Pattern.compile("\\b1798697\\d{6}\\b");

    static SortLog of(boolean fixed, String job, String id, Instant start) throws IOException {
        Path file = Path.of(
                System.getProperty("lakedoctor.root"), "fixtures/cost", fixed ? "spills-fixed.gz" : "spills.gz");
        try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
            String log = new String(in.readAllBytes(), UTF_8).replaceAll("local-\\d{13}", id);
            long shift = start.toEpochMilli()
                    - Long.parseLong(log.replaceFirst("(?s).*?\"App ID\":\"[^\"]*\",\"Timestamp\":(\\d+).*", "$1"));
            return new SortLog(TIME.matcher(log)
                    .replaceAll(time -> Long.toString(Long.parseLong(time.group()) + shift))
                    .replace("\"sort-events\"", Json.write(job)));
        }
    }

    /** As if one executor of that size had run it on YARN, in cluster mode. */
    SortLog onYarn(String team, int cores, int heapGib, int driverCores) {
        String settings = "\"spark.master\":\"yarn\",\"spark.team\":\"" + team + "\",\"spark.executor.memory\":\""
                + heapGib + "g\",\"spark.driver.cores\":\"" + driverCores + "\"";
        return new SortLog(text.replace("\"spark.master\":\"local[2]\"", settings)
                .replace("deployMode\":\"client\"", "deployMode\":\"cluster\"")
                .replace("\"Executor ID\":\"driver\"", "\"Executor ID\":\"1\"")
                .replace("\"Total Cores\":2", "\"Total Cores\":" + cores));
    }

    /** With one more executor, which dynamic allocation added and then gave back. */
    SortLog withExecutor(Instant from, Instant to) {
        String end = "{\"Event\":\"SparkListenerApplicationEnd\"";
        return new SortLog(text.replace(end, """
                {"Event":"SparkListenerExecutorAdded","Timestamp":%d,"Executor ID":"2","Executor Info":{"Host":"b","Total Cores":4}}
                {"Event":"SparkListenerExecutorRemoved","Timestamp":%d,"Executor ID":"2","Removed Reason":"idle"}
                """.formatted(from.toEpochMilli(), to.toEpochMilli()) + end));
    }

    /** As a shell, which its user left open until that time. */
    SortLog leftOpen(Instant until) {
        return new SortLog(
                text.replace("\"spark.team\":", "\"spark.repl.class.uri\":\"spark://a:1/classes\",\"spark.team\":")
                        .replaceFirst("(?<=ApplicationEnd\",\"Timestamp\":)\\d+", Long.toString(until.toEpochMilli())));
    }

    /** With the exit code that Spark 4 logs for a failure. */
    SortLog failed() {
        return new SortLog(text.replace("ApplicationEnd\",", "ApplicationEnd\",\"ExitCode\":1,"));
    }
}
