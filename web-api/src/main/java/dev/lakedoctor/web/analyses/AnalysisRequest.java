package dev.lakedoctor.web.analyses;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Evidence given as JSON: any of storage paths, a table's name in a configured catalog, pasted text and the id of a
 * run on the History Server. The other
 * fields are the options of {@code lakedoctor analyze}.
 */
record AnalysisRequest(
        @Nullable List<String> paths,
        @Nullable String text,
        @Nullable String applicationId,
        @Nullable String name,
        @Nullable Instant asOf,
        @Nullable Integer exitStatus,
        @Nullable String timezone,
        @Nullable String app,
        @Nullable Instant since,
        @Nullable Instant until,
        @Nullable Boolean verifyFiles,
        @Nullable Boolean verifyKeys,
        @Nullable List<String> keyColumns,
        @Nullable Map<String, Double> thresholds,
        @Nullable String catalog,
        @Nullable String table) {
    static final AnalysisRequest EMPTY = new AnalysisRequest(
            null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null);

    AnalysisParameters parameters() {
        return new AnalysisParameters(
                name, asOf, exitStatus, timezone, app, since, until, verifyFiles, verifyKeys, keyColumns);
    }
}
