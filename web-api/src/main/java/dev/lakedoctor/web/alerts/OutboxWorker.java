package dev.lakedoctor.web.alerts;

import dev.lakedoctor.core.internal.json.Json;
import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.database.Row;
import dev.lakedoctor.web.findings.ChainChanged;
import dev.lakedoctor.web.work.RetryLaterException;
import dev.lakedoctor.web.work.WorkQueue;
import dev.lakedoctor.web.work.Worker;
import dev.lakedoctor.web.work.WorkerPool;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/**
 * Delivers stored messages: at least once, and for each table or job in order. One thread of one replica at a time
 * sends to a destination, so one that hangs holds up no other.
 */
@Component
final class OutboxWorker implements Worker {
    static final String TASK = "alert";

    private static final Logger LOG = LoggerFactory.getLogger(OutboxWorker.class);
    private static final String NOT_BEHIND_ANOTHER = """
            not exists (select from alerts earlier where state = 'pending' and destination = alerts.destination
                and subject_id = alerts.subject_id and number < alerts.number)""";

    private final Database database;
    private final WorkQueue queue;
    private final AlertSettings settings;
    private final AlertSender sender;
    private final ChainDescriber describer;

    OutboxWorker(
            Database database, WorkQueue queue, AlertSettings settings, AlertSender sender, ChainDescriber describer) {
        this.database = database;
        this.queue = queue;
        this.settings = settings;
        this.sender = sender;
        this.describer = describer;
    }

    @Override
    public String task() {
        return TASK;
    }

    @Override
    public List<WorkerPool> pools() {
        return List.of(WorkerPool.ALERTS);
    }

    @Override
    public void work(String work) {
        UUID id = UUID.fromString(work);
        Optional<String> destination = waitingFor(id);
        if (destination.isPresent() && claim(destination.get(), id)) {
            try {
                deliverFrom(destination.get(), id);
            } finally {
                database.update(
                        "update alert_destinations set sender = null where name = ? and sender = ?",
                        destination.get(),
                        id);
            }
        }
        if (waitingFor(id).isPresent()) {
            throw new RetryLaterException();
        }
    }

    private Optional<String> waitingFor(UUID id) {
        return database.one(
                "select destination from alerts where id = ? and state = 'pending'",
                row -> row.text("destination"),
                id);
    }

    /** A claim lasts as long as the work that made it, so that of a replica that died ends when its work is freed. */
    private boolean claim(String destination, UUID id) {
        database.update("insert into alert_destinations (name) values (?) on conflict do nothing", destination);
        UUID holder = database.one(
                        "select sender from alert_destinations where name = ? and sender is not null",
                        row -> row.id("sender"),
                        destination)
                .orElse(null);
        return (holder == null || holder.equals(id) || !queue.isRunning(WorkerPool.ALERTS, TASK, holder))
                && database.update(
                                "update alert_destinations set sender = ? where name = ? and sender is not distinct from ?::uuid",
                                id,
                                destination,
                                holder)
                        > 0;
    }

    /**
     * Sends this message, and then all others that wait for the destination, until one fails. If it is behind another,
     * it starts with those, so that a new alert does not wait out the backoff of an old one.
     */
    private void deliverFrom(String destination, UUID id) {
        Optional<Pending> next = database.one(
                        "select * from alerts where id = ? and state = 'pending' and (created_at < ? or "
                                + NOT_BEHIND_ANOTHER + ")",
                        Row.as(Pending.class),
                        id,
                        Instant.now().minus(settings.giveUpAfter()))
                .or(() -> nextFor(destination));
        while (next.isPresent() && !Thread.currentThread().isInterrupted() && deliver(next.get())) {
            next = nextFor(destination);
        }
    }

    private Optional<Pending> nextFor(String destination) {
        return database.one(
                "select * from alerts where destination = ? and state = 'pending' and " + NOT_BEHIND_ANOTHER
                        + " order by attempts, number limit 1",
                Row.as(Pending.class),
                destination);
    }

    private boolean deliver(Pending alert) {
        boolean lastTry = alert.createdAt().plus(settings.giveUpAfter()).isBefore(Instant.now());
        Delivery delivery = settings.named(alert.destination())
                .map(destination -> sender.send(destination, word(alert)))
                .orElse(Delivery.failed("it is no longer in the configuration"));
        Alert.State failed = lastTry ? Alert.State.ABANDONED : Alert.State.PENDING;
        Alert.State state = delivery.delivered() ? Alert.State.DELIVERED : failed;
        database.update(
                "update alerts set state = ?, attempts = attempts + 1, error = ? where id = ?",
                state,
                delivery.error(),
                alert.id());
        if (delivery.error() != null) {
            LOG.warn(
                    "The alert {} for '{}' is {}: {}",
                    alert.id(),
                    alert.destination(),
                    state.label(),
                    delivery.error());
        }
        return delivery.delivered();
    }

    private Message word(Pending alert) {
        if (alert.kind().equals("digest")) {
            return DigestMessage.of(alert.id(), Json.read(alert.message(), Digest.class));
        }
        ChainChanged change = Json.read(alert.message(), ChainChanged.class);
        return ChainMessage.of(
                alert.id(),
                change,
                Objects.requireNonNullElseGet(change.details(), () -> describer.describe(change, null)));
    }

    private record Pending(UUID id, String destination, String kind, Instant createdAt, String message) {}
}
