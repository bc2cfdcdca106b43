package dev.lakedoctor.web.analyses;

import dev.lakedoctor.core.internal.json.Json;
import dev.lakedoctor.core.internal.masking.Secrets;
import dev.lakedoctor.core.report.Check;
import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.work.RecurringWork;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.annotation.Bean;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Judges again the reports that a migration has listed in {@code outdated_reports}, because their advice or their
 * verdict cannot be trusted. The facts hold the clock at which they were read, so time does not change the answer.
 */
@Component
final class OutdatedReports {
    private static final Logger LOG = LoggerFactory.getLogger(OutdatedReports.class);

    private final Database database;
    private final TransactionTemplate transaction;
    private final ApplicationEventPublisher events;
    private final AnalysisResults results;
    private final StoredFacts facts;

    /** It reads analyses, and so is made after this. */
    private final ObjectProvider<AnalysisRunner> runner;

    OutdatedReports(
            Database database,
            TransactionTemplate transaction,
            ApplicationEventPublisher events,
            AnalysisResults results,
            StoredFacts facts,
            ObjectProvider<AnalysisRunner> runner) {
        this.database = database;
        this.transaction = transaction;
        this.events = events;
        this.results = results;
        this.facts = facts;
        this.runner = runner;
    }

    /** Lists show verdicts without reading a report, so all are judged in the background, the newest first. */
    @Bean
    RecurringWork reviseOutdatedReports(RetentionSettings retention) {
        return new RecurringWork("revise-outdated-reports", retention.sweepEvery(), () -> {
            List<UUID> outdated;
            do {
                outdated = database.ids(
                        "select id from outdated_reports join analyses using (id) order by created_at desc limit 500");
                outdated.stream()
                        .takeWhile(id -> !Thread.currentThread().isInterrupted())
                        .forEach(this::revise);
            } while (!outdated.isEmpty() && !Thread.currentThread().isInterrupted());
        });
    }

    /** Brings the report of an analysis up to date, if it is outdated. */
    void revise(UUID id) {
        if (database.count("select count(*) from outdated_reports where id = ?", id) == 0) {
            return;
        }
        transaction.executeWithoutResult(status -> {
            // The analysis is locked first, as it is when it is deleted.
            database.ids("select id from analyses where id = ? for no key update", id);
            if (database.update("delete from outdated_reports where id = ?", id) > 0) {
                database.one("select request from analyses where id = ?", row -> row.text("request"), id)
                        .flatMap(spec -> judge(id, spec))
                        .ifPresent(report -> store(id, report));
            }
        });
    }

    /** Nothing, if a check crashes on the facts: the stored report may then know more than the new one. */
    private Optional<Report> judge(UUID id, String spec) {
        AnalysisRunner judge = runner.getObject();
        try {
            Report report = judge.judge(facts.of(id).orElseThrow(), Json.read(spec, AnalysisSpec.class));
            if (report.checks().stream().noneMatch(check -> check.outcome() == Check.Result.ERRORED)) {
                return Optional.of(report);
            }
            LOG.warn("The analysis {} keeps the report of an earlier release, since a check crashed on its facts.", id);
        } catch (RuntimeException failure) {
            LOG.warn("The analysis {} keeps the report of an earlier release: {}", id, Secrets.maskTrace(failure));
        }
        return Optional.empty();
    }

    private void store(UUID id, Report report) {
        database.update("update analysis_results set report = ? where id = ?", Json.write(report), id);
        database.update(
                "update analyses set verdict = ?, outcome = ?, clock_unknown = ?, summary = ? where id = ?",
                report.verdict(),
                Analysis.outcomeOf(report),
                Analysis.needsClock(report),
                report.summary(),
                id);
        results.storeFindings(id, report);
        events.publishEvent(new ReportRevised(id, report));
    }
}
