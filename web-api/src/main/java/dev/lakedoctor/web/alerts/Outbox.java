package dev.lakedoctor.web.alerts;

import dev.lakedoctor.core.internal.json.Json;
import dev.lakedoctor.web.analyses.RetentionSettings;
import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.findings.ChainChanged;
import dev.lakedoctor.web.owners.Owners;
import dev.lakedoctor.web.work.RecurringWork;
import dev.lakedoctor.web.work.WorkQueue;
import dev.lakedoctor.web.work.WorkerPool;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Bean;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Stores each message in the transaction of the change that it reports, for {@link OutboxWorker} to deliver. */
@Component
final class Outbox {
    private final Database database;
    private final WorkQueue queue;
    private final AlertSettings settings;
    private final Owners owners;
    private final ChainDescriber describer;

    Outbox(
            Database database,
            WorkQueue queue,
            AlertSettings settings,
            Owners owners,
            ChainDescriber describer,
            MeterRegistry registry) {
        this.database = database;
        this.queue = queue;
        this.settings = settings;
        this.owners = owners;
        this.describer = describer;
        Gauge.builder(
                        "lakedoctor.alerts.pending",
                        () -> database.count("select count(*) from alerts where state = 'pending'"))
                .description("Alerts that are not yet delivered")
                .register(registry);
    }

    @EventListener
    void put(ChainChanged change) {
        String owner = owners.of(change.subject().id()).orElse(null);
        Set<String> told = Set.copyOf(database.list(
                "select destination from alerts where chain_id = ?", row -> row.text("destination"), change.chainId()));
        List<Destination> destinations = settings.route(change, owner, told);
        if (!destinations.isEmpty()) {
            String message = Json.write(change.with(describer.describe(change, owner)));
            destinations.forEach(each -> store(each, change.subject().id(), change.chainId(), message));
        }
    }

    void put(Destination destination, Digest digest) {
        store(destination, UUID.randomUUID(), null, Json.write(digest));
    }

    private void store(Destination destination, UUID subject, @Nullable UUID chain, String message) {
        UUID id = UUID.randomUUID();
        database.update(
                "insert into alerts (id, destination, kind, subject_id, chain_id, message) values (?, ?, ?, ?, ?, ?)",
                id,
                destination.name(),
                chain == null ? "digest" : "chain",
                subject,
                chain,
                message);
        queue.add(WorkerPool.ALERTS, OutboxWorker.TASK, id);
    }

    /** The alerts of an open chain say where its end must go. */
    @Bean
    RecurringWork expireAlerts(RetentionSettings retention) {
        return new RecurringWork(
                "expire-alerts", retention.sweepEvery(), () -> database.update("""
                delete from alerts where created_at < ? and state <> 'pending'
                    and not exists (select from open_chains where id = chain_id)""", retention.historyStart()));
    }
}
