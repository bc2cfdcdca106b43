package dev.lakedoctor.web.jobs;

import dev.lakedoctor.core.report.RunOutcome;
import dev.lakedoctor.core.report.RunSummary;
import dev.lakedoctor.web.analyses.Analysis;
import dev.lakedoctor.web.analyses.AnalysisFinished;
import dev.lakedoctor.web.database.Database;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Records how each reading of a watched log went, and when the next is due. */
@Component
final class LogReadings {
    private static final int MOST_FAILURES = 3;

    /** A running log rests this many times as long as its reading took, so that a large one cannot keep a thread busy. */
    private static final int REST = 10;

    private final Database database;
    private final EventLogSettings settings;

    LogReadings(Database database, EventLogSettings settings) {
        this.database = database;
        this.settings = settings;
    }

    /**
     * What a reading showed of its application.
     *
     * @param alertable whether its findings may alert
     * @param active whether it is taken to be still running
     * @param quiet whether it has logged nothing for {@code follow-every}
     */
    record Reading(boolean alertable, boolean active, boolean quiet) {}

    /** The reading of a log that is not watched, or of evidence that was added to one that is. */
    Reading unwatched(@Nullable RunSummary run, boolean alertable) {
        return new Reading(alertable, run != null && isActive(run, lastEvent(run)), true);
    }

    /**
     * Records the reading of a watched log. A recently ended run may alert whatever the times of its files: some
     * storages give none, and HDFS does not change that of an open file.
     */
    Reading record(AnalysisFinished finished, @Nullable RunSummary run) {
        Analysis analysis = finished.analysis();
        boolean recent = run != null
                && Instant.ofEpochMilli(run.endMs())
                        .plus(WatchedLogs.ALERT_WINDOW)
                        .isAfter(analysis.createdAt());
        Optional<Earlier> stored = database.one(
                """
                select modified, failures, backlog, extract(epoch from clock_timestamp() - started_at) * 1000 as took
                from watched_logs join analyses on analyses.id = analysis_id where analysis_id = ?""",
                row -> new Earlier(
                        row.time("modified"),
                        row.number("failures").intValue(),
                        row.flag("backlog"),
                        Duration.ofMillis(row.number("took").longValue())),
                analysis.id());
        if (stored.isEmpty()) {
            return unwatched(run, recent);
        }
        Earlier earlier = stored.get();
        Instant now = Instant.now();
        Instant lastSign = run == null ? now : Collections.max(List.of(lastEvent(run), earlier.modified()));
        Reading reading = new Reading(
                recent || !earlier.backlog(),
                run != null && isActive(run, lastSign),
                lastSign.plus(settings.pause()).isBefore(now));
        int failures = analysis.report() == null ? earlier.failures() + 1 : 0;
        // The first reading is from the top, and says nothing of how long the next will take.
        Duration took = finished.again() ? earlier.took() : Duration.ZERO;
        Duration rest = failures > 0
                ? settings.pause().multipliedBy(1L << Math.min(2 * (failures - 1), 20))
                : Collections.max(List.of(settings.pause(), took.multipliedBy(REST)));
        // A failure is judged again once the log has been quiet, and any run once it has been silent for too long.
        boolean failing = run != null && run.outcome() == RunOutcome.FAILED && !reading.quiet();
        Duration wait = failing ? settings.pause() : settings.rereadEvery();
        Instant due = lastSign.plus(wait).isAfter(now) && lastSign.isBefore(now) ? lastSign.plus(wait) : now.plus(wait);
        database.update(
                """
                update watched_logs set failures = ?, unsettled = ?, backlog = ?, not_before = ?, due_at = ?,
                    application_id = coalesce(?, application_id)
                where analysis_id = ?""",
                failures,
                reading.active() || (failures > 0 && failures < MOST_FAILURES),
                !reading.alertable(),
                now.plus(Collections.min(List.of(rest, settings.rereadEvery()))),
                due,
                run == null ? null : run.applicationId(),
                analysis.id());
        return reading;
    }

    /** A killed driver's log stays marked as in progress, so only a recent event or write shows that a run is alive. */
    private boolean isActive(RunSummary run, Instant lastSign) {
        return run.outcome() == RunOutcome.RUNNING
                || (!run.coverage().ended()
                        && run.coverage().inProgress()
                        && lastSign.plus(settings.rereadEvery()).isAfter(Instant.now()));
    }

    private static Instant lastEvent(RunSummary run) {
        return Instant.ofEpochMilli(run.coverage().toMs());
    }

    private record Earlier(Instant modified, int failures, boolean backlog, Duration took) {}
}
