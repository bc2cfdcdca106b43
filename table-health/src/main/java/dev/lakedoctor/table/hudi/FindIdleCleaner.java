package dev.lakedoctor.table.hudi;

import dev.lakedoctor.core.facts.table.hudi.Action;
import dev.lakedoctor.core.facts.table.hudi.FileGroups;
import dev.lakedoctor.core.facts.table.hudi.HudiInstant;
import dev.lakedoctor.core.internal.lakehouse.hudi.procedure.Procedures;
import dev.lakedoctor.core.internal.lakehouse.hudi.settings.HudiKeys;
import dev.lakedoctor.core.internal.lakehouse.hudi.timeline.ArchiverModel;
import dev.lakedoctor.core.internal.lakehouse.hudi.timeline.HudiTableView;
import dev.lakedoctor.core.internal.lakehouse.hudi.timeline.PendingActivity;
import dev.lakedoctor.core.internal.lakehouse.hudi.timeline.ServiceSettings;
import dev.lakedoctor.core.internal.lakehouse.hudi.timeline.ServiceSettings.CleanPolicy;
import dev.lakedoctor.core.report.Confidence;
import dev.lakedoctor.core.report.Measurement;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.report.Severity;
import dev.lakedoctor.core.report.TableSummary.SettingBasis;
import dev.lakedoctor.core.rule.Anchor;
import dev.lakedoctor.core.rule.Draft;
import dev.lakedoctor.core.rule.Outcome;
import dev.lakedoctor.core.rule.Threshold;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.table.layout.DeletionRemedies;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Old file versions past the retention; or no cleans for the good reason that nothing has an older version. */
final class FindIdleCleaner extends HudiRule {
    private static final Threshold FLOOR =
            new Threshold("cleaner.not-running.floor", 20, "files", "The fewest files past the retention that count");
    private static final Threshold SHARE = new Threshold(
            "cleaner.not-running.share", 0.1, "share", "Files past the retention, as a share of the live file groups");
    private static final int DEFAULT_VERSIONS_KEPT = 3;
    private static final Duration LONG_RETENTION = Duration.ofDays(7);

    FindIdleCleaner() {
        super("cleaner/not-running", FLOOR, SHARE);
    }

    @Override
    public Outcome check(HudiTableView view) {
        List<HudiInstant> commits = view.timeline().commits();
        Optional<HudiInstant> last = view.timeline().latest(Action.CLEAN);
        int since = view.timeline().completedAfter(last.map(HudiInstant::time).orElse(""), Action::isCommit);
        if (last.isPresent() && since <= OverdueCleaning.grace(view)) {
            return Outcome.clear("the latest clean was " + Words.count(since, "commit") + " ago");
        }
        if (last.isEmpty() && hasNothingToClean(view)) {
            return Outcome.fired(nothingToClean(view, commits.size()));
        }
        FileGroups files = view.hudi().files();
        OverdueCleaning overdue = OverdueCleaning.of(view);
        double needed = Math.max(
                Math.max(1, view.context().threshold(FLOOR)),
                files == null ? 0 : view.context().threshold(SHARE) * (double) files.groups());
        Measurement measurement = Measurement.of("files past the retention", (double) overdue.files(), "files", needed);
        // A replace commit that archival waits at needs a clean whatever its size, unless it replaced nothing.
        boolean holdsArchival = view.archival().isHeldBy(ArchiverModel.Reason.UNCLEANED_REPLACE)
                && (view.isListing() || overdue.files() > 0);
        if ((double) overdue.files() < needed && !holdsArchival) {
            boolean mayBeOverdue = since > view.settings().retained().value()
                    && commits.stream()
                            .anyMatch(commit -> commit.commit() == null || OverdueCleaning.superseded(commit) > 0);
            return files == null && mayBeOverdue
                    ? needsDataFiles()
                    : Outcome.clear(Words.count(overdue.files(), "file") + " past the retention", measurement);
        }
        boolean blocked = view.pending(action -> action.isCommit() || action == Action.CLEAN).stream()
                .anyMatch(PendingActivity::stuck);
        if (!holdsArchival && !blocked && mayRetainMore(view)) {
            return Outcome.notChecked(
                    "the writer's settings: no clean has shown its retention yet",
                    "Bring the settings of the job that writes " + view.name() + ", for the cleaner's retention.");
        }
        return Outcome.fired(notRunning(view, overdue, last, since, blocked).measure(measurement));
    }

    /** Whether a healthy table with another policy than the default could look just like this one. */
    static boolean mayRetainMore(HudiTableView view) {
        if (view.writer().given()
                || !view.timeline().completed(Action.CLEAN::equals).isEmpty()) {
            return false;
        }
        FileGroups files = view.hudi().files();
        boolean fewVersions = files != null
                && files.mostVersions().stream().allMatch(group -> group.versions() <= DEFAULT_VERSIONS_KEPT)
                && view.timeline().completed(Action::replaces).isEmpty();
        return fewVersions || mayRetainHours(view);
    }

    /** Retaining by hours holds off both the first clean and the first archival. */
    static boolean mayRetainHours(HudiTableView view) {
        List<HudiInstant> commits = view.timeline().commits();
        if (view.writer().given()
                || commits.isEmpty()
                || view.timeline().latest(Action.CLEAN).isPresent()) {
            return false;
        }
        HudiInstant first = commits.get(0);
        HudiInstant last = commits.get(commits.size() - 1);
        return !Boolean.TRUE.equals(view.timeline().archived())
                && first.started() != null
                && last.started() != null
                && Duration.between(first.started(), last.started()).compareTo(LONG_RETENTION) < 0;
    }

    private static boolean hasNothingToClean(HudiTableView view) {
        List<HudiInstant> commits = view.timeline().commits();
        FileGroups files = view.hudi().files();
        return commits.size() > view.settings().retained().value()
                && view.timeline().pending(Action.CLEAN::equals).isEmpty()
                && view.hudi().uncompactedLogFiles() == 0
                && (files != null
                        ? files.superseded().isEmpty()
                        : commits.stream()
                                .allMatch(
                                        commit -> commit.commit() != null && OverdueCleaning.superseded(commit) == 0));
    }

    private static Draft nothingToClean(HudiTableView view, int commits) {
        return new Draft(
                        "cleaner/nothing-to-clean",
                        view.name(),
                        view.name() + " has no cleans because it has nothing to clean",
                        "Each of its " + Words.count(commits, "active commit") + " wrote only new files, so no file has"
                                + " an older version. A clean that would remove nothing leaves no instant.")
                .severity(Severity.INFO)
                .remedy(Remedy.safe("Do nothing."));
    }

    private Draft notRunning(
            HudiTableView view, OverdueCleaning overdue, Optional<HudiInstant> last, int since, boolean blocked) {
        ServiceSettings settings = view.settings();
        FileGroups files = view.hudi().files();
        String retention = Words.count(
                settings.retained().value(), settings.cleanPolicy().value().unit());
        String history = last.map(
                        clean -> "The last clean was " + clean.time() + ", " + Words.count(since, "commit") + " ago.")
                .orElse("No clean is among its " + Words.count(since, "active commit") + ".");
        String versions = files == null || files.mostVersions().isEmpty()
                ? ""
                : " File groups have up to "
                        + Words.count(files.mostVersions().get(0).versions(), "version") + ".";
        boolean byCommits = settings.cleanPolicy().value() == CleanPolicy.KEEP_LATEST_COMMITS;
        boolean outlastsArchival =
                byCommits && settings.retained().value() >= settings.keepMax().value() && last.isEmpty();
        boolean off = view.writer().is(HudiKeys.CLEAN_AUTOMATIC, "false")
                || view.writer().is(HudiKeys.TABLE_SERVICES_ENABLED, "false");
        String cause;
        if (off) {
            cause = " The writer has automatic cleaning off.";
        } else if (outlastsArchival) {
            cause = " The cleaner starts only once more than " + retention + " are active, but archival keeps at most "
                    + settings.keepMax().value() + ", so it never starts.";
        } else {
            cause = blocked
                    ? ""
                    : " Cleaning is off, fails each time, or retains more commits than archival leaves active."
                            + mayCatchUp(view);
        }
        Draft draft = draft(
                        view,
                        overdue.files() == 0
                                ? "The cleaner is not running on " + view.name()
                                : view.name() + " keeps " + Words.count(overdue.files(), "old file")
                                        + (overdue.bytes() > 0 ? " (" + Words.bytes(overdue.bytes()) + ")" : "")
                                        + " that the cleaner should have removed",
                        history + versions + " The retention is " + retention + " ("
                                + settings.retained().describe() + ")." + cause)
                .confidence(
                        files != null
                                        && (off
                                                || outlastsArchival
                                                || blocked
                                                || settings.retained().basis() != SettingBasis.DEFAULT)
                                ? Confidence.CONFIRMED
                                : Confidence.LIKELY)
                .bytesWasted(overdue.bytes())
                .followsFrom(Anchor.finding("cleaner/stuck", view.name()));
        if (byCommits) {
            view.timeline()
                    .firstPending(Action::isCommit)
                    .ifPresent(pending -> draft.followsFrom(anchor(view, pending)));
        }
        last.ifPresent(clean -> cite(draft, view, clean, "the last completed clean"));
        if (last.isEmpty()) {
            draft.cite(view.table().source(), view.timeline().folder(), Words.count(since, "commit") + " and no clean");
        }
        return remedies(view, draft, blocked && !off, outlastsArchival && !off);
    }

    private static Draft remedies(HudiTableView view, Draft draft, boolean blocked, boolean outlastsArchival) {
        if (blocked) {
            return draft.remedy(
                    Remedy.explainOnly("Resolve the pending instant. The next write's clean then catches up."));
        }
        int retained = view.settings().retained().value();
        List<Remedy> cleaning = outlastsArchival
                ? List.of(Remedy.disruptive("Let archival keep more commits than the cleaner retains. The cleaner then"
                                + " starts, and deletes versions past the retention permanently.")
                        .setting(HudiKeys.KEEP_MIN_COMMITS, retained + 1)
                        .setting(HudiKeys.KEEP_MAX_COMMITS, retained + 11))
                : List.of(
                        Remedy.disruptive("Have the writer clean after each commit, and keep"
                                        + " hoodie.cleaner.commits.retained below hoodie.keep.min.commits. Versions past"
                                        + " the retention are then deleted permanently.")
                                .setting(HudiKeys.CLEAN_AUTOMATIC, true),
                        new Procedures(view).clean("Or clean once, now."));
        return offerCleaning(view, draft, cleaning);
    }

    /** Each of these lets the cleaner delete files, so another table that needs them rules all of them out. */
    static Draft offerCleaning(HudiTableView view, Draft draft, List<Remedy> cleaning) {
        cleaning.stream()
                .map(remedy -> DeletionRemedies.guard(view.table(), remedy))
                .distinct()
                .forEach(draft::remedy);
        return draft;
    }
}
