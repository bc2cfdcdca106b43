package dev.lakedoctor.web.jobs;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.report.RunSummary;
import dev.lakedoctor.web.analyses.Analysis;
import dev.lakedoctor.web.analyses.RetentionSettings;
import dev.lakedoctor.web.analyses.Submissions;
import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.database.Row;
import dev.lakedoctor.web.storage.StorageReading;
import dev.lakedoctor.web.storage.StorageRoots;
import dev.lakedoctor.web.work.Chore;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Queues each finished application in the watched folders once, and each long-running one again and again. */
@Component
final class WatchedLogs {
    private static final Logger LOG = LoggerFactory.getLogger(WatchedLogs.class);

    /** A log that was this old when it was found is history: it is analysed, but alerts nobody. */
    private static final Duration NEWS = Duration.ofDays(1);

    private static final int MOST_FAILURES = 3;

    private final Database database;
    private final TransactionTemplate transaction;
    private final Submissions submissions;
    private final StorageReading reading;
    private final EventLogSettings settings;
    private final List<String> folders;

    WatchedLogs(
            Database database,
            TransactionTemplate transaction,
            Submissions submissions,
            StorageReading reading,
            StorageRoots roots,
            EventLogSettings settings) {
        this.database = database;
        this.transaction = transaction;
        this.submissions = submissions;
        this.reading = reading;
        this.settings = settings;
        this.folders = settings.folders().stream().map(roots::admit).distinct().toList();
    }

    @Bean
    Chore watchEventLogs(RetentionSettings retention) {
        return new Chore("watch-event-logs", settings.poll(), () -> folders.forEach(folder -> look(folder, retention)));
    }

    List<EventLogFolder> folders() {
        return folders.stream()
                .map(path -> database.one(
                                "select * from watched_folders where path = ?",
                                row -> new EventLogFolder(path, row.time("listed_at"), row.textOrNull("error")),
                                path)
                        .orElse(new EventLogFolder(path, null, null)))
                .toList();
    }

    /** Notes how the reading of a log went, and says whether what it found is news. */
    boolean noteRead(Analysis analysis, @Nullable RunSummary run) {
        boolean failed = analysis.report() == null;
        return database.one(
                        """
                        update watched_logs set failures = case when ? then failures + 1 else 0 end,
                            unsettled = ? or (? and failures + 1 < ?)
                        where analysis_id = ? returning backlog""",
                        row -> !row.flag("backlog"),
                        failed,
                        run != null && isAtWork(run),
                        failed,
                        MOST_FAILURES,
                        analysis.id())
                .orElse(false);
    }

    /** A killed driver's log stays marked as in progress, so only a recent event shows that a run is alive. */
    boolean isAtWork(RunSummary run) {
        Instant lastEvent = Instant.ofEpochMilli(run.coverage().toMs());
        return !run.coverage().ended()
                && run.coverage().inProgress()
                && lastEvent.plus(settings.rereadEvery()).isAfter(Instant.now());
    }

    private void look(String folder, RetentionSettings retention) {
        Map<String, Known> known = new HashMap<>();
        database.list("select * from watched_logs where folder = ?", Known::read, folder)
                .forEach(log -> known.put(log.application(), log));
        String error = null;
        try {
            List<ApplicationLog> logs = reading.ofFolder(
                    folder,
                    source -> ApplicationLog.in(source, (application, state) -> {
                        Known log = known.get(application);
                        return log != null && state.equals(log.readAs());
                    }));
            logs.forEach(log -> consider(folder, log, known.remove(log.application())));
            // A folder can look empty for a while, as when its mount is lost, so what is gone is forgotten late.
            known.values().stream()
                    .filter(gone -> gone.lastLook().isBefore(retention.historyStart()))
                    .forEach(gone -> database.update(
                            "delete from watched_logs where folder = ? and application = ?",
                            folder,
                            gone.application()));
        } catch (BadInputException failure) {
            error = failure.getMessage();
            LOG.warn("A watched folder cannot be listed. {}", error);
        }
        database.update("""
                insert into watched_folders values (?, now(), ?)
                on conflict (path) do update set listed_at = now(), error = excluded.error""", folder, error);
    }

    private void consider(String folder, ApplicationLog log, @Nullable Known known) {
        if (known == null || !known.seenAs().equals(log.state())) {
            database.update("""
                    insert into watched_logs (folder, application, seen_as) values (?, ?, ?)
                    on conflict (folder, application) do update set seen_as = excluded.seen_as""", folder, log.application(), log.state());
        }
        if (known != null && isDue(log, known)) {
            boolean backlog = !log.running()
                    && known.readAs() == null
                    && log.modified().isAfter(Instant.EPOCH)
                    && log.modified().plus(NEWS).isBefore(Instant.now());
            transaction.executeWithoutResult(status -> {
                Analysis analysis = submissions.watched(log.application(), log.paths());
                int marked = database.update(
                        """
                        update watched_logs set read_as = ?, read_at = now(), analysis_id = ?, unsettled = false, backlog = ?
                        where folder = ? and application = ? and coalesce(read_at, first_seen) = ?""", log.state(), analysis.id(), backlog, folder, log.application(), known.lastLook());
                if (marked == 0) {
                    status.setRollbackOnly();
                }
            });
        }
    }

    /** A finished log is read when two listings agree on it, since one that is being copied in already has its name. */
    private boolean isDue(ApplicationLog log, Known known) {
        boolean changed = !log.state().equals(known.readAs());
        if (changed && !log.running()) {
            return log.state().equals(known.seenAs());
        }
        // HDFS does not show an open file's growth, so a run that was at work is read again whatever its size.
        return (changed || known.unsettled())
                && known.lastLook().plus(settings.rereadEvery()).isBefore(Instant.now());
    }

    /** {@code lastLook} is when it was last queued, or else first seen. */
    private record Known(
            String application, String seenAs, @Nullable String readAs, Instant lastLook, boolean unsettled) {
        static Known read(Row row) {
            return new Known(
                    row.text("application"),
                    row.text("seen_as"),
                    row.textOrNull("read_as"),
                    Objects.requireNonNullElse(row.timeOrNull("read_at"), row.time("first_seen")),
                    row.flag("unsettled"));
        }
    }
}
