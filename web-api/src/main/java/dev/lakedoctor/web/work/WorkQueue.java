package dev.lakedoctor.web.work;

import com.github.kagkarlsson.scheduler.SchedulerClient;
import com.github.kagkarlsson.scheduler.task.TaskInstance;
import dev.lakedoctor.web.database.Database;
import java.time.Instant;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import javax.sql.DataSource;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.stereotype.Component;

/** Queues work in the caller's transaction, so that work is queued if and only if its reason is stored. */
@Component
public final class WorkQueue {
    private final Map<Lane, SchedulerClient> clients = new EnumMap<>(Lane.class);
    private final Database database;
    private final ApplicationEventPublisher events;

    WorkQueue(DataSource connections, Database database, ApplicationEventPublisher events) {
        this.database = database;
        this.events = events;
        for (Lane lane : Lane.values()) {
            clients.put(
                    lane,
                    SchedulerClient.Builder.create(new TransactionAwareDataSourceProxy(connections))
                            .tableName(lane.table())
                            .build());
        }
    }

    /** Queues work for the {@link Worker} of a task, unless that work is already queued. */
    public void add(Lane lane, String task, Object id) {
        Objects.requireNonNull(clients.get(lane))
                .scheduleIfNotExists(new TaskInstance<Void>(task, id.toString()), Instant.now());
        events.publishEvent(new Added(lane));
    }

    /** The work that waits in a lane or is being done. */
    public long length(Lane lane) {
        return database.count("select count(*) from " + lane.table());
    }

    record Added(Lane lane) {}
}
