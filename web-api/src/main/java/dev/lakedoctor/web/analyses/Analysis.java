package dev.lakedoctor.web.analyses;

import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.core.report.RunOutcome;
import dev.lakedoctor.core.report.RunSummary;
import dev.lakedoctor.core.report.Verdict;
import dev.lakedoctor.core.rule.UndatedCopy;
import dev.lakedoctor.core.text.Labelled;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One request to diagnose evidence, and what came of it.
 *
 * @param progress how far the reading has come, while it runs
 * @param outcome of the last attempt, where the evidence holds a run. A healthy verdict alone does not say that it succeeded
 * @param clockUnknown whether a check of a table's copy could not run without {@code asOf}
 * @param basedOn the analysis whose evidence this one adds to
 * @param tableId the watched table that it is a scan of
 * @param jobId the job that its run belongs to
 * @param error why it failed
 * @param report absent in lists, and until it is done
 */
public record Analysis(
        UUID id,
        String name,
        Channel source,
        Status status,
        Instant createdAt,
        @Nullable Instant finishedAt,
        @Nullable Reading progress,
        @Nullable Verdict verdict,
        @Nullable RunOutcome outcome,
        boolean clockUnknown,
        @Nullable String summary,
        @Nullable UUID basedOn,
        @Nullable UUID tableId,
        @Nullable UUID jobId,
        @Nullable String error,
        @Nullable Report report) {
    static @Nullable RunOutcome outcomeOf(Report report) {
        return report.lastRun().map(RunSummary::outcome).orElse(null);
    }

    static boolean needsClock(Report report) {
        return report.checks().stream().anyMatch(check -> UndatedCopy.NEEDS.equals(check.needs()));
    }

    /** How the evidence came. */
    public enum Channel implements Labelled {
        UPLOAD,
        TEXT,
        STORAGE,
        HISTORY_SERVER,
        EXAMPLE,
        SCAN,
        WATCH,
        BACKFILL
    }

    /** A failed analysis has no report. A job that failed is a done analysis whose verdict says so. */
    public enum Status implements Labelled {
        QUEUED,
        RUNNING,
        DONE,
        FAILED;

        public boolean finished() {
            return this == DONE || this == FAILED;
        }
    }

    /** {@code done} of {@code total} stored bytes of the file {@code name} have been read. */
    public record Reading(String name, long done, long total) {}
}
