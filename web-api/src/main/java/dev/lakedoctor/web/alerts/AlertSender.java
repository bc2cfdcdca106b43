package dev.lakedoctor.web.alerts;

import dev.lakedoctor.core.internal.json.Json;
import dev.lakedoctor.web.database.Database;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Sends a message through its destination's channel, and remembers how each destination fares. */
@Component
final class AlertSender {
    private final Database database;
    private final WebhookSender webhooks;
    private final @Nullable EmailSender email;

    AlertSender(Database database, WebhookSender webhooks, AlertSettings settings) {
        this.database = database;
        this.webhooks = webhooks;
        email = settings.smtp() == null ? null : new EmailSender(settings.smtp());
    }

    Delivery send(Destination destination, Message message) {
        Delivery delivery = switch (destination.format()) {
            case WEBHOOK -> webhooks.post(destination, message.id(), Json.write(message.body()));
            case SLACK -> webhooks.post(destination, message.id(), SlackMessage.of(message));
            case EMAIL -> Objects.requireNonNull(email).send(destination, message);
        };
        database.update("""
                insert into alert_destinations as old (name, last_delivered_at, failing_since, error)
                values (?, case when ? then now() end, case when ? then now() end, ?)
                on conflict (name) do update set
                    last_delivered_at = coalesce(excluded.last_delivered_at, old.last_delivered_at),
                    failing_since = case when excluded.error is not null then coalesce(old.failing_since, now()) end,
                    error = excluded.error""", destination.name(), delivery.delivered(), delivery.error() != null, delivery.error());
        return delivery;
    }

    DestinationStatus status(Destination destination) {
        return database.one(
                        """
                        select *, (select count(*) from alerts where destination = name and state = 'pending') as pending
                        from (select ? as name) wanted left join alert_destinations using (name)""",
                        row -> new DestinationStatus(
                                destination.name(),
                                destination.format(),
                                destination.minSeverity(),
                                destination.owners(),
                                destination.unowned(),
                                destination.ids(),
                                destination.exceptIds(),
                                destination.fallback(),
                                destination.alerts(),
                                destination.takesDigests(),
                                row.timeOrNull("last_delivered_at"),
                                row.timeOrNull("failing_since"),
                                row.textOrNull("error"),
                                row.number("pending").longValue()),
                        destination.name())
                .orElseThrow();
    }
}
