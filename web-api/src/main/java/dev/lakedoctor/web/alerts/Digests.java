package dev.lakedoctor.web.alerts;

import dev.lakedoctor.web.analyses.RetentionSettings;
import dev.lakedoctor.web.cost.OwnerCosts;
import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.database.Row;
import dev.lakedoctor.web.work.RecurringWork;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Bean;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Writes each owner's weekly digest. Ending a period and storing its digests are one transaction, so each is written once. */
@Component
final class Digests {
    private static final int MOST_LISTED = 10;
    private static final String SUBJECTS =
            "(select id, owner, 1 as job from jobs union all select id, owner, 0 from tables) subjects";

    private final Database database;
    private final AlertSettings settings;
    private final Outbox outbox;
    private final DashboardLinks links;
    private final OwnerCosts costs;

    Digests(Database database, AlertSettings settings, Outbox outbox, DashboardLinks links, OwnerCosts costs) {
        this.database = database;
        this.settings = settings;
        this.outbox = outbox;
        this.links = links;
        this.costs = costs;
    }

    @Bean
    RecurringWork writeDigests(RetentionSettings retention, TransactionTemplate transaction) {
        return new RecurringWork(
                "write-digests",
                retention.sweepEvery(),
                () -> transaction.executeWithoutResult(status -> {
                    Instant now = Instant.now();
                    database.one(
                                    "select ended_at from digest_period where ended_at < ? for update",
                                    row -> row.time("ended_at"),
                                    settings.digest().lastDue(now))
                            .ifPresent(from -> write(from, now));
                }));
    }

    private void write(Instant from, Instant to) {
        database.update("update digest_period set ended_at = ?", to);
        for (Holdings each : database.list(
                "select owner, sum(job) as jobs, sum(1 - job) as tables from " + SUBJECTS
                        + " group by owner order by owner",
                Row.as(Holdings.class))) {
            List<Destination> destinations = settings.routeDigest(each.owner());
            if (!destinations.isEmpty()) {
                Digest digest = digest(each, from, to);
                destinations.forEach(destination -> outbox.put(destination, digest));
            }
        }
    }

    private Digest digest(Holdings holdings, Instant from, Instant to) {
        String owner = holdings.owner();
        return new Digest(
                "digest",
                owner,
                from,
                to,
                holdings.jobs(),
                holdings.tables(),
                findings("resolved_at is null", owner),
                findings("opened_at >= ? and opened_at < ?", owner, from, to),
                findings("resolved_at >= ? and resolved_at < ?", owner, from, to),
                costs.of(owner, from, to, MOST_LISTED),
                links.to(holdings.jobs() > 0 ? "/jobs" : "/tables", owner));
    }

    private Digest.Findings findings(String condition, @Nullable String owner, Instant... times) {
        List<Map.Entry<Long, Digest.Entry>> rows = database.list(
                """
                select *, count(*) over () as total from tracked_findings
                where subject_id in (select id from %s where owner is not distinct from ?) and %s
                    and severity <> 'info' and (silence is distinct from 'muted' or silence_until <= now())
                order by rank, opened_at desc, id limit %d""".formatted(SUBJECTS, condition, MOST_LISTED),
                row -> Map.entry(
                        row.number("total").longValue(),
                        Row.as(Digest.Entry.class).apply(row)),
                Stream.<@Nullable Object>concat(Stream.of(owner), Stream.of(times))
                        .toArray());
        return new Digest.Findings(
                rows.isEmpty() ? 0 : rows.get(0).getKey(),
                rows.stream().map(Map.Entry::getValue).toList());
    }

    private record Holdings(@Nullable String owner, long jobs, long tables) {}
}
