package dev.lakedoctor.table.layout;

import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.hudi.HudiTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * The Spark session in which a Hudi procedure may be called on one table.
 *
 * <p>A procedure is one more writer, and knows nothing of the job's settings. Left to its defaults it would build a
 * metadata table where the job keeps none, drop the indexes that it was not asked for, and clean to ten commits.
 */
public record HudiSession(Table table) {
    private static final String RECORD_INDEX = "record_index";

    /** The statements, after the settings that keep them from doing anything else to the table. */
    public String script(List<String> statements) {
        List<String> script = new ArrayList<>();
        if (hudi().hasNoMetadataTable()) {
            script.add("SET hoodie.metadata.enable=false");
        }
        List<String> indexes = hudi().metadataPartitions();
        if (indexes.contains(RECORD_INDEX)) {
            script.add("SET hoodie.metadata.record.index.enable=true");
        }
        if (indexes.contains("bloom_filters")) {
            script.add("SET hoodie.metadata.index.bloom.filter.enable=true");
        }
        if (indexes.contains("files")) {
            script.add("SET hoodie.metadata.index.column.stats.enable=" + indexes.contains("column_stats"));
            if (Objects.equals(table.version(), 8)) {
                // From Hudi 1.1 this index follows the one above.
                script.add("SET hoodie.metadata.index.partition.stats.enable=" + indexes.contains("partition_stats"));
            }
        }
        script.add("SET hoodie.clean.automatic=false");
        script.add("SET hoodie.archive.automatic=false");
        script.addAll(statements);
        return String.join(";\n", script) + ";";
    }

    /** What must hold before a script is run, in sentences. */
    public String precondition() {
        String alone =
                "Stop the table's writers, or give this session their lock settings. Use the writers' Hudi release.";
        if (hudi().properties().isEmpty()) {
            return alone + " First SET the writers' hoodie.metadata.* settings: Hudi drops any index that the session"
                    + " does not ask for.";
        }
        boolean mayBePartitioned = hudi().metadataPartitions().contains(RECORD_INDEX)
                && Objects.requireNonNullElse(table.version(), 0) >= 8;
        return mayBePartitioned
                ? alone + " If they set hoodie.metadata.record.level.index.enable, set that in place of"
                        + " hoodie.metadata.record.index.enable."
                : alone;
    }

    /** Whether only releases before 0.14 leave the table at its version. They lack some procedures and arguments. */
    public boolean beforeVersion6() {
        return table.version() != null && table.version() < 6;
    }

    private HudiTable hudi() {
        return Objects.requireNonNull(table.hudi());
    }
}
