package dev.lakedoctor.web.analyses;

import dev.lakedoctor.core.facts.Facts;
import dev.lakedoctor.core.internal.compare.AnalysisComparer;
import dev.lakedoctor.core.internal.remedy.Snippets;
import dev.lakedoctor.core.report.Comparison;
import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.core.report.RunOutcome;
import dev.lakedoctor.core.report.Verdict;
import dev.lakedoctor.web.api.Page;
import dev.lakedoctor.web.api.Paging;
import dev.lakedoctor.web.api.Problem;
import dev.lakedoctor.web.api.Sorting;
import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.database.Filter;
import dev.lakedoctor.web.database.Row;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Stored analyses, as other features read them. */
@Component
public final class Analyses {

    private static final Map<String, String> SORTABLE =
            Map.of("name", "lower(name)", "createdAt", "created_at", "finishedAt", "finished_at");

    private final Database database;
    private final StoredFacts facts;
    private final OutdatedReports outdated;

    Analyses(Database database, StoredFacts facts, OutdatedReports outdated) {
        this.database = database;
        this.facts = facts;
        this.outdated = outdated;
    }

    /** The analysis with its report, or a problem that says that there is none. */
    public Analysis get(UUID id) {
        outdated.revise(id);
        return database.one(
                        "select analyses.*, report from analyses left join analysis_results using (id) where id = ?",
                        row -> {
                            Report stored = row.jsonOrNull("report", Report.class);
                            return read(row, stored == null ? null : stored.mapRemedies(Snippets::complete));
                        },
                        id)
                .orElseThrow(() -> Problem.NOT_FOUND.because("There is no analysis " + id + ". It may have expired."));
    }

    /** The report of a done analysis, or a problem that says why there is none. */
    public Report report(UUID id) {
        Analysis analysis = get(id);
        Report report = analysis.report();
        if (report == null) {
            throw Problem.CONFLICT.because("The analysis " + id + " has no report: "
                    + (analysis.error() == null
                            ? "it is still " + analysis.status().label() + "."
                            : analysis.error()));
        }
        return report;
    }

    /** What changed from one done analysis to another, from their stored facts. */
    public Comparison compare(UUID before, UUID after) {
        Report first = report(before);
        Report second = report(after);
        return AnalysisComparer.of(
                facts(before).orElseThrow(), first, facts(after).orElseThrow(), second);
    }

    /** The masked facts that a done analysis was judged on. */
    public Optional<Facts> facts(UUID id) {
        return facts.of(id);
    }

    /** Newest first, without their reports. */
    public Page<Analysis> list(AnalysisQuery query, Sorting sorting, Paging paging) {
        Filter filter = new Filter()
                .searching("(name || ' ' || coalesce(summary, ''))", query.q())
                .where("status = ?", query.status())
                .where("verdict = ?", query.verdict())
                .where("source = ?", query.source())
                .where("table_id = ?", query.table())
                .where("job_id = ?", query.job())
                .when(query.table() == null && query.source() == null, "source <> 'scan'");
        return database.page(
                "analyses", filter, sorting.order("created_at desc, id", SORTABLE), paging, row -> read(row, null));
    }

    /** Reads a row of the table {@code analyses}. */
    public static Analysis read(Row row, @Nullable Report report) {
        Analysis.Status status = row.label("status", Analysis.Status.class);
        Instant finished = row.timeOrNull("finished_at");
        return new Analysis(
                row.id("id"),
                row.text("name"),
                row.label("source", Analysis.Channel.class),
                status,
                row.time("created_at"),
                // A running application's analysis stays done while its log is read again.
                finished == null && status.finished() ? row.timeOrNull("started_at") : finished,
                row.jsonOrNull("progress", Analysis.Reading.class),
                row.labelOrNull("verdict", Verdict.class),
                row.labelOrNull("outcome", RunOutcome.class),
                row.flag("clock_unknown"),
                row.textOrNull("summary"),
                row.idOrNull("based_on"),
                row.idOrNull("table_id"),
                row.idOrNull("job_id"),
                row.textOrNull("error"),
                report);
    }
}
