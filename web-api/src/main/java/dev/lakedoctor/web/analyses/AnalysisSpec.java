package dev.lakedoctor.web.analyses;

import dev.lakedoctor.web.tablecatalogs.NamedTable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an analysis is to read, and how. It is stored with the analysis, so fields are only ever added.
 *
 * @param spooled whether files wait for it in the spool
 * @param keptTimes whether those files carry the modification times of their originals
 * @param applicationId of the run to fetch from the History Server
 * @param table one to look up in a catalog. A scan then reads it in place of its path
 * @param full whether a scan reads its table in full even if it is unchanged
 */
record AnalysisSpec(
        List<String> paths,
        boolean spooled,
        boolean keptTimes,
        @Nullable String applicationId,
        AnalysisParameters choices,
        Map<String, String> writerProperties,
        Map<String, Double> thresholds,
        boolean full,
        @Nullable NamedTable table) {
    /** Of anything but a scan. */
    AnalysisSpec(
            List<String> paths,
            boolean spooled,
            boolean keptTimes,
            @Nullable String applicationId,
            AnalysisParameters choices,
            Map<String, String> writerProperties,
            Map<String, Double> thresholds) {
        this(paths, spooled, keptTimes, applicationId, choices, writerProperties, thresholds, false, null);
    }

    AnalysisSpec withTable(@Nullable NamedTable name) {
        return new AnalysisSpec(
                paths, spooled, keptTimes, applicationId, choices, writerProperties, thresholds, full, name);
    }

    /** Without evidence, it only judges the facts of an earlier analysis again. */
    boolean hasEvidence() {
        return spooled || !paths.isEmpty() || applicationId != null || table != null;
    }
}
