package dev.lakedoctor.core.facts.table.hudi;

import dev.lakedoctor.core.internal.masking.Secrets;
import dev.lakedoctor.core.text.Labelled;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is particular to a Hudi table.
 *
 * @param path where the table lives, for remedies; absent where a copy does not tell
 * @param properties {@code hoodie.properties}, masked; empty in a listing, or where the file is lost
 * @param propertiesDamage what is wrong with that file
 * @param propertiesFromBackup whether {@code hoodie.properties.backup} stood in for it
 * @param metadata absent where the table has none, or the evidence leaves it out
 * @param files absent unless the data files were seen
 * @param history absent where the evidence does not show when its commits were made
 * @param sync present where it was given by its name in a catalog to which it has been synced
 */
public record HudiTable(
        @Nullable String path,
        Coverage coverage,
        Map<String, String> properties,
        @Nullable DamagedFile propertiesDamage,
        boolean propertiesFromBackup,
        WriterZone zone,
        Timeline timeline,
        @Nullable MetadataTable metadata,
        @Nullable FileGroups files,
        @Nullable ArchivedTimeline history,
        @Nullable CatalogSync sync) {
    public HudiTable {
        path = path == null ? null : Secrets.mask(path);
        Map<String, String> masked = new TreeMap<>();
        properties.forEach((key, value) -> masked.put(key, Secrets.maskValue(key, value)));
        properties = Collections.unmodifiableMap(masked);
    }

    /** The metadata table's partitions that the properties declare as built, such as {@code record_index}. */
    public List<String> metadataPartitions() {
        return Arrays.stream(properties
                        .getOrDefault("hoodie.table.metadata.partitions", "")
                        .split(",", -1))
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .toList();
    }

    /** Whether the properties were seen, and declare no metadata table. */
    public boolean hasNoMetadataTable() {
        return !properties.isEmpty() && !metadataPartitions().contains("files");
    }

    /** The operations of the active writes, such as {@code upsert}, in the order of their first use. */
    public List<String> operations() {
        return timeline.completed(Action::isWrite).stream()
                .flatMap(instant -> Stream.ofNullable(instant.commit()))
                .map(HudiInstant.Commit::operation)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    /** Log files that no compaction has merged: from storage, or else those written since the last compaction. */
    public long uncompactedLogFiles() {
        if (files != null) {
            return files.logFiles();
        }
        String since = timeline.latest(Action.COMPACTION).map(HudiInstant::time).orElse("");
        return timeline.completed(Action.DELTA_COMMIT::equals).stream()
                .filter(instant -> instant.time().compareTo(since) > 0)
                .flatMap(instant -> Stream.ofNullable(instant.commit()))
                .mapToLong(HudiInstant.Commit::logFiles)
                .sum();
    }

    /** How much of the table the evidence holds. */
    public enum Coverage implements Labelled {
        /** The names, sizes and times of the files in {@code .hoodie}, without their contents. */
        LISTING,
        /** The {@code .hoodie} folder without the data files. */
        METADATA,
        WHOLE
    }
}
