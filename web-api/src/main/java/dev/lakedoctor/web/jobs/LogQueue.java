package dev.lakedoctor.web.jobs;

import dev.lakedoctor.eventlog.files.ApplicationLog;
import dev.lakedoctor.web.analyses.Submissions;
import dev.lakedoctor.web.work.WorkQueue;
import dev.lakedoctor.web.work.WorkerPool;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Decides when an application that was looked at is read, and queues it. */
@Component
final class LogQueue {
    /** Enough to keep the backlog's threads at work from one poll to the next. */
    private static final int BACKLOG_QUEUED = 500;

    private final TrackedLogs tracked;
    private final TransactionTemplate transaction;
    private final Submissions submissions;
    private final WorkQueue queue;
    private final EventLogSettings settings;

    LogQueue(
            TrackedLogs tracked,
            TransactionTemplate transaction,
            Submissions submissions,
            WorkQueue queue,
            EventLogSettings settings) {
        this.tracked = tracked;
        this.transaction = transaction;
        this.submissions = submissions;
        this.queue = queue;
        this.settings = settings;
    }

    /** How many deferred applications may be looked at now. */
    long backlogRoom() {
        return Math.max(0, BACKLOG_QUEUED - queue.length(WorkerPool.BACKLOG));
    }

    /** Records what has changed of an application, and queues it if it is due. True if it only needs a second look. */
    boolean offer(String folder, ApplicationLog log, @Nullable TrackedLog known, List<DriverLog> drivers) {
        List<String> states = drivers.stream().map(DriverLog::state).toList();
        // A driver log that is deleted is no reason to read again.
        boolean unread = known == null
                || !log.state().equals(known.readAs())
                || !known.driversReadAs().containsAll(states);
        boolean recorded = known != null
                && !known.deferred()
                && known.pending() == unread
                && known.running() == log.running()
                && known.seenAs().equals(log.state())
                && known.driversSeenAs().equals(states)
                && !known.entries().isEmpty();
        TrackedLog saved = known != null && recorded ? known : tracked.save(folder, log, states, unread);
        boolean due = (log.running() || !unread)
                ? isDueAgain(log, saved)
                : known != null && hasStoppedChanging(log, states, known);
        if (due) {
            queue(folder, log, saved, drivers, known != null && known.deferred());
        }
        return !due && !log.running() && !log.state().equals(saved.readAs());
    }

    /**
     * A finished log is read when two looks agree on it, since one that is being copied in already has its name. It
     * does not wait for its driver's log, which may never stop growing.
     */
    private static boolean hasStoppedChanging(ApplicationLog log, List<String> drivers, TrackedLog known) {
        return log.state().equals(known.seenAs())
                && (!log.state().equals(known.readAs()) || known.deferred() || drivers.equals(known.driversSeenAs()));
    }

    /** A running log is read when it has grown. One whose run was active, or whose reading failed, is also read unchanged. */
    private boolean isDueAgain(ApplicationLog log, TrackedLog known) {
        Instant now = Instant.now();
        if (known.readAs() == null && log.empty() && !hidesGrowth(log)) {
            return known.lastQueued().plus(settings.rereadEvery()).isBefore(now);
        }
        boolean grown = known.pending() || (known.unsettled() && hidesGrowth(log));
        return (grown && known.notBefore().isBefore(now))
                || (known.unsettled() && known.dueAt().isBefore(now));
    }

    /** Whether it may hold more than its listing shows. */
    private static boolean hidesGrowth(ApplicationLog log) {
        return log.running() && StorageKind.of(log.attempts().get(0).location()) == StorageKind.HDFS;
    }

    private void queue(String folder, ApplicationLog log, TrackedLog known, List<DriverLog> drivers, boolean deferred) {
        boolean old = (!known.unsettled() || known.backlog())
                && Stream.concat(Stream.of(log.modified()), drivers.stream().map(DriverLog::modified))
                        .allMatch(time -> time.plus(WatchedLogs.ALERT_WINDOW).isBefore(Instant.now()));
        List<String> paths = Stream.concat(
                        log.paths().stream(), drivers.stream().map(DriverLog::path))
                .toList();
        WorkQueue.Priority priority =
                log.running() && known.readAs() != null ? WorkQueue.Priority.LOW : WorkQueue.Priority.NORMAL;
        transaction.executeWithoutResult(status -> {
            Optional<UUID> analysis = submissions.watched(
                    deferred ? WorkerPool.BACKLOG : WorkerPool.LOGS,
                    priority,
                    log.application(),
                    paths,
                    known.followed() ? known.analysisId() : null);
            if (analysis.isEmpty() || !tracked.markQueued(folder, known, analysis.get(), old)) {
                status.setRollbackOnly();
            }
        });
    }
}
