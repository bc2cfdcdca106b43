package dev.lakedoctor.web.jobs;

import dev.lakedoctor.web.database.Database;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Says whether the service would have seen a run by now, had there been one. */
@Component
final class LogArrival {
    private static final Duration SHORTEST_BREAK = Duration.ofMinutes(5);

    private final Database database;
    private final WatchedLogs watched;
    private final Duration settle;
    private final Duration longestPause;

    LogArrival(Database database, WatchedLogs watched, EventLogSettings logs, MissedRunSettings settings) {
        this.database = database;
        this.watched = watched;
        settle = settings.settle();
        longestPause = SHORTEST_BREAK.plus(logs.poll()).plus(settings.checkEvery());
    }

    /**
     * The folders that have been listed without a break for long enough, by path. A listing that fails or is overdue is
     * a break. So is an empty one, which is how a lost mount looks, and a pause between two calls of this, which shows
     * that no replica was running.
     */
    Map<String, Listing> settledFolders() {
        Instant now = Instant.now();
        Map<String, Listing> settled = new HashMap<>();
        for (EventLogFolder folder : watched.folders()) {
            Instant listed = folder.listedAt();
            if (folder.holds() != EventLogFolder.Holds.EVENT_LOGS
                    || !folder.listed()
                    || listed == null
                    || listed.plus(longestPause).isBefore(now)
                    || database.count("select count(*) from watched_folders where path = ? and empty", folder.path())
                            > 0) {
                database.update("delete from unbroken_listings where folder = ?", folder.path());
                continue;
            }
            database.one("""
                            insert into unbroken_listings as old values (?, now(), now()) on conflict (folder) do update
                            set since = case when old.checked_at < ? then now() else old.since end, checked_at = now()
                            returning since""", row -> row.time("since").plus(settle), folder.path(), now.minus(longestPause))
                    .filter(listed::isAfter)
                    .ifPresent(since -> settled.put(folder.path(), new Listing(since, listed)));
        }
        return settled;
    }

    /** The folder in which an application's log was found. It may no longer be watched. */
    Optional<String> folderOf(String application) {
        return database.one(
                "select folder from watched_logs where application_id = ? order by first_seen desc limit 1",
                row -> row.text("folder"),
                application);
    }

    /**
     * Whether every log that could be the missing run has been read. A log that was last written before it was due does
     * not count, nor one that was found after the deadline, or a busy folder would never be done. One that could not
     * be read counts if it was found after the run was due.
     */
    boolean hasReadAll(Listing listing, Instant due, Instant deadline) {
        Instant foundBy = deadline.isAfter(listing.settledAt()) ? deadline : listing.settledAt();
        return listing.listedAt().isAfter(deadline) && database.count("""
                select count(*) from (select from watched_logs left join analyses on analyses.id = analysis_id
                    where first_seen <= ? and (modified >= ? or modified = 'epoch') and (
                        (read_as is null and first_seen > now() - interval '7 days')
                        or (analyses.id is not null and finished_at is null and application_id is null)
                        or (failures > 0 and application_id is null and first_seen >= ?))
                    limit 1) unread""", foundBy, due, due) == 0;
    }

    /** A folder that has been listed soundly from before {@code settledAt} to {@code listedAt}. */
    record Listing(Instant settledAt, Instant listedAt) {}
}
