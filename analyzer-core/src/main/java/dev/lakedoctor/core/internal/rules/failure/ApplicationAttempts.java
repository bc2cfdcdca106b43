package dev.lakedoctor.core.internal.rules.failure;

import dev.lakedoctor.core.facts.Facts;
import dev.lakedoctor.core.facts.log.Log;
import dev.lakedoctor.core.facts.log.LogEntry;
import dev.lakedoctor.core.facts.run.Coverage;
import dev.lakedoctor.core.facts.run.Run;
import dev.lakedoctor.core.facts.run.Status;
import dev.lakedoctor.core.internal.read.log.ApplicationIds;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The evidence, sorted by the application and attempt that it is of. A text that names neither belongs to the last
 * attempt, as the exit status does, unless the event log contradicts it.
 *
 * @param others the logs of applications other than the event log's
 */
record ApplicationAttempts(ApplicationAttempt last, List<ApplicationAttempt> earlier, List<ApplicationAttempt> others) {
    private static final Pattern CONTAINER = Pattern.compile("container_.*_(\\d{1,3})_\\d+");
    private static final Pattern ABORTED_STAGE =
            Pattern.compile("Task \\d{1,9} in stage (\\d{1,9})\\.\\d{1,9} failed \\d{1,9} times");
    private static final Comparator<Key> ORDER =
            Comparator.comparing(Key::application).thenComparingInt(Key::attempt);

    private record Key(String application, int attempt) {}

    static ApplicationAttempts of(Facts facts) {
        String id = facts.lastRun().map(Run::applicationId).orElse(null);
        List<ApplicationAttempt> others = new ArrayList<>();
        List<Log> unnumbered = new ArrayList<>();
        TreeMap<Key, List<Log>> numbered = new TreeMap<>(ORDER);
        for (Log log : facts.logs()) {
            List<String> named = log.applicationIds();
            // A log cannot name an id of a form that is not looked for, such as a vendor's own.
            if (id != null
                    && !named.isEmpty()
                    && !named.contains(id)
                    && ApplicationIds.in(id).contains(id)) {
                others.add(new ApplicationAttempt(null, List.of(log), null));
                continue;
            }
            if (named.isEmpty() && attemptOf(log).isEmpty() && isOfNoRun(log, facts.runs())) {
                others.add(new ApplicationAttempt(null, List.of(log), null));
                continue;
            }
            Log own = id != null && named.contains(id) ? log.about(id) : log;
            if (own.entries().size() < log.entries().size()) {
                List<LogEntry> rest = new ArrayList<>(log.entries());
                rest.removeAll(own.entries());
                others.add(new ApplicationAttempt(null, List.of(log.withEntries(rest)), null));
            }
            attemptOf(log)
                    .map(attempt -> new Key(id != null ? id : named.isEmpty() ? "" : named.get(0), attempt))
                    .map(key -> numbered.computeIfAbsent(key, unused -> new ArrayList<>()))
                    .orElse(unnumbered)
                    .add(own);
        }
        Key lastKey = numbered.isEmpty() ? null : numbered.lastKey();
        Run lastRun = facts.lastRun().orElse(null);
        Optional<Key> keyOfRun = Optional.ofNullable(lastRun).flatMap(run -> keyOf(run, id));
        if (keyOfRun.isPresent() && (lastKey == null || ORDER.compare(keyOfRun.get(), lastKey) >= 0)) {
            lastKey = keyOfRun.get();
        } else if (keyOfRun.isPresent()) {
            // The last attempt left no event log, or it was not given.
            lastRun = null;
        }
        unnumbered.addAll(take(numbered, lastKey));
        List<ApplicationAttempt> earlier = new ArrayList<>();
        for (Run run : facts.runs().subList(0, facts.runs().size() - (lastRun == null ? 0 : 1))) {
            earlier.add(
                    new ApplicationAttempt(run, take(numbered, keyOf(run, id).orElse(null)), null));
        }
        numbered.values().forEach(logs -> earlier.add(new ApplicationAttempt(null, logs, null)));
        return new ApplicationAttempts(
                new ApplicationAttempt(lastRun, unnumbered, facts.exitStatus()), earlier, others);
    }

    /** Whether a text tells of jobs that a stage aborted, and whole event logs show that none of those stages failed. */
    private static boolean isOfNoRun(Log log, List<Run> runs) {
        if (runs.isEmpty() || !runs.stream().map(Run::coverage).allMatch(ApplicationAttempts::isWhole)) {
            return false;
        }
        List<Integer> stages = log.entries().stream()
                .flatMap(entry -> entry.lines().stream())
                .flatMap(line -> ABORTED_STAGE.matcher(line.text()).results())
                .map(found -> Integer.valueOf(found.group(1)))
                .toList();
        return !stages.isEmpty()
                && runs.stream()
                        .flatMap(run -> run.jobs().stream())
                        .noneMatch(job ->
                                job.status() != Status.SUCCEEDED && !Collections.disjoint(job.stageIds(), stages));
    }

    private static boolean isWhole(Coverage log) {
        return log.started()
                && log.ended()
                && !log.windowed()
                && !log.compacted()
                && log.missingFiles() + log.skippedLines() + log.omittedJobs() == 0;
    }

    private static List<Log> take(TreeMap<Key, List<Log>> numbered, @Nullable Key key) {
        List<Log> logs = key == null ? null : numbered.remove(key);
        return logs == null ? List.of() : logs;
    }

    /** A container's name ends with the attempt's number and its own. */
    private static Optional<Integer> attemptOf(Log log) {
        Matcher container = CONTAINER.matcher(String.valueOf(log.container()));
        return container.matches()
                ? Optional.of(Integer.valueOf(container.group(1)))
                : Optional.ofNullable(log.attempt());
    }

    private static Optional<Key> keyOf(Run run, @Nullable String id) {
        return Optional.ofNullable(run.application().attemptId())
                .filter(attempt -> id != null && attempt.matches("\\d{1,6}"))
                .map(attempt -> new Key(String.valueOf(id), Integer.parseInt(attempt)));
    }

    /** The attempt that one of the facts' runs is. */
    @SuppressWarnings("ReferenceEquality") // Comparing two runs by value would walk all of their stages.
    ApplicationAttempt of(Run run) {
        return earlier.stream()
                .filter(attempt -> attempt.run == run)
                .findFirst()
                .orElse(last);
    }
}
