package dev.lakedoctor.table.history.rules;

import dev.lakedoctor.core.facts.table.layout.Commit;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.table.format.TimeTravel;
import java.util.List;
import java.util.Objects;

/** The table as it was before a commit, and the remedies that read it, keep it and go back to it. */
final class EarlierVersion {
    private static final int MOST_NAMED = 3;

    private final RecentHistory history;
    private final Commit commit;
    private final TimeTravel travel;
    private final String version;
    private final TimeTravel.Availability availability;

    EarlierVersion(RecentHistory history, Commit commit) {
        this.history = history;
        this.commit = commit;
        travel = history.travel();
        version = Objects.requireNonNullElse(commit.lineage().previous(), "");
        availability = version.isEmpty()
                ? TimeTravel.Availability.gone("The commit before it is not among those that the table still records.")
                : travel.availability(version, history.now());
    }

    boolean isReadable() {
        return availability.readable();
    }

    /** For how long it can be read, or why it cannot, as a paragraph's last sentences. */
    String retention() {
        return (isReadable() ? " " : " The table can no longer be read as it was before. ") + availability.reason();
    }

    /** A read-only query that gives the same figures before the commit and now. Only the second if the first is gone. */
    Remedy compare(String text, String figures) {
        String now = "SELECT 'now' AS version, " + figures + " FROM " + travel.current();
        return isReadable()
                ? travel.reading(
                        Remedy.safe(text
                                + " The query only reads, and its first half shows how to read the table as it was."),
                        List.of(version),
                        "SELECT 'before' AS version, " + figures + " FROM " + travel.at(version) + "\nUNION ALL " + now)
                : travel.reading(Remedy.safe(text + " The query only reads."), List.of(), now);
    }

    /** A read-only query of this version alone, which must be readable. */
    Remedy read(String text, String columns, String ending) {
        return travel.reading(
                Remedy.safe(text + " The query only reads."),
                List.of(version),
                "SELECT " + columns + " FROM " + travel.at(version) + ending);
    }

    Remedy keep() {
        return travel.keep(version, history.now());
    }

    /** It names every write that it would undo. */
    Remedy goBack() {
        List<Commit> later =
                history.builtOn(commit).stream().filter(RecentHistory::isWrite).toList();
        String undone = later.isEmpty()
                ? ""
                : ", " + Words.count(later.size(), "later write") + " ("
                        + Words.list(later.stream().map(Commit::id).toList(), MOST_NAMED) + ")";
        boolean streamed = commit.streamed() || later.stream().anyMatch(Commit::streamed);
        return travel.goBack(
                Remedy.disruptive("If it was a mistake, go back to commit " + version + ". That undoes commit "
                                + commit.id() + undone
                                + " and any write made after this report."
                                + (later.isEmpty() ? "" : " Load the later batches again afterwards.")
                                + (streamed
                                        ? " A streaming query's own checkpoint does not go back, so it will not write"
                                                + " the undone batches again."
                                        : ""))
                        .onlyIf("The query above confirms the finding, and no job is writing."),
                version);
    }

    /** What is left where the version is gone. */
    static Remedy loadAgain(String what) {
        return Remedy.explainOnly("If it was a mistake, load " + what
                + " again from the source, or from a backup or the bucket's earlier versions.");
    }
}
