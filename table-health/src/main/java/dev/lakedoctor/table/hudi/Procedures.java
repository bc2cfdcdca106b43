package dev.lakedoctor.table.hudi;

import dev.lakedoctor.core.facts.table.hudi.State;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.core.timeline.ServiceSettings;
import dev.lakedoctor.core.timeline.TableView;
import dev.lakedoctor.table.layout.HudiSession;
import dev.lakedoctor.table.layout.Sql;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Remedies that call Hudi's SQL procedures on one table. */
final class Procedures {
    private static final int MOST_INSTANTS = 20;
    private static final String LAZY = "SET hoodie.cleaner.policy.failed.writes=LAZY";

    private final TableView view;
    private final HudiSession session;

    Procedures(TableView view) {
        this.view = view;
        this.session = new HudiSession(view.table());
    }

    Remedy rollBack(List<String> times) {
        List<String> script = new ArrayList<>();
        // Under the default policy, Hudi refuses to roll back a write that later commits have passed.
        script.add(LAZY);
        List<String> newestFirst =
                new ArrayList<>(times.stream().limit(MOST_INSTANTS).toList());
        Collections.reverse(newestFirst);
        newestFirst.forEach(
                time -> script.add(call("rollback_to_instant", byName(), "instant_time => '" + time + "'")));
        return Remedy.disruptive("Roll back " + Words.list(times, 3) + ". That deletes the files written so far, for"
                        + " good, and touches no other commit. The batch's data must be written again.")
                .running(session.script(script))
                .onlyIf("The job that began it is dead. With no lock, a rollback beside a live writer can wreck the"
                        + " table. " + session.precondition() + named());
    }

    Remedy finishRestore(String savepoint) {
        return Remedy.disruptive("Run the restore again; no write succeeds until it ends. It deletes every commit after"
                        + " the savepoint, for good.")
                .running(script("rollback_to_savepoint", byPath(), "instant_time => '" + savepoint + "'"))
                .onlyIf(savepoint + " is the savepoint that the restore was started with. " + session.precondition()
                        + namedUnlessPath());
    }

    Remedy runCompactions(List<String> times) {
        String command = session.beforeVersion6()
                ? script("run_compaction", "op => 'run'", byPath(), "timestamp => " + times.get(0))
                : script("run_compaction", "op => 'execute'", byPath(), instants(times));
        return Remedy.safe("Run the plan. Hudi first rolls back whatever a failed attempt left.")
                .running(command)
                .onlyIf("No other job is running it. " + session.precondition() + namedUnlessPath());
    }

    Remedy compactNow() {
        List<String> script = List.of(
                "SET hoodie.compact.inline.max.delta.commits=1", call("run_compaction", "op => 'run'", byPath()));
        return Remedy.safe("Compact now. This plans and runs one compaction, over every partition.")
                .running(session.script(script))
                .onlyIf(session.precondition() + namedUnlessPath());
    }

    Remedy runClusterings(List<String> times) {
        String command = session.beforeVersion6()
                ? script("run_clustering", byPath())
                : script("run_clustering", byPath(), "op => 'execute'", instants(times));
        return Remedy.safe("Run the plan. Hudi first rolls back whatever a failed attempt left.")
                .running(command)
                .onlyIf("No other job is running it. " + session.precondition() + namedUnlessPath());
    }

    /** The procedure came with Hudi 1.0. It takes only an inflight instant, and fails on a table given by its path. */
    Remedy dropPlan(String time) {
        return Remedy.disruptive("Or give the plan up. It is discarded for good, and the data stays as it is.")
                .running(script(
                        "run_rollback_inflight_tableservice",
                        byName(),
                        "pending_instant => '" + time + "'",
                        "delete_request_instant_file => true"))
                .onlyIf("No other job is running it. " + session.precondition() + named());
    }

    /** The cleaner resumes rollbacks only under the LAZY policy. */
    Remedy resumeRollback() {
        return clean(
                "Or run a clean under that policy. It also rolls back any pending write with no heartbeat.",
                List.of(LAZY));
    }

    Remedy clean(String text) {
        return clean(text, List.of());
    }

    private Remedy clean(String text, List<String> first) {
        ServiceSettings settings = view.settings();
        String count = switch (settings.cleanPolicy().value()) {
            case KEEP_LATEST_COMMITS -> "retain_commits";
            case KEEP_LATEST_BY_HOURS -> "hours_retained";
            case KEEP_LATEST_FILE_VERSIONS -> "file_versions_retained";
        };
        String kept = Words.count(
                settings.retained().value(), settings.cleanPolicy().value().unit());
        List<String> script = new ArrayList<>(first);
        script.add(call(
                "run_clean",
                byName(),
                "clean_policy => '" + settings.cleanPolicy().value() + "'",
                count + " => " + settings.retained().value()));
        return Remedy.disruptive(text + " Older versions are deleted for good, and no query can go back to them.")
                .running(session.script(script))
                .onlyIf("No reader needs more than the latest " + kept + "; if one does, raise that number. "
                        + session.precondition() + named());
    }

    /** Each call removes one file: the inflight one if there is one, and then the requested one. */
    Remedy dropCleanPlan(State state) {
        String repair = call("repair_corrupted_clean_files", byName()) + ";";
        return Remedy.disruptive("Remove the unreadable clean. No data file is touched, and the next clean plans anew.")
                .running(state == State.INFLIGHT ? repair + "\n" + repair : repair)
                .onlyIf(session.precondition() + named());
    }

    Remedy archive() {
        ServiceSettings settings = view.settings();
        int raise = view.archival().limit() - settings.keepMax().value();
        int min = settings.keepMin().value() + raise;
        List<String> arguments = new ArrayList<>(List.of(
                byPath(),
                "min_commits => " + min,
                "max_commits => " + view.archival().limit(),
                "retain_commits => " + Math.max(1, Math.min(10, min - 1))));
        // This procedure ignores SET. Beside a metadata table the argument would let archival outrun it.
        if (view.hudi().hasNoMetadataTable()) {
            arguments.add("enable_metadata => false");
        }
        return Remedy.disruptive("Or archive once, now. Incremental and time-travel reads then reach back only "
                        + Words.count(min, "commit") + ", and that cannot be undone.")
                .running(call("archive_commits", arguments.toArray(String[]::new)))
                .onlyIf(session.precondition() + namedUnlessPath());
    }

    Remedy deleteSavepoints(List<String> times) {
        List<String> script = times.stream()
                .limit(MOST_INSTANTS)
                .map(time -> call("delete_savepoint", byPath(), "instant_time => '" + time + "'"))
                .toList();
        return Remedy.disruptive("Delete the savepoint. After this, a restore to it is impossible.")
                .running(session.script(script))
                .onlyIf("Nobody needs to restore to " + Words.list(times, 3) + ". " + session.precondition()
                        + namedUnlessPath());
    }

    Remedy rebuildMetadata() {
        return Remedy.disruptive(
                        "Build the metadata table anew from the data files, which are not touched. Its other"
                                + " indexes are lost, and the next write builds again those that its settings ask for; one made with CREATE INDEX needs that again.")
                .running(
                        call("delete_metadata_table", byName()) + ";\n" + call("create_metadata_table", byName()) + ";")
                .onlyIf("Every writer and table service is stopped. Use the writers' Hudi release." + named());
    }

    private String script(String procedure, String... arguments) {
        return session.script(List.of(call(procedure, arguments)));
    }

    private static String call(String procedure, String... arguments) {
        return "CALL " + procedure + "(" + String.join(", ", arguments) + ")";
    }

    private static String instants(List<String> times) {
        return "instants => '"
                + String.join(",", times.stream().limit(MOST_INSTANTS).toList()) + "'";
    }

    private String byPath() {
        String path = view.hudi().path();
        return path == null || session.beforeVersion6() ? byName() : "path => " + Sql.text(path);
    }

    private String byName() {
        return "table => " + Sql.text(catalogName());
    }

    private String catalogName() {
        String database = view.hudi().properties().getOrDefault("hoodie.database.name", "");
        return (database.isEmpty() ? "" : database + ".")
                + (view.name().equals("the table") ? "my_table" : view.name());
    }

    private String namedUnlessPath() {
        return view.hudi().path() == null || session.beforeVersion6() ? named() : "";
    }

    private String named() {
        String path = view.hudi().path();
        return " The session's catalog knows " + (path == null ? "this table" : path) + " as " + catalogName() + ".";
    }
}
