package dev.lakedoctor.web.jobs;

import static dev.lakedoctor.web.jobs.NightlyRun.Fault.NONE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lakedoctor.core.Analyzer;
import dev.lakedoctor.core.evidence.Evidence;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.internal.json.Json;
import dev.lakedoctor.web.Client;
import dev.lakedoctor.web.TestServer;
import dev.lakedoctor.web.analyses.Analyses;
import dev.lakedoctor.web.analyses.Analysis;
import dev.lakedoctor.web.analyses.AnalysisFinished;
import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.database.Row;
import dev.lakedoctor.web.findings.ChainChanged;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.springframework.transaction.TransactionStatus;
import org.springframework.transaction.support.TransactionTemplate;
import tools.jackson.databind.node.ObjectNode;

/** Runs of one job, whose analyses finish in every possible order, each tried from a savepoint of one transaction. */
abstract class RunArrivals {
    private static final Analyzer ANALYZER = Analyzer.load();

    final TestServer server = TestServer.shared();
    final Database database = server.bean(Database.class);
    final TransactionTemplate transaction = server.bean(TransactionTemplate.class);
    final String name = "order" + UUID.randomUUID().toString().replaceAll("[^a-f]", "");
    private final UUID job = JobIds.of(name);
    final List<Analysis> settled = new ArrayList<>();
    private final Instant origin = Instant.now().minus(Duration.ofHours(20));
    boolean queuedTogether;

    @BeforeEach
    void awaitTheLogsOfOtherTests() {
        Client.eventually(
                () -> database.count("select count(*) from analyses where source = 'watch' and finished_at is null"),
                unfinished -> unfinished == 0);
    }

    void inEveryOrder(List<Analysis> arrivals, Consumer<String> check) {
        List<String> orders = new ArrayList<>();
        transaction.executeWithoutResult(status -> {
            status.setRollbackOnly();
            settled.forEach(this::onAnalysisFinished);
            arrivals.stream()
                    .filter(arrival -> queuedTogether)
                    .forEach(arrival ->
                            database.update("update analyses set finished_at = null where id = ?", arrival.id()));
            arrive(arrivals, "", status, check.andThen(orders::add));
        });
        assertThat((long) orders.size())
                .isEqualTo(LongStream.rangeClosed(1, arrivals.size()).reduce(1, Math::multiplyExact));
    }

    /** An order is named by the place that each arrival had in the list. */
    private void arrive(List<Analysis> all, String order, TransactionStatus status, Consumer<String> check) {
        if (order.length() == all.size()) {
            check.accept(order);
        }
        for (int next = 0; next < all.size(); next++) {
            if (!order.contains("" + next)) {
                Object before = status.createSavepoint();
                onAnalysisFinished(all.get(next));
                arrive(all, order + next, status, check);
                status.rollbackToSavepoint(before);
                status.releaseSavepoint(before);
            }
        }
    }

    void onAnalysisFinished(Analysis analysis) {
        database.update("update analyses set finished_at = now() where id = ?", analysis.id());
        server.bean(JobRuns.class).onAnalysisFinished(new AnalysisFinished(analysis, null, false));
    }

    /** Runs start half a minute apart. */
    NightlyRun run(NightlyRun.Fault fault, long number, int seconds) {
        Instant start = origin.plusSeconds(30 * number);
        return new NightlyRun(fault, name, "local-" + start.toEpochMilli(), start, Duration.ofSeconds(seconds));
    }

    /** A run that went well, of which there is only the event log. */
    Analysis passed(long number) {
        return analysed(run(NONE, number, 20));
    }

    Analysis analysed(NightlyRun run) {
        return watched(Options.defaults(), evidence("events", run.eventLog()));
    }

    Analysis withOutput(NightlyRun run) {
        return watched(Options.defaults(), evidence("events", run.eventLog()), evidence("driver.log", run.output()));
    }

    Analysis exited(NightlyRun run, int status) {
        return watched(Options.defaults().withExitStatus(status), evidence("events", run.eventLog()));
    }

    /** Hudi's streaming writes, as a run of this job. */
    Analysis stream(long number, Options options) {
        Path log = Path.of(System.getProperty("lakedoctor.root"), "fixtures/phases/streams-1.2.0.zstd");
        ObjectNode report = Json.read(
                Json.write(ANALYZER.analyze(List.of(Evidence.path(log.toString())), options)), ObjectNode.class);
        NightlyRun run = run(NONE, number, 0);
        report.withObject("/runs/0")
                .put("name", name)
                .put("applicationId", run.id())
                .put("startMs", run.start().toEpochMilli())
                .put("endMs", run.start().toEpochMilli());
        return stored(Json.write(report));
    }

    static Evidence evidence(String name, String text) {
        return Evidence.stream(name, new ByteArrayInputStream(text.getBytes(UTF_8)));
    }

    Analysis watched(Options options, Evidence... evidence) {
        return stored(Json.write(ANALYZER.analyze(List.of(evidence), options)));
    }

    /** Stores an analysis of a watched folder, of which its job has not yet heard. */
    private Analysis stored(String report) {
        UUID id = UUID.randomUUID();
        database.update(
                "insert into analyses (id, name, source, status, request, finished_at) values (?, ?, 'watch', 'done', '{}', now())",
                id,
                name);
        database.update("insert into analysis_results (id, report, facts) values (?, ?, '{}')", id, report);
        return server.bean(Analyses.class).get(id);
    }

    Job job() {
        return database.one("select * from jobs where id = ?", Row.as(Job.class), job)
                .orElseThrow();
    }

    String state() {
        return job().verdict().label() + " " + job().outcome().label();
    }

    List<String> open() {
        return database.list(
                "select key from tracked_findings where subject_id = ? and resolved_at is null and severity <> 'info' order by key",
                row -> row.text("key"),
                job);
    }

    List<String> events() {
        return alerts().stream().map(alert -> alert.replaceFirst(" .*", "")).toList();
    }

    List<String> alerts() {
        return database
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
