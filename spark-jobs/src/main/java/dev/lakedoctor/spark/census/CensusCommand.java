package dev.lakedoctor.spark.census;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.evidence.Location;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.format.SmallFilesFormat;
import dev.lakedoctor.core.internal.smallfiles.SmallFilesRequest;
import dev.lakedoctor.spark.cluster.Cluster;
import dev.lakedoctor.spark.cluster.ClusterFiles;
import dev.lakedoctor.spark.cluster.OutputGuard;
import dev.lakedoctor.spark.cluster.TimeoutOption;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "census", description = "Rank small files over a warehouse or a bucket.", sortOptions = false)
public final class CensusCommand implements Callable<Integer> {
    @Parameters(paramLabel = "PATH", description = "A folder or bucket, which may hold tables.")
    String path = "";

    @Option(
            names = "--inventory",
            paramLabel = "MANIFEST",
            description = "The manifest.json of an S3 Inventory, to read in place of listing PATH.")
    @Nullable
    String inventory;

    @Option(
            names = "--inventory-prefix",
            paramLabel = "KEY",
            description = "The key of PATH in that inventory, where PATH is a mount or a copy of the bucket.")
    @Nullable
    String inventoryPrefix;

    @Option(names = "--depth", paramLabel = "N", description = "The depth of the directories to rank; 1 by default.")
    @Nullable
    Integer depth;

    @Option(names = "--small-below", paramLabel = "SIZE", description = "As for `lakedoctor small-files`.")
    @Nullable
    String smallBelow;

    @Option(names = "--target", paramLabel = "SIZE", description = "As for `lakedoctor small-files`.")
    @Nullable
    String target;

    @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default), json, csv or plan.")
    SmallFilesFormat format = SmallFilesFormat.TEXT;

    @Option(
            names = "--output",
            paramLabel = "FILE",
            description = "A new file for the report, in place of the driver's stdout.")
    @Nullable
    String output;

    @Mixin
    TimeoutOption timeout = new TimeoutOption();

    @Spec
    @Nullable
    CommandSpec command;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (inventory == null && inventoryPrefix != null) {
            throw new BadInputException("--inventory-prefix needs --inventory.");
        }
        SmallFilesRequest request = SmallFilesRequest.of(depth, smallBelow, target);
        Duration limit = timeout.duration();
        try (Cluster cluster = new Cluster("census")) {
            Source root = cluster.locate(path);
            Location file = output == null ? null : newFile(cluster, output, root);
            Inventory listed = inventory == null
                    ? null
                    : Inventory.of(cluster.locate(inventory), root.location(), inventoryPrefix);
            String report = format.render(new Census(cluster, root, request, limit).report(listed));
            if (file == null) {
                PrintWriter out = Objects.requireNonNull(command).commandLine().getOut();
                out.print(report);
                out.flush();
            } else {
                try (OutputStream bytes = cluster.files().writable(file).create(ClusterFiles.path(file), false)) {
                    bytes.write(report.getBytes(StandardCharsets.UTF_8));
                }
            }
        }
        return 0;
    }

    private static Location newFile(Cluster cluster, String given, Source root) throws IOException {
        Location file = cluster.resolve(given);
        OutputGuard.check(cluster.files().analyzer(), file, List.of(root.location()));
        if (cluster.files().writable(file).exists(ClusterFiles.path(file))) {
            throw new BadInputException(given + ": it exists already. Give a new file.");
        }
        return file;
    }
}
