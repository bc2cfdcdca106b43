package dev.lakedoctor.web.history;

import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.internal.read.TimeParser;
import dev.lakedoctor.core.report.HistoryReport;
import dev.lakedoctor.table.commits.CommitFilter;
import dev.lakedoctor.table.history.TableHistory;
import dev.lakedoctor.web.analyses.Analyses;
import dev.lakedoctor.web.api.Paging;
import dev.lakedoctor.web.tablecatalogs.CatalogAccess;
import java.io.InterruptedIOException;
import java.util.UUID;
import java.util.concurrent.Semaphore;
import org.springframework.stereotype.Component;

/** Reads a table's history from storage, and links its commits to the analysed runs. The route and the MCP tool both call it. */
@Component
public final class TableHistories {
    /** A long history takes a good part of the heap while it is read. */
    private static final int AT_ONCE = 2;

    private final CatalogAccess catalogs;
    private final Analyses analyses;
    private final RunWrites writes;
    private final Options options;
    private final Semaphore reading = new Semaphore(AT_ONCE, true);

    TableHistories(CatalogAccess catalogs, Analyses analyses, RunWrites writes, Options options) {
        this.catalogs = catalogs;
        this.analyses = analyses;
        this.writes = writes;
        this.options = options;
    }

    public HistoryReport read(String path, HistoryQuery query, Paging paging) {
        CommitFilter filter = CommitFilter.parse(query.since(), query.until(), query.partition(), query.file());
        String zone = query.timezone();
        Options asked = zone == null || zone.isBlank() ? options : options.withTimezone(TimeParser.zone(zone));
        UUID analysis =
                query.analysis() == null ? null : analyses.get(query.analysis()).id();
        TableHistory history = catalogs.ofFiles(
                path, query.catalog(), asked, (folder, table, reading) -> readInTurn(table, filter, reading));
        if (analysis == null) {
            return history.report(commits -> writes.near(history.table(), commits), paging.offset(), paging.limit());
        }
        return history.reportOfRun(
                writes.beside(history.table(), analysis), analysis.toString(), paging.offset(), paging.limit());
    }

    /** The wait counts towards the request's time limit. */
    private TableHistory readInTurn(Source folder, CommitFilter filter, Options asked) throws InterruptedIOException {
        try {
            reading.acquire();
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("the service was reading other histories for too long");
        }
        try {
            return TableHistory.read(folder, filter, asked);
        } finally {
            reading.release();
        }
    }
}
