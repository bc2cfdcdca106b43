package dev.lakedoctor.table.layout;

import dev.lakedoctor.core.facts.table.Origin;
import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.layout.FaultyFile;
import dev.lakedoctor.core.facts.table.layout.FaultyFiles;
import dev.lakedoctor.core.facts.table.layout.Layout;
import dev.lakedoctor.core.report.Confidence;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.report.Severity;
import dev.lakedoctor.core.rule.Anchor;
import dev.lakedoctor.core.rule.Context;
import dev.lakedoctor.core.rule.Draft;
import dev.lakedoctor.core.rule.Outcome;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.table.format.Dialect;
import dev.lakedoctor.table.format.TableFormats;
import java.time.Instant;

/** Files that the current snapshot needs, and that are not on storage. */
final class FindMissingFiles extends FaultyFilesRule {
    FindMissingFiles() {
        super("layout/missing-files");
    }

    @Override
    public Outcome check(Table table, Context context) {
        Layout layout = table.layout();
        FaultyFiles missing = layout.missing();
        if (!TableFormats.keepsMetadata(table)) {
            return NO_RECORD;
        }
        if (missing.count() == 0) {
            Instant verified = table.capture().verifiedAt();
            return noneFound(
                    layout,
                    verified == null
                            ? "no live file is missing from storage"
                            : "no live file was missing from storage at " + verified
                                    + ", when they were last verified");
        }

        FaultyFile first = missing.examples().get(0);
        Draft draft = draft(
                        table,
                        table.name() + " needs " + Words.count(missing.count(), "file") + " that "
                                + (missing.count() == 1 ? "is" : "are") + " gone from storage",
                        "Missing: " + names(missing) + ". " + (missing.count() == 1 ? "It" : "The first")
                                + " is named by " + first.witness() + ". "
                                + Dialect.of(table).missingFileEffect()
                                + (table.capture().origin() == Origin.STORAGE
                                        ? " Look for a lifecycle rule, a clean-up script or a deletion by hand."
                                        : " This is a copy, so first see whether the table itself lacks the same."))
                .severity(Severity.CRITICAL)
                .confidence(table.capture().origin() == Origin.STORAGE ? Confidence.CONFIRMED : Confidence.LIKELY)
                .bytesAtStake(missing.lostBytes())
                .measure("missing files", (double) missing.count(), "files")
                .followsFrom(Anchor.finding("table/destroyed", table.name()))
                .followsFrom(new Anchor("failure", "storage/file-vanished"))
                .remedy(
                        Remedy.safe(
                                "Put each file back at the same path, from the bucket's versions, the trash or a backup. That is the only repair that loses nothing."))
                .remedy(Dialect.of(table).afterLoss());
        cite(draft, table, missing, file -> "named by " + file.witness() + ", and not on storage");
        return Outcome.fired(TableFormats.of(table).findsFilesByListing() ? draft : draft.fatal());
    }
}
