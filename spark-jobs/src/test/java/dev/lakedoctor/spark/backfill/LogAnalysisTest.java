package dev.lakedoctor.spark.backfill;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lakedoctor.core.Analyzer;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.evidence.Storage;
import dev.lakedoctor.core.internal.json.Json;
import dev.lakedoctor.spark.Fixtures;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogAnalysisTest {
    private static final Analyzer ANALYZER = Analyzer.load();
    private static final Duration LONG = Duration.ofMinutes(10);

    @TempDir
    Path logs;

    @Test
    void aLogThatHangsIsGivenUp() throws Exception {
        Analyzer hanging = before(() -> new Semaphore(0).tryAcquire(1, TimeUnit.DAYS));
        assertThat(analyse(hanging, Duration.ofMillis(50), "app", null)
                        .orElseThrow()
                        .error())
                .contains("--timeout-minutes");
    }

    @Test
    void aLogFailsForMemoryOnlyIfItRunsOutAlone() throws Exception {
        Fixtures.write(logs.resolve("app"), Fixtures.log("cost/spills.gz"));
        for (int shortages : List.of(1, 2)) {
            AtomicInteger left = new AtomicInteger(shortages);
            LogResult result = analyse(
                            before(() -> left.getAndDecrement() > 0 ? new long[Integer.MAX_VALUE] : null),
                            LONG,
                            "app",
                            null)
                    .orElseThrow();
            assertThat(result.report() == null).isEqualTo(shortages == 2);
            assertThat(String.valueOf(result.error()).contains("spark.executor.memory"))
                    .isEqualTo(shortages == 2);
        }
    }

    @Test
    void anUnfinishedLogSettlesAfterADayAndIsThenReadOnlyIfItChanges() throws Exception {
        String begun = Fixtures.log("cost/spills.gz")
                .lines()
                .limit(8)
                .collect(Collectors.joining("\n", "", "\n"))
                .replaceAll("\\b17(\\d{11})\\b", "16$1");
        Path log = Fixtures.write(logs.resolve("app.inprogress"), begun);
        assertThat(analyse(ANALYZER, LONG, "app.inprogress", null).orElseThrow().settled())
                .isFalse();
        Files.setLastModifiedTime(log, FileTime.from(Instant.now().minus(Duration.ofDays(2))));
        LogResult dead = analyse(ANALYZER, LONG, "app.inprogress", null).orElseThrow();
        assertThat(dead.settled()).isTrue();
        assertThat(analyse(ANALYZER, LONG, "app.inprogress", dead.files().state()))
                .isEmpty();
        Files.writeString(log, begun + "\n");
        assertThat(analyse(ANALYZER, LONG, "app.inprogress", dead.files().state()))
                .isPresent();
    }

    @Test
    void whatIsNoEventLogSaysSo() throws Exception {
        Files.copy(Fixtures.file("retries/heap.log.gz"), logs.resolve("driver.log.gz"));
        assertThat(analyse(ANALYZER, LONG, "driver.log.gz", null).orElseThrow().error())
                .contains("not a Spark event log");
        assertThat(analyse(ANALYZER, LONG, "gone", null).orElseThrow().error()).contains("no such file");
    }

    @Test
    void aListingGroupsAttemptsAndDatabricksFiles() throws IOException {
        for (String name : List.of(
                "application_1_2_1",
                "application_1_2_2.zstd",
                "c/eventlog",
                "c/eventlog-2026-01-02--03-00.gz",
                "eventlog_v2_r/events_1_r",
                "_temporary/x",
                ".a.crc")) {
            Fixtures.write(logs.resolve(name), "");
        }
        List<String> found = new ArrayList<>();
        LogListing.walk(
                Source.of(logs),
                line -> found.add(Json.read(line, LogListing.Entry.class).log().replace(logs + "/", "")));
        assertThat(found)
                .containsExactlyInAnyOrder("application_1_2", "application_1_2", "c/eventlog", "c/eventlog", "r");
    }

    @Test
    void everyColumnIsDocumented() throws IOException {
        String page = Files.readString(Fixtures.ROOT.resolve("docs/spark-jobs.md"));
        Stream.of(Tables.LOG, Tables.RUN, Tables.FINDING)
                .flatMap(List::stream)
                .forEach(field -> assertThat(page).contains("`" + field.name() + "`"));
    }

    private Optional<LogResult> analyse(Analyzer analyzer, Duration limit, String name, String unchanged)
            throws InterruptedException {
        PendingLog log = new PendingLog(logs + "/app", logs.toString(), "app", List.of(name), name, unchanged);
        return new LogAnalysis(analyzer, new LogAnalysis.Settings(Map.of(), null, null, "USD", limit)).of(log);
    }

    /** An analyzer that does something before each call to storage. */
    private static Analyzer before(Callable<?> step) {
        return ANALYZER.through(storage -> (Storage) Proxy.newProxyInstance(
                Storage.class.getClassLoader(), new Class<?>[] {Storage.class}, (proxy, method, arguments) -> {
                    step.call();
                    return method.invoke(storage, arguments);
                }));
    }
}
