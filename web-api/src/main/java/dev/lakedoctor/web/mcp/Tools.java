package dev.lakedoctor.web.mcp;

import static dev.lakedoctor.web.mcp.ReadOnlyTool.Parameter.optional;
import static dev.lakedoctor.web.mcp.ReadOnlyTool.Parameter.required;

import dev.lakedoctor.core.Analyzer;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.facts.Facts;
import dev.lakedoctor.core.format.ComparisonFormat;
import dev.lakedoctor.core.format.Format;
import dev.lakedoctor.core.format.HistoryFormat;
import dev.lakedoctor.core.internal.search.CatalogSearch;
import dev.lakedoctor.core.report.HistoryReport;
import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.core.report.RunOutcome;
import dev.lakedoctor.core.report.Severity;
import dev.lakedoctor.core.report.Snippet;
import dev.lakedoctor.core.report.Verdict;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.web.analyses.Analyses;
import dev.lakedoctor.web.analyses.Analysis;
import dev.lakedoctor.web.analyses.AnalysisQuery;
import dev.lakedoctor.web.analyses.PastedText;
import dev.lakedoctor.web.api.Page;
import dev.lakedoctor.web.api.Paging;
import dev.lakedoctor.web.api.Sorting;
import dev.lakedoctor.web.findings.TrackedFinding;
import dev.lakedoctor.web.findings.TrackedFindingQuery;
import dev.lakedoctor.web.findings.TrackedFindings;
import dev.lakedoctor.web.history.HistoryQuery;
import dev.lakedoctor.web.history.TableHistories;
import dev.lakedoctor.web.mcp.ReadOnlyTool.Parameter;
import dev.lakedoctor.web.tablecatalogs.CatalogAccess;
import dev.lakedoctor.web.tablecatalogs.NamedTable;
import dev.lakedoctor.web.tables.TableHealth;
import dev.lakedoctor.web.tables.TableQuery;
import dev.lakedoctor.web.tables.Tables;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/** What an agent can ask. */
@Component
class Tools {
    private static final int ROWS = 20;
    private static final int FINDINGS = 3;
    private static final Parameter PAGE = new Parameter("page", "integer", false, "Counted from 0.");
    private static final Parameter FORM =
            optional("form", "How to write remedies, such as spark-submit, pyspark, scala or sql.");
    private static final Parameter SEARCH = optional("search", "Text that a row must contain.");

    private final PastedText pasted;
    private final Analyses analyses;
    private final Tables tables;
    private final TrackedFindings findings;
    private final Analyzer analyzer;
    private final TableHistories histories;
    private final CatalogAccess catalogs;
    private final Options options;

    Tools(
            PastedText pasted,
            Analyses analyses,
            Tables tables,
            TrackedFindings findings,
            Analyzer analyzer,
            TableHistories histories,
            CatalogAccess catalogs,
            Options options) {
        this.histories = histories;
        this.pasted = pasted;
        this.analyses = analyses;
        this.tables = tables;
        this.findings = findings;
        this.analyzer = analyzer;
        this.catalogs = catalogs;
        this.options = options;
    }

    List<ReadOnlyTool> all() {
        return List.of(
                new ReadOnlyTool(
                        "diagnose_text",
                        "Diagnose a stack trace, driver log, writer settings or listing of .hoodie. Nothing is stored.",
                        List.of(
                                required("text", "The evidence, as it is."),
                                new Parameter(
                                        "exitStatus",
                                        "integer",
                                        false,
                                        "What the job's process exited with, from 0 to 255."),
                                optional("asOf", "When a listing was made, such as 2026-03-01T08:00:00Z."),
                                optional("timezone", "The time zone of the table's writer, such as Europe/Berlin."),
                                FORM,
                                PAGE),
                        this::diagnoseText),
                new ReadOnlyTool(
                        "diagnose_table",
                        "Diagnose a table by its name in a catalog, such as a Hive Metastore. Nothing is stored.",
                        List.of(
                                required(
                                        "catalog",
                                        catalogs.names().isEmpty()
                                                ? "None is configured."
                                                : "One of " + String.join(", ", catalogs.names()) + "."),
                                required("table", "Such as sales.orders."),
                                new Parameter(
                                        "verifyKeys",
                                        "boolean",
                                        false,
                                        "Also read every record key, to find duplicates. It is slow on a large table."),
                                optional(
                                        "keyColumns",
                                        "Columns to verify as the key, separated by commas. Delta needs them."),
                                FORM,
                                PAGE),
                        this::diagnoseTable),
                new ReadOnlyTool(
                        "list_analyses",
                        "List stored analyses, newest first.",
                        List.of(
                                SEARCH,
                                optional(
                                        "verdict",
                                        "failed, degraded, healthy or inconclusive. Healthy does not say that a run succeeded."),
                                PAGE),
                        this::listAnalyses),
                new ReadOnlyTool(
                        "get_report",
                        "Get an analysis's verdict and its findings with remedies, the most important first.",
                        List.of(required("id", "The id of the analysis or scan."), FORM, PAGE),
                        given -> brief(analyses.report(given.id("id")), given)),
                new ReadOnlyTool(
                        "list_tables",
                        "List the watched tables, worst first.",
                        List.of(
                                SEARCH,
                                optional("health", "failed, degraded, healthy, inconclusive or unknown."),
                                PAGE),
                        this::listTables),
                new ReadOnlyTool(
                        "list_findings",
                        "List the findings of watched tables and jobs, the most severe first.",
                        List.of(
                                SEARCH,
                                optional("table", "The id of a table."),
                                optional("severity", "critical, warning or info."),
                                optional("state", "open (the default) or resolved."),
                                PAGE),
                        this::listFindings),
                new ReadOnlyTool(
                        "table_history",
                        "List a table's commits, newest first: the rows that each added, changed and removed, and the run that made it.",
                        List.of(
                                required(
                                        "path",
                                        "The folder of a Hudi, Iceberg or Delta table, or its name in the catalog."),
                                optional(
                                        "catalog", "A configured catalog, if the path is a name such as sales.orders."),
                                optional("since", "Only commits from this time on, such as 2026-03-01T08:00:00Z."),
                                optional("until", "Only commits up to this time."),
                                optional(
                                        "partition",
                                        "Only commits that touched this partition, such as day=2026-03-01."),
                                optional("file", "Only commits that added or removed this data file."),
                                optional("analysis", "Only commits that the run of this analysis made."),
                                PAGE),
                        this::tableHistory),
                new ReadOnlyTool(
                        "explain_finding",
                        "Say what a finding id means and what to do about it in general.",
                        List.of(required(
                                "id", "Such as savepoint/stale. Words or a line of an error search the catalog.")),
                        given -> new CatalogSearch(analyzer).explain(given.text("id"))),
                new ReadOnlyTool(
                        "compare_runs",
                        "Say what changed between two analysed runs, and what explains the difference in time.",
                        List.of(required("before", "The id of an analysis."), required("after", "The id of another.")),
                        given ->
                                ComparisonFormat.TEXT.render(analyses.compare(given.id("before"), given.id("after")))));
    }

    private String diagnoseText(ToolArguments given) {
        Report report = pasted.diagnose(
                given.text("text"),
                given.integerOrNull("exitStatus"),
                given.instantOrNull("asOf"),
                given.textOrNull("timezone"));
        return brief(report, given);
    }

    private String diagnoseTable(ToolArguments given) {
        String columns = given.textOrNull("keyColumns");
        Options reading = options.withVerifyKeys(given.flag("verifyKeys"))
                .withKeyColumns(columns == null ? List.of() : List.of(columns.split(",", -1)));
        Facts facts = catalogs.ofTable(
                new NamedTable(given.text("catalog"), given.text("table")),
                table -> table.read(analyzer, List.of(), reading));
        return brief(analyzer.judge(facts, options), given);
    }

    /** A few findings at a time. Every page has the last run and the checks, since its headline depends on them. */
    private static String brief(Report report, ToolArguments given) {
        int page = given.page();
        Snippet.Form form = given.labelOrNull("form", Snippet.Form.class);
        Report part = new Report(
                report.verdict(),
                report.summary(),
                report.asOf(),
                report.asOfBasis(),
                report.retryDecision(),
                Page.of(report.findings(), new Paging(page, FINDINGS)).items(),
                report.checks(),
                page == 0 ? report.nextEvidence() : List.of(),
                List.of(),
                report.lastRun().stream().toList(),
                List.of());
        return more(report.findings().size(), page, FINDINGS, "finding")
                + Format.TEXT.render(form == null ? part : part.preferring(form));
    }

    private String tableHistory(ToolArguments given) {
        HistoryQuery query = new HistoryQuery(
                given.textOrNull("since"),
                given.textOrNull("until"),
                given.textOrNull("partition"),
                given.textOrNull("file"),
                given.idOrNull("analysis"),
                null,
                given.textOrNull("catalog"));
        HistoryReport report = histories.read(given.text("path"), query, new Paging(given.page(), ROWS));
        StringWriter text = new StringWriter();
        HistoryFormat.TEXT.render(report, new PrintWriter(text));
        return more(report.total(), given.page(), ROWS, "commit") + text;
    }

    private String listAnalyses(ToolArguments given) {
        AnalysisQuery query = new AnalysisQuery(
                given.textOrNull("search"), null, given.labelOrNull("verdict", Verdict.class), null, null, null);
        return rows(
                analyses.list(query, Sorting.USUAL, new Paging(given.page(), ROWS)),
                "id | created | name | verdict | summary",
                analysis -> List.of(
                        analysis.id(),
                        analysis.createdAt(),
                        analysis.name(),
                        verdictOf(analysis),
                        Objects.requireNonNullElse(analysis.summary(), "")));
    }

    private static String verdictOf(Analysis analysis) {
        Verdict verdict = analysis.verdict();
        if (verdict == null) {
            return "none, " + analysis.status().label();
        }
        RunOutcome outcome = analysis.outcome();
        boolean unproven = outcome != null && outcome != RunOutcome.SUCCEEDED;
        String word = verdict == Verdict.HEALTHY && (unproven || analysis.clockUnknown())
                ? "no problem found"
                : verdict.label();
        return word
                + (outcome == null ? "" : ", outcome " + outcome.label())
                + (analysis.clockUnknown() ? ", ages not checked" : "");
    }

    private String listTables(ToolArguments given) {
        TableQuery query = new TableQuery(
                given.textOrNull("search"), given.labelOrNull("health", TableHealth.class), null, null, null, null);
        return rows(
                tables.list(query, Sorting.USUAL, new Paging(given.page(), ROWS)),
                "id | path | health | summary | last scan's id",
                table -> List.of(
                        table.id(),
                        table.path(),
                        table.health() == TableHealth.UNKNOWN && table.lastScanAt() != null && table.retiredAt() == null
                                ? "unknown, the last scan failed"
                                : table.health().label(),
                        table.summary(),
                        Objects.toString(table.lastScanId(), "none")));
    }

    private String listFindings(ToolArguments given) {
        TrackedFindingQuery query = new TrackedFindingQuery(
                given.textOrNull("search"),
                given.idOrNull("table"),
                null,
                Objects.requireNonNullElse(
                        given.labelOrNull("state", TrackedFinding.State.class), TrackedFinding.State.OPEN),
                given.labelOrNull("severity", Severity.class),
                null,
                null);
        return rows(
                findings.list(query, Sorting.USUAL, new Paging(given.page(), ROWS)),
                "finding | severity | of | title | follows from | since | analysis id",
                finding -> List.of(
                        finding.findingId(),
                        finding.severity().label(),
                        finding.subject(),
                        finding.title(),
                        Objects.requireNonNullElse(finding.causedBy(), "nothing"),
                        finding.openedAt(),
                        finding.analysisId()));
    }

    private static <T> String rows(Page<T> page, String head, Function<T, List<Object>> cells) {
        StringBuilder text = new StringBuilder(more(page.total(), page.page(), ROWS, "row")).append(head);
        for (T item : page.items()) {
            List<String> row = cells.apply(item).stream()
                    .map(cell -> Words.clip(cell.toString().replaceAll("[\\s|]+", " "), 160))
                    .toList();
            text.append('\n').append(String.join(" | ", row));
        }
        return page.items().isEmpty() ? "There are none." : text.toString();
    }

    private static String more(long total, int page, int size, String noun) {
        long left = total - (page + 1L) * size;
        return left > 0 ? "(" + Words.count(left, "more " + noun) + " from page " + (page + 1) + " on.)\n" : "";
    }
}
