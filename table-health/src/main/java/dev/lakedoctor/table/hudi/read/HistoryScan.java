package dev.lakedoctor.table.hudi.read;

import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.facts.table.hudi.ArchivedTimeline;
import dev.lakedoctor.core.facts.table.hudi.InstantTimes;
import java.io.IOException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * When the newest archived commits were made. From table version 8 the names of the history's files tell. Before that
 * its newest files are opened.
 */
final class HistoryScan {
    private static final Pattern DATED = Pattern.compile("(\\d{14,20})_(\\d{14,20})_(\\d)\\.parquet");
    private static final Pattern NUMBERED = Pattern.compile("\\.commits_\\.archive\\.(\\d{1,9})(_.*)?");

    /** How far before the latest commit it looks, which is enough to tell a stream from a burst of commits. */
    private static final Duration LOOK_BACK = Duration.ofHours(1);

    /** By default ten commits are archived together, and ten files are merged into one of the next level. */
    private static final int BATCH = 10;

    private static final int MOST_SPANS = 50;
    private static final int MOST_BYTES = 32 << 20;

    private final List<String> active;
    private final List<ArchivedTimeline.Span> newestFirst = new ArrayList<>();
    private final Set<String> writtenInGap = new HashSet<>();
    private boolean whole = true;

    private HistoryScan(TimelineFolder listed) {
        active = listed.instants().stream()
                .filter(instant -> instant.completed() && instant.action().isCommit())
                .map(InstantFiles::time)
                .sorted()
                .toList();
    }

    /** {@code hasContents} is false for a listing, whose files have no content. */
    static HistoryScan of(TimelineFolder listed, boolean hasContents) throws IOException {
        HistoryScan scan = new HistoryScan(listed);
        List<Source> files = listed.historyFiles();
        if (listed.hasOwnFolder()) {
            scan.readNames(files);
        } else if (hasContents) {
            scan.readLogs(files);
        } else {
            scan.whole = files.isEmpty();
        }
        return scan;
    }

    /** Whether a commit was archived after the first active one, as happens only past a savepoint. */
    boolean hasGap() {
        return newestFirst.stream().anyMatch(span -> isAfterFirstActive(span.to()));
    }

    /** Whether an instant time that is not on the active timeline lies among such commits. */
    boolean isInGap(String time) {
        return isAfterFirstActive(time)
                && !newestFirst.isEmpty()
                && time.compareTo(newestFirst.get(0).to()) <= 0
                && (!whole
                        || time.compareTo(
                                        newestFirst.get(newestFirst.size() - 1).from())
                                >= 0);
    }

    /** Below table version 8, whether such a commit wrote to a file. A log file's name does not tell. */
    boolean wasWrittenInGap(String fileName) {
        return writtenInGap.contains(fileName);
    }

    ArchivedTimeline finish(ArchivedTimeline.@Nullable Hidden hidden) {
        return new ArchivedTimeline(
                newestFirst.stream()
                        .sorted(Comparator.comparing(ArchivedTimeline.Span::to))
                        .toList(),
                whole,
                hidden);
    }

    private boolean isAfterFirstActive(String time) {
        return !active.isEmpty() && time.compareTo(active.get(0)) > 0;
    }

    private void readNames(List<Source> files) {
        List<ArchivedTimeline.Span> spans = files.stream()
                .map(file -> DATED.matcher(file.fileName()))
                .filter(Matcher::matches)
                .map(name -> new ArchivedTimeline.Span(
                        name.group(1), name.group(2), (long) Math.pow(BATCH, Integer.parseInt(name.group(3)) + 1)))
                .sorted(Comparator.comparing(ArchivedTimeline.Span::to).reversed())
                .toList();
        for (ArchivedTimeline.Span span : spans) {
            if (!take(span)) {
                return;
            }
        }
    }

    private void readLogs(List<Source> files) throws IOException {
        long budget = MOST_BYTES;
        for (Source file : logsNewestFirst(files)) {
            if (isFarEnough() || budget <= 0) {
                whole = false;
                return;
            }
            ArchiveLog log = ArchiveLog.before(file, file.size(), (int) budget);
            budget -= file.size();
            for (List<ArchiveLog.Entry> batch = log.previous(); batch != null; batch = log.previous()) {
                if (!take(batch)) {
                    return;
                }
            }
            if (!log.isAtStart()) {
                whole = false;
                return;
            }
        }
    }

    static List<Source> logsNewestFirst(List<Source> files) {
        return files.stream()
                .filter(file -> NUMBERED.matcher(file.fileName()).matches())
                .map(file -> Map.entry(number(file), file))
                .sorted(Map.Entry.<Integer, Source>comparingByKey().reversed())
                .map(Map.Entry::getValue)
                .toList();
    }

    private static int number(Source log) {
        return Integer.parseInt(NUMBERED.matcher(log.fileName()).replaceFirst("$1"));
    }

    private boolean take(List<ArchiveLog.Entry> block) {
        List<ArchiveLog.Entry> batch =
                block.stream().filter(entry -> entry.action().isCommit()).toList();
        batch.stream()
                .filter(commit -> isAfterFirstActive(commit.time()) && !active.contains(commit.time()))
                .forEach(commit -> writtenInGap.addAll(commit.fileNames()));
        List<String> times = batch.stream().map(ArchiveLog.Entry::time).sorted().toList();
        return times.isEmpty()
                || take(new ArchivedTimeline.Span(times.get(0), times.get(times.size() - 1), times.size()));
    }

    private boolean take(ArchivedTimeline.Span span) {
        if (isFarEnough()) {
            whole = false;
            return false;
        }
        newestFirst.add(span);
        return true;
    }

    private boolean isFarEnough() {
        if (newestFirst.isEmpty()) {
            return false;
        }
        String reached = newestFirst.get(newestFirst.size() - 1).from();
        Optional<LocalDateTime> latest =
                active.isEmpty() ? Optional.empty() : InstantTimes.local(active.get(active.size() - 1));
        boolean longAgo = InstantTimes.local(reached)
                .flatMap(from -> latest.map(to -> from.plus(LOOK_BACK).isBefore(to)))
                .orElse(true);
        return newestFirst.size() >= MOST_SPANS || (longAgo && !isAfterFirstActive(reached));
    }
}
