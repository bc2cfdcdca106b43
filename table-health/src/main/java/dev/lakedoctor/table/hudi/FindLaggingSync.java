package dev.lakedoctor.table.hudi;

import dev.lakedoctor.core.facts.table.CatalogTable;
import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.hudi.Action;
import dev.lakedoctor.core.facts.table.hudi.CatalogSync;
import dev.lakedoctor.core.facts.table.hudi.HudiInstant;
import dev.lakedoctor.core.facts.table.hudi.InstantTimes;
import dev.lakedoctor.core.internal.lakehouse.hudi.procedure.ProcedureScript;
import dev.lakedoctor.core.internal.lakehouse.hudi.settings.HudiKeys;
import dev.lakedoctor.core.internal.lakehouse.hudi.timeline.HudiTableView;
import dev.lakedoctor.core.report.Confidence;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.report.Severity;
import dev.lakedoctor.core.rule.Context;
import dev.lakedoctor.core.rule.Draft;
import dev.lakedoctor.core.rule.Outcome;
import dev.lakedoctor.core.rule.Scope;
import dev.lakedoctor.core.rule.Threshold;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.table.format.TableRule;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** A table whose catalog has not been told of commits, partitions or columns that have long been on storage. */
final class FindLaggingSync extends TableRule {
    private static final Threshold GRACE =
            new Threshold("sync.behind.hours", 1, "hours", "How long after a commit its sync may still be on its way");

    FindLaggingSync() {
        super(
                "sync/behind",
                Scope.tables(Scope.TABLE.needs(), table -> table.hudi() != null && table.catalog() != null),
                List.of(GRACE));
    }

    @Override
    public Outcome check(Table table, Context context) {
        HudiTableView view = HudiTableView.of(table, context);
        CatalogSync sync = view.hudi().sync();
        if (sync == null) {
            return Outcome.notChecked("a table that Hudi syncs to its catalog, and this one has never been synced");
        }
        Instant cutOff = view.clock().orElseThrow().minus(view.hours(GRACE)).minus(view.zoneUncertainty());
        List<HudiInstant> commits = view.timeline().completed(Action::isWrite).stream()
                .filter(write -> isUnsynced(write, sync) && isBefore(view, write.time(), cutOff))
                .toList();
        List<String> partitions = overdue(view, sync.partitions(), cutOff);
        List<String> columns = overdue(view, sync.columns(), cutOff);
        if (!partitions.isEmpty() || !columns.isEmpty()) {
            return Outcome.fired(describeLag(view, sync, commits, partitions, columns));
        }
        if (!commits.isEmpty() && !view.writer().is(HudiKeys.CONDITIONAL_SYNC, "true")) {
            return Outcome.fired(describeCommits(view, sync, commits));
        }
        return !sync.allCompared()
                ? Outcome.clear("no write is past its sync, and " + uncompared(sync) + " could not be compared")
                : Outcome.clear("the catalog lacks no partition or column that is past its sync");
    }

    /** From table version 8, a write that began before the last synced one may complete after it. Hudi Streamer syncs no empty write. */
    private static boolean isUnsynced(HudiInstant write, CatalogSync sync) {
        HudiInstant.Commit commit = write.commit();
        if (commit != null && commit.baseFiles() + commit.logFiles() + commit.replacedGroups() == 0) {
            return false;
        }
        int underscore = write.file().indexOf('_');
        String completion = underscore < 0
                ? ""
                : write.file().substring(underscore + 1, write.file().indexOf('.'));
        return write.time().compareTo(sync.lastCommit()) > 0
                || (sync.lastCompletion() != null && completion.compareTo(sync.lastCompletion()) > 0);
    }

    private static List<String> overdue(HudiTableView view, List<CatalogSync.Missing> missing, Instant cutOff) {
        return missing.stream()
                .filter(each -> isBefore(view, each.since(), cutOff))
                .map(CatalogSync.Missing::name)
                .toList();
    }

    /** A long write is synced when it ends, so its end counts wherever that is known. */
    private static boolean isBefore(HudiTableView view, String instantTime, Instant cutOff) {
        return view.timeline()
                .at(instantTime)
                .flatMap(instant -> Optional.ofNullable(instant.finished()))
                .or(() -> InstantTimes.moment(instantTime, view.hudi().zone()))
                .filter(cutOff::isAfter)
                .isPresent();
    }

    private Draft describeLag(
            HudiTableView view,
            CatalogSync sync,
            List<HudiInstant> commits,
            List<String> partitions,
            List<String> columns) {
        CatalogTable entry = Objects.requireNonNull(view.table().catalog());
        boolean all = partitions.size() == sync.partitions().size();
        long lacking = all ? sync.missingPartitions() : partitions.size();
        List<String> parts = new ArrayList<>();
        StringBuilder seen = new StringBuilder();
        if (!partitions.isEmpty()) {
            parts.add(Words.count(lacking, "partition"));
            seen.append("Engines that go by the catalog, such as Hive, Athena and Trino, miss the rows in "
                    + String.join(", ", partitions.subList(0, Math.min(3, partitions.size())))
                    + (lacking > 3 ? " and " + Words.count(lacking - 3, "more partition") : "")
                    + ", and give no error. ");
        }
        if (!columns.isEmpty()) {
            parts.add(Words.count(columns.size(), "column"));
            seen.append("Queries that take its schema from the catalog cannot select " + Words.list(columns, 5) + ". ");
        }
        seen.append(
                commits.isEmpty()
                        ? "The sync has recorded the commit " + sync.lastCommit() + ", and left them out."
                        : lastSynced(sync, commits));
        Draft draft = cite(
                        view,
                        sync,
                        draft(
                                view.table(),
                                "The catalog lacks " + String.join(" and ", parts) + " of " + entry.qualifiedName(),
                                seen.toString()))
                .measure("partitions that the catalog lacks", (double) lacking, "partitions")
                .remedy(ProcedureScript.of(view.table(), view.context()).sync(sync.readOptimized()));
        return commits.isEmpty() ? draft : draft.remedy(keepSyncing());
    }

    private Draft describeCommits(HudiTableView view, CatalogSync sync, List<HudiInstant> commits) {
        CatalogTable entry = Objects.requireNonNull(view.table().catalog());
        String harm = !sync.allCompared()
                ? " What queries miss is not known, since " + uncompared(sync) + " could not be compared."
                : " Queries miss nothing yet, since the catalog has the partitions and columns.";
        return cite(
                        view,
                        sync,
                        draft(
                                view.table(),
                                "The catalog has not been told of " + Words.count(commits.size(), "write") + " to "
                                        + entry.qualifiedName(),
                                lastSynced(sync, commits) + harm + " This is as intended if the writer sets "
                                        + HudiKeys.CONDITIONAL_SYNC + "=true. Otherwise its sync has stopped."))
                .severity(Severity.INFO)
                .confidence(Confidence.POSSIBLE)
                .remedy(keepSyncing());
    }

    private static Draft cite(HudiTableView view, CatalogSync sync, Draft draft) {
        CatalogTable entry = Objects.requireNonNull(view.table().catalog());
        return draft.cite(
                "the catalog " + entry.catalog(), entry.qualifiedName(), "last_commit_time_sync=" + sync.lastCommit());
    }

    private static String lastSynced(CatalogSync sync, List<HudiInstant> commits) {
        return "The last sync recorded the commit " + sync.lastCommit() + ", and has missed "
                + Words.count(commits.size(), "write") + ", up to "
                + commits.get(commits.size() - 1).time() + ".";
    }

    private static String uncompared(CatalogSync sync) {
        return sync.partitionsCompared() ? "its columns" : "its partitions";
    }

    private static Remedy keepSyncing() {
        return Remedy.disruptive("Have every writer of the table sync it, and let a sync that fails fail the job. The"
                        + " next write then brings the catalog up to date.")
                .setting(HudiKeys.META_SYNC_ENABLED, true)
                .setting(HudiKeys.SYNC_IGNORE_EXCEPTIONS, false)
                .onlyIf("The writer's other sync settings name this catalog, database and table. A job whose sync"
                        + " fails has already committed, so running it again must not write its rows twice.");
    }
}
