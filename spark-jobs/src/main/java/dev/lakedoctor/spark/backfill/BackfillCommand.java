package dev.lakedoctor.spark.backfill;

import dev.lakedoctor.core.Analyzer;
import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.evidence.Location;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.evidence.Rates;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.eventlog.files.ApplicationLog;
import dev.lakedoctor.spark.cluster.Cluster;
import dev.lakedoctor.spark.cluster.OutputGuard;
import dev.lakedoctor.spark.cluster.TimeoutOption;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "backfill", description = "Analyse folders of event logs into Parquet tables.", sortOptions = false)
public final class BackfillCommand implements Callable<Integer> {
    @Parameters(paramLabel = "FOLDER", arity = "1..*", description = "Folders of event logs, with their subfolders.")
    List<String> folders = new ArrayList<>();

    @Option(
            names = "--output",
            required = true,
            paramLabel = "FOLDER",
            description = "Where the tables logs, runs and findings go: a new folder, or that of an earlier backfill.")
    String output = "";

    @Option(names = "--retry-failed", description = "Also read the logs that have an error from an earlier backfill.")
    boolean retryFailed;

    @Option(
            names = "--batch-size",
            paramLabel = "N",
            description = "About how many logs are committed at a time. The default is 50,000.")
    int batchSize = 50_000;

    @Mixin
    TimeoutOption timeout = new TimeoutOption();

    @Option(
            names = "--threshold",
            paramLabel = "NAME=VALUE",
            description = "Set a threshold; `lakedoctor thresholds` lists them.")
    Map<String, Double> thresholds = new LinkedHashMap<>();

    @Option(names = "--core-hour-price", paramLabel = "PRICE", description = "What one core costs for an hour.")
    @Nullable
    Double coreHour;

    @Option(
            names = "--memory-gib-hour-price",
            paramLabel = "PRICE",
            description = "What one GiB of memory costs for an hour.")
    @Nullable
    Double memoryGibHour;

    @Option(names = "--currency", paramLabel = "NAME", description = "The label of those prices. The default is USD.")
    String currency = Rates.USUAL_CURRENCY;

    @Option(names = "--server", paramLabel = "URL", description = "Also send the runs to this lakedoctor service.")
    @Nullable
    String server;

    @Option(
            names = "--token-file",
            paramLabel = "PATH",
            description = "A file with a token of the role write, which the driver and the executors can read.")
    @Nullable
    String tokenFile;

    @Spec
    @Nullable
    CommandSpec command;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (batchSize < 1) {
            throw new BadInputException("--batch-size must be 1 or more, not " + batchSize + ".");
        }
        if (server == null && tokenFile != null) {
            throw new BadInputException("--token-file needs --server.");
        }
        LogAnalysis.Settings settings =
                new LogAnalysis.Settings(thresholds, coreHour, memoryGibHour, currency, timeout.duration());
        Options options = settings.options();
        String url = server == null ? null : Service.checked(server);
        try (Cluster cluster = new Cluster("backfill")) {
            Analyzer analyzer = cluster.files().analyzer();
            analyzer.validate(options);
            List<Location> inputs = inputs(cluster);
            Location target = cluster.resolve(output);
            OutputGuard.check(analyzer, target, inputs);
            Service service = url == null
                    ? null
                    : new Service(
                            url,
                            tokenFile == null
                                    ? null
                                    : cluster.resolve(tokenFile).value());
            if (service != null) {
                service.connect(analyzer).check();
            }
            PrintWriter out = Objects.requireNonNull(command).commandLine().getOut();
            new Backfill(cluster, Results.open(cluster, target), settings, service, out)
                    .run(inputs, batchSize, retryFailed);
        }
        return 0;
    }

    private List<Location> inputs(Cluster cluster) {
        List<Location> inputs = new ArrayList<>();
        for (String folder : folders) {
            Source source = cluster.locate(folder);
            if (!source.isFolder() || !ApplicationLog.group(List.of(source)).isEmpty()) {
                throw new BadInputException(folder + ": it is a single log. Give the folder that holds it.");
            }
            for (Location other : inputs) {
                if (OutputGuard.holds(other, source.location()) || OutputGuard.holds(source.location(), other)) {
                    throw new BadInputException(other + " and " + folder + " overlap, so logs would be counted twice.");
                }
            }
            inputs.add(source.location());
        }
        return inputs;
    }
}
