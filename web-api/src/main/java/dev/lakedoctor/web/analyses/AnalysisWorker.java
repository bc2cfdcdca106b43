package dev.lakedoctor.web.analyses;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.evidence.PastLimitException;
import dev.lakedoctor.core.internal.masking.Secrets;
import dev.lakedoctor.core.internal.read.Heap;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.web.api.InfrastructureFailures;
import dev.lakedoctor.web.api.Problem;
import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.work.AbandonedThreads;
import dev.lakedoctor.web.work.TimeLimit;
import dev.lakedoctor.web.work.Worker;
import dev.lakedoctor.web.work.WorkerPool;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.web.ErrorResponseException;

/** Takes a queued analysis to its end. Run twice for one analysis, it stores one result. */
@Component
final class AnalysisWorker implements Worker {
    static final String TASK = "analysis";

    private static final Logger LOG = LoggerFactory.getLogger(AnalysisWorker.class);

    /** Evidence that kills the process must not kill it for ever. After the first crash, an analysis runs alone. */
    private static final int MOST_CRASHES = 3;

    /** The same for a failure of the database that only looks transient. */
    private static final int MOST_ATTEMPTS = 8;

    private final UUID process = UUID.randomUUID();
    private final Database database;
    private final AnalysisRunner runner;
    private final AnalysisResults results;
    private final QueuedResponses responses;
    private final Spool spool;
    private final TimeLimit timeLimit;
    private final AnalysisTurns turns;
    private final AbandonedThreads abandoned;

    AnalysisWorker(
            Database database,
            AnalysisRunner runner,
            AnalysisResults results,
            QueuedResponses responses,
            Spool spool,
            TimeLimit timeLimit,
            AnalysisTurns turns,
            AbandonedThreads abandoned) {
        this.database = database;
        this.runner = runner;
        this.results = results;
        this.responses = responses;
        this.spool = spool;
        this.timeLimit = timeLimit;
        this.turns = turns;
        this.abandoned = abandoned;
    }

    @Override
    public String task() {
        return TASK;
    }

    @Override
    public List<WorkerPool> pools() {
        return List.of(WorkerPool.ANALYSES, WorkerPool.SCANS, WorkerPool.LOGS, WorkerPool.BACKLOG);
    }

    @Override
    public void work(String work) {
        UUID id = UUID.fromString(work);
        long crashes = countCrashes(id);
        if (crashes >= MOST_CRASHES) {
            results.fail(
                    id,
                    "The service died " + crashes + " times during this analysis, which ran alone after the first."
                            + " The likely cause is that the evidence needs more memory than the service's machine or"
                            + " container allows. Give that more memory, or give less evidence at a time.");
        } else if (!attempt(id, crashes > 0)) {
            LOG.warn("Memory ran out while the analysis {} ran beside others, so it is run again alone.", id);
            attempt(id, true);
        }
        spool.discard(id);
        responses.wake(id);
    }

    /** How often a process has died while it ran the analysis. */
    private long countCrashes(UUID id) {
        return database.one("""
                        update analyses set crashes = crashes + coalesce(running_in <> ?, false)::int, running_in = null
                        where id = ? and finished_at is null returning crashes""", row -> row.number("crashes").longValue(), process, id)
                .orElse(0L);
    }

    /** False if memory ran out and another analysis may have taken it. */
    private boolean attempt(UUID id, boolean alone) {
        try (AnalysisTurns.Turn turn = turns.take(alone)) {
            Attempt attempt = start(id);
            if (attempt == null) {
                return true;
            }
            AnalysisProgress progress = new AnalysisProgress(id, database);
            try (progress) {
                run(attempt, progress);
            } catch (RuntimeException | OutOfMemoryError failure) {
                if (!InfrastructureFailures.isOutOfMemory(failure)) {
                    throw failure;
                }
                if (turn.wasShared()) {
                    return false;
                }
                failForMemory(attempt.analysis(), progress.last());
            } finally {
                // Whatever ended the attempt, this process did not die in it.
                database.update("update analyses set running_in = null where id = ? and running_in = ?", id, process);
            }
            return true;
        }
    }

    private @Nullable Attempt start(UUID id) {
        return database.one(
                        """
                        update analyses set status = case status when 'done' then status else 'running' end,
                            attempts = attempts + 1, started_at = now(), running_in = ?
                        where id = ? and finished_at is null returning *""",
                        row -> new Attempt(
                                Analyses.read(row, null),
                                row.json("request", AnalysisSpec.class),
                                row.number("attempts").intValue()),
                        process,
                        id)
                .orElse(null);
    }

    private void run(Attempt attempt, AnalysisProgress progress) {
        UUID id = attempt.analysis().id();
        if (attempt.number() > MOST_ATTEMPTS) {
            results.fail(
                    id,
                    "The analysis was started " + MOST_ATTEMPTS
                            + " times and never finished. The service's log may say why.");
            return;
        }
        try {
            results.store(id, timeLimit.call(() -> analyse(attempt, progress), progress::tick));
        } catch (AnalysisProgress.CancelledException ended) {
            LOG.debug("The analysis {} was deleted, or finished by another replica", id);
        } catch (TimeoutException late) {
            results.fail(id, "It " + timeLimit.stopped() + " The storage may not be answering.");
        } catch (ExecutionException failure) {
            storeFailure(id, Objects.requireNonNullElse(failure.getCause(), failure));
        } catch (DataIntegrityViolationException unstorable) {
            storeFailure(id, unstorable);
        }
    }

    private AnalysisRunner.Result analyse(Attempt attempt, AnalysisProgress progress)
            throws IOException, InterruptedException {
        if (!attempt.spec().paths().isEmpty()
                || attempt.spec().table() != null
                || attempt.spec().applicationId() != null) {
            abandoned.requireRoom();
        }
        return runner.of(attempt.analysis(), attempt.spec(), progress);
    }

    private void failForMemory(Analysis analysis, Analysis.@Nullable Reading last) {
        String error = "The service ran out of memory on " + analysis.name() + ", with no other analysis at work."
                + (last == null ? "" : " The last thing that it read was " + Secrets.mask(last.name()) + ".") + " "
                + Heap.advice();
        LOG.error("The analysis {} failed. {}", analysis.id(), error);
        results.fail(analysis.id(), error);
    }

    private void storeFailure(UUID id, Throwable failure) {
        if (InfrastructureFailures.isOutOfMemory(failure)) {
            throw new IllegalStateException(failure);
        } else if (failure instanceof RuntimeException again && InfrastructureFailures.isTransient(again)) {
            throw again;
        } else if (InfrastructureFailures.isFullDisk(failure)) {
            results.fail(
                    id, "The disk of the service's spool folder is full. Send the evidence again once it has room.");
        } else if (failure instanceof BadInputException) {
            Problem refusal = failure instanceof PastLimitException ? Problem.TOO_LARGE : Problem.UNUSABLE_EVIDENCE;
            results.refuse(id, refusal, String.valueOf(failure.getMessage()));
        } else if (failure instanceof ErrorResponseException own
                && own.getStatusCode().isSameCodeAs(HttpStatus.SERVICE_UNAVAILABLE)) {
            results.fail(id, String.valueOf(own.getBody().getDetail()));
        } else if (failure instanceof ErrorResponseException refusal) {
            results.refuse(
                    id,
                    Problem.UNUSABLE_EVIDENCE,
                    String.valueOf(refusal.getBody().getDetail()));
        } else {
            LOG.error("The analysis {} crashed: {}", id, Secrets.maskTrace(failure));
            results.fail(
                    id,
                    "lakedoctor crashed. This is a bug in lakedoctor, and says nothing about your job or table: "
                            + Words.clip(Secrets.mask(failure.toString()), 500));
        }
    }

    private record Attempt(Analysis analysis, AnalysisSpec spec, int number) {}
}
