package dev.lakedoctor.table.hudi;

import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.layout.Commit;
import dev.lakedoctor.core.internal.lakehouse.hudi.settings.HudiKeys;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.table.design.DesignDialect;
import java.util.Optional;

/** Design remedies for Hudi, whose writers cannot change a table's type. */
record HudiDesign(Table table) implements DesignDialect {
    /** A log holds the five meta fields of each row uncompressed. */
    private static final long META_FIELD_BYTES = 120;

    @Override
    public String changeFile() {
        return "log file";
    }

    @Override
    public boolean asksForChangeFiles() {
        return "MERGE_ON_READ".equals(table.type());
    }

    @Override
    public long extraBytesPerChangedRow() {
        return META_FIELD_BYTES;
    }

    @Override
    public Remedy toMergeOnRead() {
        if (asksForChangeFiles()) {
            return Remedy.explainOnly(
                    "The table is merge-on-read already. Its writer still rewrites a base file that it takes for small, so lower its "
                            + HudiKeys.SMALL_FILE_LIMIT + ", and merge the small files by clustering.");
        }
        return Remedy.disruptive(
                        newTable("of the type MERGE_ON_READ")
                                + " Have the writer compact it. A read-optimized query misses every change since the last compaction. Inserts still rewrite a small file to fill it.")
                .onlyIf("Every engine that reads the table can merge Hudi's log files.");
    }

    @Override
    public Remedy toCopyOnWrite() {
        return Remedy.disruptive(
                newTable("of the type COPY_ON_WRITE")
                        + " Never edit the type in hoodie.properties: readers would then skip the changes that are still in logs.");
    }

    /** The steps of moving to a table that differs in one thing, as sentences. */
    static String newTable(String difference) {
        return "Stop the writers, and bulk_insert a snapshot read of the table into a new one " + difference
                + ", with the same key, partition and ordering fields. Compare their rows, and then move writers and readers to it."
                + " That rewrites all of the data once. The new table has no history, so incremental readers and a writer's checkpoint must start anew.";
    }

    @Override
    public Optional<Remedy> shuffleByPartition(Commit append) {
        boolean applies = append.operation().equals("bulk_insert")
                && !append.partitions().touchedNames().isEmpty()
                && table.layout().bucketsPerPartition() == 0;
        return applies
                ? Optional.of(Remedy.safe(
                                "Have bulk_insert send a partition's rows to one task. A partition that gets most of a batch then holds up the write.")
                        .setting(HudiKeys.BULK_INSERT_SORT_MODE, "PARTITION_PATH_REPARTITION"))
                : Optional.empty();
    }

    @Override
    public Optional<Remedy> runEvery(Commit service, long writes) {
        return service.operation().equals("compact")
                ? Optional.of(
                        Remedy.disruptive("Have the writer plan a compaction once in " + Words.count(writes, "write")
                                        + ". A read-optimized query then misses the changes of up to that many.")
                                .setting(HudiKeys.COMPACT_DELTA_COMMITS, writes)
                                .onlyIf(
                                        "Compaction is planned by the number of commits, which is the default. If a job of its own plans it, give that job the setting."))
                : Optional.empty();
    }
}
