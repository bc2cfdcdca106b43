package dev.lakedoctor.table.iceberg;

import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.layout.Commit;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.table.design.DesignDialect;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Design remedies for Iceberg, where each kind of statement has a write mode of its own. */
record IcebergDesign(Table table) implements DesignDialect {
    private static final String DELETE_MODE = "write.delete.mode";
    private static final String DISTRIBUTION = "write.distribution-mode";
    private static final String MERGE_ON_READ = "merge-on-read";
    private static final List<String> MODES = List.of(DELETE_MODE, "write.update.mode", "write.merge.mode");

    /** The table's properties that the remedies go by. */
    static Map<String, String> settings(Map<String, String> properties) {
        Map<String, String> kept = new HashMap<>(properties);
        kept.keySet().retainAll(List.of(DELETE_MODE, DISTRIBUTION));
        return kept;
    }

    @Override
    public String changeFile() {
        return "delete file";
    }

    @Override
    public boolean asksForChangeFiles() {
        return setting(DELETE_MODE).equalsIgnoreCase(MERGE_ON_READ);
    }

    @Override
    public boolean isDesignSetting(String name) {
        return MODES.contains(name) || name.equals(DISTRIBUTION);
    }

    /** Only a DELETE's copied rows can be told from a snapshot, so the other statements keep their modes. */
    @Override
    public Remedy toMergeOnRead() {
        if (Objects.requireNonNullElse(table.version(), 1) < 2) {
            return Remedy.explainOnly(
                    "Delete files need format version 2. That upgrade cannot be undone, and locks out engines that read only version 1."
                            + " After it, set " + DELETE_MODE + " to " + MERGE_ON_READ
                            + ", and run rewrite_data_files on a schedule.");
        }
        return Remedy.disruptive(
                        "Have DELETE write delete files, and run rewrite_data_files on a schedule. Nothing is rewritten for the change."
                                + " A deleted row stays in its data file until then, which matters where rows must be erased by a deadline.")
                .setting(DELETE_MODE, MERGE_ON_READ)
                .onlyIf("The commits are DELETEs, and every engine that reads the table applies delete files.");
    }

    @Override
    public Remedy toCopyOnWrite() {
        Remedy remedy = Remedy.safe(
                "Have changes rewrite their files. The delete files that are there stay until their data files are rewritten.");
        for (String mode : MODES) {
            remedy = remedy.setting(mode, "copy-on-write");
        }
        return remedy;
    }

    @Override
    public Optional<Remedy> shuffleByPartition(Commit append) {
        String mode = setting(DISTRIBUTION);
        return table.layout().partitionColumns().isEmpty() || !(mode.isEmpty() || mode.equalsIgnoreCase("none"))
                ? Optional.empty()
                : Optional.of(Remedy.safe(
                                "Have each write send a partition's rows to one task. A job's own distribution-mode option overrides this property.")
                        .setting(DISTRIBUTION, "hash"));
    }

    private String setting(String key) {
        return table.lake() == null ? "" : table.lake().writeSettings().getOrDefault(key, "");
    }
}
