package dev.lakedoctor.table.loss;

import dev.lakedoctor.core.evidence.Location;
import dev.lakedoctor.core.facts.table.CatalogTable;
import dev.lakedoctor.core.facts.table.EarlierScan;
import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.TableLoss;
import dev.lakedoctor.core.report.Confidence;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.rule.Context;
import dev.lakedoctor.core.rule.Draft;
import dev.lakedoctor.core.rule.Outcome;
import dev.lakedoctor.core.rule.Scope;
import dev.lakedoctor.table.format.TableFormats;
import dev.lakedoctor.table.format.TableRule;
import java.util.List;
import java.util.Objects;

/** A table whose catalog names a folder or a metadata file that storage does not have. */
final class FindMissingLocation extends TableRule {

    FindMissingLocation() {
        super(
                "catalog/location-missing",
                Scope.tables(Scope.TABLE.needs(), table -> table.catalog() != null),
                List.of());
    }

    /** Whether the table's loss is this rule's to report. */
    static boolean covers(Table table) {
        return table.catalog() != null && (table.loss() == TableLoss.FOLDER || table.loss() == TableLoss.METADATA_FILE);
    }

    @Override
    public Outcome check(Table table, Context context) {
        if (!covers(table)) {
            return Outcome.clear("its location is there");
        }
        CatalogTable entry = Objects.requireNonNull(table.catalog());
        EarlierScan earlier = table.earlier();
        boolean hadData = entry.heldData() || (earlier != null && earlier.live().files() > 0);
        if (!hadData && !TableFormats.keepsMetadata(table)) {
            return Outcome.undecided(
                    "The folder of " + entry.qualifiedName() + " does not exist, as before a table's first write",
                    "a sign that the table has had data",
                    "See whether " + entry.qualifiedName() + " has ever been written to " + entry.location()
                            + ", or keeps its partitions elsewhere.");
        }
        return Outcome.fired(describe(table, entry));
    }

    private Draft describe(Table table, CatalogTable entry) {
        boolean folder = table.loss() == TableLoss.FOLDER;
        String path = folder ? entry.location() : Objects.requireNonNull(entry.metadataFile());
        boolean local = Location.parse(path).scheme().equals(Location.LOCAL);
        Draft draft = draft(
                        table,
                        "The " + (folder ? "folder" : "current metadata file") + " of " + entry.qualifiedName()
                                + " is gone",
                        "The catalog " + entry.catalog() + " names " + path + ", and the storage answers that it does"
                                + " not exist. Queries of the table fail, or return no rows."
                                + (local ? " A disk that this machine has not mounted looks the same." : ""))
                .fatal()
                .confidence(local ? Confidence.LIKELY : Confidence.CONFIRMED)
                .cite("the catalog " + entry.catalog(), entry.qualifiedName(), path)
                .remedy(Remedy.safe("Stop the table's writers and every clean-up job. A writer can start a new table"
                        + " there, which hides the loss."))
                .remedy(Remedy.explainOnly("Put what is lost back at the same path, from the bucket's versions, the"
                        + " trash, a snapshot or a backup, before those expire. The catalog needs no change then."));
        return draft.remedy(Remedy.explainOnly(
                folder
                        ? "If the files were moved, point the table at their new place. If they were deleted on"
                                + " purpose, remove the table from the catalog."
                        : "If there is no copy, enter the newest whole metadata file of the table under another name,"
                                + " with the procedure register_table. It lacks the commits that came after it."));
    }
}
