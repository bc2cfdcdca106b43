package dev.lakedoctor.web.cost;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lakedoctor.core.report.Measurement;
import dev.lakedoctor.core.report.RunOutcome;
import dev.lakedoctor.web.findings.FixResult;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FixJudgesTest {
    private static final String ID = "run/spill";
    private static final String KEY = "spark.sql.shuffle.partitions";

    /** Each run is: whether it has the finding, the setting, its seconds, its input, and how it ended if not well. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            yes 2 100 50, no 8 60 50                               | WORKED          | 40 | gone from 1 run
            yes 2 90 50, yes 2 100 50, yes 2 500 50, no 8 60 50    | WORKED          | 40 | in 3 runs before
            yes 2 100 50, no 8 110 100                             | WORKED          |    | input grew to 200%
            yes 2 100 50, no 8 20 10                               | CANNOT_TELL_YET |    | shrank to 20%
            yes 2 100 50, no 8 20 10, no 8 60 50                   | WORKED          | 40 | gone from 1 run
            yes 2 100 50, no 8 99 50                               | CANNOT_TELL_YET |    | neither faster nor cheaper
            yes 2 100 50, no 8 5 50 FAILED                         | CANNOT_TELL_YET |    | failed
            yes 2 100 50, no 8 5 50 RUNNING                        | CANNOT_TELL_YET |    | reached its end
            yes 2 100 50, no 2 60 50, yes 2 100 50, no 8 60 50     | CANNOT_TELL_YET |    | came and went
            yes 2 100 50, no 8 60 50, yes 2 100 50, no 8 60 50     | CANNOT_TELL_YET |    | came and went
            no 8 60 50, yes 2 100 50, no 8 60 50                   | WORKED          | 40 | gone from 1 run
            yes 2 100 50, yes 8 100 50                             | DID_NOT_WORK    |    | still there
            yes 2 100 50, yes 8 80 50                              | DID_NOT_WORK    | 20 | still there
            yes 2 100 50, no 8 60 50, yes 8 100 50                 | DID_NOT_WORK    |    | still there
            yes 2 100 50, yes 8 200 150                            | CANNOT_TELL_YET |    | grew to 300%
            yes 2 100 50, yes 4 100 50, no 8 60 50                 | WORKED          | 40 | in 1 run before
            """)
    void judgesAJobsRuns(String runs, FixResult.Outcome outcome, Long seconds, String reason) {
        FixResult fix = JobFixJudge.judge(ID, runs(runs, ID)).orElseThrow();

        assertThat(fix.outcome()).isEqualTo(outcome);
        assertThat(fix.reason()).contains(reason);
        assertThat(fix.saving() == null ? null : fix.saving().durationMs() / 1000)
                .isEqualTo(seconds);
        assertThat(fix.changes())
                .singleElement()
                .matches(change -> change.advised() && change.after().equals("8"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "yes 2 100 50, yes 2 100 50",
                "yes 2 100 50, no 2 60 50",
                "yes 2 100 50, no 2 60 50, no 8 60 50",
                "no 2 100 50, yes 8 100 50"
            })
    void seesNoFixUnlessASettingChangedWhileTheFindingStood(String runs) {
        assertThat(JobFixJudge.judge(ID, runs(runs, ID))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"SUCCEEDED, WORKED", "UNKNOWN, CANNOT_TELL_YET", "FAILED, CANNOT_TELL_YET"})
    void aFailureIsFixedOnlyByAProvedSuccess(String ending, FixResult.Outcome outcome) {
        List<CostedRun> runs = runs("yes 2 10 5 FAILED, no 8 60 50 " + ending, "job/failure");

        assertThat(JobFixJudge.judge(ID, runs).orElseThrow().outcome()).isEqualTo(outcome);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            10 | 1000 | 0   | false | WORKED          | 500
            99 | 1000 | 500 | false | WORKED          |
            10 | 100  | 0   | false | CANNOT_TELL_YET |
            10 | 1000 | 300 | true  | DID_NOT_WORK    | 200
            5  | 1000 | 500 | true  | CANNOT_TELL_YET |
            10 | 1100 | 550 | true  |                 |
            """)
    void judgesATablesScans(
            String retained, long live, long old, boolean found, FixResult.Outcome outcome, Long freed) {
        Optional<FixResult> fix = new TableFixJudge(table("10", 1000, 500, true), table(retained, live, old, found))
                .judge(ID, ID, Instant.EPOCH);

        assertThat(fix.map(FixResult::outcome)).isEqualTo(Optional.ofNullable(outcome));
        assertThat(fix.map(FixResult::saving).map(FixResult.Saving::storedBytes))
                .isEqualTo(Optional.ofNullable(freed));
    }

    private static TableState table(String retained, long live, long old, boolean found) {
        return new TableState(
                Map.of("retained", retained),
                List.of(
                        Measurement.of("live bytes", (double) live, "bytes"),
                        Measurement.of("reclaimable bytes", (double) old, "bytes")),
                null,
                null,
                found ? finding("cleaner") : null,
                found ? old : 0);
    }

    private static ReportedFinding finding(String check) {
        return new ReportedFinding(check, "It is wrong", null, Set.of(KEY), true);
    }

    private static List<CostedRun> runs(String described, String check) {
        List<CostedRun> runs = new ArrayList<>();
        for (String run : described.split(", ", -1)) {
            String[] parts = run.split(" ", -1);
            RunOutcome outcome = parts.length > 4 ? RunOutcome.valueOf(parts[4]) : RunOutcome.UNKNOWN;
            long seconds = Long.parseLong(parts[2]);
            RunState state = new RunState(
                    Map.of(KEY, parts[1]),
                    parts[0].equals("yes") ? Map.of(ID, finding(check)) : Map.of(),
                    Set.of(),
                    outcome != RunOutcome.RUNNING,
                    false,
                    0,
                    Long.parseLong(parts[3]),
                    0);
            runs.add(new CostedRun(
                    Instant.ofEpochSecond(runs.size()),
                    seconds * 1000,
                    outcome,
                    seconds,
                    null,
                    state,
                    Set.of(),
                    Set.of(),
                    false));
        }
        return runs;
    }
}
