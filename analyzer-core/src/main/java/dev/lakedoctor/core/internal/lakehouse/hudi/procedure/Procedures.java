package dev.lakedoctor.core.internal.lakehouse.hudi.procedure;

import dev.lakedoctor.core.facts.table.hudi.State;
import dev.lakedoctor.core.internal.lakehouse.hudi.timeline.HudiTableView;
import dev.lakedoctor.core.internal.lakehouse.hudi.timeline.ServiceSettings;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.text.SqlText;
import dev.lakedoctor.core.text.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Remedies that call Hudi's SQL procedures on one table. */
public final class Procedures {
    private static final int MOST_INSTANTS = 20;
    /** More commits than a timeline holds, so that a clean finds no version to delete. */
    private static final int EVERY_COMMIT = 1_000_000;

    private final HudiTableView view;
    private final ProcedureScript session;

    public Procedures(HudiTableView view) {
        this.view = view;
        this.session = ProcedureScript.of(view.table(), view.context());
    }

    /**
     * A clean under the LAZY policy rolls back only what is pending when it runs, and resumes a pending rollback.
     * {@code rollback_to_instant} would also undo a write that has committed since the report was made.
     */
    public Remedy rollBackFailedWrites(String text) {
        return offer(
                Remedy.disruptive(text + " This rolls back every write that is pending with no live heartbeat, and"
                                + " deletes its files for good, so its batch must be written again. A write that has"
                                + " committed by then is left alone. A clean that is pending is finished too.")
                        .onlyIf("Check that no job is still running a pending write: by default a live one has no"
                                + " heartbeat either."),
                Procedure.ROLL_BACK_FAILED_WRITES,
                "clean_policy => 'KEEP_LATEST_COMMITS'",
                "retain_commits => " + EVERY_COMMIT);
    }

    public Remedy finishRestore(String restore, String savepoint) {
        return session.offer(
                Remedy.disruptive("Run the restore again; no write succeeds until it ends. It deletes every commit"
                                + " after the savepoint, for good.")
                        .onlyIf("The script first checks that the restore " + restore + " is still pending. Go no"
                                + " further if that fails: the call would delete whatever was written since. "
                                + savepoint + " is the savepoint that the restore was started with."),
                Procedure.FINISH_RESTORE,
                session.stillPending(restore),
                List.of(session.call(Procedure.FINISH_RESTORE, "instant_time => '" + savepoint + "'")));
    }

    /** Hudi restores only to a savepoint. One that the script makes is deleted again, since it would stop archival. */
    public Remedy restore(Remedy remedy, String commit) {
        String time = SqlText.literal(commit);
        List<String> calls = new ArrayList<>(List.of(session.call(Procedure.RESTORE, "instant_time => " + time)));
        if (!view.timeline().savepoints().contains(commit)) {
            calls.add(0, session.call(Procedure.CREATE_SAVEPOINT, "commit_time => " + time));
            calls.add(session.call(Procedure.DELETE_SAVEPOINT, "instant_time => " + time));
        }
        return session.offer(remedy, Procedure.RESTORE, session.unchanged(commit), calls);
    }

    public Remedy runCompactions(List<String> times) {
        return runPlans("compaction", Procedure.RUN_COMPACTION_PLAN, times);
    }

    public Remedy runClusterings(List<String> times) {
        return runPlans("clustering", Procedure.RUN_CLUSTERING_PLAN, times);
    }

    /** Hudi refuses an instant that is not pending. */
    private Remedy runPlans(String service, Procedure procedure, List<String> times) {
        List<String> first = times.stream().limit(MOST_INSTANTS).toList();
        return offer(
                Remedy.safe("Run the pending " + service + " " + Words.list(first, 3)
                                + ". Hudi first rolls back whatever a failed attempt left.")
                        .onlyIf("No other job is running it."),
                procedure,
                "op => 'execute'",
                "instants => '" + String.join(",", first) + "'");
    }

    public Remedy compactNow() {
        return session.offer(
                Remedy.safe("Compact now. This plans and runs one compaction, over every partition."),
                Procedure.COMPACT,
                List.of(),
                List.of(
                        "SET hoodie.compact.inline.max.delta.commits=1",
                        session.call(Procedure.COMPACT, "op => 'run'")));
    }

    /** The procedure takes only an inflight instant. */
    public Remedy dropPlan(String time) {
        return offer(
                Remedy.disruptive("Or give the plan up. It is discarded for good, and the data stays as it is.")
                        .onlyIf("No other job is running it."),
                Procedure.DROP_CLUSTERING_PLAN,
                "pending_instant => '" + time + "'",
                "delete_request_instant_file => true");
    }

    public Remedy clean(String text) {
        ServiceSettings settings = view.settings();
        String count = switch (settings.cleanPolicy().value()) {
            case KEEP_LATEST_COMMITS -> "retain_commits";
            case KEEP_LATEST_BY_HOURS -> "hours_retained";
            case KEEP_LATEST_FILE_VERSIONS -> "file_versions_retained";
        };
        String kept = Words.count(
                settings.retained().value(), settings.cleanPolicy().value().unit());
        return offer(
                Remedy.disruptive(text + " Older versions are deleted for good, and no query can go back to them.")
                        .onlyIf("No reader needs more than the latest " + kept + "; if one does, raise that number."),
                Procedure.CLEAN,
                "clean_policy => '" + settings.cleanPolicy().value() + "'",
                count + " => " + settings.retained().value());
    }

    /** Each call removes one unreadable file: the inflight one if there is one, and then the requested one. */
    public Remedy dropCleanPlan(State state) {
        return session.offer(
                Remedy.disruptive(
                        "Remove the unreadable clean. No data file is touched, and the next clean plans anew."),
                Procedure.DROP_CLEAN_PLAN,
                List.of(),
                Collections.nCopies(state == State.INFLIGHT ? 2 : 1, session.call(Procedure.DROP_CLEAN_PLAN)));
    }

    /** For a table with a metadata table. Any other needs an argument that would let archival outrun one built later. */
    public Remedy archive() {
        ServiceSettings settings = view.settings();
        int raise = view.archival().limit() - settings.keepMax().value();
        int min = settings.keepMin().value() + raise;
        return offer(
                Remedy.disruptive("Or archive once, now. Incremental and time-travel reads then reach back only "
                                + Words.count(min, "commit") + ", and that cannot be undone.")
                        .onlyIf("No reader needs to go further back."),
                Procedure.ARCHIVE,
                "min_commits => " + min,
                "max_commits => " + view.archival().limit(),
                "retain_commits => " + Math.max(1, Math.min(10, min - 1)));
    }

    /** Archives the oldest commits, which archival passed over. Hudi keeps at least two, and needs a higher maximum. */
    public Optional<Remedy> archiveLeftBehind(List<String> times) {
        int others = view.timeline().commits().size() - times.size();
        if (others < 3 || view.hudi().hasNoMetadataTable()) {
            return Optional.empty();
        }
        return Optional.of(offer(
                Remedy.disruptive("Then archive " + Words.list(times, 3) + " at once, before any write. Incremental and"
                                + " time-travel reads then reach back only " + Words.count(others - 1, "commit") + ".")
                        .onlyIf("No savepoint is left on it: archival would stop there."),
                Procedure.ARCHIVE_LEFT_BEHIND,
                "min_commits => " + (others - 1),
                "max_commits => " + others,
                "retain_commits => 1"));
    }

    public Remedy deleteSavepoints(List<String> times) {
        return session.offer(
                Remedy.disruptive("Delete the savepoint. After this, a restore to it is impossible.")
                        .onlyIf("Nobody needs to restore to " + Words.list(times, 3) + "."),
                Procedure.DELETE_SAVEPOINT,
                List.of(),
                times.stream()
                        .limit(MOST_INSTANTS)
                        .map(time -> session.call(Procedure.DELETE_SAVEPOINT, "instant_time => '" + time + "'"))
                        .toList());
    }

    public Remedy rebuildMetadata() {
        return session.offer(
                Remedy.disruptive("Build the metadata table anew from the data files, which are not touched. Its other"
                        + " indexes are lost, and the next write builds again those that its settings ask for; one"
                        + " made with CREATE INDEX needs that again."),
                Procedure.CREATE_METADATA_TABLE,
                List.of(),
                List.of(session.call(Procedure.DELETE_METADATA_TABLE), session.call(Procedure.CREATE_METADATA_TABLE)));
    }

    private Remedy offer(Remedy remedy, Procedure procedure, String... arguments) {
        return session.offer(remedy, procedure, List.of(), List.of(session.call(procedure, arguments)));
    }
}
