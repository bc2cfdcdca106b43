package dev.lakedoctor.table.folder;

import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.layout.FolderSharing;
import dev.lakedoctor.core.facts.table.layout.OrphanFiles;
import dev.lakedoctor.core.facts.table.layout.TargetSize;
import dev.lakedoctor.core.internal.remedy.Quoting;
import dev.lakedoctor.core.internal.settings.SparkKeys;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.report.SmallFilesReport.Setting;
import dev.lakedoctor.core.report.SmallFilesReport.Step;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.table.format.Dialect;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** Layout remedies for a plain folder, where nothing is atomic and no procedure helps. */
record FolderDialect(Table table) implements Dialect {
    @Override
    public Remedy merge(TargetSize target) {
        return Remedy.safe(
                        "Get a PySpark script that writes merged files to a new place and checks their row counts. As printed it changes nothing in the folder: its first lines say what a swap needs.")
                .running(
                        Remedy.Language.SHELL,
                        "lakedoctor small-files " + Quoting.shell(path()) + " --format plan > merge.py");
    }

    @Override
    public List<Setting> prevention(TargetSize target) {
        List<String> columns = table.layout().partitionColumns();
        String hint = columns.isEmpty() ? "REBALANCE" : "REBALANCE(" + String.join(", ", columns) + ")";
        return List.of(
                new Setting(
                        "Each task writes a file of its own in every directory that it has rows for. Put the hint "
                                + hint
                                + " on the writer's query (Spark 3.2 and later), so that tasks get this much data each.",
                        Map.of(SparkKeys.ADVISORY_SIZE, Long.toString(target.bytes()))),
                new Setting("Remove a low maxRecordsPerFile, and append less often or merge on a schedule.", Map.of()));
    }

    @Override
    public String language() {
        return "pyspark";
    }

    @Override
    public String script(List<Step> steps, long smallBelow, TargetSize target) {
        String rows = steps.stream()
                .map(step -> "    (" + Quoting.string(step.path()) + ", " + step.filesWritten() + "),  # from "
                        + Words.count(step.filesRead(), "file") + ", " + Words.bytes(step.bytesRewritten()) + "\n")
                .collect(Collectors.joining());
        String plan = "SOURCE = " + Quoting.string(path()) + "\nSMALL_BELOW = " + smallBelow
                + "\n# Each directory, and how many files to write for it.\nSTEPS = [\n" + rows + "]\n";
        try (InputStream template = Objects.requireNonNull(FolderDialect.class.getResourceAsStream("merge.py"))) {
            return new String(template.readAllBytes(), StandardCharsets.UTF_8).replace("# PLAN\n", plan);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public Remedy repartition(String advice) {
        return Remedy.disruptive(
                advice + " Write the data to a new folder with another partitionBy, compare the row counts, and"
                        + " then move writers and readers to it.");
    }

    @Override
    public Remedy afterLoss() {
        FolderSharing sharing = table.layout().sharing();
        if (sharing != null && !sharing.owners().isEmpty()) {
            return Remedy.explainOnly(
                    "If there is no copy, leave the file where it is, and have its writer write its rows again. There is "
                            + sharing.owners().get(0).describe() + ", which may name the file.");
        }
        return Remedy.explainOnly(
                "If there is no copy, move the file out of the folder and write its rows again from their source."
                        + " spark.sql.files.ignoreCorruptFiles would only hide that they are lost.");
    }

    @Override
    public List<Remedy> removeOrphans(List<OrphanFiles> dead) {
        List<String> folders = dead.stream().map(OrphanFiles::write).toList();
        return List.of(Remedy.disruptive(
                        "Move " + Words.list(folders, 5) + " out of " + table.name()
                                + ", and run the job again if its rows are still wanted. Delete what you moved once that has succeeded.")
                .onlyIf("No job is writing to this folder: concurrent jobs share _temporary."));
    }

    @Override
    public Optional<String> mergeObstacle() {
        if (table.catalog() != null && table.catalog().bucketed()) {
            return Optional.of("Its catalog says that it is bucketed, and merging across buckets would break that.");
        }
        return Dialect.super
                .mergeObstacle()
                .or(
                        () -> table.layout().sharing() != null
                                ? Optional.empty()
                                : Optional.of(
                                        "This reading did not look for a table or a streaming query that owns the folder. Analyse it again before you merge its files."));
    }

    @Override
    public String orphanEffect() {
        return "Queries skip them, but a later job's commit can publish what finished tasks left in _temporary.";
    }
}
