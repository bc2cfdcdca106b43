package dev.lakedoctor.spark.backfill;

import dev.lakedoctor.core.Analyzer;
import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.evidence.Evidence;
import dev.lakedoctor.core.evidence.Location;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.evidence.Rates;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.facts.Facts;
import dev.lakedoctor.core.facts.Input;
import dev.lakedoctor.eventlog.files.ApplicationLog;
import dev.lakedoctor.spark.cluster.Reading;
import java.io.IOException;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads and judges one application, as the command line does when it is given that application's logs. */
record LogAnalysis(Analyzer analyzer, Settings settings) {
    /** A killed driver's log stays marked as in progress. After this much silence it is taken to be such a log. */
    private static final Duration SILENCE = Duration.ofDays(1);

    /** What the user asked for, in a form that can travel to executors. */
    record Settings(
            Map<String, Double> thresholds,
            @Nullable Double coreHour,
            @Nullable Double memoryGibHour,
            String currency,
            Duration limit)
            implements Serializable {
        Options options() {
            return Options.defaults()
                    .withThresholds(thresholds)
                    .withRates(new Rates(coreHour, memoryGibHour, null, currency));
        }
    }

    /** Nothing if the log has not changed. */
    Optional<LogResult> of(PendingLog log) throws InterruptedException {
        try {
            return Reading.of(() -> read(log), settings.limit());
        } catch (Reading.FailedException failure) {
            return Optional.of(LogResult.failed(log, failure.reason()));
        }
    }

    /** The same while nothing else is read in this JVM, and within a wrapper. */
    Optional<LogResult> alone(PendingLog log, UnaryOperator<Callable<Optional<LogResult>>> wrapper)
            throws InterruptedException {
        try {
            return Reading.alone(wrapper.apply(() -> read(log)), settings.limit());
        } catch (Reading.FailedException failure) {
            return Optional.of(LogResult.failed(log, failure.reason()));
        }
    }

    private Optional<LogResult> read(PendingLog log) {
        ApplicationLog files = lookAt(log);
        if (files.state().equals(log.unchangedState())) {
            return Optional.empty();
        }
        Options options = settings.options();
        Facts facts;
        try {
            facts = analyzer.read(files.paths().stream().map(Evidence::path).toList(), options);
            if (facts.runs().isEmpty()) {
                throw new BadInputException(log.log() + ": it is not a Spark event log.");
            }
        } catch (BadInputException unusable) {
            // A log that has only just been begun is empty, and must be looked at again.
            return Optional.of(new LogResult(log, files, isSettled(files, 0), null, null, unusable.getMessage(), null));
        }
        String unread = facts.inputs().stream()
                .filter(input -> input.status() == Input.Status.UNREADABLE)
                .map(input -> input.name() + ": " + input.note() + ".")
                .findFirst()
                .orElse(null);
        boolean settled =
                isSettled(files, facts.lastRun().orElseThrow().coverage().toMs());
        return Optional.of(new LogResult(log, files, settled, facts, analyzer.judge(facts, options), unread, null));
    }

    private ApplicationLog lookAt(PendingLog log) {
        try {
            List<Source> attempts = new ArrayList<>();
            for (String name : log.names()) {
                attempts.add(
                        analyzer.locate(new Location(log.folder()).child(name).value()));
            }
            return ApplicationLog.of(log.application(), attempts, null);
        } catch (IOException failure) {
            throw BadInputException.unreadable(log.log(), failure);
        }
    }

    private static boolean isSettled(ApplicationLog files, long lastEventMs) {
        Instant silentSince = Instant.now().minus(SILENCE);
        return !files.running() || (files.modified().isBefore(silentSince) && lastEventMs < silentSince.toEpochMilli());
    }
}
