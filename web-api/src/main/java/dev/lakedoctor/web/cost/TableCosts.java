package dev.lakedoctor.web.cost;

import dev.lakedoctor.core.internal.json.Json;
import dev.lakedoctor.core.report.Finding;
import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.core.report.TableSummary;
import dev.lakedoctor.core.report.Waste;
import dev.lakedoctor.web.analyses.Analysis;
import dev.lakedoctor.web.analyses.AnalysisFinished;
import dev.lakedoctor.web.analyses.ReportRevised;
import dev.lakedoctor.web.analyses.RetentionSettings;
import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.database.Row;
import dev.lakedoctor.web.findings.FindingObservation;
import dev.lakedoctor.web.findings.FixResult;
import dev.lakedoctor.web.work.RecurringWork;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Bean;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Keeps the bytes that each table's findings waste, and what came of the changes to the table. */
@Component
final class TableCosts {
    private final Database database;

    TableCosts(Database database) {
        this.database = database;
    }

    /** A scan that was asked for before the one last recorded is out of date. */
    @EventListener
    void onAnalysisFinished(AnalysisFinished finished) {
        Analysis scan = finished.analysis();
        Report report = scan.report();
        if (report != null && scan.tableId() != null) {
            database.ids("""
                    select id from tables where id = ? and (last_scan_asked is null or last_scan_asked <= ?)
                    for no key update""", scan.tableId(), scan.createdAt()).forEach(table -> record(table, report));
        }
    }

    /** This is how a table that an earlier release scanned gets its waste. */
    @EventListener
    void onReportRevised(ReportRevised revised) {
        database.ids("""
                select id from tables where id = (select table_id from analyses where id = ?) and last_scan_id = ?
                for no key update""", revised.analysis(), revised.analysis()).forEach(table -> record(table, revised.report()));
    }

    @Bean
    RecurringWork expireTableFixes(RetentionSettings retention) {
        return new RecurringWork(
                "expire-table-fixes",
                retention.sweepEvery().multipliedBy(12),
                () -> database.update(
                        "delete from table_findings where baseline is null and last_seen < ?",
                        retention.historyStart()));
    }

    private void record(UUID id, Report report) {
        if (FindingObservation.isTableLost(report)) {
            // Its findings went with its data, which is no fix.
            database.update("delete from table_findings where table_id = ? and baseline is not null", id);
            return;
        }
        if (report.tables().isEmpty()) {
            return;
        }
        TableSummary table = report.tables().get(0);
        String scanned = database.one(
                        "select place, replaced_after from tables where id = ?",
                        row -> row.text("place") + " " + row.timeOrNull("replaced_after") + " " + table.format(),
                        id)
                .orElseThrow();
        // What another table lacks was not fixed.
        database.update(
                "delete from table_findings where table_id = ? and baseline is not null and scanned <> ?", id, scanned);
        Map<String, Open> open = new HashMap<>();
        database.list(
                        "select * from table_findings where table_id = ? and baseline is not null",
                        Row.as(Open.class),
                        id)
                .forEach(finding -> open.put(finding.key(), finding));
        for (Finding finding : ReportedFinding.worthFixing(report)) {
            store(id, scanned, finding, TableState.with(finding, table), open.remove(finding.key()));
        }
        Set<String> unchecked = FindingObservation.unchecked(report);
        for (Open gone : open.values()) {
            String check = Objects.requireNonNull(gone.baseline().finding()).check();
            if (report.findings().stream().anyMatch(finding -> finding.id().equals(gone.findingId()))) {
                // It has only eased, or has another key.
                database.update("delete from table_findings where table_id = ? and key = ?", id, gone.key());
            } else if (!unchecked.contains(check)) {
                database.update(
                        "update table_findings set stored_bytes = 0, baseline = null, fix = ? where table_id = ? and key = ?",
                        gone.judge(TableState.clearOf(check, report, table), Instant.now())
                                .map(Json::write)
                                .orElse(null),
                        id,
                        gone.key());
            }
        }
    }

    /** The baseline moves on with the table until something is done, and then stays. */
    private void store(UUID table, String scanned, Finding finding, TableState now, @Nullable Open earlier) {
        Optional<FixResult> fix = earlier == null
                ? Optional.empty()
                : earlier.judge(
                        now,
                        earlier.fix() == null ? Instant.now() : earlier.fix().changedAt());
        database.update(
                """
                insert into table_findings values (?, ?, ?, ?, ?, ?, now(), ?, ?, ?)
                on conflict (table_id, key) do update set title = excluded.title, remedy = excluded.remedy,
                    stored_bytes = excluded.stored_bytes, last_seen = now(), baseline = excluded.baseline,
                    fix = excluded.fix,
                    scanned = excluded.scanned""",
                table,
                finding.key(),
                finding.id(),
                finding.title(),
                Objects.requireNonNull(now.finding()).remedy(),
                ReportedFinding.counted(finding).map(Waste::storedBytes).orElse(0L),
                Json.write(earlier != null && fix.isPresent() ? earlier.baseline() : now),
                fix.map(Json::write).orElse(null),
                scanned);
    }

    /** A finding that the table had at its last scan. */
    record Open(
            String key,
            String findingId,
            TableState baseline,
            @Nullable FixResult fix) {
        Optional<FixResult> judge(TableState now, Instant at) {
            return new TableFixJudge(baseline, now).judge(findingId, key, at);
        }
    }
}
