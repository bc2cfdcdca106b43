package dev.lakedoctor.eventlog;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.evidence.FactsCollector;
import dev.lakedoctor.core.evidence.FileHead;
import dev.lakedoctor.core.evidence.Reader;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.facts.run.Application;
import dev.lakedoctor.core.facts.run.Coverage;
import dev.lakedoctor.core.facts.run.Run;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.eventlog.files.AttemptFiles;
import dev.lakedoctor.eventlog.files.EventLogRecognizer;
import dev.lakedoctor.eventlog.files.LogFileGrouper;
import dev.lakedoctor.eventlog.files.LogHeader;
import dev.lakedoctor.eventlog.run.LogClock;
import dev.lakedoctor.eventlog.run.RunBuilder;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads Spark event logs: the attempts of one application, each in one pass. */
public final class EventLogReader implements Reader {
    private static final String KIND = "Spark event log";
    private static final int MOST_LISTED = 20;

    private final @Nullable ReadingState state;

    /** A reader that keeps nothing, and can be shared. */
    public EventLogReader() {
        this.state = null;
    }

    /** A reader of one application, which goes on from the state and brings it up to date while the log is in progress. */
    public EventLogReader(ReadingState state) {
        this.state = state;
    }

    @Override
    public String accepts() {
        return "a Spark event log (plain, gzip, zstd, lz4, lzf or snappy, or a rolling folder)";
    }

    @Override
    public int order() {
        return 20;
    }

    /** A rolling log that is being resumed is claimed whole, so that its closed files are not opened to be recognised. */
    @Override
    public boolean claimsFolder(Source folder, List<Source> children) {
        if (state == null || children.stream().noneMatch(state::hasRead)) {
            return false;
        }
        try {
            for (Source file : withoutChecksums(children)) {
                boolean rolled = !file.isFolder() && LogFileGrouper.isRolled(file.fileName());
                if (!rolled || !(state.hasRead(file) || claimsFile(file, FileHead.of(file)))) {
                    return false;
                }
            }
            return true;
        } catch (IOException reportedForItsFile) {
            return false;
        }
    }

    private static List<Source> withoutChecksums(List<Source> files) {
        return files.stream()
                .filter(file ->
                        !(file.fileName().startsWith(".") && file.fileName().endsWith(".crc")))
                .toList();
    }

    @Override
    public boolean claimsFile(Source file, FileHead sample) throws IOException {
        return sample.isEmpty()
                ? LogFileGrouper.isRolled(file.fileName())
                : EventLogRecognizer.isEventLog(file, sample);
    }

    @Override
    public void read(List<Source> claimed, FactsCollector collector) {
        List<AttemptFiles> logs = new ArrayList<>();
        for (AttemptFiles log : LogFileGrouper.group(filesOf(claimed, collector))) {
            if (log.parts().isEmpty()) {
                collector.unreadable(
                        log.name(), "it is the status file of a rolling event log whose events_ files are missing");
            } else {
                logs.add(log);
            }
        }
        List<Attempt> attempts = new ArrayList<>();
        boolean inProgress = false;
        for (AttemptFiles log : logs) {
            inProgress |= log.inProgress();
        }
        for (AttemptFiles log : ofOneApplication(logs, collector)) {
            Attempt attempt = read(log, inProgress, collector);
            if (attempt != null) {
                addOrReplaceCopy(attempts, attempt, collector);
            }
        }
        attempts.sort((one, other) -> Long.compare(one.firstMs(), other.firstMs()));
        boolean any = false;
        for (Attempt attempt : attempts) {
            if (attempt.inWindow()) {
                any = true;
                accept(attempt, collector);
            } else {
                collector.skipped(attempt.log().name(), "this attempt lies outside the time asked for");
            }
        }
        if (!any && !attempts.isEmpty()) {
            throw new BadInputException(attempts.get(0).log().name() + " runs from "
                    + Instant.ofEpochMilli(attempts.get(0).firstMs()) + " to "
                    + Instant.ofEpochMilli(attempts.get(attempts.size() - 1).lastMs())
                    + ", and none of it lies between since and until.");
        }
    }

    private static List<Source> filesOf(List<Source> claimed, FactsCollector collector) {
        List<Source> files = new ArrayList<>();
        for (Source source : claimed) {
            if (!source.isFolder()) {
                files.add(source);
                continue;
            }
            try {
                for (Source file : withoutChecksums(source.children())) {
                    collector.expansion().given(file);
                    files.add(file);
                }
            } catch (IOException failure) {
                collector.unreadable(source.name(), failure);
            }
        }
        return files;
    }

    private static List<AttemptFiles> ofOneApplication(List<AttemptFiles> logs, FactsCollector collector) {
        String wanted = collector.options().application().orElse(null);
        if (logs.isEmpty() || (logs.size() == 1 && wanted == null)) {
            return logs;
        }
        Map<String, String> names = new TreeMap<>();
        List<AttemptFiles> chosen = new ArrayList<>();
        for (AttemptFiles log : logs) {
            LogHeader header = LogHeader.of(log, collector);
            names.merge(header.id(), header.name(), (one, other) -> one.isEmpty() ? other : one);
            if (wanted == null || wanted.equalsIgnoreCase(header.id())) {
                chosen.add(log);
            } else {
                collector.skipped(log.name(), "it is the event log of another application");
            }
        }
        if (wanted == null && names.size() > 1) {
            throw new BadInputException("The evidence holds the event logs of " + Words.number(names.size())
                    + " applications. Give one of them, or pick it by its id (--app ID):" + list(names));
        }
        if (chosen.isEmpty()) {
            throw new BadInputException(
                    "No event log here is of the application " + wanted + ". These are:" + list(names));
        }
        return chosen;
    }

    private static String list(Map<String, String> names) {
        StringBuilder list = new StringBuilder();
        names.entrySet().stream()
                .limit(MOST_LISTED)
                .forEach(entry -> list.append("\n  ").append((entry.getKey() + "  " + entry.getValue()).strip()));
        if (names.size() > MOST_LISTED) {
            list.append("\n  and ")
                    .append(Words.number(names.size() - MOST_LISTED))
                    .append(" more");
        }
        return list.toString();
    }

    /** {@code inProgress} is whether any attempt is, since the earlier ones are then needed again too. */
    private @Nullable Attempt read(AttemptFiles log, boolean inProgress, FactsCollector collector) {
        if (state == null || (state.isEmpty() && !inProgress)) {
            RunBuilder builder = new RunBuilder(collector.options());
            return attempt(
                    log,
                    builder,
                    log.replay(builder, collector, collector.options().progress()),
                    collector);
        }
        ReadingState.Attempt resumed = state.take(log, collector);
        AttemptFiles.Reading reading = resumed.position().advance(log, resumed.builder(), collector);
        if (inProgress && reading.failures().isEmpty() && !resumed.builder().isDone()) {
            state.keep(log, resumed);
        }
        return attempt(log, resumed.builder(), reading, collector);
    }

    private static @Nullable Attempt attempt(
            AttemptFiles log, RunBuilder builder, AttemptFiles.Reading reading, FactsCollector collector) {
        for (Map.Entry<String, IOException> failure : reading.failures().entrySet()) {
            collector.unreadable(failure.getKey(), failure.getValue());
        }
        if (builder.isDone()) {
            collector.unreadable(log.name(), "it joins the event logs of several runs; give each as its own file");
            return null;
        }
        if (reading.events() == 0) {
            if (reading.failures().isEmpty()) {
                collector.unreadable(
                        log.name(), "it holds no whole event; an event log has one JSON object on each line");
            }
            return null;
        }
        LogClock clock = builder.clock();
        boolean inWindow = !clock.isAfterWindow(clock.firstMs()) && !clock.isBeforeWindow(clock.lastMs());
        return new Attempt(
                log,
                reading,
                builder.build(log, reading, collector.options().asOf().orElse(collector.now())),
                clock.firstMs(),
                clock.lastMs(),
                inWindow);
    }

    /** Glue, for one, keeps two copies of a log. The one with more events stays. */
    private static void addOrReplaceCopy(List<Attempt> attempts, Attempt attempt, FactsCollector collector) {
        for (int at = 0; at < attempts.size(); at++) {
            Attempt other = attempts.get(at);
            if (other.isSameAs(attempt)) {
                boolean fuller = attempt.reading().events() > other.reading().events();
                attempts.set(at, fuller ? attempt : other);
                collector.skipped(
                        (fuller ? other : attempt).log().name(),
                        "it is a copy of " + attempts.get(at).log().name() + ", or of a part of it");
                return;
            }
        }
        attempts.add(attempt);
    }

    private static void accept(Attempt attempt, FactsCollector collector) {
        collector.add(attempt.run());
        List<Source> parts = attempt.log().parts();
        for (int at = 0; at < parts.size(); at++) {
            if (!attempt.reading().failures().containsKey(parts.get(at).name())) {
                collector.read(
                        parts.get(at),
                        KIND,
                        at == parts.size() - 1 ? note(attempt.run().coverage()) : null);
            }
        }
        for (Source other : attempt.log().others()) {
            if (other.size() > 0) {
                collector.skipped(other.name(), "another file of the same log replaces it");
            }
        }
    }

    private static @Nullable String note(Coverage coverage) {
        List<String> notes = new ArrayList<>();
        if (coverage.cut()) {
            notes.add("it is cut short or damaged, and was read up to the damage");
        } else if (!coverage.ended()) {
            notes.add(
                    coverage.inProgress()
                            ? "it is marked as still being written"
                            : "it stops before the application ends");
        }
        if (!coverage.started()) {
            notes.add("it lacks the application's start");
        }
        if (coverage.missingFiles() > 0) {
            notes.add("it lacks " + Words.count(coverage.missingFiles(), "part"));
        }
        if (coverage.compacted()) {
            notes.add("the History Server compacted it, which drops finished jobs, so totals are partial");
        }
        if (coverage.skippedLines() > 0) {
            notes.add("the reader skipped " + Words.count(coverage.skippedLines(), "malformed line"));
        }
        if (coverage.omittedJobs() > 0 || coverage.omittedQueries() > 0) {
            notes.add(
                    "the run is long, so totals cover all of it, but detail is kept only for the latest, slowest, failed and writing work;"
                            + " choose a period (--since, --until) to see another part");
        }
        return notes.isEmpty() ? null : String.join("; ", notes);
    }

    private record Attempt(
            AttemptFiles log, AttemptFiles.Reading reading, Run run, long firstMs, long lastMs, boolean inWindow) {
        /** Attempts follow each other, so two logs of one application that overlap in time are of the same one. */
        boolean isSameAs(Attempt other) {
            Application mine = run.application();
            Application theirs = other.run.application();
            if (mine.startMs() != 0 && theirs.startMs() != 0) {
                return mine.startMs() == theirs.startMs() && Objects.equals(mine.attemptId(), theirs.attemptId());
            }
            return firstMs < other.lastMs && other.firstMs < lastMs;
        }
    }
}
