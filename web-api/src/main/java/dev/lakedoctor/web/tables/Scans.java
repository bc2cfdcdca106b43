package dev.lakedoctor.web.tables;

import dev.lakedoctor.core.facts.Facts;
import dev.lakedoctor.core.facts.Input;
import dev.lakedoctor.core.facts.table.TableLoss;
import dev.lakedoctor.core.report.Check;
import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.core.report.Severity;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.web.analyses.Analyses;
import dev.lakedoctor.web.analyses.Analysis;
import dev.lakedoctor.web.analyses.AnalysisFinished;
import dev.lakedoctor.web.analyses.ReportRevised;
import dev.lakedoctor.web.analyses.Submissions;
import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.findings.FindingObservation;
import dev.lakedoctor.web.findings.FindingTracker;
import dev.lakedoctor.web.findings.Subject;
import dev.lakedoctor.web.tablecatalogs.NamedTable;
import dev.lakedoctor.web.work.RecurringWork;
import dev.lakedoctor.web.work.WorkSettings;
import dev.lakedoctor.web.work.WorkerPool;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Bean;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Queues the scans of watched tables, and records their results. */
@Component
final class Scans {
    /** The finding of a table that cannot be scanned, and the name of its check. */
    private static final String FAILED = "scan/failed";

    private static final int BATCH = 100;

    private final Database database;
    private final TransactionTemplate transaction;
    private final Tables tables;
    private final Submissions submissions;
    private final Analyses analyses;
    private final FindingTracker tracker;
    private final Trends trends;
    private final ScanSettings settings;

    Scans(
            Database database,
            TransactionTemplate transaction,
            Tables tables,
            Submissions submissions,
            Analyses analyses,
            FindingTracker tracker,
            Trends trends,
            ScanSettings settings) {
        this.database = database;
        this.transaction = transaction;
        this.tables = tables;
        this.submissions = submissions;
        this.analyses = analyses;
        this.tracker = tracker;
        this.trends = trends;
        this.settings = settings;
    }

    @Bean
    RecurringWork queueDueScans(WorkSettings work) {
        return new RecurringWork("queue-due-scans", work.poll(), () -> {
            int queued;
            do {
                queued = transaction.execute(status -> queueDue());
            } while (queued == BATCH);
            do {
                queued = transaction.execute(status -> queueFullReads());
            } while (queued == BATCH);
        });
    }

    /** The scan reads the table in full if that is asked for, or is due. */
    Analysis queue(WorkerPool pool, WatchedTable table, boolean full) {
        boolean due = database.count(
                        "select count(*) from tables where id = ? and full_read_at <= ?",
                        table.id(),
                        Instant.now().minus(settings.fullReadEvery()))
                > 0;
        return submissions.scan(
                pool,
                table.id(),
                table.name(),
                table.path(),
                NamedTable.of(table.catalog(), table.table()).orElse(null),
                table.writerProperties(),
                table.thresholds(),
                full || due);
    }

    /** Queues the tables that have gone too long without a full read, whatever their schedules. */
    private int queueFullReads() {
        List<UUID> due = database.ids("""
                select id from tables where not paused and full_read_at <= ? and not exists (
                    select from analyses where source = 'scan' and table_id = tables.id and finished_at is null)
                order by full_read_at limit ? for no key update skip locked""", Instant.now().minus(settings.fullReadEvery()), BATCH);
        due.forEach(id -> queue(WorkerPool.SCANS, tables.get(id), true));
        return due.size();
    }

    /**
     * A scan is queued in the transaction that moves its table's time on, so it is queued once. Times that were missed,
     * or that come while the last scan is unfinished, are not made up for.
     */
    private int queueDue() {
        Instant now = Instant.now();
        List<UUID> due = database.ids("""
                select id from tables where not paused and next_scan_at <= ?
                order by next_scan_at limit ? for no key update skip locked""", now, BATCH);
        for (UUID id : due) {
            WatchedTable table = tables.get(id);
            if (database.count(
                            "select count(*) from analyses where source = 'scan' and table_id = ? and finished_at is null",
                            id)
                    == 0) {
                queue(WorkerPool.SCANS, table, false);
            }
            Optional<Instant> next = Schedule.parse(table.schedule()).next(now, id, settings.spread());
            database.update("update tables set next_scan_at = ? where id = ?", next.orElse(null), id);
        }
        return due.size();
    }

    /** A scan that was asked for before the one last recorded is out of date, and changes nothing. */
    @EventListener
    void onAnalysisFinished(AnalysisFinished finished) {
        Analysis scan = finished.analysis();
        UUID table = scan.tableId();
        if (table == null) {
            return;
        }
        Report report = scan.report();
        Optional<String> formatBefore = database.one(
                "select format from tables where id = ? and format is not null for no key update",
                row -> row.text("format"),
                table);
        database.one(
                        """
                        update tables set health = ?, summary = ?, format = coalesce(?, format), last_scan_id = ?,
                            last_scan_asked = ?, last_scan_at = now()
                        where id = ? and (last_scan_asked is null or last_scan_asked <= ?) returning name""",
                        row -> new Subject(Subject.Kind.TABLE, table, row.text("name")),
                        report == null ? TableHealth.UNKNOWN : TableHealth.of(report.verdict()),
                        report == null ? reason(scan) : report.summary(),
                        report == null || report.tables().isEmpty()
                                ? null
                                : report.tables().get(0).format(),
                        scan.id(),
                        scan.createdAt(),
                        table,
                        scan.createdAt())
                .ifPresent(subject -> {
                    recordFullRead(table, scan, finished.facts());
                    trackFindings(subject, scan, formatBefore);
                });
    }

    /**
     * The wait for the next full read begins when the files were compared with storage. A first scan, and one that was
     * due to be full, begin it even if they failed, so that a table which cannot be read is not tried without pause.
     */
    private void recordFullRead(UUID table, Analysis scan, @Nullable Facts facts) {
        Optional<Instant> verified = Stream.ofNullable(facts)
                .flatMap(read -> read.tables().stream())
                .filter(read -> read.layout().needsToCompareWithStorage().isEmpty())
                .findFirst()
                .map(read -> Objects.requireNonNullElse(read.capture().verifiedAt(), scan.createdAt()));
        database.update(
                "update tables set full_read_at = coalesce(?, case when full_read_at > ? then full_read_at else ? end) where id = ?",
                verified.orElse(null),
                scan.createdAt().minus(settings.fullReadEvery()),
                scan.createdAt(),
                table);
    }

    /** Updates the health when the latest scan is judged again. It stays unknown if the table has moved since. */
    @EventListener
    void onReportRevised(ReportRevised revised) {
        database.update(
                """
                update tables set health = ?, summary = ?
                where id = (select table_id from analyses where id = ?) and last_scan_id = ? and health <> 'unknown'""",
                TableHealth.of(revised.report().verdict()),
                revised.report().summary(),
                revised.analysis(),
                revised.analysis());
    }

    private void trackFindings(Subject table, Analysis scan, Optional<String> formatBefore) {
        Report report = scan.report();
        if (report == null) {
            tracker.observe(table, scan.id(), List.of(failure(table, reason(scan))), check -> false);
        } else {
            List<FindingObservation> seen = Stream.concat(
                            report.findings().stream().map(FindingObservation::of),
                            whyUnreadable(report).map(reason -> failure(table, reason)).stream())
                    .toList();
            tracker.observe(table, scan.id(), seen, resolvableChecks(scan.id(), report, formatBefore));
            trends.record(table.id(), report);
        }
    }

    private static FindingObservation failure(Subject table, String reason) {
        String title = Words.clip(table.name() + " cannot be scanned: " + reason, 500);
        return new FindingObservation(FAILED, FAILED, FAILED, title, Severity.WARNING, null);
    }

    /** A table whose metadata is found and cannot be read still gets a report, which shows none of its files. */
    private static Optional<String> whyUnreadable(Report report) {
        boolean noFiles =
                report.tables().stream().allMatch(table -> table.layout().live().files() == 0);
        return report.inputs().stream()
                .filter(input -> noFiles && input.status() == Input.Status.UNREADABLE)
                .findFirst()
                .map(input -> String.valueOf(input.note()));
    }

    /** The checks whose findings are resolved if this report lacks them. */
    private Predicate<String> resolvableChecks(UUID scan, Report report, Optional<String> formatBefore) {
        if (FindingObservation.isTableLost(report)) {
            // A destroyed table's earlier findings stay open, unless other data has replaced it.
            boolean replaced = analyses.facts(scan).stream()
                    .flatMap(facts -> facts.tables().stream())
                    .anyMatch(table -> table.loss() == TableLoss.OVERWRITTEN);
            return check -> replaced || check.equals(FAILED);
        }
        boolean otherFormat = report.tables().stream()
                .limit(1)
                .anyMatch(table -> !table.format().equals(formatBefore.orElse(table.format())));
        // A check that names no subject found no table of its format.
        Set<String> unsettled = report.checks().stream()
                .filter(check -> check.outcome() == Check.Result.ERRORED
                        || (check.outcome() == Check.Result.NOT_CHECKED
                                && (check.subject() != null || report.tables().isEmpty())))
                .map(Check::name)
                .collect(Collectors.toSet());
        return check -> otherFormat || !unsettled.contains(check);
    }

    /** The error's first line. What follows it lists the kinds of evidence, which is no help here. */
    private static String reason(Analysis scan) {
        return String.valueOf(scan.error()).lines().findFirst().orElse("");
    }
}
