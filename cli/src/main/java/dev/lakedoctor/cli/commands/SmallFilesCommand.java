package dev.lakedoctor.cli.commands;

import dev.lakedoctor.cli.terminal.ExitStatus;
import dev.lakedoctor.core.Analyzer;
import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.evidence.Evidence;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.facts.run.Run;
import dev.lakedoctor.core.format.SmallFilesFormat;
import dev.lakedoctor.core.internal.smallfiles.SmallFilesRequest;
import dev.lakedoctor.core.report.SmallFilesReport;
import dev.lakedoctor.core.report.Snippet;
import dev.lakedoctor.table.smallfiles.SmallFilesAnalyzer;
import java.io.PrintWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "small-files",
        description = "Find small files and what made them, and plan to merge them.",
        sortOptions = false)
public final class SmallFilesCommand extends Subcommand {
    @Parameters(
            paramLabel = "PATH",
            description = "A Hudi, Iceberg or Delta table, or a plain folder: a local path or a storage URI.")
    String path = "";

    @Option(
            names = "--depth",
            paramLabel = "N",
            description = "The depth of the directories to rank. PATH is 0, and the default is 1.")
    @Nullable
    Integer depth;

    @Option(
            names = "--small-below",
            paramLabel = "SIZE",
            description =
                    "A file under this size is small. The default is about a quarter of the target, and at most 32MiB.")
    @Nullable
    String smallBelow;

    @Option(
            names = "--target",
            paramLabel = "SIZE",
            description = "The size to merge to. The default is the table's own, or 128MiB for a folder.")
    @Nullable
    String target;

    @Option(
            names = "--event-log",
            paramLabel = "LOG",
            description = "An event log of a job that writes here, to name the writes that made them.")
    @Nullable
    String eventLog;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "text (the default), json, csv, or plan for the script alone.")
    SmallFilesFormat format = SmallFilesFormat.TEXT;

    @Option(
            names = "--form",
            paramLabel = "FORM",
            description =
                    "How to write settings: spark-submit, spark-defaults, pyspark, scala, sql, hudi-properties or hudi-streamer. The default is what fits the evidence best.")
    Snippet.@Nullable Form form;

    @Mixin
    CatalogOptions catalog = new CatalogOptions();

    @Override
    int run(PrintWriter out, PrintWriter err) {
        SmallFilesRequest request = SmallFilesRequest.of(depth, smallBelow, target);
        Analyzer analyzer = Analyzer.load();
        Options options = Options.defaults();
        List<Run> runs = eventLog == null
                ? List.of()
                : analyzer.read(List.of(Evidence.path(eventLog)), options).runs();
        if (eventLog != null && runs.isEmpty()) {
            throw new BadInputException(eventLog + ": it is not a Spark event log.");
        }
        CatalogOptions.Located table = catalog.locate(analyzer, path, options);
        SmallFilesReport report = SmallFilesAnalyzer.of(table.source(), request, table.options(), runs, List.of());
        out.print(format.render(form == null ? report : report.preferring(form)));
        return ExitStatus.OK;
    }
}
