package dev.lakedoctor.table.hudi;

import dev.lakedoctor.core.facts.table.KeyCheck;
import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.layout.OrphanFiles;
import dev.lakedoctor.core.facts.table.layout.TargetSize;
import dev.lakedoctor.core.internal.lakehouse.hudi.procedure.Procedure;
import dev.lakedoctor.core.internal.lakehouse.hudi.procedure.ProcedureScript;
import dev.lakedoctor.core.internal.lakehouse.hudi.settings.HudiKeys;
import dev.lakedoctor.core.internal.lakehouse.hudi.timeline.HudiTableView;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.report.SmallFilesReport.Setting;
import dev.lakedoctor.core.report.SmallFilesReport.Step;
import dev.lakedoctor.core.rule.Context;
import dev.lakedoctor.core.text.SqlText;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.table.format.Dialect;
import dev.lakedoctor.table.format.TimeTravel;
import dev.lakedoctor.table.keys.KeyDialect;
import dev.lakedoctor.table.layout.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Layout remedies for Hudi, which merges files by clustering. */
record HudiDialect(Table table, ProcedureScript session) implements Dialect, KeyDialect {
    private static final String STRATEGY = "hoodie.clustering.plan.strategy.";

    /** Clustering plans only 30 groups unless told otherwise, and would leave the rest. */
    private static final int ALL_GROUPS = 100_000;

    @Override
    public Remedy merge(TargetSize target) {
        List<String> calls = new ArrayList<>(sizes(target.smallBelow(), target));
        calls.add(session.call(Procedure.CLUSTER));
        return session.offer(
                Remedy.safe("Cluster the table. The cleaner removes the old files later. For a plan by partition, get"
                                + " its small-files report (`lakedoctor small-files`).")
                        .onlyIf("No other job is running a clustering plan."),
                Procedure.CLUSTER,
                List.of(),
                calls);
    }

    @Override
    public Remedy listingDuplicates(Remedy remedy, KeyCheck.Counts counts) {
        String places = "false".equalsIgnoreCase(table.properties().get("hoodie.populate.meta.fields"))
                ? ""
                : ", collect_set(_hoodie_partition_path) AS partitions, collect_set(_hoodie_commit_time) AS commits";
        return remedy.running("CREATE OR REPLACE TEMPORARY VIEW lakedoctor_rows USING hudi OPTIONS (path "
                + SqlText.literal(path()) + ");\n" + KeyDialect.groupBy("lakedoctor_rows", counts, places));
    }

    @Override
    public Advice advice(KeyCheck.Cause cause, KeyCheck.Counts counts) {
        return counts.recordKey() ? RecordKeyAdvice.of(cause) : KeyDialect.super.advice(cause, counts);
    }

    @Override
    public List<Setting> prevention(TargetSize target) {
        return List.of(
                new Setting(
                        "Let inserts and upserts fill small files before they start new ones. A limit of 0 turns that off, and bulk_insert never does it.",
                        Map.of(HudiKeys.SMALL_FILE_LIMIT, Long.toString(target.bytes() / 6 * 5))),
                new Setting(
                        "If the writer must stay fast, have it cluster every few commits.",
                        new TreeMap<>(Map.of(
                                HudiKeys.CLUSTERING_INLINE, "true", HudiKeys.CLUSTERING_INLINE_MAX_COMMITS, "4"))));
    }

    @Override
    public String script(List<Step> steps, long smallBelow, TargetSize target) {
        Optional<String> refusal = session.refusal(
                Procedure.CLUSTER, steps.stream().map(Step::path).toList());
        if (refusal.isPresent()) {
            return comment(refusal.get());
        }
        String preamble = comment("Spark SQL, for a session with the Hudi extension. Each call is one clustering"
                        + " commit, and the writer's cleaner removes the old files later. "
                        + session.precondition(Procedure.CLUSTER))
                + Stream.concat(session.setUp(Procedure.CLUSTER).stream(), sizes(smallBelow, target).stream())
                        .collect(Collectors.joining(";\n", "", ";\n"));
        return Sql.script(preamble, steps, step -> {
            if (step.path().isEmpty()) {
                return session.call(Procedure.CLUSTER);
            }
            // Hudi splits its list of partitions at commas, so a name that has one is given as a pattern.
            return step.path().contains(",")
                    ? session.call(
                            Procedure.CLUSTER, List.of(STRATEGY + "partition.regex.pattern=" + pattern(step.path())))
                    : session.call(Procedure.CLUSTER, "selected_partitions => " + SqlText.literal(step.path()));
        });
    }

    /** A line for each sentence. They can hold the table's name, which must not end the comment. */
    private static String comment(String sentences) {
        return "-- " + sentences.replaceAll("[\\p{Cntrl};$]", " ").replace(". ", ".\n-- ") + "\n";
    }

    private static String pattern(String partition) {
        return partition
                .codePoints()
                .mapToObj(next -> Character.isLetterOrDigit(next)
                        ? Character.toString(next)
                        : "\\x{" + Integer.toHexString(next) + "}")
                .collect(Collectors.joining());
    }

    private static List<String> sizes(long smallBelow, TargetSize target) {
        return List.of(
                "SET " + STRATEGY + "small.file.limit=" + smallBelow,
                "SET " + STRATEGY + "target.file.max.bytes=" + target.bytes(),
                "SET " + STRATEGY + "max.num.groups=" + ALL_GROUPS);
    }

    @Override
    public Remedy repartition(String advice) {
        return Remedy.disruptive(
                advice + " Hudi cannot change a table's partitioning: bulk_insert into a new table with another"
                        + " hoodie.datasource.write.partitionpath.field, and move writers and readers to it.");
    }

    @Override
    public Remedy afterLoss() {
        return Remedy.explainOnly(
                "If there is no copy, restore the table to a savepoint from before the file was written, which"
                        + " undoes every later commit permanently, or overwrite the partition from its source. Delete no file by hand.");
    }

    @Override
    public List<Remedy> removeOrphans(List<OrphanFiles> dead) {
        String instants = Words.list(dead.stream().map(OrphanFiles::write).toList(), 5);
        return List.of(Remedy.disruptive(
                        "Move the files whose names hold " + instants + " to a folder outside the table, and delete"
                                + " them once queries give the same results. The cleaner never removes them, and with no instant there is nothing to roll back.")
                .onlyIf("No writer is running, and no such instant is on the active or the archived timeline."));
    }

    @Override
    public Optional<TimeTravel> timeTravel(Context context) {
        return Optional.of(new HudiTimeTravel(HudiTableView.of(table, context), session.path()));
    }

    @Override
    public String path() {
        String known = table.hudi() == null ? null : table.hudi().path();
        return known == null ? "/path/to/" + table.name() : known;
    }

    @Override
    public String orphanEffect() {
        return "Queries skip them only until archival passes their instant: after that, Hudi takes them for committed data.";
    }

    @Override
    public String missingFileEffect() {
        return "A reader that trusts the metadata table fails on a missing file, and one that lists storage silently returns older rows or none.";
    }
}
