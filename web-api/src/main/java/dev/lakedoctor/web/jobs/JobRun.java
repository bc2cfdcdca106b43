package dev.lakedoctor.web.jobs;

import dev.lakedoctor.core.report.Verdict;
import dev.lakedoctor.web.database.Row;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One application of a job, by its last attempt.
 *
 * @param analysisId absent once the analysis has expired
 * @param phases milliseconds of wall time in each
 * @param tables those that it wrote
 */
record JobRun(
        @Nullable UUID analysisId,
        String applicationId,
        String name,
        Instant startedAt,
        long durationMs,
        Verdict verdict,
        Map<String, Long> phases,
        @Nullable Slowdown slower,
        List<Written> tables) {
    static JobRun read(Row row) {
        Detail detail = row.json("detail", Detail.class);
        return new JobRun(
                row.idOrNull("analysis_id"),
                row.text("application_id"),
                row.text("name"),
                row.time("started_at"),
                row.number("duration_ms").longValue(),
                row.label("verdict", Verdict.class),
                detail.phases(),
                row.jsonOrNull("slower", Slowdown.class),
                detail.tables());
    }

    JobRun with(List<Written> linked) {
        return new JobRun(analysisId, applicationId, name, startedAt, durationMs, verdict, phases, slower, linked);
    }

    /**
     * A table that a run wrote.
     *
     * @param id if it is watched
     */
    record Written(
            @Nullable String name,
            @Nullable String path,
            @Nullable UUID id) {}

    /** The part that is stored as JSON. */
    record Detail(Map<String, Long> phases, List<Written> tables) {}
}
