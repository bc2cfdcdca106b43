package dev.lakedoctor.table.history;

import dev.lakedoctor.core.facts.table.layout.Commit;
import dev.lakedoctor.core.facts.table.layout.CommitKind;
import dev.lakedoctor.core.report.HistoryReport.Basis;
import dev.lakedoctor.core.report.HistoryReport.RunLink;
import dev.lakedoctor.table.commits.CommitCollector;
import dev.lakedoctor.table.commits.TableIdentity;
import dev.lakedoctor.table.files.TablePaths;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds the run that made a commit. Where two runs or two commits would fit, it makes no link. */
final class RunLinker {
    /** A write's span in an event log can begin just after its instant time is taken, or end just before its commit. */
    private static final long SLACK_MS = 500;

    private final CommitCollector commits;
    private final Map<String, LoggedRun> byApplication = new HashMap<>();
    private final Map<String, List<Candidate>> byInstant = new HashMap<>();
    private final NavigableMap<Long, List<Candidate>> byStart = new TreeMap<>();
    private long longestMs;

    private record Candidate(LoggedRun run, LoggedRun.Write write) {
        /** Two analyses of one application are of the same run. */
        String application() {
            return Objects.requireNonNullElse(run.applicationId(), run.name() + " " + write.startMs());
        }

        RunLink link(Basis basis) {
            return new RunLink(
                    run.analysisId(),
                    run.applicationId(),
                    run.name(),
                    write.operationId(),
                    basis,
                    basis == Basis.TABLE_AND_TIME);
        }
    }

    /** Where a run was analysed more than once, the link goes to the analysis that comes first in {@code runs}. */
    RunLinker(String format, TableIdentity table, CommitCollector commits, List<LoggedRun> runs) {
        this.commits = commits;
        for (LoggedRun run : runs) {
            if (run.applicationId() != null) {
                byApplication.putIfAbsent(run.applicationId(), run);
            }
            for (LoggedRun.Write write : run.writes()) {
                if (!write.format().equals(format)) {
                    continue;
                }
                Candidate candidate = new Candidate(run, write);
                if (write.instant() != null
                        && (isAt(write, table) || table.name().equals(write.table()))) {
                    byInstant
                            .computeIfAbsent(write.instant(), unused -> new ArrayList<>())
                            .add(candidate);
                } else if (isAt(write, table) && write.mayHaveCommitted()) {
                    byStart.computeIfAbsent(write.startMs(), unused -> new ArrayList<>())
                            .add(candidate);
                    longestMs = Math.max(longestMs, write.endMs() - write.startMs());
                }
            }
        }
    }

    private static boolean isAt(LoggedRun.Write write, TableIdentity table) {
        if (table.location() == null) {
            return false;
        }
        return write.path() != null
                ? TablePaths.same(write.path(), table.location())
                : write.table() != null && LoggedRun.mayLieAt(write.table(), table.location());
    }

    @Nullable
    RunLink link(Commit commit) {
        String application = commit.provenance().applicationId();
        List<Candidate> named =
                commit.kind() == CommitKind.ROLLBACK ? List.of() : byInstant.getOrDefault(commit.id(), List.of());
        if (application != null) {
            LoggedRun run = byApplication.get(application);
            return run == null ? null : recorded(run, named.isEmpty() ? writing(commit) : named);
        }
        if (!named.isEmpty()) {
            // A table service that one run planned or failed at is finished by another.
            List<Candidate> finishing = named.stream()
                    .filter(candidate -> candidate.write().mayHaveCommitted())
                    .toList();
            return isOneRun(finishing) ? finishing.get(0).link(Basis.INSTANT_TIME) : null;
        }
        List<Candidate> writing = writing(commit);
        if (!isOneRun(writing)) {
            return null;
        }
        for (Candidate candidate : writing) {
            LoggedRun.Write write = candidate.write();
            long slack = covers(write, commit, 0) ? 0 : SLACK_MS;
            if (commits.countBetween(write.startMs() - slack, write.endMs() + slack, commit.maintenance()) == 1
                    && (slack == 0 || commits.countBetween(write.startMs(), write.endMs(), true) == 0)) {
                return candidate.link(Basis.TABLE_AND_TIME);
            }
        }
        return null;
    }

    private static RunLink recorded(LoggedRun run, List<Candidate> writes) {
        List<Candidate> own =
                writes.stream().filter(candidate -> candidate.run().equals(run)).toList();
        return own.size() == 1
                ? own.get(0).link(Basis.APPLICATION_ID)
                : new RunLink(run.analysisId(), run.applicationId(), run.name(), null, Basis.APPLICATION_ID, false);
    }

    /** The writes under way at the commit's time, or else those that were within the slack of it. */
    private List<Candidate> writing(Commit commit) {
        long time = commit.time().toEpochMilli();
        List<Candidate> near = byStart.isEmpty()
                ? List.of()
                : byStart.subMap(time - longestMs - SLACK_MS, true, time + SLACK_MS, true).values().stream()
                        .flatMap(List::stream)
                        .filter(candidate -> covers(candidate.write(), commit, SLACK_MS))
                        .toList();
        if (!isOneRun(near)) {
            return near;
        }
        List<Candidate> during = near.stream()
                .filter(candidate -> covers(candidate.write(), commit, 0))
                .toList();
        return during.isEmpty() ? near : during;
    }

    private static boolean covers(LoggedRun.Write write, Commit commit, long slackMs) {
        long time = commit.time().toEpochMilli();
        return time >= write.startMs() - slackMs && time <= write.endMs() + slackMs;
    }

    private static boolean isOneRun(List<Candidate> candidates) {
        return !candidates.isEmpty()
                && candidates.stream().map(Candidate::application).distinct().count() == 1;
    }
}
