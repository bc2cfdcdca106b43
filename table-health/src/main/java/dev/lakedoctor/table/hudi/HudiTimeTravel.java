package dev.lakedoctor.table.hudi;

import dev.lakedoctor.core.facts.table.hudi.Action;
import dev.lakedoctor.core.facts.table.hudi.HudiInstant;
import dev.lakedoctor.core.facts.table.hudi.Timeline;
import dev.lakedoctor.core.internal.lakehouse.hudi.procedure.Procedures;
import dev.lakedoctor.core.internal.lakehouse.hudi.timeline.EffectiveSetting;
import dev.lakedoctor.core.internal.lakehouse.hudi.timeline.HudiTableView;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.text.SqlText;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.table.format.TimeTravel;
import dev.lakedoctor.table.layout.DeletionRemedies;
import dev.lakedoctor.table.layout.Sql;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Hudi's earlier versions, which last until the cleaner passes them. They are read by path, through temporary views. */
record HudiTimeTravel(HudiTableView view, String path) implements TimeTravel {
    @Override
    public String current() {
        return "lakedoctor_now";
    }

    @Override
    public String at(String version) {
        return Sql.name("lakedoctor_" + version);
    }

    @Override
    public Remedy reading(Remedy remedy, List<String> versions, String query) {
        List<String> script = new ArrayList<>();
        if (query.contains(current())) {
            script.add(temporaryView(current(), ""));
        }
        versions.forEach(
                version -> script.add(temporaryView(at(version), ", 'as.of.instant' " + SqlText.literal(version))));
        script.add(query);
        return remedy.running(String.join(";\n", script) + ";")
                .onlyIf(path.startsWith("/path/to/") ? "Replace " + path + " with the table's path." : null);
    }

    private String temporaryView(String name, String options) {
        return "CREATE OR REPLACE TEMPORARY VIEW " + name + " USING hudi OPTIONS (path " + SqlText.literal(path)
                + options + ")";
    }

    @Override
    public String rowAsText() {
        return "regexp_replace(to_json(struct(*)), '\"_hoodie_[a-z_]+\":\"[^\"]*\",', '')";
    }

    @Override
    public Availability availability(String version, Instant now) {
        Timeline timeline = view.timeline();
        HudiInstant made = timeline.at(version).orElse(null);
        if (made == null) {
            return Availability.gone("Commit " + version + " has been archived. Hudi cannot restore to it, and a query"
                    + " of it may silently lack the files that the cleaner has deleted.");
        }
        if (isSavepointed(version)) {
            return Availability.until("A savepoint keeps the files of commit " + version + " until it is deleted.");
        }
        for (HudiInstant clean : timeline.instants()) {
            if (clean.action() == Action.CLEAN && keepsFrom(clean).compareTo(version) > 0) {
                return Availability.gone("The clean " + clean.time() + " has passed commit " + version
                        + ", so its files may be gone. Hudi cannot go back to it.");
            }
        }
        EffectiveSetting<Integer> retained = view.settings().retained();
        String end = switch (view.settings().cleanPolicy().value()) {
            case KEEP_LATEST_COMMITS -> {
                int left = retained.value() - 1 - timeline.completedAfter(version, Action::isCommit);
                yield left > 0 ? "It stays so for " + Words.count(left, "more commit") : "The next clean ends that";
            }
            case KEEP_LATEST_BY_HOURS ->
                "A clean may end that "
                        + TimeTravel.from(
                                Objects.requireNonNullElse(made.started(), now),
                                Duration.ofHours(retained.value()).toMillis(),
                                now);
            case KEEP_LATEST_FILE_VERSIONS -> "The next clean may end that, since it keeps no replaced file group";
        };
        return Availability.until(
                "Commit " + version + " can still be read. " + end + " (" + retained.describe() + ").");
    }

    /** A clean by file versions records no commit, and may have deleted files of any before it. */
    private static String keepsFrom(HudiInstant clean) {
        return clean.clean() == null || clean.clean().earliestRetained() == null
                ? clean.time()
                : clean.clean().earliestRetained();
    }

    private boolean isSavepointed(String version) {
        return view.timeline().savepoints().contains(version);
    }

    @Override
    public Remedy keep(String version, Instant now) {
        return Remedy.safe(
                isSavepointed(version)
                        ? "Until you have decided, keep the savepoint of " + version + "."
                        : "Until you have decided, pause the table's writers and any separate cleaner. By default each"
                                + " write ends with a clean.");
    }

    @Override
    public Remedy goBack(Remedy remedy, String version) {
        Timeline timeline = view.timeline();
        Remedy restore = remedy.noting("Hudi deletes the undone commits and their files for good, and may delete the"
                + " metadata table, which the next write builds again.");
        Optional<String> obstacle = timeline.savepoints().stream()
                .filter(savepoint -> savepoint.compareTo(version) > 0)
                .findFirst()
                .map(savepoint -> "the restore would stop halfway at the savepoint of " + savepoint)
                .or(() -> timeline.firstPending(action -> true)
                        .map(pending -> "the " + pending.action().noun() + " " + pending.time() + " is pending"))
                .or(() -> completedOutOfOrder(version)
                        .map(other -> "the " + other.action().noun() + " " + other.time() + " ran at the same time as "
                                + version + ", and Hudi may undo other commits than those named here"));
        return DeletionRemedies.guard(
                view.table(),
                obstacle.map(reason -> restore.noting("No command is given, since " + reason + "."))
                        .orElseGet(() -> new Procedures(view)
                                .restore(
                                        restore.onlyIf(restore.precondition() + " The script first checks that the"
                                                + " timeline has not changed since this report. Go no further if"
                                                + " that fails."),
                                        version)));
    }

    /** From table version 8 a restore may undo what completed after the version, and not what began after it. */
    private Optional<HudiInstant> completedOutOfOrder(String version) {
        Instant finished =
                view.timeline().at(version).map(HudiInstant::finished).orElse(null);
        if (finished == null || Objects.requireNonNullElse(view.table().version(), 0) < 8) {
            return Optional.empty();
        }
        return view.timeline().instants().stream()
                .filter(other -> other.action().isCommit()
                        && other.finished() != null
                        && (other.time().compareTo(version) > 0)
                                != other.finished().isAfter(finished))
                .findFirst();
    }

    /** Every streaming query has one default name, and any commit may repeat Hudi Streamer's checkpoint. */
    @Override
    public boolean hasUniqueBatchIds() {
        return false;
    }
}
