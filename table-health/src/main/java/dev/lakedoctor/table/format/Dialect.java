package dev.lakedoctor.table.format;

import dev.lakedoctor.core.facts.Facts;
import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.layout.Layout;
import dev.lakedoctor.core.facts.table.layout.OrphanFiles;
import dev.lakedoctor.core.facts.table.layout.TargetSize;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.report.SmallFilesReport.Setting;
import dev.lakedoctor.core.report.SmallFilesReport.Step;
import dev.lakedoctor.core.rule.Context;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The remedies for one table's layout, in its format's own words. */
public interface Dialect {
    static Dialect of(Table table) {
        return TableFormats.of(table).dialect(table);
    }

    Table table();

    /** Where the table lives, or a placeholder where a copy does not tell. */
    default String path() {
        return Objects.requireNonNullElse(table().layout().location(), "/path/to/" + table().name());
    }

    /** Why the table's files must not be merged, as a sentence. */
    default Optional<String> mergeObstacle() {
        Layout layout = table().layout();
        if (layout.bucketsPerPartition() > 0) {
            return Optional.of(
                    "It is bucketed, and merging across buckets would break that. For fewer files, rewrite it with fewer buckets.");
        }

        return Optional.ofNullable(layout.mergeObstacle());
    }

    /** Merges all of the table's small files. */
    Remedy merge(TargetSize target);

    /** What keeps the writer from making more, best first. */
    List<Setting> prevention(TargetSize target);

    /** The language of {@link #script}. */
    default String language() {
        return "sql";
    }

    /** A script that takes the steps in order. */
    String script(List<Step> steps, long smallBelow, TargetSize target);

    /** How to follow {@code advice} on partitioning the table otherwise. */
    Remedy repartition(String advice);

    /** What is left to do when a live file is gone for good. */
    Remedy afterLoss();

    List<Remedy> removeOrphans(List<OrphanFiles> dead);

    /** What orphan files cost, as a sentence. */
    default String orphanEffect() {
        return "Queries skip them, so they cost only storage.";
    }

    /** What a missing live file does to queries, as a sentence. */
    default String missingFileEffect() {
        return "Every query that needs a missing file fails.";
    }

    /** How to read and restore the table's earlier versions. A plain folder has none. */
    default Optional<TimeTravel> timeTravel(Context context) {
        return Optional.empty();
    }

    /** The same, with the name that the rest of the evidence has for the table. */
    default Dialect namedAsIn(Facts facts) {
        return this;
    }
}
