package dev.lakedoctor.core.report;

import dev.lakedoctor.core.facts.table.layout.LayoutSummary;
import dev.lakedoctor.core.text.Labelled;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a report says of one table. Every list in it is bounded, however large the table.
 *
 * @param format {@code hudi}, {@code iceberg}, {@code delta}, or that of a plain folder
 * @param type for Hudi, {@code COPY_ON_WRITE} or {@code MERGE_ON_READ}
 * @param version the version of the table's format
 * @param notes how it was read: what the evidence held, and the writer's zone
 * @param settings the table services' settings that the checks went by
 * @param timeline for Hudi only
 * @param trend the latest writes, oldest first
 * @param measurements figures worth keeping over time, each under a name that lasts, and with the threshold at which
 *     its check fires where it has one. One that the evidence does not show is left out
 * @param design absent where the table's history shows no workload
 */
public record TableSummary(
        String name,
        String source,
        String format,
        @Nullable String type,
        @Nullable Integer version,
        List<String> notes,
        Map<String, String> properties,
        List<UsedSetting> settings,
        @Nullable Lanes timeline,
        LayoutSummary layout,
        List<TrendPoint> trend,
        List<Measurement> measurements,
        @Nullable DesignSummary design) {

    /** A setting, and how its value is known. */
    public record UsedSetting(String key, String value, SettingBasis basis) {}

    /** Where a setting's value came from. */
    public enum SettingBasis implements Labelled {
        GIVEN,
        INFERRED,
        DEFAULT
    }

    /**
     * The active timeline.
     *
     * @param total how many instants it has, with the metadata table's
     * @param instants oldest first: the latest of each lane, and older ones that are pending, damaged or blocking
     */
    public record Lanes(int total, List<LaneInstant> instants) {}

    /** A row of the timeline's picture. */
    public enum Lane implements Labelled {
        WRITES,
        COMPACTION,
        CLUSTERING,
        CLEANS,
        ROLLBACKS,
        SAVEPOINTS,
        METADATA_TABLE
    }

    /**
     * One instant.
     *
     * @param state {@code requested}, {@code inflight} or {@code completed}
     * @param blocking whether it is stuck, damaged, or what holds archival back
     * @param details what else is known of it, in words to show as they are
     */
    public record LaneInstant(
            Lane lane,
            String time,
            String action,
            String state,
            @Nullable Instant started,
            @Nullable Instant finished,
            boolean blocking,
            Map<String, String> details) {}

    /**
     * One write.
     *
     * @param gapMs since the write before it
     * @param amplification records written for each record that changed
     */
    public record TrendPoint(
            Instant time,
            @Nullable Long gapMs,
            @Nullable Long durationMs,
            @Nullable Long files,
            @Nullable Long bytes,
            @Nullable Double amplification) {}
}
