package dev.lakedoctor.cli.commands;

import dev.lakedoctor.cli.startup.FastArgumentParser;
import dev.lakedoctor.cli.terminal.PathArguments;
import dev.lakedoctor.cli.terminal.ProgressLine;
import dev.lakedoctor.core.Analyzer;
import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.evidence.Evidence;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.table.catalog.ResolvedTable;
import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "analyze",
        description = "Diagnose one job or table from its evidence.",
        sortOptions = false,
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {
            "0:Healthy, or no finding reaches --fail-on",
            "1:The job or table failed, or a finding reaches --fail-on",
            "2:Bad usage, or no input could be read",
            "3:Inconclusive",
            "4:lakedoctor crashed"
        })
public final class AnalyzeCommand extends DiagnosingCommand {
    @Parameters(
            arity = "1..*",
            paramLabel = "PATH",
            description =
                    "An event log, stack trace, driver log, settings, table or .hoodie folder: as a file, a folder,"
                            + " a zip or tar archive, a storage URI, or - for standard input.")
    List<String> paths = List.of();

    @Option(
            names = "--exit-status",
            paramLabel = "N",
            description = "The job's exit status. An event log alone seldom shows whether the job succeeded.")
    @Nullable
    Integer exitStatus;

    @Mixin
    CatalogOptions catalog = new CatalogOptions();

    AnalyzeCommand() {}

    public AnalyzeCommand(FastArgumentParser.Call call) {
        paths = call.paths();
        format = call.format();
        failOn = call.failOn();
    }

    @Override
    int run(PrintWriter out, PrintWriter err) {
        if (exitStatus != null && (exitStatus < 0 || exitStatus > 255)) {
            throw new BadInputException("--exit-status is from 0 to 255, not " + exitStatus
                    + ". For a job that signal N ended, give 128 + N.");
        }
        Options options = options();
        if (server != null && catalog.config != null) {
            throw new BadInputException(
                    "--config does nothing with --server, where --catalog names one of the service's catalogs.");
        }
        Options ofJob = options.withExitStatus(exitStatus);
        Report baseline = baseline(options, err);
        Report report = server == null
                ? analyzeHere(ofJob, err)
                : analyzeOnServer(service(server), catalog.name, paths, ofJob, err);
        return print(report, baseline, out, err);
    }

    private Report analyzeHere(Options options, PrintWriter err) {
        Optional<ResolvedTable> table = catalog.resolve(paths.get(0));
        if (table.isEmpty()) {
            return analyzeLocally(PathArguments.evidence(paths), options, err);
        }
        Analyzer analyzer = Analyzer.load();
        List<Evidence> others = PathArguments.evidence(paths.subList(1, paths.size()));
        return ProgressLine.during(
                err,
                progress ->
                        analyzer.judge(table.get().read(analyzer, others, options.withProgress(progress)), options));
    }
}
