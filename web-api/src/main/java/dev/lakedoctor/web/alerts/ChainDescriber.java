package dev.lakedoctor.web.alerts;

import dev.lakedoctor.core.internal.remedy.Snippets;
import dev.lakedoctor.core.report.DataLanded;
import dev.lakedoctor.core.report.Finding;
import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.core.report.Retry;
import dev.lakedoctor.core.report.RunOutcome;
import dev.lakedoctor.core.report.RunSummary;
import dev.lakedoctor.core.report.Snippet;
import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.findings.ChainChanged;
import dev.lakedoctor.web.findings.ChainDetails;
import dev.lakedoctor.web.findings.TrackedFinding;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Takes what an alert says of a chain from the report in which its root cause was seen. */
@Component
final class ChainDescriber {
    private static final int MOST_TABLES = 20;

    private final Database database;
    private final DashboardLinks links;

    ChainDescriber(Database database, DashboardLinks links) {
        this.database = database;
        this.links = links;
    }

    ChainDetails describe(ChainChanged change, @Nullable String owner) {
        Optional<TrackedFinding> root = change.findings().stream().findFirst();
        Optional<ServiceAdvice> advice = root.map(TrackedFinding::findingId).flatMap(ServiceAdvice::of);
        String link = links.to(
                advice.map(ServiceAdvice::page).orElse(ServiceAdvice::report).apply(change));
        return earlier(change)
                .map(said -> said.with(owner, link))
                .orElseGet(() -> root.map(finding -> describe(finding, change, owner, link))
                        .orElse(new ChainDetails(owner, change.title(), null, null, List.of(), null, null, link)));
    }

    private Optional<ChainDetails> earlier(ChainChanged change) {
        return change.event() != ChainChanged.Change.RESOLVED
                ? Optional.empty()
                : database.one(
                                "select message from alerts where chain_id = ? order by number desc limit 1",
                                row -> row.json("message", ChainChanged.class),
                                change.chainId())
                        .map(ChainChanged::details);
    }

    private ChainDetails describe(TrackedFinding root, ChainChanged change, @Nullable String owner, String link) {
        // The advice of an outdated report is not to be followed.
        Optional<Report> report = database.one(
                "select report from analysis_results where id = ? and id not in (select id from outdated_reports)",
                row -> row.json("report", Report.class).mapRemedies(Snippets::complete),
                root.analysisId());
        Optional<RunSummary> run = report.flatMap(Report::lastRun);
        String application = run.map(RunSummary::applicationId).orElse(null);
        List<Finding> reported = report.map(Report::findings).orElse(List.of());
        Optional<Finding> found = find(root, reported);
        if (found.isEmpty()) {
            Optional<ServiceAdvice> advice = ServiceAdvice.of(root.findingId());
            return new ChainDetails(
                    owner,
                    advice.map(ServiceAdvice::cause).orElse(root.title()),
                    advice.map(ServiceAdvice::dataLanded).orElse(null),
                    null,
                    List.of(),
                    advice.map(ServiceAdvice::remedy).orElse(null),
                    application,
                    link);
        }
        List<Finding> chain = change.findings().stream()
                .flatMap(each -> find(each, reported).stream())
                .toList();
        List<RunSummary.WrittenTable> tables = run.stream()
                .flatMap(each -> each.tables().stream())
                .filter(table -> table.dataLanded() != null)
                .toList();
        // Whichever finding an alert is about, its reader may run the job again.
        boolean unsafe = Stream.concat(
                        reported.stream().map(Finding::retry), tables.stream().map(RunSummary.WrittenTable::retry))
                .anyMatch(Retry.UNSAFE::equals);
        boolean endedBadly = run.filter(
                        each -> each.outcome() == RunOutcome.FAILED || each.outcome() == RunOutcome.UNFINISHED)
                .isPresent();
        return new ChainDetails(
                owner,
                found.get().explanation(),
                landed(Stream.concat(
                                chain.stream().map(Finding::dataLanded),
                                tables.stream().map(RunSummary.WrittenTable::dataLanded)))
                        .orElse(endedBadly ? DataLanded.UNKNOWN : null),
                unsafe ? Retry.UNSAFE : found.get().retry(),
                tables.stream().limit(MOST_TABLES).toList(),
                found.get().remedies().stream()
                        .findFirst()
                        .map(remedy -> remedy.withSnippets(Snippet.best(remedy.snippets())))
                        .orElse(null),
                application,
                link);
    }

    /** A table's findings are tracked by key, and a job's by id: of several, the first of the highest severity. */
    private static Optional<Finding> find(TrackedFinding tracked, List<Finding> reported) {
        return reported.stream()
                .filter(finding -> tracked.key().equals(tracked.jobId() == null ? finding.key() : finding.id()))
                .min(Comparator.comparing(Finding::severity));
    }

    /** One answer for the whole run: "no" only if nothing landed in any table. */
    private static Optional<DataLanded> landed(Stream<@Nullable DataLanded> answers) {
        Set<DataLanded> all = answers.filter(Objects::nonNull).collect(Collectors.toSet());
        if (all.size() <= 1) {
            return all.stream().findFirst();
        }
        boolean some = all.contains(DataLanded.PARTLY) || all.containsAll(List.of(DataLanded.YES, DataLanded.NO));
        return Optional.of(some ? DataLanded.PARTLY : DataLanded.UNKNOWN);
    }
}
