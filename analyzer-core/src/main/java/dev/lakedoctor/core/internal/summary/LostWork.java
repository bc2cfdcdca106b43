package dev.lakedoctor.core.internal.summary;

import dev.lakedoctor.core.facts.run.Batch;
import dev.lakedoctor.core.facts.run.Job;
import dev.lakedoctor.core.facts.run.Query;
import dev.lakedoctor.core.facts.run.Run;
import dev.lakedoctor.core.facts.run.Status;
import dev.lakedoctor.core.internal.derive.SessionKind;
import dev.lakedoctor.core.internal.derive.phases.RunPhases;
import dev.lakedoctor.core.internal.rules.failure.RunOutcomes;
import dev.lakedoctor.core.report.RunOutcome;
import dev.lakedoctor.core.report.run.SqlWrite;
import dev.lakedoctor.core.report.run.TableOperation;
import dev.lakedoctor.core.rule.Context;
import java.util.Optional;

/** Tells from when an attempt's work was for nothing, because it failed or was run again. */
final class LostWork {
    private LostWork() {}

    /** The time from which nothing that it did was kept, or nothing if it is not known to have been lost. */
    static Optional<Long> since(Run run, Context context) {
        RunOutcome outcome = RunOutcomes.of(run, context);
        boolean lost = outcome == RunOutcome.FAILED || (outcome != RunOutcome.SUCCEEDED && wasRunAgain(run, context));
        return lost ? Optional.of(lastKeptMs(run, context)) : Optional.empty();
    }

    private static boolean wasRunAgain(Run run, Context context) {
        for (Run other : context.facts().runs()) {
            if (run.applicationId() != null
                    && run.applicationId().equals(other.applicationId())
                    && other.coverage().fromMs() > run.coverage().fromMs()) {
                return true;
            }
        }
        return false;
    }

    /** The end of its last finished batch or write, or in a shell, of the last job that succeeded. */
    private static long lastKeptMs(Run run, Context context) {
        long keptMs = run.coverage().fromMs();
        for (Batch batch : run.batches()) {
            if (batch.reported() && batch.failedJobs() == 0) {
                keptMs = Math.max(keptMs, batch.startMs() + batch.durationMs());
            }
        }
        RunPhases phases = RunPhases.orUnknown(run, context);
        for (SqlWrite write : phases.writes()) {
            boolean finished = run.query(write.queryId()).map(Query::status).orElse(null) == Status.SUCCEEDED;
            keptMs = finished && !write.failed() ? Math.max(keptMs, write.startMs() + write.durationMs()) : keptMs;
        }
        for (TableOperation operation : phases.operations()) {
            if (operation.reached() == TableOperation.Reached.COMMITTED
                    && !operation.operation().equals("rollback")) {
                keptMs = Math.max(keptMs, operation.endMs());
            }
        }
        boolean shell = SessionKind.of(run) == SessionKind.INTERACTIVE;
        for (Job job : run.jobs()) {
            if (shell && job.status() == Status.SUCCEEDED) {
                keptMs = Math.max(keptMs, job.endMs());
            } else if (job.followsOmitted() && (shell || run.coverage().omitsWrites())) {
                // The work that was left out of the facts may have been kept.
                keptMs = Math.max(keptMs, job.startMs());
            }
        }
        return keptMs;
    }
}
