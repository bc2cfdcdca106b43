package dev.lakedoctor.web.analyses;

import dev.lakedoctor.core.internal.json.Json;
import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.web.api.Problem;
import dev.lakedoctor.web.database.Database;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Stores the results of analyses. Only the first result of each is kept, until it is queued again. */
@Component
final class AnalysisResults {
    private final Database database;
    private final StoredFacts facts;
    private final TransactionTemplate transaction;
    private final ApplicationEventPublisher events;

    AnalysisResults(
            Database database, StoredFacts facts, TransactionTemplate transaction, ApplicationEventPublisher events) {
        this.database = database;
        this.facts = facts;
        this.transaction = transaction;
        this.events = events;
    }

    void store(UUID id, AnalysisRunner.Result result) {
        Report report = result.report();
        String reportJson = Json.write(report);
        transaction.executeWithoutResult(status -> end(id, result, null, null).ifPresent(analysis -> {
            boolean again = database.update("delete from analysis_results where id = ?", id) > 0;
            facts.insertResult(analysis, reportJson, result.facts());
            storeFindings(id, report);
            events.publishEvent(new AnalysisFinished(analysis, result.facts(), again));
        }));
    }

    /** Stores the findings of a finished analysis. They are listed by their numbers, so they keep any that it had. */
    void storeFindings(UUID id, Report report) {
        Iterator<Long> numbers = database
                .list(
                        "delete from findings where analysis_id = ? returning number",
                        row -> row.number("number").longValue(),
                        id)
                .stream()
                .sorted()
                .iterator();
        database.updateEach(
                """
                insert into findings (number, analysis_id, found_at, id, key, severity, category, confidence, title, caused_by)
                overriding system value
                select coalesce(?::bigint, nextval(pg_get_serial_sequence('findings', 'number'))), id, finished_at,
                    ?, ?, ?, ?, ?, ?, ?
                from analyses where id = ?""",
                report.findings(),
                finding -> Arrays.<@Nullable Object>asList(
                        numbers.hasNext() ? numbers.next() : null,
                        finding.id(),
                        finding.key(),
                        finding.severity(),
                        finding.category(),
                        finding.confidence(),
                        finding.title(),
                        finding.causedBy(),
                        id));
    }

    /** The evidence cannot be used. */
    void refuse(UUID id, Problem refusal, String error) {
        fail(id, error, refusal);
    }

    /** The service could not do it. */
    void fail(UUID id, String error) {
        fail(id, error, null);
    }

    private void fail(UUID id, String error, @Nullable Problem refusal) {
        transaction.executeWithoutResult(status -> keepEarlierReport(id, error)
                .or(() -> end(id, null, error, refusal))
                .ifPresent(analysis -> events.publishEvent(
                        new AnalysisFinished(analysis, null, analysis.status() == Analysis.Status.DONE))));
    }

    /** A running log may be renamed just as it is to be read, or its storage be away for a moment. */
    private Optional<Analysis> keepEarlierReport(UUID id, String error) {
        return database.one(
                """
                update analyses set error = ?, progress = null, finished_at = now()
                where id = ? and finished_at is null and status = 'done' returning *""",
                row -> Analyses.read(row, null),
                "The log could not be read again, so this report is of an earlier reading. " + error,
                id);
    }

    private Optional<Analysis> end(
            UUID id, AnalysisRunner.@Nullable Result result, @Nullable String error, @Nullable Problem refusal) {
        Report report = result == null ? null : result.report();
        return database.one(
                """
                update analyses
                set name = coalesce(?, name), status = ?, verdict = ?, outcome = ?, clock_unknown = ?, summary = ?,
                    error = ?, refusal = ?, progress = null, finished_at = now()
                where id = ? and finished_at is null returning *""",
                row -> Analyses.read(row, report),
                result == null ? null : result.name(),
                report == null ? Analysis.Status.FAILED : Analysis.Status.DONE,
                report == null ? null : report.verdict(),
                report == null ? null : Analysis.outcomeOf(report),
                report != null && Analysis.needsClock(report),
                report == null ? null : report.summary(),
                error,
                refusal,
                id);
    }
}
