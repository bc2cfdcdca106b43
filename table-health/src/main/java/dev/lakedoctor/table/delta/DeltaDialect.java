package dev.lakedoctor.table.delta;

import dev.lakedoctor.core.facts.table.CatalogTable;
import dev.lakedoctor.core.facts.table.KeyCheck;
import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.layout.OrphanFiles;
import dev.lakedoctor.core.facts.table.layout.TargetSize;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.report.SmallFilesReport.Setting;
import dev.lakedoctor.core.report.SmallFilesReport.Step;
import dev.lakedoctor.core.rule.Context;
import dev.lakedoctor.core.text.SqlText;
import dev.lakedoctor.table.format.TimeTravel;
import dev.lakedoctor.table.keys.KeyDialect;
import dev.lakedoctor.table.layout.HivePaths;
import dev.lakedoctor.table.layout.RewriteRemedies;
import dev.lakedoctor.table.layout.Sql;
import dev.lakedoctor.table.snapshots.SnapshotDialect;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Layout remedies for Delta. */
record DeltaDialect(Table table) implements SnapshotDialect, KeyDialect {
    @Override
    public Remedy merge(TargetSize target) {
        return Remedy.safe(
                        "Compact the table. The old files stay for the older versions. For a plan by partition, get its small-files report (`lakedoctor small-files`).")
                .running("OPTIMIZE " + sqlName());
    }

    @Override
    public Remedy listingDuplicates(Remedy remedy, KeyCheck.Counts counts) {
        return remedy.running(KeyDialect.groupBy(sqlName(), counts, ""));
    }

    @Override
    public List<Setting> prevention(TargetSize target) {
        return List.of(
                new Setting(
                        "Have each write shuffle its rows into few files for each partition (Delta 3.1 and later).",
                        Map.of("spark.databricks.delta.optimizeWrite.enabled", "true")),
                new Setting(
                        "Where writes are small and frequent, have the writer compact after them.",
                        Map.of("spark.databricks.delta.autoCompact.enabled", "true")));
    }

    @Override
    public String script(List<Step> steps, long smallBelow, TargetSize target) {
        String preamble = "-- Spark SQL, in a session with the Delta extension. Each statement is one commit,\n"
                + "-- and the old files stay for the older versions.\n"
                + "SET spark.databricks.delta.optimize.minFileSize = " + smallBelow + ";\n"
                + "SET spark.databricks.delta.optimize.maxFileSize = " + target.bytes() + ";\n";
        return Sql.script(preamble, steps, step -> "OPTIMIZE " + sqlName() + where(step.path()));
    }

    private static String where(String partition) {
        if (partition.isEmpty()) {
            return "";
        }
        return HivePaths.values(partition).entrySet().stream()
                .map(pair -> Sql.name(pair.getKey())
                        + (pair.getValue().equals(HivePaths.NULL)
                                ? " IS NULL"
                                : " = " + SqlText.literal(pair.getValue())))
                .collect(Collectors.joining(" AND ", " WHERE ", ""));
    }

    @Override
    public Remedy repartition(String advice) {
        return Remedy.disruptive(
                advice + " In Delta that is a rewrite of the whole table: REPLACE TABLE ... AS SELECT with another"
                        + " PARTITIONED BY, or with CLUSTER BY.");
    }

    @Override
    public Remedy afterLoss() {
        return Remedy.explainOnly(
                "If there is no copy, RESTORE TABLE to a version that does not need the file, which undoes the later"
                        + " commits, or overwrite its partition from the source with replaceWhere. Run no VACUUM until then.");
    }

    @Override
    public List<Remedy> removeOrphans(List<OrphanFiles> dead) {
        return List.of(
                Remedy.safe("List what a vacuum would delete. It skips files younger than the table's retention.")
                        .running("VACUUM " + sqlName() + " DRY RUN"),
                Remedy.disruptive("Then vacuum. This cannot be undone, and ends time travel past the retention.")
                        .running("VACUUM " + sqlName())
                        .onlyIf("The list holds only what you expect, and nothing else keeps files in this folder."
                                + sameTable()));
    }

    @Override
    public Terms terms() {
        return new Terms(
                "removed file",
                DeltaFormat.LOG,
                "Delta deletes no data file by itself: only VACUUM does.",
                "deletion vector");
    }

    @Override
    public Remedy expire() {
        return Remedy.disruptive(
                        "Vacuum the table, and do so on a schedule; add DRY RUN to see the list first. Time travel past the retention ends permanently.")
                .running("VACUUM " + sqlName())
                .onlyIf("No query, stream or shallow clone still reads versions older than the retention."
                        + sameTable());
    }

    @Override
    public List<Remedy> applyDeletes() {
        return List.of(
                RewriteRemedies.guard(
                        table,
                        Remedy.safe(
                                        "Rewrite the files that have deletion vectors. The old ones stay for the older versions.")
                                .running("REORG TABLE " + sqlName() + " APPLY (PURGE)")),
                Remedy.safe("Run OPTIMIZE on a schedule: it also rewrites files with many deleted rows."),
                Remedy.safe(
                                "If reads matter more than writes, have changes rewrite their files immediately, with this table property.")
                        .setting("delta.enableDeletionVectors", false));
    }

    /** Spark reads a catalog's entry as Delta only if it records that provider. */
    private Optional<CatalogTable> entry() {
        return Optional.ofNullable(table.catalog())
                .filter(entry -> DeltaFormat.NAME.label().equals(entry.provider()));
    }

    /** What must hold before a deletion by name, after a space: a session may be attached to another metastore. */
    private String sameTable() {
        return entry().isEmpty() ? "" : " DESCRIBE DETAIL must show its location as " + path() + ".";
    }

    @Override
    public Optional<TimeTravel> timeTravel(Context context) {
        return Optional.of(new DeltaTimeTravel(table, sqlName()));
    }

    private String sqlName() {
        return entry().map(CatalogTable::sqlName).orElseGet(() -> "delta." + Sql.name(path()));
    }
}
