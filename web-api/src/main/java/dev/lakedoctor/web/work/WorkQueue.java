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
    private final Map<WorkerPool, SchedulerClient> clients = new EnumMap<>(WorkerPool.class);
    private final Database database;
    private final ApplicationEventPublisher events;

    WorkQueue(DataSource connections, Database database, ApplicationEventPublisher events) {
        this.database = database;
        this.events = events;
        for (WorkerPool pool : WorkerPool.values()) {
            clients.put(
                    pool,
                    SchedulerClient.Builder.create(new TransactionAwareDataSourceProxy(connections))
                            .tableName(pool.table())
                            .enablePriority()
                            .build());
        }
    }

    /** Queues work for the {@link Worker} of a task, unless that work is already queued. */
    public void add(WorkerPool pool, String task, Object id) {
        add(pool, task, id, Priority.NORMAL);
    }

    /** The same with a priority. It returns false if the work is still queued or running. */
    public boolean add(WorkerPool pool, String task, Object id, Priority priority) {
        TaskInstance<Void> work = new TaskInstance.Builder<Void>(task, id.toString())
                .priority(priority.rank)
                .build();
        boolean added = Objects.requireNonNull(clients.get(pool)).scheduleIfNotExists(work, Instant.now());
        events.publishEvent(new Added(pool));
        return added;
    }

    /** The work that is queued in a pool or running. */
    public long length(WorkerPool pool) {
        return database.count("select count(*) from " + pool.table());
    }

    /** Whether a replica is doing this work, or was until it died a few heartbeats ago. */
    public boolean isRunning(WorkerPool pool, String task, Object id) {
        return database.count(
                        "select count(*) from " + pool.table()
                                + " where task_name = ? and task_instance = ? and picked",
                        task,
                        id.toString())
                > 0;
    }

    /** Of the work that is due in a pool, that of the higher rank goes first. */
    public enum Priority {
        LOW(10),
        NORMAL(50);

        private final int rank;

        Priority(int rank) {
            this.rank = rank;
        }
    }

    record Added(WorkerPool pool) {}
}
