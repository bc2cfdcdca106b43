package dev.lakedoctor.core.internal.lakehouse.hudi.run;

import dev.lakedoctor.core.facts.Phase;
import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.hudi.HudiInstant;
import dev.lakedoctor.core.internal.lakehouse.hudi.timeline.HudiTableView;
import dev.lakedoctor.core.internal.rules.run.FindCopiedRows;
import dev.lakedoctor.core.internal.settings.Sizes;
import dev.lakedoctor.core.report.Reference;
import dev.lakedoctor.core.report.Severity;
import dev.lakedoctor.core.rule.AbstractRule;
import dev.lakedoctor.core.rule.Anchor;
import dev.lakedoctor.core.rule.Context;
import dev.lakedoctor.core.rule.Draft;
import dev.lakedoctor.core.rule.Outcome;
import dev.lakedoctor.core.rule.Threshold;
import dev.lakedoctor.core.text.Words;
import java.util.List;
import java.util.Objects;

/** Write amplification as a table's own commits show it. With no run to weigh it against, it is only for information. */
final class FindAmplifiedCommits extends AbstractRule<Table> {
    private static final Threshold BYTES = new Threshold(
            "write.amplification.floor",
            Sizes.GIB,
            "bytes",
            "The minimum that a table's latest rewriting commits wrote");

    private static final int LATEST_WRITES = 10;
    private static final List<String> ROW_CHANGES =
            List.of("upsert", "insert", "delete", "upsert_prepped", "delete_prepped");

    FindAmplifiedCommits() {
        super(FindCopiedRows.ID + "-in-commits", HudiTableView.SCOPE, List.of(FindCopiedRows.RATIO, BYTES));
    }

    @Override
    public Outcome check(Table table, Context context) {
        List<HudiInstant> commits =
                Objects.requireNonNull(table.hudi()).timeline().commits();
        if (!commits.isEmpty() && commits.stream().allMatch(instant -> instant.commit() == null)) {
            return Outcome.notChecked("the contents of the table's commit files");
        }
        int writes = 0;
        long written = 0;
        long changed = 0;
        long bytes = 0;
        HudiInstant latest = null;
        for (int at = commits.size() - 1; at >= 0 && writes < LATEST_WRITES; at--) {
            HudiInstant.Commit commit = commits.get(at).commit();
            if (commit != null && ROW_CHANGES.contains(String.valueOf(commit.operation()))) {
                writes++;
                written += commit.recordsWritten();
                changed += commit.inserts() + commit.updates() + commit.deletes();
                bytes += commit.bytes();
                latest = latest == null ? commits.get(at) : latest;
            }
        }
        double ratio = (double) written / (double) Math.max(1, changed);
        double limit = context.threshold(FindCopiedRows.RATIO);
        if (latest == null || ratio < limit || bytes < context.threshold(BYTES)) {
            return Outcome.clear();
        }
        String figures = Words.count(written, "record") + " (" + Words.bytes(bytes) + ") to change "
                + Words.number((double) changed);
        Draft draft = new Draft(
                        FindCopiedRows.ID,
                        table.name(),
                        "Writes to " + table.name() + " rewrite " + Words.count(Math.round(ratio), "record")
                                + " for each one that they change",
                        "To change one record, Hudi rewrites the whole base file that holds it. The latest "
                                + Words.count(writes, "write") + " wrote " + figures
                                + ". That matters only if the writer is too slow or costs too much.")
                .severity(Severity.INFO)
                .precautionary()
                .followsFrom(Anchor.finding("design/table-type", table.name()))
                .during(null, Phase.DATA_WRITE)
                .bytesAtStake(bytes)
                .measure("records written for each one changed", ratio, "", limit)
                .cite(
                        table.source(),
                        "commits up to " + latest.time(),
                        figures,
                        Reference.toInstant(latest.time(), latest.action().label()));
        if (context.facts().runs().isEmpty()) {
            draft.nextEvidence("Add the writer's event log, to see how much of its time the rewriting takes.");
        }
        return Outcome.fired(draft);
    }
}
