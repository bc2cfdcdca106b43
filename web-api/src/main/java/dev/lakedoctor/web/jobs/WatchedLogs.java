package dev.lakedoctor.web.jobs;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.internal.read.Prefetcher;
import dev.lakedoctor.eventlog.files.ApplicationLog;
import dev.lakedoctor.web.analyses.RetentionSettings;
import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.jobs.EventLogFolder.Holds;
import dev.lakedoctor.web.jobs.TrackedLogs.Sighting;
import dev.lakedoctor.web.jobs.WatchedFolder.Changes;
import dev.lakedoctor.web.storage.StorageAccess;
import dev.lakedoctor.web.storage.StorageRoots;
import dev.lakedoctor.web.work.RecurringWork;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.stereotype.Component;
import org.springframework.util.function.SingletonSupplier;

/**
 * Polls the watched folders. A poll looks only at the applications that are new, unread or running, and at the newest
 * of the backlog, so its work does not grow with what has been read.
 */
@Component
final class WatchedLogs {
    /** A log that was this old when it was found is analysed, but sends no alert. */
    static final Duration ALERT_WINDOW = Duration.ofDays(1);

    /** Of the applications that one listing finds, all but this many of the newest are deferred. */
    static final int MOST_AT_ONCE = 50;

    /** How long after an application's end even a large folder is searched for driver logs on every poll. */
    private static final Duration DRIVER_LOG_WAIT = Duration.ofMinutes(10);

    /** Queueing a folder's backlog delays the next poll, and with it the next alert, by about this much at most. */
    private static final Duration BACKLOG_TIME = Duration.ofSeconds(2);

    private static final Comparator<Sighting> NEWEST_FIRST = Comparator.comparing(Sighting::modified)
            .thenComparing(Sighting::application)
            .reversed();
    private static final Logger LOG = LoggerFactory.getLogger(WatchedLogs.class);

    private final Database database;
    private final StorageAccess storage;
    private final TrackedLogs tracked;
    private final LogQueue queue;
    private final EventLogSettings settings;
    private final RetentionSettings retention;
    private final Map<String, WatchedFolder> folders = new LinkedHashMap<>();
    private volatile Instant driversWantedUntil = Instant.EPOCH;

    WatchedLogs(
            Database database,
            StorageAccess storage,
            StorageRoots roots,
            DriverLogs driverLogs,
            TrackedLogs tracked,
            LogQueue queue,
            EventLogSettings settings,
            RetentionSettings retention) {
        this.database = database;
        this.storage = storage;
        this.tracked = tracked;
        this.queue = queue;
        this.settings = settings;
        this.retention = retention;
        for (Holds holds : Holds.values()) {
            for (String folder : holds == Holds.EVENT_LOGS ? settings.folders() : settings.driverFolders()) {
                folders.computeIfAbsent(
                        roots.admit(folder), path -> new WatchedFolder(path, holds, driverLogs, settings.listEvery()));
            }
        }
    }

    @Bean
    RecurringWork watchEventLogs() {
        return new RecurringWork("watch-event-logs", settings.poll(), this::pollAndConfirm);
    }

    List<EventLogFolder> folders() {
        List<EventLogFolder> listed = new ArrayList<>();
        folders.forEach((path, folder) -> listed.add(database.one(
                        "select * from watched_folders where path = ?",
                        row -> new EventLogFolder(
                                path, folder.holds, row.time("listed_at"), row.flag("listed"), row.textOrNull("error")),
                        path)
                .orElse(new EventLogFolder(path, folder.holds, null, false, null))));
        return listed;
    }

    /** A log that has just finished gets its second look within the poll, so that its alert does not wait for the next. */
    void pollAndConfirm() {
        Optional<Instant> unconfirmed = poll(false);
        if (unconfirmed.isEmpty()) {
            return;
        }
        try {
            TimeUnit.MILLISECONDS.sleep(
                    Duration.between(Instant.now(), unconfirmed.get().plus(settings.confirmAfter()))
                            .toMillis());
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
            return;
        }
        poll(true);
    }

    /**
     * Looks at the folders once, and gives the last time at which it saw a finished log that needs a second look.
     *
     * @param confirming whether this is that second look, which leaves out the backlog and lists no large folder of event logs
     */
    Optional<Instant> poll(boolean confirming) {
        Map<String, List<TrackedLog>> waiting = waiting(confirming ? 0 : queue.backlogRoom());
        List<TrackedLog> all = waiting.values().stream().flatMap(List::stream).toList();
        if (all.stream().anyMatch(log -> log.deferred() || (log.pending() && !log.running()))) {
            driversWantedUntil = Instant.now().plus(DRIVER_LOG_WAIT);
        }
        boolean driversWanted = driversWantedUntil.isAfter(Instant.now());
        Supplier<Set<String>> names = SingletonSupplier.of(() -> {
            Set<String> awaited = tracked.awaited();
            all.forEach(log -> awaited.addAll(log.names()));
            return awaited;
        });
        Predicate<String> awaited = application -> names.get().contains(application);

        Map<WatchedFolder, Changes> changes = new LinkedHashMap<>();
        for (WatchedFolder folder : folders.values()) {
            folder.withoutListing()
                    .filter(unlisted -> confirming)
                    .or(() -> attempt(folder, source -> folder.look(source, driversWanted, awaited)))
                    .ifPresent(found -> changes.put(folder, found));
        }
        List<Map<String, List<DriverLog>>> drivers = changes.values().stream()
                .map(found -> found.drivers().byApplication())
                .toList();
        List<String> withNewDrivers = changes.values().stream()
                .flatMap(found -> found.withNewDrivers().stream())
                .toList();
        Map<WatchedFolder, Changes> updated = new HashMap<>();
        List<Instant> unconfirmed = new ArrayList<>();
        changes.forEach((folder, found) -> {
            Update update = new Update(folder.path, found, drivers);
            if (folder.holds == Holds.EVENT_LOGS) {
                update.choose(waiting.getOrDefault(folder.path, List.of()), withNewDrivers);
            }
            if ((update.chosen.isEmpty() && update.backlog.isEmpty())
                    || attempt(folder, update::lookAtChosen).isPresent()) {
                updated.put(folder, found);
                recordListing(
                        folder, true, found.isFolderEmpty(), found.drivers().problem());
                unconfirmed.addAll(update.unconfirmed);
            }
        });
        // One folder's driver logs concern the others, so none is remembered unless the poll gets this far.
        updated.forEach(WatchedFolder::remember);
        return unconfirmed.stream().max(Comparator.naturalOrder());
    }

    /** By folder, the applications that are open, and then those of the backlog whose turn has come. */
    private Map<String, List<TrackedLog>> waiting(long backlogRoom) {
        List<String> paths = folders.values().stream()
                .filter(folder -> folder.holds == Holds.EVENT_LOGS)
                .map(folder -> folder.path)
                .toList();
        long room = paths.isEmpty() ? 0 : (backlogRoom + paths.size() - 1) / paths.size();
        Map<String, List<TrackedLog>> waiting = new HashMap<>();
        for (String path : paths) {
            List<TrackedLog> logs = new ArrayList<>(tracked.open(path));
            logs.addAll(tracked.newestDeferred(path, room));
            waiting.put(path, logs);
        }
        return waiting;
    }

    private <T> Optional<T> attempt(WatchedFolder folder, StorageAccess.Work<T> work) {
        try {
            return Optional.of(storage.ofFolder(folder.path, work));
        } catch (BadInputException failure) {
            LOG.warn("A watched folder cannot be listed. {}", failure.getMessage());
            folder.forget();
            recordListing(folder, false, false, failure.getMessage());
            return Optional.empty();
        }
    }

    private void recordListing(WatchedFolder folder, boolean listed, boolean empty, @Nullable String error) {
        database.update("""
                insert into watched_folders (path, listed_at, listed, empty, error) values (?, now(), ?, ?, ?)
                on conflict (path) do update
                set listed_at = now(), listed = excluded.listed, empty = excluded.empty, error = excluded.error""", folder.path, listed, empty, error);
    }

    /** Brings the stored state of one folder's applications up to date. */
    private final class Update {
        private final String folder;
        private final Changes changes;
        private final List<Map<String, List<DriverLog>>> drivers;
        /** The applications to look at, in order, with what is stored of them. */
        private final Map<String, Optional<TrackedLog>> chosen = new LinkedHashMap<>();

        /** The deferred ones to look at after those, as far as there is time. */
        private final List<TrackedLog> backlog = new ArrayList<>();

        /** When it saw each finished log that needs a second look. */
        private final List<Instant> unconfirmed = new ArrayList<>();

        Update(String folder, Changes changes, List<Map<String, List<DriverLog>>> drivers) {
            this.folder = folder;
            this.changes = changes;
            this.drivers = drivers;
        }

        void choose(List<TrackedLog> waiting, List<String> withNewDrivers) {
            Map<String, Sighting> sightings = new HashMap<>();
            for (TrackedLog log : tracked.named(folder, withNewDrivers)) {
                withUnreadDrivers(log).ifPresent(sighting -> sightings.put(log.application(), sighting));
            }
            Map<String, List<Source>> listed = changes.applications();
            if (listed != null) {
                for (Sighting sighting : tracked.unknown(folder, changes.changed(), listed)) {
                    sightings.merge(sighting.application(), sighting, (one, other) -> other.read() ? one : other);
                }
                if (changes.full()) {
                    tracked.forgetAllBut(folder, listed.keySet(), retention.historyStart());
                }
            }
            waiting.forEach(log -> sightings.remove(log.application()));
            List<String> newest = sightings.values().stream()
                    .filter(sighting -> !sighting.read())
                    .sorted(NEWEST_FIRST)
                    .limit(MOST_AT_ONCE)
                    .map(Sighting::application)
                    .toList();
            newest.forEach(application -> {
                sightings.remove(application);
                chosen.put(application, Optional.empty());
            });
            tracked.named(folder, newest).forEach(log -> chosen.replace(log.application(), Optional.of(log)));
            waiting.stream()
                    .filter(log -> !log.deferred())
                    .forEach(log -> chosen.put(log.application(), Optional.of(log)));
            waiting.stream().filter(TrackedLog::deferred).forEach(backlog::add);
            tracked.register(folder, List.copyOf(sightings.values()));
        }

        private Optional<Sighting> withUnreadDrivers(TrackedLog log) {
            return DriverLog.of(log.names(), drivers).stream()
                    .filter(driver -> !log.deferred() && !log.driversReadAs().contains(driver.state()))
                    .map(DriverLog::modified)
                    .max(Comparator.naturalOrder())
                    .filter(time -> !log.entries().isEmpty() || changes.whole())
                    .map(time -> new Sighting(log.application(), log.entries(), log.seenAs(), time, false));
        }

        int lookAtChosen(Source source) throws IOException {
            lookAt(source, List.copyOf(chosen.entrySet()));
            Instant deadline = Instant.now().plus(BACKLOG_TIME);
            for (int from = 0; from < backlog.size() && Instant.now().isBefore(deadline); from += MOST_AT_ONCE) {
                lookAt(
                        source,
                        backlog.stream()
                                .skip(from)
                                .limit(MOST_AT_ONCE)
                                .map(log -> Map.entry(log.application(), Optional.of(log)))
                                .toList());
            }
            return chosen.size();
        }

        private void lookAt(Source source, List<Map.Entry<String, Optional<TrackedLog>>> applications)
                throws IOException {
            Prefetcher.each(
                    applications,
                    source.storage().parallelism(),
                    each -> lookAt(source, each.getKey(), each.getValue()),
                    (each, log) -> log.ifPresentOrElse(
                            found -> offer(found, each.getValue()), () -> tracked.markMissing(folder, each.getKey())));
        }

        private void offer(ApplicationLog log, Optional<TrackedLog> known) {
            List<DriverLog> own =
                    DriverLog.of(known.map(TrackedLog::names).orElse(List.of(log.application())), drivers);
            if (queue.offer(folder, log, known.orElse(null), own)) {
                unconfirmed.add(Instant.now());
            }
        }

        /** Nothing if it was cleaned away meanwhile, or belongs to a user whose logs are private. */
        private Optional<ApplicationLog> lookAt(Source source, String application, Optional<TrackedLog> known)
                throws IOException {
            try {
                Map<String, List<Source>> listed = changes.applications();
                List<Source> attempts = new ArrayList<>();
                if (listed != null && (changes.whole() || listed.containsKey(application))) {
                    attempts.addAll(listed.getOrDefault(application, List.of()));
                } else {
                    for (String name : known.map(TrackedLog::entries).orElse(List.of())) {
                        Optional<Source> entry = source.child(name);
                        String finished = ApplicationLog.finishedName(name);
                        attempts.add((entry.isPresent() || finished.equals(name) ? entry : source.child(finished))
                                .orElseThrow(() -> new NoSuchFileException(name)));
                    }
                }
                return attempts.isEmpty()
                        ? Optional.empty()
                        : Optional.of(ApplicationLog.of(
                                application,
                                attempts,
                                known.map(TrackedLog::readAs).orElse(null)));
            } catch (NoSuchFileException | FileNotFoundException | AccessDeniedException unlistable) {
                return Optional.empty();
            }
        }
    }
}
