package dev.lakedoctor.core.internal.rules.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdInputStream;
import dev.lakedoctor.core.evidence.Evidence;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.facts.Facts;
import dev.lakedoctor.core.facts.run.OmittedWork;
import dev.lakedoctor.core.facts.run.Query;
import dev.lakedoctor.core.facts.run.Run;
import dev.lakedoctor.core.facts.run.Status;
import dev.lakedoctor.core.facts.run.Totals;
import dev.lakedoctor.core.internal.json.Json;
import dev.lakedoctor.core.report.Check;
import dev.lakedoctor.core.report.Confidence;
import dev.lakedoctor.core.report.Finding;
import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.core.report.Severity;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Runs with more SQL statements than their facts can keep in detail. */
class ManyStatementsTest {
    private static final long START = 1_700_000_000_000L;
    private static final int STATEMENTS = 3_000;
    private static final Pattern NUMBERS = Pattern.compile(
            "(\"(?:Stage ID|Job ID|executionId|rootExecutionId|spark\\.sql\\.execution(?:\\.root)?\\.id|time"
                    + "|(?:Submission|Completion|Launch|Finish) Time)\":\"?|\"Stage IDs\":\\[)([\\d,]*\\d)");

    private final StringBuilder log = new StringBuilder();
    private long now = START;

    @Test
    void aThriftServersFactsStaySmallAndItsTotalsExact() throws IOException {
        String once;
        try (InputStream in =
                new ZstdInputStream(Files.newInputStream(SlowLogs.file("../thrift-server/queries.zstd")))) {
            once = new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.contains("thriftserver.ui")
                            && !line.contains("AdaptiveExecutionUpdate")
                            && !line.contains("ApplicationEnd"))
                    .collect(Collectors.joining("\n", "", "\n"));
        }
        Run single = read(once).runs().get(0);
        int turns = 40;
        for (int turn = 0; turn < turns; turn++) {
            log.append(shifted(once, turn));
        }
        Facts facts = read(log.toString());
        Run run = facts.runs().get(0);

        assertThat(single.coverage().omittedWork()).isNull();
        assertThat(Json.write(facts).length()).isBetween(6_000_000, 10_000_000);
        Totals each = single.totals();
        assertThat(run.totals())
                .isEqualTo(new Totals(
                        turns * each.jobs(),
                        turns * each.stages(),
                        turns * each.tasks(),
                        turns * each.failedTasks(),
                        turns * each.executorRunTimeMs(),
                        turns * each.shuffleReadBytes(),
                        turns * each.shuffleWriteBytes(),
                        turns * each.diskSpillBytes()));
        assertThat(run.queries().size() + run.coverage().omittedQueries())
                .isEqualTo((long) turns * single.queries().size());
        assertThat(failures(run)).isEqualTo(turns * failures(single)).isPositive();
        assertThat(run.jobs())
                .allMatch(
                        job -> job.queryId() == null || run.query(job.queryId()).isPresent());
        assertThat(run.queries())
                .allMatch(query ->
                        query.jobIds().stream().allMatch(id -> run.job(id).isPresent()));
        assertThat(SlowLogs.report(facts, Map.of()).runs().get(0).omitted())
                .anyMatch(phrase -> phrase.startsWith("the detail of"));
    }

    @Test
    void aRareFailureOrWriteAndALongStatementOutlastThoseThatRepeat() {
        begin();
        start(STATEMENTS, "Project");
        for (int id = 0; id < STATEMENTS; id++) {
            String table = id == 2_000 ? "rare" : "usual";
            String error = id == 2_001 ? "rare" : id % 3 == 1 ? "usual " + id : "";
            start(id, id % 3 == 2 ? "AppendData " + table : "Project");
            job(id, 100, 0);
            end(id, error);
        }
        end(STATEMENTS, "");
        Run run = read(log.toString()).runs().get(0);

        assertThat(run.queries())
                .extracting(Query::id)
                .contains(1L, 2L, 2_000L, 2_001L, (long) STATEMENTS)
                .doesNotContain(1_501L, 1_502L);
        OmittedWork omitted = run.coverage().omittedWork();
        assertThat(omitted.failures() + failures(run)).isEqualTo(1_001);
        assertThat(omitted.writes()).isPositive();
    }

    @Test
    void aSymptomOfEveryStatementIsStillAWarning() {
        begin();
        for (int id = 0; id < STATEMENTS; id++) {
            statement(id, 20_000, 10_000);
        }
        Finding finding = SlowLogs.finding(report(), "run/gc-pressure");

        assertThat(finding.severity()).isEqualTo(Severity.WARNING);
        assertThat(finding.confidence()).isEqualTo(Confidence.LIKELY);
        assertThat(finding.atStake().timeMs()).isBetween(STATEMENTS * 7_000L, STATEMENTS * 11_000L);
    }

    @Test
    void aSymptomOfOnlyTheSlowestIsWeighedAgainstAllTheWork() {
        begin();
        for (int id = 0; id < STATEMENTS; id++) {
            statement(id, id == 5 ? 400_000 : 1_000, id == 5 ? 300_000 : 0);
        }
        Report report = report();

        assertThat(SlowLogs.finding(report, "run/gc-pressure").severity()).isEqualTo(Severity.INFO);
        assertThat(report.checks())
                .filteredOn(check -> check.name().equals("run/spill"))
                .extracting(Check::outcome)
                .containsExactly(Check.Result.NOT_CHECKED);
    }

    @Test
    void coresThatStatementsLeftOutWereUsingAreNotCalledIdle() {
        begin();
        start(STATEMENTS, "Project");
        submit(STATEMENTS);
        for (int id = 0; id < STATEMENTS; id++) {
            statement(id, 1_000, 0);
        }
        complete(STATEMENTS, 1_000, 0);
        end(STATEMENTS, "");
        Report report = report();

        assertThat(report.findings()).extracting(Finding::id).doesNotContain("run/executor-wait", "run/driver-gap");
        assertThat(report.checks())
                .filteredOn(check -> check.name().equals("run/executor-wait"))
                .extracting(Check::outcome)
                .containsExactly(Check.Result.NOT_CHECKED);
    }

    private static long failures(Run run) {
        return run.queries().stream()
                .filter(query -> query.status() == Status.FAILED)
                .count();
    }

    /** The same events under later ids and times. */
    private static String shifted(String events, int turn) {
        return NUMBERS.matcher(events)
                .replaceAll(found -> found.group(1)
                        + Pattern.compile(",")
                                .splitAsStream(found.group(2))
                                .map(number -> String.valueOf(Long.parseLong(number) + turn * 100_000L))
                                .collect(Collectors.joining(",")));
    }

    private static Facts read(String text) {
        return SlowLogs.ANALYZER.read(
                List.of(Evidence.stream("log", new ByteArrayInputStream(text.getBytes(UTF_8)))), Options.defaults());
    }

    private Report report() {
        event("SparkListenerApplicationEnd", "'Timestamp':" + now);
        return SlowLogs.report(read(log.toString()), Map.of());
    }

    private void begin() {
        event("SparkListenerLogStart", "'Spark Version':'3.5.7'");
        event("SparkListenerApplicationStart", "'App Name':'Thrift JDBC/ODBC Server','Timestamp':" + now);
        event("SparkListenerExecutorAdded", "'Executor ID':'1','Executor Info':{'Total Cores':1},'Timestamp':" + now);
    }

    private void statement(int id, long taskMs, long gcMs) {
        start(id, "Project");
        job(id, taskMs, gcMs);
        end(id, "");
    }

    private void start(int id, String top) {
        event(
                "org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionStart",
                "'executionId':" + id + ",'time':" + now + ",'physicalPlanDescription':'" + "plan ".repeat(1_500)
                        + "','sparkPlanInfo':{'nodeName':'" + top + "','simpleString':'" + top + "'}");
    }

    private void end(int id, String error) {
        event(
                "org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionEnd",
                "'executionId':" + id + ",'time':" + now + ",'errorMessage':'" + error + "'");
    }

    private void job(int id, long taskMs, long gcMs) {
        submit(id);
        complete(id, taskMs, gcMs);
    }

    private void submit(int id) {
        event(
                "SparkListenerJobStart",
                "'Job ID':" + id + ",'Submission Time':" + now + ",'Stage IDs':[" + id
                        + "],'Properties':{'spark.sql.execution.id':'" + id + "'}");
        event(
                "SparkListenerStageSubmitted",
                "'Stage Info':{'Stage ID':" + id + ",'Number of Tasks':1,'Submission Time':" + now + "}");
    }

    private void complete(int id, long taskMs, long gcMs) {
        event(
                "SparkListenerTaskEnd",
                "'Stage ID':" + id
                        + ",'Task End Reason':{'Reason':'Success'},'Task Info':{'Executor ID':'1','Launch Time':" + now
                        + ",'Finish Time':" + (now + taskMs) + "},'Task Metrics':{'Executor Run Time':" + taskMs
                        + ",'JVM GC Time':" + gcMs + "}");
        now += taskMs;
        event("SparkListenerStageCompleted", "'Stage Info':{'Stage ID':" + id + ",'Completion Time':" + now + "}");
        event(
                "SparkListenerJobEnd",
                "'Job ID':" + id + ",'Completion Time':" + now + ",'Job Result':{'Result':'JobSucceeded'}");
    }

    private void event(String kind, String fields) {
        log.append(("{'Event':'" + kind + "'," + fields + "}\n").replace('\'', '"'));
    }
}
