package dev.lakedoctor.table.history.rules;

import dev.lakedoctor.core.facts.table.layout.Commit;
import dev.lakedoctor.core.facts.table.layout.CommitKind;
import dev.lakedoctor.core.facts.table.layout.TableChange;
import dev.lakedoctor.core.report.Confidence;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.report.Severity;
import dev.lakedoctor.core.rule.Context;
import dev.lakedoctor.core.rule.Draft;
import dev.lakedoctor.core.rule.Outcome;
import dev.lakedoctor.core.rule.Threshold;
import dev.lakedoctor.core.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** A column that held values and was dropped, or given a type that is not simply a wider one. */
final class FindChangedColumns extends HistoryRule {
    private static final Threshold WARNING_DAYS = new Threshold(
            "history.column-changed.warning-days",
            7,
            "days",
            "How long a column that a write left out stays a warning");
    private static final Threshold DAYS =
            new Threshold("history.column-changed.days", 14, "days", "How long a changed column is reported");

    private static final int MOST_NAMED = 5;

    FindChangedColumns() {
        super("history/column-changed", WARNING_DAYS, DAYS);
    }

    @Override
    Outcome judge(RecentHistory history, Context context) {
        List<Draft> drafts = new ArrayList<>();
        List<Commit> commits = history.commits();
        for (int at = commits.size() - 1; at >= 0 && drafts.size() < MOST_FINDINGS; at--) {
            Commit commit = commits.get(at);
            if (!history.mayReportChanges(commit, context.threshold(DAYS))) {
                continue;
            }
            List<Commit> earlier = commits.subList(0, at);
            List<TableChange> lasting = commit.changes().stream()
                    .filter(change -> isHarmful(change)
                            && !isKeptInPaths(change, history)
                            && !wasUndone(change, commit, history)
                            && !wasNeverWritten(change, earlier)
                            && !undoesEarlier(change, earlier))
                    .toList();
            if (!lasting.isEmpty()) {
                drafts.add(describe(history, commit, lasting, context));
            }
        }
        return drafts.isEmpty() ? Outcome.clear("no column was recently dropped or retyped") : Outcome.of(drafts);
    }

    private static boolean isHarmful(TableChange change) {
        return change.kind() == TableChange.Kind.COLUMN_DROPPED
                || (change.kind() == TableChange.Kind.COLUMN_RETYPED
                        && !TypeWidening.widens(String.valueOf(change.before()), String.valueOf(change.after())));
    }

    /** A Hudi writer may leave a partition column out of its files and its schema. */
    private static boolean isKeptInPaths(TableChange change, RecentHistory history) {
        return change.kind() == TableChange.Kind.COLUMN_DROPPED
                && history.table().layout().partitionColumns().contains(change.name());
    }

    /** A column that is only added again is empty, until a write fills it or a restore brings its files back. */
    private static boolean wasUndone(TableChange change, Commit commit, RecentHistory history) {
        boolean back = false;
        for (Commit later : history.after(commit)) {
            back |= later.changes().stream().anyMatch(other -> reverses(other, change));
            boolean fills = later.kind() == CommitKind.ROLLBACK
                    || (RecentHistory.isWrite(later)
                            && (later.kind() != CommitKind.APPEND
                                    || !later.changes().isEmpty()));
            if (back && (fills || change.kind() == TableChange.Kind.COLUMN_RETYPED)) {
                return true;
            }
        }
        return false;
    }

    private static boolean reverses(TableChange later, TableChange earlier) {
        return later.name().equals(earlier.name())
                && (earlier.kind() == TableChange.Kind.COLUMN_DROPPED
                        ? later.kind() == TableChange.Kind.COLUMN_ADDED
                        : later.kind() == earlier.kind() && Objects.equals(later.after(), earlier.before()));
    }

    private static boolean undoesEarlier(TableChange change, List<Commit> earlier) {
        return change.kind() == TableChange.Kind.COLUMN_RETYPED
                && earlier.stream()
                        .flatMap(commit -> commit.changes().stream())
                        .anyMatch(
                                other -> other.kind() == change.kind() && isHarmful(other) && reverses(change, other));
    }

    private static boolean wasNeverWritten(TableChange change, List<Commit> earlier) {
        return sinceLastWrite(earlier)
                .anyMatch(other -> other.kind() == TableChange.Kind.COLUMN_ADDED
                        && other.name().equals(change.name()));
    }

    private static Stream<TableChange> sinceLastWrite(List<Commit> commits) {
        int start = commits.size();
        while (start > 0 && commits.get(start - 1).kind() == CommitKind.METADATA) {
            start--;
        }
        return commits.subList(start, commits.size()).stream().flatMap(commit -> commit.changes().stream());
    }

    private Draft describe(RecentHistory history, Commit commit, List<TableChange> changes, Context context) {
        TableChange first = changes.get(0);
        boolean dropped = first.kind() == TableChange.Kind.COLUMN_DROPPED;
        Optional<TableChange> renamed = commit.changes().stream()
                .filter(change -> dropped
                        && change.kind() == TableChange.Kind.COLUMN_ADDED
                        && Objects.equals(change.after(), first.before()))
                .findFirst();
        // Only Hudi lets an ordinary write drop a column, and it then rewrites other rows without their values.
        boolean inPassing = dropped
                && (commit.kind() == CommitKind.MERGE || commit.kind() == CommitKind.APPEND)
                && Objects.requireNonNullElse(commit.files().rewritten(), 0L) > 0;
        boolean warns = inPassing && renamed.isEmpty() && history.isWithin(commit, context.threshold(WARNING_DAYS));
        String listed = Words.list(changes.stream().map(TableChange::describe).toList(), MOST_NAMED);
        EarlierVersion before = new EarlierVersion(history, commit);
        Draft draft = draft(
                        history,
                        first.name(),
                        "The column " + first.name() + " of " + history.table().name()
                                + (dropped ? " was dropped" : " went from " + first.before() + " to " + first.after())
                                + (changes.size() == 1
                                        ? ""
                                        : ", with " + Words.count(changes.size() - 1, "other change")),
                        "Commit " + RecentHistory.describe(commit) + " " + listed
                                + ". The table's schemas prove that, though not that it was a mistake. "
                                + (dropped
                                        ? "Queries that name the column now fail."
                                        : "The new type is not simply a wider one, so values may have changed, and queries may compare or sort them otherwise.")
                                + (inPassing
                                        ? " The write lacked the column, and every file that is rewritten loses its values."
                                        : "")
                                + renamed.map(added -> " It also added " + added.name() + ", so this may be a rename.")
                                        .orElse("")
                                + before.retention())
                .severity(warns ? Severity.WARNING : Severity.INFO)
                .confidence(warns ? Confidence.LIKELY : Confidence.POSSIBLE);
        if (before.isReadable()) {
            draft.remedy(before.read("See the columns and values that the table had.", "*", " LIMIT 20"))
                    .remedy(before.keep());
            if (history.travel().restoresColumns()) {
                draft.remedy(before.goBack());
            }
            draft.remedy(
                    Remedy.explainOnly(
                            "To get the values back and keep the later writes, add a column of the old"
                                    + " type, and fill it by key from the earlier version. A column that is only added again is empty."));
        } else {
            draft.remedy(EarlierVersion.loadAgain("the column"));
        }
        return history.cite(draft, commit, listed).remedy(ifMeant(context.threshold(DAYS)));
    }
}
