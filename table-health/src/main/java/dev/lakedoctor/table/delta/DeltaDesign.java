package dev.lakedoctor.table.delta;

import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.layout.Commit;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.table.design.DesignDialect;
import java.util.Map;
import java.util.Optional;

/** Design remedies for Delta, whose change files are deletion vectors. */
record DeltaDesign(Table table) implements DesignDialect {
    private static final String VECTORS = "delta.enableDeletionVectors";

    /** The table's properties that the remedies go by. */
    static Map<String, String> settings(Map<String, String> properties) {
        String value = properties.get(VECTORS);
        return value == null ? Map.of() : Map.of(VECTORS, value);
    }

    @Override
    public String changeFile() {
        return "deletion vector";
    }

    @Override
    public boolean asksForChangeFiles() {
        return table.lake() != null
                && Boolean.parseBoolean(table.lake().writeSettings().get(VECTORS));
    }

    @Override
    public boolean isDesignSetting(String name) {
        return name.equals(VECTORS);
    }

    /** A commit's files do not include its deletion vectors. */
    @Override
    public long newDataFiles(Commit commit) {
        return commit.added().files();
    }

    @Override
    public Remedy toMergeOnRead() {
        if (asksForChangeFiles()) {
            return Remedy.explainOnly(
                    "The table allows deletion vectors already, and its writer does not use them. Move the writer to Delta 3.1 or later,"
                            + " and see that its session does not turn them off.");
        }
        return Remedy.disruptive(
                        "Turn deletion vectors on, and run OPTIMIZE on a schedule. Nothing is rewritten for the change, but it raises the table's protocol to"
                                + " reader version 3 and writer version 7, which locks out every client without that feature. Turning the property off does not lower it again."
                                + " A deleted row stays in its data file until that is rewritten.")
                .setting(VECTORS, true)
                .onlyIf(
                        "No job is writing, the writers run Delta 3.1 or later, every reader supports deletion vectors, and no engine reads the table through a manifest or UniForm.");
    }

    @Override
    public Remedy toCopyOnWrite() {
        return Remedy.disruptive(
                        "Have changes rewrite their files. The deletion vectors that are there stay until their files are rewritten, and the protocol stays as it is."
                                + " Changing a property fails every write that is running, a stream's included.")
                .setting(VECTORS, false)
                .onlyIf("No job is writing to the table.");
    }

    @Override
    public Optional<Remedy> shuffleByPartition(Commit append) {
        return Optional.of(
                Remedy.safe("Have each write shuffle its rows into few files for each partition (Delta 3.1 and later).")
                        .setting("spark.databricks.delta.optimizeWrite.enabled", true));
    }
}
