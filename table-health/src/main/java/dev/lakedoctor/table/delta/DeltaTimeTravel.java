package dev.lakedoctor.table.delta;

import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.layout.Commit;
import dev.lakedoctor.core.facts.table.layout.CommitKind;
import dev.lakedoctor.core.facts.table.layout.LayoutBuilder;
import dev.lakedoctor.core.facts.table.snapshots.SnapshotFacts;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.table.format.TimeTravel;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Delta's earlier versions, which need both their place in the log and the files that later commits removed. */
record DeltaTimeTravel(Table table, String current) implements TimeTravel {
    @Override
    public String at(String version) {
        return current + " VERSION AS OF " + Long.parseLong(version);
    }

    @Override
    public Remedy reading(Remedy remedy, List<String> versions, String query) {
        return running(remedy, query);
    }

    private Remedy running(Remedy remedy, String statement) {
        String replace = "Replace the path in the statement with the table's.";
        return table.layout().location() != null
                ? remedy.running(statement)
                : remedy.running(statement)
                        .onlyIf(remedy.precondition() == null ? replace : remedy.precondition() + " " + replace);
    }

    @Override
    public Availability availability(String version, Instant now) {
        List<Commit> since = table.layout().history().stream()
                .filter(commit -> Long.parseLong(commit.id()) >= Long.parseLong(version))
                .toList();
        Commit made = since.stream()
                .filter(commit -> commit.id().equals(version))
                .findFirst()
                .orElse(null);
        if (made == null) {
            return table.layout().commits().size() < LayoutBuilder.MOST_COMMITS
                    ? Availability.gone("The log no longer holds version " + version + ".")
                    : Availability.until("Version " + version + " is older than the commits that were read, so only"
                            + " the query tells whether it is still there.");
        }
        Optional<Commit> firstRemoval = since.stream()
                .filter(commit -> !commit.equals(made) && removedFiles(commit) > 0)
                .findFirst();
        SnapshotFacts.Retention retention =
                table.lake() == null ? null : table.lake().retention();
        if (retention == null) {
            return Availability.until("Version " + version + " can be read unless VACUUM has deleted its files, which"
                    + " this evidence does not show. By default VACUUM keeps removed files for 7 days ("
                    + DeltaScan.RETENTION + "), and the log keeps a version for 30 (" + DeltaScan.LOG_RETENTION + ").");
        }
        if (firstRemoval.isPresent() && wasVacuumed(firstRemoval.get(), made, since, retention)) {
            return Availability.gone("Files that version " + firstRemoval.get().id()
                    + " removed are no longer on storage, as after a VACUUM.");
        }
        // A new deletion vector removes no data file, but may take the place of a vector that the version needs.
        String files = since.stream()
                .filter(commit -> !commit.equals(made)
                        && (removedFiles(commit) > 0
                                || Objects.requireNonNullElse(commit.files().changeFiles(), 0L) > 0))
                .findFirst()
                .map(removal -> "VACUUM may delete the files of version " + version + " "
                        + TimeTravel.from(removal.time(), retention.keepMs(), now) + " (" + retention.setting() + " is "
                        + Words.duration(retention.keepMs()) + "). A VACUUM with RETAIN may do so sooner.")
                .orElse("The table still uses every file of version " + version + ", so VACUUM leaves them.");
        Long logMs = retention.logKeepMs();
        return Availability.until(
                logMs == null
                        ? files
                        : files + " The log may drop the version " + TimeTravel.from(made.time(), logMs, now) + " ("
                                + DeltaScan.LOG_RETENTION + " is " + Words.duration(logMs)
                                + "), or sooner, once the checkpoint before it is that old.");
    }

    /**
     * Storage tells how many removed files are left, by the hour of their removal. Not every store's VACUUM is logged, and
     * a RESTORE makes removed files live again.
     */
    private static boolean wasVacuumed(
            Commit removal, Commit made, List<Commit> since, SnapshotFacts.Retention retention) {
        long left = retention.waiting().stream()
                .filter(waiting -> !waiting.since().isBefore(made.time().minus(Duration.ofHours(1))))
                .mapToLong(SnapshotFacts.Waiting::count)
                .sum();
        Instant expiry = removal.time().plusMillis(retention.keepMs());
        return since.stream().noneMatch(commit -> commit.kind() == CommitKind.ROLLBACK)
                && (left < removedFiles(removal)
                        || since.stream()
                                .anyMatch(commit -> commit.operation().equals("VACUUM END")
                                        && commit.time().isAfter(expiry)));
    }

    private static long removedFiles(Commit commit) {
        return Objects.requireNonNullElse(commit.files().removed(), 0L);
    }

    @Override
    public Remedy keep(String version, Instant now) {
        return Remedy.safe("Until you have decided, pause every job that runs VACUUM on the table.");
    }

    @Override
    public Remedy goBack(Remedy remedy, String version) {
        return running(
                remedy.noting("The table's schema and properties go back too. A stream that reads the table may get the"
                        + " restored rows again, or stop. The undone versions stay readable within the retention."),
                "RESTORE TABLE " + current + " TO VERSION AS OF " + Long.parseLong(version));
    }
}
