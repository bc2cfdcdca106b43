package dev.lakedoctor.web.jobs;

import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.internal.json.Json;
import dev.lakedoctor.eventlog.files.ApplicationLog;
import dev.lakedoctor.web.database.Database;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/** The stored state of each application in the watched folders. What concerns many is done in batches. */
@Component
final class TrackedLogs {
    private static final int BATCH = 5_000;

    private final Database database;
    private final BackfilledLogs backfilled;

    TrackedLogs(Database database, BackfilledLogs backfilled) {
        this.backfilled = backfilled;
        this.database = database;
    }

    /** Those to look at on every poll. A log that is marked as running is among them until it has been still for a day. */
    List<TrackedLog> open(String folder) {
        return database.list("""
                select * from watched_logs where folder = ? and not deferred and entries <> '[]'
                    and (pending or unsettled or running) and (pending or unsettled or modified > ?)""", TrackedLog::read, folder, Instant.now().minus(WatchedLogs.ALERT_WINDOW));
    }

    List<TrackedLog> newestDeferred(String folder, long count) {
        return database.list(
                "select * from watched_logs where folder = ? and deferred order by modified desc, application desc limit ?",
                TrackedLog::read,
                folder,
                count);
    }

    /** Those that have one of these names, or hold an application that has. */
    List<TrackedLog> named(String folder, List<String> names) {
        List<TrackedLog> found = new ArrayList<>();
        inBatches(names, batch -> {
            String[] array = column(batch, name -> name);
            found.addAll(database.list("""
                    select * from watched_logs where folder = ? and application = any (?::text[])
                    union select * from watched_logs
                    where folder = ? and application_id = any (?::text[]) and application_id <> application""", TrackedLog::read, folder, array, folder, array));
        });
        return found;
    }

    /** The applications whose driver logs may still come: those that are unread or running, or ran in the last day. */
    Set<String> awaited() {
        Set<String> names = new HashSet<>();
        database.list(
                        """
                        select application, coalesce(application_id, application) as id from watched_logs
                        where not deferred and (unsettled or read_as is null or (not backlog and read_at > ?))""",
                        row -> List.of(row.text("application"), row.text("id")),
                        Instant.now().minus(WatchedLogs.ALERT_WINDOW))
                .forEach(names::addAll);
        return names;
    }

    /** Those of the listed applications that were neither read nor deferred in the state that they have now. */
    List<Sighting> unknown(String folder, List<String> applications, Map<String, List<Source>> listed) {
        List<Sighting> unknown = new ArrayList<>();
        inBatches(applications, batch -> {
            String[] names = column(batch, application -> application);
            String[] states =
                    column(batch, application -> ApplicationLog.describe(listed.getOrDefault(application, List.of())));
            backfilled.adopt(folder, names, states);
            unknown.addAll(database.list(
                    """
                        select application, read_as is not distinct from state as read
                        from unnest(?::text[], ?::text[]) as listed (application, state)
                            left join lateral (select read_as, seen_as, deferred, entries from watched_logs
                                where folder = ? and application = listed.application limit 1) known on true
                        where entries is null or entries = '[]'
                            or state is distinct from case when deferred then seen_as else read_as end""",
                    row -> Sighting.of(
                            row.text("application"),
                            listed.getOrDefault(row.text("application"), List.of()),
                            row.flag("read")),
                    names,
                    states,
                    folder));
        });
        return unknown;
    }

    /** Records applications without looking at them. Those that have something to read are deferred. */
    void register(String folder, List<Sighting> sightings) {
        inBatches(
                sightings,
                batch -> database.update(
                        """
                insert into watched_logs (folder, application, entries, seen_as, modified, deferred)
                select ?, * from unnest(?::text[], ?::text[], ?::text[], ?::timestamptz[], ?::boolean[])
                on conflict (folder, application) do update set entries = excluded.entries, seen_as = excluded.seen_as,
                    modified = excluded.modified, deferred = excluded.deferred""",
                        folder,
                        column(batch, Sighting::application),
                        column(batch, sighting -> Json.write(sighting.entries())),
                        column(batch, Sighting::state),
                        column(batch, sighting -> storable(sighting.modified()).toString()),
                        column(batch, sighting -> String.valueOf(!sighting.read()))));
    }

    /** Records what a look at an application showed. */
    TrackedLog save(String folder, ApplicationLog log, List<String> drivers, boolean pending) {
        return database.one(
                        """
                        insert into watched_logs (folder, application, entries, seen_as, drivers_seen_as, modified, running,
                            pending)
                        values (?, ?, ?, ?, ?, ?, ?, ?)
                        on conflict (folder, application) do update set entries = excluded.entries,
                            seen_as = excluded.seen_as, drivers_seen_as = excluded.drivers_seen_as,
                            modified = excluded.modified, running = excluded.running, pending = excluded.pending,
                            deferred = false
                        returning *""",
                        TrackedLog::read,
                        folder,
                        log.application(),
                        Json.write(ApplicationLog.names(log.attempts())),
                        log.state(),
                        Json.write(drivers),
                        storable(log.modified()),
                        log.running(),
                        pending)
                .orElseThrow();
    }

    /** Records that it is being read as it was last seen. False if another replica has queued it meanwhile. */
    boolean markQueued(String folder, TrackedLog log, UUID analysis, boolean backlog) {
        return database.update("""
                        update watched_logs set read_as = seen_as, drivers_read_as = drivers_seen_as, read_at = now(),
                            analysis_id = ?, pending = false, followed = running, unsettled = false, backlog = ?
                        where folder = ? and application = ? and coalesce(read_at, first_seen) = ?""", analysis, backlog, folder, log.application(), log.lastQueued()) > 0;
    }

    /** Stops looking at an application that is missing or cannot be listed, until a listing shows it again. */
    void markMissing(String folder, String application) {
        database.update(
                "delete from watched_logs where folder = ? and application = ? and read_as is null",
                folder,
                application);
        database.update(
                "update watched_logs set entries = '[]', pending = false, deferred = false where folder = ? and application = ?",
                folder,
                application);
    }

    /** A folder can look empty for a while, as when its mount is lost, so what is gone is forgotten late. */
    void forgetAllBut(String folder, Set<String> listed, Instant before) {
        List<String> gone = database
                .list(
                        "select application from watched_logs where folder = ? and coalesce(read_at, first_seen) < ?",
                        row -> row.text("application"),
                        folder,
                        before)
                .stream()
                .filter(application -> !listed.contains(application))
                .toList();
        database.updateEach(
                "delete from watched_logs where folder = ? and application = ?",
                gone,
                application -> List.of(folder, application));
    }

    /** A file can carry any time, and one in the future would keep its log active for ever. */
    private static Instant storable(Instant time) {
        Instant now = Instant.now();
        return time.isAfter(now) ? now : time.isBefore(Instant.EPOCH) ? Instant.EPOCH : time;
    }

    private static <T> void inBatches(List<T> items, Consumer<List<T>> work) {
        for (int from = 0; from < items.size(); from += BATCH) {
            work.accept(items.subList(from, Math.min(items.size(), from + BATCH)));
        }
    }

    private static <T> String[] column(Collection<T> items, Function<T, String> value) {
        return items.stream().map(value).toArray(String[]::new);
    }

    /**
     * An application as the listing of its folder shows it.
     *
     * @param read whether it has been read in this state
     */
    record Sighting(String application, List<String> entries, String state, Instant modified, boolean read) {
        static Sighting of(String application, List<Source> attempts, boolean read) {
            return new Sighting(
                    application,
                    ApplicationLog.names(attempts),
                    ApplicationLog.describe(attempts),
                    ApplicationLog.newest(attempts),
                    read);
        }
    }
}
