package dev.lakedoctor.table.loss;

import dev.lakedoctor.core.evidence.Location;
import dev.lakedoctor.core.facts.table.EarlierScan;
import dev.lakedoctor.core.facts.table.Origin;
import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.TableLoss;
import dev.lakedoctor.core.facts.table.layout.LayoutPart;
import dev.lakedoctor.core.facts.table.layout.OrphanFiles;
import dev.lakedoctor.core.report.Confidence;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.rule.Context;
import dev.lakedoctor.core.rule.Draft;
import dev.lakedoctor.core.rule.Outcome;
import dev.lakedoctor.core.rule.Threshold;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.table.format.TableFormat;
import dev.lakedoctor.table.format.TableFormats;
import dev.lakedoctor.table.format.TableRule;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Objects;
import java.util.stream.Stream;

/** A table that has lost its folder, its metadata or all its data files. */
final class FindDestroyedTable extends TableRule {
    private static final Threshold OVERWRITE = new Threshold(
            "table.destroyed.overwrite-hours",
            6,
            "hours",
            "How long an emptied plain folder may wait for the job that is overwriting it to write a file");

    FindDestroyedTable() {
        super("table/destroyed", OVERWRITE);
    }

    @Override
    public Outcome check(Table table, Context context) {
        TableLoss loss = table.loss();
        if (table.capture().origin() != Origin.STORAGE) {
            TableFormat format = TableFormats.of(table);
            String metadata = format.metadataFolder().orElse("metadata") + " folder";
            return loss == null
                    ? Outcome.notChecked("the table's path on storage: a copy may leave files out")
                    : Outcome.undecided(
                            "This copy of " + table.name() + " holds "
                                    + format.owner().noun() + "'s data files, and no " + metadata,
                            "the table's " + metadata,
                            "Bring the " + metadata + " of " + table.name() + ", which `cp table/*` and some archivers"
                                    + " leave out. If the table itself lacks it, it is destroyed: stop its writers.");
        }
        if (FindMissingLocation.covers(table)) {
            return Outcome.notChecked("the location that its catalog names");
        }
        if (loss != null) {
            return Outcome.fired(describe(table, loss));
        }
        EarlierScan earlier = table.earlier();
        boolean hadData = earlier != null && earlier.live().files() > 0;
        return switch (DataFiles.of(table)) {
            case PRESENT -> Outcome.clear("the table is there");
            case GONE -> Outcome.fired(describe(table, TableLoss.DATA_FILES));
            case UNCOMMITTED ->
                earlier != null && hadData
                        ? emptied(table, earlier, context)
                        : Outcome.clear("it is not known to have had data");
            case UNKNOWN ->
                earlier == null || hadData ? unseen(table, hadData) : Outcome.clear("its metadata is there");
        };
    }

    private static Outcome unseen(Table table, boolean hadData) {
        return table.layout()
                .needs(LayoutPart.LIVE_FILES)
                .filter(needs -> hadData)
                .map(needs -> Outcome.undecided(
                        "An earlier scan found the data files of " + table.name()
                                + ", and this one cannot tell which they are",
                        needs,
                        "See whether queries of " + table.name() + " still work. The scan lacks " + needs + "."))
                .orElseGet(() -> Outcome.notChecked("the table's data files"));
    }

    /** An overwrite of a plain folder deletes the old files before it writes the new. */
    private Outcome emptied(Table table, EarlierScan earlier, Context context) {
        Instant lastActivity = Stream.concat(
                        Stream.of(earlier.at()),
                        table.layout().leftovers().stream()
                                .map(OrphanFiles::newest)
                                .filter(Objects::nonNull))
                .max(Comparator.naturalOrder())
                .orElseThrow();
        Duration idle = Duration.between(lastActivity, context.clock(table).orElse(lastActivity));
        return (double) idle.toMinutes() / 60 >= context.threshold(OVERWRITE)
                ? Outcome.fired(describe(table, TableLoss.DATA_FILES))
                : Outcome.undecided(
                        table.name() + " holds no data file, and a job may still be overwriting it",
                        "the job that is writing it to end",
                        "Scan " + table.name() + " again once the job that writes it has ended.");
    }

    private Draft describe(Table table, TableLoss loss) {
        String metadata = TableFormats.of(table).metadataFolder().orElse("");
        String lost = switch (loss) {
            case FOLDER -> "its whole folder";
            case METADATA, OVERWRITTEN -> "its " + metadata + " folder";
            case METADATA_FILE -> "its current metadata file";
            case HISTORY -> "the commits in its " + metadata + " folder";
            case DATA_FILES -> "all its data files";
        };
        String seen = switch (loss) {
            case FOLDER -> "The storage answers that " + table.source() + " does not exist.";
            case METADATA ->
                "The folder is gone or empty, so no query can open the table. Any data files that are left cannot"
                        + " be read as plain files: old versions and failed writes are mixed with the current ones.";
            case HISTORY ->
                "Its data files are still there, but " + metadata
                        + " names none of them, so queries miss their rows or return old ones.";
            case METADATA_FILE -> "No query can open the table.";
            case OVERWRITTEN -> "A job has written plain files in its place, as an overwrite in another format does.";
            case DATA_FILES ->
                metadata.isEmpty()
                        ? "No job has finished a write there since."
                        : "Its commits name "
                                + Words.count(table.layout().missing().count(), "file")
                                + ", and storage has none of them. No commit removed them.";
        };
        Draft draft = draft(table, table.name() + " has lost " + lost, seen + history(table, loss))
                .fatal()
                .confidence(table.earlier() == null ? Confidence.LIKELY : Confidence.CONFIRMED)
                .cite(
                        table.source(),
                        loss == TableLoss.FOLDER || loss == TableLoss.DATA_FILES ? "." : metadata,
                        "has lost " + lost)
                .remedy(Remedy.safe("Stop the table's writers and every clean-up job. A writer can start a new table"
                        + " here, and a clean-up then deletes the files that are left."))
                .remedy(Remedy.explainOnly("Put what is lost back at the same paths, from the bucket's versions, the"
                        + " trash, a snapshot or a backup, before those expire. The storage's audit log tells who"
                        + " deleted it: look for a lifecycle rule, a DROP TABLE or a job in overwrite mode."));
        EarlierScan earlier = table.earlier();
        return earlier == null
                ? draft
                : draft.bytesAtStake(earlier.live().bytes())
                        .remedy(Remedy.explainOnly(
                                "If it was dropped on purpose, stop watching it. If it was replaced on"
                                        + " purpose, accept the replacement on the table's page"
                                        + " (POST /api/v1/tables/{id}/scans?replaced=true)."));
    }

    private static String history(Table table, TableLoss loss) {
        EarlierScan earlier = table.earlier();
        if (earlier == null) {
            return " If this is only a copy, see whether the table itself lacks the same.";
        }
        boolean local = Location.parse(table.source()).scheme().equals(Location.LOCAL);
        return (earlier.live().files() == 0
                        ? ""
                        : " The scan at " + earlier.at() + " found "
                                + Words.count(earlier.live().files(), "live file") + " ("
                                + Words.bytes(earlier.live().bytes()) + ").")
                + (local && loss == TableLoss.FOLDER ? " A volume that is not mounted looks the same." : "");
    }
}
