package dev.lakedoctor.web.tables;

import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A table that is scanned on a schedule.
 *
 * @param declared whether the configuration names it, so that the API may only pause it
 * @param summary the last scan's verdict in a sentence, or why the health is unknown
 * @param critical open findings at that severity that are not muted; likewise {@code warnings}
 * @param newFindings those of both that opened in the last 24 hours
 * @param lastScanId absent before the first scan, and if the last one was deleted
 * @param writerProperties masked
 * @param owner by the first owner rule that matches it, or else the one owner of the jobs that write it
 * @param table its name in {@code catalog}, which each scan asks where it is
 * @param retiredAt when its catalog was found to have dropped it. It is paused since
 */
public record WatchedTable(
        UUID id,
        String name,
        String path,
        @Nullable String format,
        String schedule,
        boolean paused,
        boolean declared,
        TableHealth health,
        String summary,
        int critical,
        int warnings,
        int newFindings,
        @Nullable UUID lastScanId,
        @Nullable Instant lastScanAt,
        @Nullable Instant nextScanAt,
        Map<String, String> writerProperties,
        Map<String, Double> thresholds,
        @Nullable String owner,
        @Nullable String catalog,
        @Nullable String table,
        @Nullable Instant retiredAt) {
    static final String VIEW = "tables_with_findings";

    public WatchedTable {
        nextScanAt = paused ? null : nextScanAt;
    }
}
