package dev.lakedoctor.cli.commands;

import dev.lakedoctor.cli.terminal.ExitStatus;
import dev.lakedoctor.core.Analyzer;
import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.evidence.Evidence;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.format.HistoryFormat;
import dev.lakedoctor.core.internal.read.TimeParser;
import dev.lakedoctor.core.report.HistoryReport;
import dev.lakedoctor.core.report.RunSummary;
import dev.lakedoctor.table.commits.CommitFilter;
import dev.lakedoctor.table.history.LoggedRun;
import dev.lakedoctor.table.history.TableHistory;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "history", description = "List a table's commits, and what each did to its rows.", sortOptions = false)
public final class HistoryCommand extends Subcommand {
    private static final int SHOWN_AS_TEXT = 50;

    @Parameters(paramLabel = "TABLE", description = "A Hudi, Iceberg or Delta table: a local path or a storage URI.")
    String path = "";

    @Option(names = "--since", paramLabel = "INSTANT", description = "Only commits from this time or UTC date on.")
    @Nullable
    String since;

    @Option(names = "--until", paramLabel = "INSTANT", description = "Only commits up to this time or UTC date.")
    @Nullable
    String until;

    @Option(
            names = "--partition",
            paramLabel = "PATH",
            description = "Only commits that touched this partition, such as day=2026-03-01.")
    @Nullable
    String partition;

    @Option(names = "--file", paramLabel = "NAME", description = "Only commits that added or removed this data file.")
    @Nullable
    String file;

    @Option(
            names = "--limit",
            paramLabel = "N",
            description = "Show the newest N commits. The default is 50 as text, and all as JSON.")
    @Nullable
    Integer limit;

    @Option(
            names = "--event-log",
            paramLabel = "LOG",
            description =
                    "An event log of a job that writes this table, to link commits to its run. It can be repeated.")
    List<String> eventLogs = new ArrayList<>();

    @Option(
            names = "--timezone",
            paramLabel = "ZONE",
            description = "The time zone of a Hudi table's writer, in place of the inferred one.")
    @Nullable
    String timezone;

    @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default) or json.")
    HistoryFormat format = HistoryFormat.TEXT;

    @Mixin
    CatalogOptions catalog = new CatalogOptions();

    @Override
    int run(PrintWriter out, PrintWriter err) {
        if (limit != null && limit < 1) {
            throw new BadInputException("--limit must be 1 or more, not " + limit + ".");
        }
        CommitFilter filter = CommitFilter.parse(since, until, partition, file);
        Options options = Options.defaults().withTimezone(timezone == null ? null : TimeParser.zone(timezone));
        Analyzer analyzer = Analyzer.load();
        List<LoggedRun> runs =
                eventLogs.stream().flatMap(log -> runs(analyzer, log).stream()).toList();
        CatalogOptions.Located table = catalog.locate(analyzer, path, options);
        int shown = Objects.requireNonNullElse(limit, format == HistoryFormat.TEXT ? SHOWN_AS_TEXT : Integer.MAX_VALUE);
        HistoryReport report =
                TableHistory.read(table.source(), filter, table.options()).report(commits -> runs, 0, shown);
        format.render(report, out);
        if (limit == null && report.total() > shown) {
            out.print("To see earlier commits, give --limit or --until.\n");
        }
        return ExitStatus.OK;
    }

    private static List<LoggedRun> runs(Analyzer analyzer, String eventLog) {
        List<RunSummary> runs = analyzer.analyze(List.of(Evidence.path(eventLog)), Options.defaults())
                .runs();
        if (runs.isEmpty()) {
            throw new BadInputException(eventLog + ": it is not a Spark event log.");
        }
        return runs.stream().map(run -> LoggedRun.of(null, run)).toList();
    }
}
