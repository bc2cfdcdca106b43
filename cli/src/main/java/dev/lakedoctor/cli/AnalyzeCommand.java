package dev.lakedoctor.cli;

import dev.lakedoctor.core.Analyzer;
import dev.lakedoctor.core.evidence.Evidence;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.evidence.Times;
import dev.lakedoctor.core.format.Format;
import dev.lakedoctor.core.report.Report;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
final class AnalyzeCommand extends Subcommand {
    @Parameters(
            arity = "1..*",
            paramLabel = "PATH",
            description =
                    "An event log, stack trace, driver log, settings, table or .hoodie folder: as a file, a folder,"
                            + " a zip or tar archive, a storage URI, or - for standard input.")
    List<String> paths = List.of();

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "text (the default), json, markdown, junit or html.")
    Format format = Format.TEXT;

    @Option(
            names = "--fail-on",
            paramLabel = "LEVEL",
            description = "critical (the default), warning (the default with --baseline) or never.")
    ExitStatus.@Nullable FailOn failOn;

    @Option(
            names = "--as-of",
            paramLabel = "INSTANT",
            description = "The clock to judge ages by, such as 2026-12-25T20:00:00Z.")
    @Nullable
    String asOf;

    @Option(
            names = "--timezone",
            paramLabel = "ZONE",
            description = "The zone of the table's writer, if it is inferred wrongly.")
    @Nullable
    String timezone;

    @Option(names = "--app", paramLabel = "ID", description = "The application to pick from a folder of many.")
    @Nullable
    String application;

    @Option(names = "--since", paramLabel = "INSTANT", description = "Judge a long run from this time on.")
    @Nullable
    String since;

    @Option(names = "--until", paramLabel = "INSTANT", description = "Judge a long run up to this time.")
    @Nullable
    String until;

    @Option(names = "--verify-files", description = "Read the footer of every Parquet file, to find those cut short.")
    boolean verifyFiles;

    @Option(
            names = "--threshold",
            paramLabel = "NAME=VALUE",
            description = "Set a threshold; `lakedoctor thresholds` lists them.")
    Map<String, Double> thresholds = new LinkedHashMap<>();

    @Option(
            names = "--server",
            paramLabel = "URL",
            description = "Have this service analyse and keep it. Its token is taken from LAKEDOCTOR_TOKEN.")
    @Nullable
    String server;

    @Mixin
    Gates gates = new Gates();

    @Override
    int run(PrintWriter out, PrintWriter err) {
        Options options = Options.defaults()
                .withAsOf(asOf == null ? null : Times.instant(asOf))
                .withTimezone(timezone == null ? null : Times.zone(timezone))
                .withApplication(application)
                .withWindow(since == null ? null : Times.instant(since), until == null ? null : Times.instant(until))
                .withVerifyFiles(verifyFiles)
                .withThresholds(thresholds);
        gates.validate();
        Report before = gates.baseline == null ? null : baseline(gates.baseline, options, err);
        Report report = server == null ? here(paths, options, err) : there(server, options, err);
        out.print(format.render(report));
        out.flush();
        ExitStatus.FailOn usual = before == null ? ExitStatus.FailOn.CRITICAL : ExitStatus.FailOn.WARNING;
        return gates.judge(report, before, failOn == null ? usual : failOn, err);
    }

    private Report baseline(String given, Options options, PrintWriter err) {
        if (server != null && given.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){4}\\p{XDigit}{8}")) {
            return service(server).await(given);
        }
        return Baselines.saved(given)
                .orElseGet(
                        () -> here(List.of(given), options.withApplication(null).withWindow(null, null), err));
    }

    private static Report here(List<String> paths, Options options, PrintWriter err) {
        List<Evidence> evidence = Arguments.evidence(paths);
        return ProgressLine.during(err, progress -> Analyzer.load().analyze(evidence, options.withProgress(progress)));
    }

    private Report there(String url, Options options, PrintWriter err) {
        ServiceClient service = service(url);
        String id = RemoteAnalysis.start(service, paths.stream().distinct().toList(), options);
        err.println("lakedoctor: " + service.page(id));
        return service.await(id);
    }

    private static ServiceClient service(String url) {
        return new ServiceClient(url, System.getenv("LAKEDOCTOR_TOKEN"));
    }
}
