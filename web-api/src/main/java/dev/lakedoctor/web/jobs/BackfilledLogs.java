package dev.lakedoctor.web.jobs;

import dev.lakedoctor.core.facts.Facts;
import dev.lakedoctor.core.facts.run.Run;
import dev.lakedoctor.core.internal.json.Json;
import dev.lakedoctor.web.analyses.ReceivedFacts;
import dev.lakedoctor.web.analyses.RetentionSettings;
import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.work.RecurringWork;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.context.annotation.Bean;
import org.springframework.stereotype.Component;

/**
 * Takes each log from a backfill once, and keeps the watched folders from reading it again. Logs are known by their files'
 * names and sizes, since a cluster and the service may call one folder by different paths. A run that is recent enough to
 * alert is still read from its folder, so that a backfill cannot swallow its alert.
 */
@Component
final class BackfilledLogs {
    private final Database database;
    private final ReceivedFacts received;

    BackfilledLogs(Database database, ReceivedFacts received) {
        this.database = database;
        this.received = received;
    }

    BackfilledRun add(String application, String state, Facts facts) {
        Run run = facts.lastRun().orElseThrow();
        String key = Json.write(List.of(application, state, run.application()));
        UUID id = UUID.nameUUIDFromBytes(key.getBytes(StandardCharsets.UTF_8));
        return sentBefore(id)
                .or(() -> watchedBefore(application, state))
                .or(() -> received.store(application, facts, analysis -> claim(id, application, state, run, analysis))
                        .map(analysis -> new BackfilledRun(analysis, true)))
                .or(() -> sentBefore(id))
                .orElseThrow();
    }

    /**
     * Records as read those of a folder's new applications that a backfill has sent. The state of an unfinished rolling
     * log goes on after a slash with what the folder's listing does not show.
     */
    void adopt(String folder, String[] applications, String[] states) {
        database.update("""
                insert into watched_logs (folder, application, seen_as, read_as, read_at, backlog, application_id)
                select distinct on (application) ?, application, sent.state, sent.state, now(), true, application_id
                from unnest(?::text[], ?::text[]) as listed (application, state) join backfilled_logs sent using (application)
                where split_part(sent.state, '/', 1) = listed.state and last_event_at < ?
                order by application, received_at desc
                on conflict do nothing""", folder, applications, states, tooOldToAlert());
    }

    private Optional<BackfilledRun> sentBefore(UUID id) {
        return database.one(
                "select analysis_id from backfilled_logs where id = ?",
                row -> new BackfilledRun(row.id("analysis_id"), false),
                id);
    }

    private Optional<BackfilledRun> watchedBefore(String application, String state) {
        return database.one("""
                select analysis_id from watched_logs
                where application = ? and read_as = ? and failures = 0 and analysis_id is not null limit 1""", row -> new BackfilledRun(row.id("analysis_id"), false), application, state);
    }

    /** False if another request has just brought the same log. Otherwise it also leaves the watched folders' backlog. */
    private boolean claim(UUID id, String application, String state, Run run, UUID analysis) {
        Instant lastEvent =
                Instant.ofEpochMilli(Math.max(0, Math.min(run.coverage().toMs(), System.currentTimeMillis())));
        int added = database.update("""
                insert into backfilled_logs (id, application, state, application_id, analysis_id, last_event_at)
                values (?, ?, ?, ?, ?, ?) on conflict do nothing""", id, application, state, run.applicationId(), analysis, lastEvent);
        if (added > 0 && lastEvent.isBefore(tooOldToAlert())) {
            database.update("""
                    update watched_logs set seen_as = ?, read_as = ?, read_at = now(), application_id = ?,
                        pending = false, deferred = false, backlog = true
                    where application = ? and read_as is null and seen_as in (?, split_part(?, '/', 1))""", state, state, run.applicationId(), application, state, state);
        }
        return added > 0;
    }

    private static Instant tooOldToAlert() {
        return Instant.now().minus(WatchedLogs.ALERT_WINDOW);
    }

    @Bean
    RecurringWork expireBackfilledLogs(RetentionSettings retention) {
        return new RecurringWork(
                "expire-backfilled-logs",
                retention.sweepEvery(),
                () -> database.update("delete from backfilled_logs where received_at < ?", retention.historyStart()));
    }
}
