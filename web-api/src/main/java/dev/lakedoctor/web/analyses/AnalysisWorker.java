package dev.lakedoctor.web.analyses;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.evidence.Progress;
import dev.lakedoctor.core.json.Json;
import dev.lakedoctor.core.text.Secrets;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.web.api.LimitSettings;
import dev.lakedoctor.web.api.Traces;
import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.work.Lane;
import dev.lakedoctor.web.work.TimeLimit;
import dev.lakedoctor.web.work.Worker;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;
import org.springframework.web.ErrorResponseException;

/** Takes a queued analysis to its end. Run twice for one analysis, it stores one result. */
@Component
final class AnalysisWorker implements Worker {
    static final String TASK = "analysis";

    private static final Logger LOG = LoggerFactory.getLogger(AnalysisWorker.class);

    /** Evidence that kills the process must not kill it for ever. */
    private static final int MOST_ATTEMPTS = 8;

    private final Database database;
    private final Diagnosis diagnosis;
    private final Results results;
    private final Analyses analyses;
    private final Spool spool;
    private final LimitSettings limits;

    AnalysisWorker(
            Database database,
            Diagnosis diagnosis,
            Results results,
            Analyses analyses,
            Spool spool,
            LimitSettings limits) {
        this.database = database;
        this.diagnosis = diagnosis;
        this.results = results;
        this.analyses = analyses;
        this.spool = spool;
        this.limits = limits;
    }

    @Override
    public String task() {
        return TASK;
    }

    @Override
    public List<Lane> lanes() {
        return List.of(Lane.ANALYSES, Lane.SCANS);
    }

    @Override
    public void work(String work) {
        UUID id = UUID.fromString(work);
        database.one(
                        """
                        update analyses set status = 'running', attempts = attempts + 1, started_at = now()
                        where id = ? and finished_at is null returning *""",
                        row -> new Attempt(
                                Analyses.read(row, null),
                                row.json("request", Order.class),
                                row.number("attempts").intValue()),
                        id)
                .ifPresent(this::make);
        spool.discard(id);
        analyses.announce(id);
    }

    private void make(Attempt attempt) {
        UUID id = attempt.analysis().id();
        if (attempt.number() > MOST_ATTEMPTS) {
            results.fail(
                    id,
                    "It was begun " + MOST_ATTEMPTS
                            + " times and never came to an end. The service's log may say why.");
            return;
        }
        AtomicReference<Analysis.Reading> reading = new AtomicReference<>();
        Progress progress = (name, done, total) -> reading.set(new Analysis.Reading(name, done, total));
        try {
            Diagnosis.Result result = TimeLimit.call(
                    limits.analysisTime(),
                    () -> diagnosis.of(attempt.analysis(), attempt.order(), progress),
                    () -> show(id, reading.getAndSet(null)));
            results.store(id, result);
        } catch (TimeoutException late) {
            results.fail(
                    id,
                    "It was stopped after " + Words.duration(limits.analysisTime())
                            + " (lakedoctor.limits.analysis-time). The storage may not be answering.");
        } catch (ExecutionException failure) {
            explain(id, Objects.requireNonNullElse(failure.getCause(), failure));
        }
    }

    private void explain(UUID id, Throwable failure) {
        if (failure instanceof DataAccessException passing) {
            throw passing;
        } else if (failure instanceof BadInputException) {
            results.refuse(id, String.valueOf(failure.getMessage()));
        } else if (failure instanceof ErrorResponseException refusal) {
            results.refuse(id, String.valueOf(refusal.getBody().getDetail()));
        } else if (failure instanceof OutOfMemoryError) {
            results.fail(id, "The service ran out of memory. Give it more, as in JAVA_OPTS=-Xmx4g.");
        } else {
            LOG.error("The analysis {} crashed: {}", id, Traces.masked(failure));
            results.fail(
                    id,
                    "lakedoctor crashed. This is a defect of ours, and says nothing of your job or table: "
                            + Words.clip(Secrets.mask(failure.toString()), 500));
        }
    }

    private void show(UUID id, Analysis.@Nullable Reading reading) {
        if (reading != null) {
            database.update(
                    "update analyses set progress = ? where id = ? and finished_at is null",
                    Json.write(new Analysis.Reading(Secrets.mask(reading.name()), reading.done(), reading.total())),
                    id);
        }
    }

    private record Attempt(Analysis analysis, Order order, int number) {}
}
