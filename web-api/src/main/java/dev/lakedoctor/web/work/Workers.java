package dev.lakedoctor.web.work;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.SchedulerName;
import com.github.kagkarlsson.scheduler.logging.LogLevel;
import com.github.kagkarlsson.scheduler.task.Task;
import com.github.kagkarlsson.scheduler.task.helper.RecurringTask;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import com.github.kagkarlsson.scheduler.task.schedule.FixedDelay;
import dev.lakedoctor.core.internal.masking.Secrets;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;
import org.springframework.transaction.event.TransactionalEventListener;

/** Runs this replica's share of every pool, through db-scheduler. */
@Component
class Workers implements SmartLifecycle {
    private static final Logger LOG = LoggerFactory.getLogger(Workers.class);
    private static final int MISSED_HEARTBEATS = 4;
    private static final Duration LONGEST_RETRY_PAUSE = Duration.ofMinutes(10);
    private static final Duration SHUTDOWN_WAIT = Duration.ofSeconds(5);

    /** The pool whose work the current thread does. */
    private static final ThreadLocal<WorkerPool> POOL = new ThreadLocal<>();

    private final Map<WorkerPool, PoolThreads> pools = new EnumMap<>(WorkerPool.class);
    private final SchedulerName name = new SchedulerName.Fixed(UUID.randomUUID().toString());
    private final DataSource database;
    private final WorkSettings settings;
    private volatile boolean running;

    Workers(
            DataSource database,
            WorkSettings settings,
            List<Worker> workers,
            List<RecurringWork> recurringWork,
            MeterRegistry registry) {
        this.database = database;
        this.settings = settings;
        for (WorkerPool pool : WorkerPool.values()) {
            List<Task<?>> tasks = workers.stream()
                    .filter(worker -> worker.pools().contains(pool))
                    .<Task<?>>map(worker -> task(worker, pool))
                    .toList();
            List<RecurringTask<Void>> recurring = pool == WorkerPool.RECURRING
                    ? recurringWork.stream().map(Workers::task).toList()
                    : List.of();
            PoolThreads threads = new PoolThreads(
                    scheduler(pool, settings.threads(pool), tasks, recurring),
                    () -> scheduler(pool, 1, tasks, recurring));
            pools.put(pool, threads);
            Gauge.builder("lakedoctor.threads.stalled", threads::stalled)
                    .description("Threads whose work only waits, as for storage that does not answer")
                    .tag("pool", pool.label())
                    .register(registry);
        }
    }

    private Scheduler scheduler(
            WorkerPool pool, int threads, List<Task<?>> tasks, List<RecurringTask<Void>> recurring) {
        return Scheduler.create(database, new ArrayList<>(tasks))
                .startTasks(recurring)
                .tableName(pool.table())
                .schedulerName(name)
                .threads(threads)
                .enablePriority()
                .pollUsingLockAndFetch(0.75, 1.0)
                .pollingInterval(settings.poll())
                .heartbeatInterval(settings.heartbeat())
                .missedHeartbeatsLimit(MISSED_HEARTBEATS)
                .shutdownMaxWait(SHUTDOWN_WAIT)
                .failureLogging(LogLevel.DEBUG, false)
                .build();
    }

    @TransactionalEventListener(fallbackExecution = true)
    void wake(WorkQueue.Added added) {
        Objects.requireNonNull(pools.get(added.pool())).wake();
    }

    @EventListener
    void on(Stall stall) {
        WorkerPool pool = POOL.get();
        if (pool != null) {
            Objects.requireNonNull(pools.get(pool)).on(stall);
        }
    }

    @Override
    public void start() {
        pools.values().forEach(PoolThreads::start);
        running = true;
    }

    /** Each scheduler waits for its own work, so they stop side by side. */
    @Override
    public void stop() {
        running = false;
        CompletableFuture.allOf(pools.values().stream()
                        .flatMap(threads -> threads.pause().stream())
                        .map(scheduler -> CompletableFuture.runAsync(scheduler::stop, stop -> new Thread(stop).start()))
                        .toArray(CompletableFuture<?>[]::new))
                .join();
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    private static Task<Void> task(Worker worker, WorkerPool pool) {
        return Tasks.oneTime(worker.task())
                .onFailure((failed, operations) -> {
                    int failures = Math.min(failed.getExecution().consecutiveFailures, 20);
                    long seconds = Math.min(1L << failures, LONGEST_RETRY_PAUSE.toSeconds());
                    operations.reschedule(failed, Instant.now().plusSeconds(seconds));
                })
                .execute((instance, context) -> run(pool, worker.task(), () -> worker.work(instance.getId())));
    }

    private static RecurringTask<Void> task(RecurringWork recurring) {
        return Tasks.recurring(recurring.name(), FixedDelay.of(recurring.pause()))
                .execute((instance, context) -> run(WorkerPool.RECURRING, recurring.name(), recurring.work()));
    }

    private static void run(WorkerPool pool, String task, Runnable work) {
        POOL.set(pool);
        try {
            work.run();
        } catch (RetryLaterException later) {
            throw later;
        } catch (RuntimeException | OutOfMemoryError failure) {
            LOG.warn("The task {} will be tried again: {}", task, Secrets.mask(failure.toString()));
            throw failure;
        } finally {
            POOL.remove();
        }
    }
}
