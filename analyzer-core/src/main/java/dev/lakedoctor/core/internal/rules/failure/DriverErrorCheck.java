package dev.lakedoctor.core.internal.rules.failure;

import dev.lakedoctor.core.facts.Facts;
import dev.lakedoctor.core.facts.log.Log;
import dev.lakedoctor.core.facts.run.Run;
import dev.lakedoctor.core.report.RunOutcome;
import dev.lakedoctor.core.rule.Context;
import dev.lakedoctor.core.rule.Outcome;
import dev.lakedoctor.core.rule.Rule;
import dev.lakedoctor.core.rule.Scope;
import java.util.Optional;

/** Keeps a clean log from passing for proof of success: a job can die on the driver and leave no mark in it. */
final class DriverErrorCheck implements Rule<Facts> {
    private static final String GIVE_STATUS =
            "give its exit status (--exit-status N, or exitStatus in the API; `lakedoctor run` records it).";
    private static final String ADD_RECORD =
            "add the driver's own log (yarn logs -applicationId ID, or kubectl logs POD)"
                    + " and the cluster manager's record: kubectl describe pod POD, or the output of a spark-submit that waited";

    @Override
    public String name() {
        return "job/driver-errors";
    }

    @Override
    public Scope<Facts> scope() {
        return Scope.ALL;
    }

    @Override
    public Outcome check(Facts facts, Context context) {
        ApplicationAttempts attempts = ErrorsByAttempt.of(context).attempts();
        ApplicationAttempt last = attempts.last();
        if (last.endedByError()) {
            return Outcome.clear("The evidence contains the job's error");
        }
        if (last.succeeded()) {
            return Outcome.clear(last.status.orElseThrow().statement());
        }
        if (last.failed()) {
            return Outcome.notChecked("the driver's output, with the error that ended the job");
        }
        Optional<Run> run = facts.lastRun();
        if (run.isPresent() && RunOutcomes.of(run.get(), context) == RunOutcome.RUNNING) {
            return Outcome.notChecked(
                    "the end of the run", "The application is still running. Analyse it again when it has ended.");
        }
        if (FinalStatus.hidesDriver(last.run, last.texts)) {
            return Outcome.notChecked(
                    "the cluster manager's record of how the driver ended",
                    "The driver ran on the cluster, where spark-submit can exit with 0 after a failure. To learn how the job ended, "
                            + ADD_RECORD + ".");
        }
        if (run.isEmpty() && last.texts.stream().noneMatch(Log::fromStart)) {
            return Outcome.notChecked("a Spark event log or a driver's log, and the job's exit status");
        }
        if (last.texts.stream().anyMatch(log -> log.role() != Log.Role.EXECUTOR)) {
            return Outcome.notChecked(
                    "the job's exit status, since Spark logs the same clean stop after a failure",
                    "Spark logs the same clean stop whether or not the job failed. To prove how it ended, "
                            + GIVE_STATUS);
        }
        return Outcome.notChecked(
                "the job's exit status or the driver's log, since many errors on the driver do not show in an event log",
                (attempts.others().isEmpty() ? "" : "A log in this evidence is of another application. ")
                        + "An error on the driver does not show in an event log. To learn how the job ended, add the driver's output or "
                        + GIVE_STATUS);
    }
}
