package dev.lakedoctor.table.hudi;

import dev.lakedoctor.core.facts.table.layout.Commit;
import dev.lakedoctor.core.facts.table.layout.TableChange;
import dev.lakedoctor.core.internal.lakehouse.hudi.settings.HudiKeys;
import dev.lakedoctor.core.internal.lakehouse.hudi.settings.SharedLock;
import dev.lakedoctor.core.internal.lakehouse.hudi.timeline.HudiTableView;
import dev.lakedoctor.core.report.Confidence;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.report.Severity;
import dev.lakedoctor.core.rule.Draft;
import dev.lakedoctor.core.rule.Outcome;
import dev.lakedoctor.core.rule.Threshold;
import dev.lakedoctor.core.text.SqlText;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.table.format.TimeTravel;
import dev.lakedoctor.table.history.rules.RecentHistory;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Commits which show that a writer does not share the others' lock. Iceberg and Delta commit atomically, with none. */
final class FindUnlockedWriters extends HudiRule {
    private static final Threshold ALARM_DAYS = new Threshold(
            "concurrency.no-lock-provider.warning-days", 7, "days", "How long a write without the lock stays an alarm");
    private static final Threshold DAYS = new Threshold(
            "concurrency.no-lock-provider.days", 30, "days", "How long a write without the lock is reported");

    FindUnlockedWriters() {
        super("concurrency/no-lock-provider", ALARM_DAYS, DAYS);
    }

    @Override
    Outcome check(HudiTableView view) {
        if (view.isListing()) {
            return needsContents();
        }
        RecentHistory history = RecentHistory.of(view.table(), view.context());
        return lostWrite(view, history)
                .or(() -> singleWriterMode(view, history))
                .map(draft -> Outcome.fired(draft.remedy(
                        SharedLock.remedy(Optional.ofNullable(view.hudi().path()), Optional.empty()))))
                .orElseGet(() -> history.commits().stream()
                                .anyMatch(commit -> commit.lineage().bypassed() != null && commit.durationMs() == null)
                        ? Outcome.notChecked("the times at which its commits completed, which this copy has lost")
                        : Outcome.clear("no recent write passed over another's changes"));
    }

    /** Under a shared lock, the second of two writes to one file group is refused. */
    private Optional<Draft> lostWrite(HudiTableView view, RecentHistory history) {
        List<Commit> commits = history.commits();
        for (int at = commits.size() - 1; at >= 0; at--) {
            Commit winner = commits.get(at);
            String bypassed = winner.lineage().bypassed();
            if (bypassed != null && history.isWithin(winner, view.context().threshold(DAYS))) {
                Optional<Commit> lost = commits.stream()
                        .filter(commit -> commit.id().equals(bypassed) && overlaps(commit, winner))
                        .findFirst();
                if (lost.isPresent()) {
                    return Optional.of(describe(view, history, lost.get(), winner));
                }
            }
        }
        return Optional.empty();
    }

    /** Without an overlap, the newer version was missing or hidden, which other rules report. */
    private static boolean overlaps(Commit earlier, Commit later) {
        return earlier.durationMs() != null
                && earlier.time().plusMillis(earlier.durationMs()).isAfter(later.time());
    }

    private Draft describe(HudiTableView view, RecentHistory history, Commit lost, Commit winner) {
        TimeTravel travel = history.travel();
        TimeTravel.Availability kept = travel.availability(lost.id(), history.now());
        Draft draft = draft(
                        view,
                        "Two writers changed " + view.name()
                                + " at once with no shared lock, and one's changes were lost",
                        "Commit " + RecentHistory.describe(winner) + " began while " + RecentHistory.describe(lost)
                                + " was still running. Both rewrote one file group, the later one without the earlier one's"
                                + " changes, and both committed. That is proof: a shared lock would have refused one of"
                                + " them. Readers see only the later file. " + kept.reason())
                .severity(
                        history.isWithin(winner, view.context().threshold(ALARM_DAYS))
                                ? Severity.CRITICAL
                                : Severity.INFO);
        if (kept.readable()) {
            String its = " WHERE _hoodie_commit_time = " + SqlText.literal(lost.id());
            draft.remedy(travel.reading(
                            Remedy.safe(
                                    "Count the rows that " + lost.id() + " wrote, and those of them that " + winner.id()
                                            + " left. The query only reads, and its first half shows how to read the lost rows."),
                            List.of(lost.id(), winner.id()),
                            "SELECT 'written' AS version, count(*) AS row_count FROM " + travel.at(lost.id()) + its
                                    + "\nUNION ALL SELECT 'left' AS version, count(*) AS row_count FROM "
                                    + travel.at(winner.id()) + its))
                    .remedy(travel.keep(lost.id(), history.now()));
        }
        history.cite(draft, winner, "rewrote a file group from a version older than " + lost.id());
        return history.cite(draft, lost, "its version of that file group is never read")
                .remedy(Remedy.explainOnly("With one writer running, upsert the batch of " + lost.id()
                        + " again. Going back would only trade its rows for those of the later writes."));
    }

    /** From Hudi 1.2.1 a commit records its writer's concurrency mode, though not its lock. */
    private Optional<Draft> singleWriterMode(HudiTableView view, RecentHistory history) {
        List<Commit> switches = history.commits().stream()
                .filter(commit -> history.isWithin(commit, view.context().threshold(DAYS)))
                .filter(commit -> commit.changes().stream().anyMatch(FindUnlockedWriters::leavesTheLock))
                .toList();
        if (switches.isEmpty()) {
            return Optional.empty();
        }
        Commit last = switches.get(switches.size() - 1);
        boolean warns =
                switches.size() > 1 && history.isWithin(last, view.context().threshold(ALARM_DAYS));
        Draft draft = draft(
                        view,
                        "A writer of " + view.name() + " runs as a single writer, while another expects a shared lock",
                        "Commit " + RecentHistory.describe(last) + " was made with " + HudiKeys.CONCURRENCY_MODE
                                + "=SINGLE_WRITER, and the write before it with concurrency control. "
                                + (switches.size() > 1
                                        ? "The two have taken turns " + Words.count(switches.size(), "time") + ". "
                                        : "That may also be one writer whose settings changed. ")
                                + "Such a writer checks for no conflict, and rolls back another's open commit. No commit"
                                + " shows lost rows, so the harm is a suspicion.")
                .severity(warns ? Severity.WARNING : Severity.INFO)
                .confidence(warns ? Confidence.LIKELY : Confidence.POSSIBLE)
                .remedy(Remedy.safe("If the writers can never run at the same time, do nothing."));
        return Optional.of(history.cite(draft, last, HudiKeys.CONCURRENCY_MODE + "=SINGLE_WRITER"));
    }

    private static boolean leavesTheLock(TableChange change) {
        return change.name().equals(HudiKeys.CONCURRENCY_MODE)
                && "SINGLE_WRITER".equalsIgnoreCase(change.after())
                && String.valueOf(change.before()).toUpperCase(Locale.ROOT).endsWith("_CONCURRENCY_CONTROL");
    }
}
