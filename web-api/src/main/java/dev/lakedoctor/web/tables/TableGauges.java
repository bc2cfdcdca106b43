package dev.lakedoctor.web.tables;

import dev.lakedoctor.core.internal.masking.Secrets;
import dev.lakedoctor.core.report.Severity;
import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.database.Row;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;

/** Prometheus gauges for each watched table. Every replica shows the whole fleet. */
@Component
final class TableGauges implements SmartLifecycle {
    private static final Logger LOG = LoggerFactory.getLogger(TableGauges.class);

    private final Database database;
    private final ScanSettings settings;
    private final MultiGauge health;
    private final MultiGauge findings;
    private final MultiGauge lastScan;
    private final MultiGauge paused;
    private @Nullable ScheduledExecutorService timer;

    TableGauges(Database database, ScanSettings settings, MeterRegistry registry) {
        this.database = database;
        this.settings = settings;
        health = gauge(registry, "health", "1, labelled with the verdict of the last scan");
        findings = gauge(registry, "findings", "Open findings that are not muted");
        lastScan = gauge(registry, "last.scan.timestamp.seconds", "When the last scan ended; 0 if there was none");
        paused = gauge(registry, "paused", "1 if its scheduled scans are paused");
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // refresh handles its own failures.
    public void start() {
        timer = Executors.newSingleThreadScheduledExecutor();
        timer.scheduleWithFixedDelay(this::refresh, 0, settings.gaugesEvery().toMillis(), TimeUnit.MILLISECONDS);
    }

    @Override
    public void stop() {
        if (timer != null) {
            timer.shutdown();
            timer = null;
        }
    }

    @Override
    public boolean isRunning() {
        return timer != null;
    }

    private void refresh() {
        try {
            List<WatchedTable> tables = database.list(
                    "select * from " + WatchedTable.VIEW + " where retired_at is null", Row.as(WatchedTable.class));
            show(
                    health,
                    tables,
                    table -> Stream.of(row(table, 1, "health", table.health().label())));
            show(
                    findings,
                    tables,
                    table -> Stream.of(
                            row(table, table.critical(), "severity", Severity.CRITICAL.label()),
                            row(table, table.warnings(), "severity", Severity.WARNING.label())));
            show(
                    lastScan,
                    tables,
                    table -> Stream.of(row(
                            table,
                            Objects.requireNonNullElse(table.lastScanAt(), Instant.EPOCH)
                                    .getEpochSecond())));
            show(paused, tables, table -> Stream.of(row(table, table.paused() ? 1 : 0)));
        } catch (RuntimeException failure) {
            LOG.warn("The tables' gauges are out of date: {}", Secrets.mask(failure.toString()));
        }
    }

    private static void show(
            MultiGauge gauge, List<WatchedTable> tables, Function<WatchedTable, Stream<MultiGauge.Row<?>>> rows) {
        gauge.register(tables.stream().flatMap(rows).toList(), true);
    }

    private static MultiGauge.Row<?> row(WatchedTable table, long value, String... labels) {
        return MultiGauge.Row.of(Tags.of(labels).and("table", table.name(), "path", table.path()), value);
    }

    private static MultiGauge gauge(MeterRegistry registry, String name, String description) {
        return MultiGauge.builder("lakedoctor.table." + name)
                .description(description)
                .register(registry);
    }
}
