package dev.lakedoctor.web.history;

import dev.lakedoctor.core.report.HistoryReport;
import dev.lakedoctor.web.analyses.Analyses;
import dev.lakedoctor.web.api.Page;
import dev.lakedoctor.web.api.Paging;
import io.swagger.v3.oas.annotations.Operation;
import java.util.List;
import java.util.UUID;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/history")
class HistoryRoutes {
    private final TableHistories histories;
    private final WrittenTables written;
    private final Analyses analyses;

    HistoryRoutes(TableHistories histories, WrittenTables written, Analyses analyses) {
        this.histories = histories;
        this.written = written;
        this.analyses = analyses;
    }

    @Operation(
            summary = "List a table's commits, newest first, with what each did to its rows and the run that made it")
    @GetMapping
    PagedHistory getHistory(
            @RequestParam String path, @ParameterObject HistoryQuery query, @ParameterObject Paging paging) {
        HistoryReport report = histories.read(path, query, paging);
        return new PagedHistory(
                report.name(),
                report.path(),
                report.format(),
                new Page<>(report.commits(), paging.number(), paging.limit(), report.total()),
                report.rowsOverTime(),
                report.notes());
    }

    @Operation(summary = "List the tables that an analysed run wrote, with the paths of their histories")
    @GetMapping("/tables")
    Page<WrittenTables.LocatedTable> listWrittenTables(@RequestParam UUID analysis, @ParameterObject Paging paging) {
        return Page.of(written.of(analyses.report(analysis)), paging);
    }

    /** A {@link HistoryReport} with one page of its commits. */
    record PagedHistory(
            String name,
            String path,
            String format,
            Page<HistoryReport.Entry> commits,
            List<HistoryReport.Point> rowsOverTime,
            List<String> notes) {}
}
