package dev.lakedoctor.cli.commands;

import dev.lakedoctor.cli.remote.RemoteAnalysis;
import dev.lakedoctor.cli.remote.ServiceClient;
import dev.lakedoctor.cli.startup.FastJsonWriter;
import dev.lakedoctor.cli.terminal.ExitStatus;
import dev.lakedoctor.cli.terminal.PathArguments;
import dev.lakedoctor.cli.terminal.ProgressLine;
import dev.lakedoctor.core.Analyzer;
import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.evidence.Evidence;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.format.Format;
import dev.lakedoctor.core.internal.read.TimeParser;
import dev.lakedoctor.core.internal.rules.failure.RetryCeilings;
import dev.lakedoctor.core.internal.settings.Sizes;
import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.core.report.Snippet;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options and steps that {@code analyze} and {@code run} share. */
abstract class DiagnosingCommand extends Subcommand {
    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "text (the default), json, markdown, junit or html.")
    @Nullable
    Format format;

    @Option(
            names = "--form",
            paramLabel = "FORM",
            description =
                    "How to write remedies: spark-submit, spark-defaults, pyspark, scala, sql, hudi-properties or hudi-streamer. The default is what fits the evidence best.")
    Snippet.@Nullable Form form;

    @Option(
            names = "--fail-on",
            paramLabel = "LEVEL",
            description = "critical (the default), warning (the default with --baseline) or never.")
    ExitStatus.@Nullable FailOn failOn;

    @Option(
            names = "--as-of",
            paramLabel = "INSTANT",
            description = "The time at which ages are measured, such as 2026-12-25T20:00:00Z.")
    @Nullable
    String asOf;

    @Option(
            names = "--timezone",
            paramLabel = "ZONE",
            description = "The time zone of the table's writer, if it is inferred wrongly.")
    @Nullable
    String timezone;

    @Option(names = "--app", paramLabel = "ID", description = "The application to pick from a folder of many.")
    @Nullable
    String application;

    @Option(names = "--since", paramLabel = "INSTANT", description = "Analyse a long run from this time on.")
    @Nullable
    String since;

    @Option(names = "--until", paramLabel = "INSTANT", description = "Analyse a long run up to this time.")
    @Nullable
    String until;

    @Option(names = "--verify-files", description = "Read the footer of every Parquet file, to find truncated files.")
    boolean verifyFiles;

    @Option(names = "--verify-keys", description = "Read the key of every live row of a table, to find duplicates.")
    boolean verifyKeys;

    @Option(
            names = "--key-columns",
            paramLabel = "COLUMN",
            split = ",",
            description =
                    "Verify these columns as the table's key. Delta needs them, and so does a table without a record key or identifier fields.")
    List<String> keyColumns = List.of();

    @Option(
            names = "--threshold",
            paramLabel = "NAME=VALUE",
            description = "Set a threshold; `lakedoctor thresholds` lists them.")
    Map<String, Double> thresholds = new LinkedHashMap<>();

    @Option(
            names = "--max-executor-memory",
            paramLabel = "SIZE",
            description = "The most memory that a retry may give an executor. Default: 32g.")
    @Nullable
    String maxExecutorMemory;

    @Option(
            names = "--max-driver-memory",
            paramLabel = "SIZE",
            description = "The most memory that a retry may give the driver. Default: 16g.")
    @Nullable
    String maxDriverMemory;

    @Option(
            names = "--server",
            paramLabel = "URL",
            description = "Run and store the analysis on this service. Its token is taken from LAKEDOCTOR_TOKEN.")
    @Nullable
    String server;

    @Mixin
    Prices prices = new Prices();

    @Mixin
    Gates gates = new Gates();

    /** Refuses a value that cannot be read, before any work is done. */
    final Options options() {
        gates.validate();
        if (server != null && prices.rates().any()) {
            throw new BadInputException(
                    "With --server, prices come from the service's lakedoctor.cost settings. Leave the price options out.");
        }
        Map<String, Double> all = new LinkedHashMap<>(thresholds);
        if (maxExecutorMemory != null) {
            all.put(RetryCeilings.EXECUTOR.name(), gibibytes("--max-executor-memory", maxExecutorMemory));
        }
        if (maxDriverMemory != null) {
            all.put(RetryCeilings.DRIVER.name(), gibibytes("--max-driver-memory", maxDriverMemory));
        }
        return Options.defaults()
                .withAsOf(asOf == null ? null : TimeParser.instant(asOf))
                .withTimezone(timezone == null ? null : TimeParser.zone(timezone))
                .withApplication(application)
                .withWindow(
                        since == null ? null : TimeParser.instant(since),
                        until == null ? null : TimeParser.instant(until))
                .withVerifyFiles(verifyFiles)
                .withVerifyKeys(verifyKeys)
                .withKeyColumns(keyColumns)
                .withRates(prices.rates())
                .withThresholds(all);
    }

    private static double gibibytes(String option, String size) {
        return Sizes.parse(size)
                .filter(bytes -> bytes >= Sizes.MIB)
                .map(bytes -> (double) bytes / Sizes.GIB)
                .orElseThrow(() ->
                        new BadInputException(option + " is a size with its unit, such as 8g, not " + size + "."));
    }

    final @Nullable Report baseline(Options options, PrintWriter err) {
        String given = gates.baseline;
        if (given == null) {
            return null;
        }
        if (server != null && given.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){4}\\p{XDigit}{8}")) {
            return service(server).await(given);
        }
        return Baselines.saved(given)
                .orElseGet(() -> analyzeLocally(
                        PathArguments.evidence(List.of(given)),
                        options.withApplication(null).withWindow(null, null),
                        err));
    }

    /** Prints the report with its gates, and gives the exit status that they call for. */
    final int print(Report report, @Nullable Report baseline, PrintWriter out, PrintWriter err) {
        ExitStatus.FailOn usual = baseline == null ? ExitStatus.FailOn.CRITICAL : ExitStatus.FailOn.WARNING;
        ExitStatus.FailOn level = Objects.requireNonNullElse(failOn, usual);
        Report gated = gates.applyTo(
                form == null ? report : report.preferring(form),
                baseline,
                (level == ExitStatus.FailOn.NEVER ? usual : level).level());
        Optional<String> json = format == Format.JSON ? FastJsonWriter.write(gated) : Optional.empty();
        out.print(
                json.isPresent()
                        ? json.get()
                        : Objects.requireNonNullElse(format, Format.TEXT).render(gated));
        out.flush();
        return gates.status(gated, level, err);
    }

    static Report analyzeLocally(List<Evidence> evidence, Options options, PrintWriter err) {
        return ProgressLine.during(err, progress -> Analyzer.load().analyze(evidence, options.withProgress(progress)));
    }

    static Report analyzeOnServer(
            ServiceClient service, @Nullable String catalog, List<String> paths, Options options, PrintWriter err) {
        String id =
                RemoteAnalysis.start(service, catalog, paths.stream().distinct().toList(), options);
        err.println("lakedoctor: " + service.page(id));
        return service.await(id);
    }

    static ServiceClient service(String url) {
        return new ServiceClient(url, System.getenv("LAKEDOCTOR_TOKEN"));
    }
}
