package dev.lakedoctor.eventlog;

import static dev.lakedoctor.eventlog.OrdersLog.read;
import static dev.lakedoctor.eventlog.OrdersLog.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.facts.run.Batch;
import dev.lakedoctor.core.facts.run.Job;
import dev.lakedoctor.core.facts.run.Query;
import dev.lakedoctor.core.facts.run.Run;
import dev.lakedoctor.core.facts.run.Stage;
import dev.lakedoctor.core.facts.run.Status;
import dev.lakedoctor.core.facts.run.TaskCounts;
import dev.lakedoctor.core.facts.run.TaskFailure;
import dev.lakedoctor.core.facts.run.Totals;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs that are too long or too rare to keep a real log of. Single quotes in the lines stand for double ones. */
class UnusualRunsTest {
    private static final long START = 1_700_000_000_000L;

    @TempDir
    Path folder;

    private final StringBuilder log = new StringBuilder();

    @Test
    void aLongStreamKeepsEveryRowAndTheDetailOfItsLatestSlowestAndFailedBatches() throws IOException {
        for (int batch = 0; batch < 1000; batch++) {
            String properties = "'sql.streaming.queryId':'q','streaming.sql.batchId':'" + batch + "'";
            job(batch, batch == 300 ? 900 : 10 + batch / 10, batch == 7 ? "JobFailed" : "JobSucceeded", properties);
        }
        Run run = run(folder, log.toString());

        assertThat(run.totals()).isEqualTo(new Totals(1000, 1000, 1000, 0, 5000, 0, 0, 0));
        assertThat(run.batches()).hasSize(1000).allMatch(batch -> batch.tasks() == 1 && batch.runTimeMs() == 5);
        assertThat(run.stages())
                .extracting(Stage::id)
                .contains(7, 300, 900, 999)
                .doesNotContain(8, 301)
                .hasSize(151);
        assertThat(run.batches()).filteredOn(Batch::detailed).hasSize(151);
        assertThat(run.coverage().omittedStages()).isEqualTo(849);
        assertThat(run.job(300).orElseThrow().followsOmitted()).isTrue();
        assertThat(run.job(999).orElseThrow().followsOmitted()).isFalse();
    }

    @Test
    void aLongRunWithoutBatchesIsBoundedToo() throws IOException {
        for (int id = 0; id < 16_000; id++) {
            job(id, id == 5 ? 900 : 10, "JobSucceeded", "");
        }
        Run run = run(folder, log.toString());

        assertThat(run.totals().tasks()).isEqualTo(16_000);
        assertThat(run.jobs().size() + run.coverage().omittedJobs()).isEqualTo(16_000);
        assertThat(run.coverage().omittedJobs()).isPositive();
        assertThat(run.job(5)).isPresent();
    }

    @Test
    void aWindowKeepsTheJobsThatBeganInIt() throws IOException {
        for (int id = 0; id < 10; id++) {
            job(id, 500, "JobSucceeded", "");
        }
        Path file = Files.writeString(folder.resolve("log"), log);
        Run run = read(file, window(2_100, 5_100)).runs().get(0);

        assertThat(run.jobs()).extracting(Job::id).containsExactly(3, 4, 5);
        assertThat(run.totals()).isEqualTo(new Totals(3, 3, 3, 0, 15, 0, 0, 0));
        assertThat(run.durationMs()).isEqualTo(3_000);
        assertThatThrownBy(() -> read(file, window(60_000, 70_000)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("runs from 2023-11-14T22:13:20Z");
    }

    @Test
    void eachWayForATaskToEndIsCountedAsSparkCountsIt() throws IOException {
        line("{'Event':'SparkListenerStageSubmitted','Stage Info':{'Stage ID':0,'Submission Time':%d}}", START);
        taskEnd(0, START, 10, "'Success'");
        taskEnd(0, START, 10, "'Resubmitted'");
        taskEnd(0, START, 20, "'TaskKilled'");
        taskEnd(0, START, 30, "'TaskCommitDenied'");
        taskEnd(0, START, 50, "'FetchFailed','Block Manager Address':{'Executor ID':'7','Host':'b'},'Message':'gone'");
        taskEnd(0, START, 40, "'ExecutorLostFailure','Executor ID':'7','Loss Reason':'exit 137'");
        line("{'Event':'SparkListenerStageSubmitted','Stage Info':{'Stage ID':1}}");
        line("{'Event':'SparkListenerStageCompleted','Stage Info':{'Stage ID':1}}");
        Run run = run(folder, log.toString());

        assertThat(run.totals()).isEqualTo(new Totals(0, 1, 6, 3, 30, 0, 0, 0));
        assertThat(run.stages())
                .extracting(Stage::status, Stage::tasks)
                .containsExactly(tuple(Status.UNFINISHED, new TaskCounts(1, 2, 2, 1, 0, 10, 90, 50, 10, 0)));
        assertThat(run.taskFailures())
                .extracting(TaskFailure::kind, TaskFailure::blamedExecutorId)
                .containsExactly(
                        tuple(TaskFailure.Kind.RESUBMITTED, "1"),
                        tuple(TaskFailure.Kind.EXECUTOR_LOST, "7"),
                        tuple(TaskFailure.Kind.FETCH_FAILED, "7"));
    }

    @Test
    void aQueryThatFailedInPlanningHasOnlyAnEnd() throws IOException {
        String end = "{'Event':'org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionEnd','executionId':%d,"
                + "'time':%d,'errorMessage':'%s'}";
        line(end, 1, START, "");
        line(end, 2, START, "no such table");

        assertThat(run(folder, log.toString()).queries())
                .extracting(Query::id, Query::status, Query::error)
                .containsExactly(tuple(2L, Status.FAILED, "no such table"));
    }

    @Test
    void aHugeTraceKeepsItsCausesAndADeepPlanItsTop() throws IOException {
        String frames = "\\n\\tat a.B.c(B.java:1)".repeat(20_000);
        taskEnd(
                0,
                START,
                1,
                "'ExceptionFailure','Full Stack Trace':'a.Outer" + frames + "\\nCaused by: a.Inner" + frames + "'");
        line(
                "{'Event':'org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionStart','sparkPlanInfo':%s}",
                "{'nodeName':'Union','children':[".repeat(2_000) + "]}".repeat(2_000));
        Run run = run(folder, log.toString());

        assertThat(run.taskFailures().get(0).trace())
                .contains("Caused by: a.Inner")
                .hasSizeLessThan(2_000);
        assertThat(run.queries().get(0).plan()).hasSizeBetween(100, 1_000);
    }

    private static Options window(long fromMs, long toMs) {
        return Options.defaults().withWindow(Instant.ofEpochMilli(START + fromMs), Instant.ofEpochMilli(START + toMs));
    }

    /** A job of one stage and one task, which starts {@code id} seconds into the run. */
    private void job(int id, long durationMs, String result, String properties) {
        long start = START + id * 1000L;
        String stage = "'Stage Info':{'Stage ID':" + id + ",'Submission Time':" + start;
        line("{'Event':'SparkListenerJobStart','Job ID':" + id + ",'Submission Time':" + start + ",'Stage IDs':[" + id
                + "],'Properties':{" + properties + "}}");
        line("{'Event':'SparkListenerStageSubmitted'," + stage + "}}");
        taskEnd(id, start, durationMs, "'Success'");
        String completed = "'Completion Time':" + (start + durationMs);
        line("{'Event':'SparkListenerStageCompleted'," + stage + "," + completed + "}}");
        line("{'Event':'SparkListenerJobEnd','Job ID':" + id + "," + completed + ",'Job Result':{'Result':'" + result
                + "'}}");
    }

    private void taskEnd(int stage, long launchMs, long durationMs, String reason) {
        line("{'Event':'SparkListenerTaskEnd','Stage ID':" + stage + ",'Task End Reason':{'Reason':" + reason
                + "},'Task Info':{'Executor ID':'1','Host':'a','Launch Time':" + launchMs + ",'Finish Time':"
                + (launchMs + durationMs) + ",'Accumulables':[]},'Task Metrics':{'Executor Run Time':5}}");
    }

    @SuppressWarnings("AnnotateFormatMethod") // the annotation's library is not on the class path
    private void line(String json, Object... values) {
        log.append((values.length == 0 ? json : json.formatted(values)).replace('\'', '"'))
                .append('\n');
    }
}
