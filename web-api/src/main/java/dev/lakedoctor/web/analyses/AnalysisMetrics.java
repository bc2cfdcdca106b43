package dev.lakedoctor.web.analyses;

import dev.lakedoctor.core.report.Finding;
import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.web.database.Database;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import org.springframework.stereotype.Component;
import org.springframework.transaction.event.TransactionalEventListener;

/** Counts this replica's analyses and their findings, and shows the queue that all replicas share. */
@Component
final class AnalysisMetrics {
    private final MeterRegistry registry;

    AnalysisMetrics(MeterRegistry registry, Database database) {
        this.registry = registry;
        Gauge.builder(
                        "lakedoctor.analyses.unfinished",
                        () -> database.count("select count(*) from analyses where finished_at is null"))
                .description("Analyses and scans that are queued or running")
                .register(registry);
    }

    private static boolean isInProgress(Report report) {
        return report.lastRun().filter(run -> run.coverage().inProgress()).isPresent();
    }

    @TransactionalEventListener
    void count(AnalysisFinished finished) {
        Analysis analysis = finished.analysis();
        // A running application is counted when it is first read and when it has ended.
        if (finished.again() && (analysis.report() == null || isInProgress(analysis.report()))) {
            return;
        }
        String source = analysis.source().label();
        String verdict =
                analysis.verdict() == null ? "none" : analysis.verdict().label();
        registry.counter(
                        "lakedoctor.analyses",
                        "source",
                        source,
                        "status",
                        analysis.status().label(),
                        "verdict",
                        verdict,
                        "outcome",
                        analysis.outcome() == null ? "none" : analysis.outcome().label(),
                        "clock_unknown",
                        String.valueOf(analysis.clockUnknown()))
                .increment();
        if (!finished.again()) {
            registry.timer("lakedoctor.analysis.duration", "source", source)
                    .record(Duration.between(analysis.createdAt(), analysis.finishedAt()));
        }
        if (analysis.report() != null) {
            for (Finding finding : analysis.report().findings()) {
                registry.counter(
                                "lakedoctor.findings",
                                "id",
                                finding.id(),
                                "severity",
                                finding.severity().label())
                        .increment();
            }
        }
    }
}
