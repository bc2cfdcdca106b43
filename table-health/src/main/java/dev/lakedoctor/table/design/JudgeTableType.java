package dev.lakedoctor.table.design;

import dev.lakedoctor.core.report.Confidence;
import dev.lakedoctor.core.report.Measurement;
import dev.lakedoctor.core.rule.Context;
import dev.lakedoctor.core.rule.Draft;
import dev.lakedoctor.core.rule.Outcome;
import dev.lakedoctor.core.rule.Threshold;
import dev.lakedoctor.core.text.Words;
import java.util.List;
import java.util.OptionalDouble;

/** Whether changes should rewrite their files (copy-on-write), or go to change files (merge-on-read). */
final class JudgeTableType extends DesignRule {
    private static final Threshold RATIO = new Threshold(
            "design.table-type.ratio",
            20,
            "times",
            "Rows written for each one changed at which copy-on-write does not fit");
    private static final Threshold SHARE = new Threshold(
            "design.table-type.share",
            0.5,
            "share",
            "Share of the table that each write changes at which merge-on-read does not fit");

    /** A file's header and footer. */
    private static final double BYTES_PER_FILE = 1024;
    /** A deleted row's position or key. */
    private static final double BYTES_PER_MARK = 4;

    JudgeTableType() {
        super("design/table-type", SCOPE, RATIO, SHARE, REWRITTEN, COMPACT_EVERY);
    }

    @Override
    protected Outcome judge(Workload workload, Context context) {
        List<Write> copies = workload.writes(Write.Style.COPIES);
        List<Write> defers = workload.writes(Write.Style.DEFERS);
        if (copies.isEmpty() && defers.isEmpty()) {
            return Outcome.clear(
                    "No write updates or deletes single rows, so it does not matter how changes are stored.");
        }
        Outcome copying = copies.isEmpty() ? Outcome.clear() : copying(workload, copies, context);
        return copying instanceof Outcome.Clear && defers.size() > copies.size()
                ? deferring(workload, defers, context)
                : copying;
    }

    private Outcome copying(Workload workload, List<Write> copies, Context context) {
        double daily = workload.perDay(Workload.sum(copies, Write::bytes));
        boolean matters = copies.size() >= HABIT && daily >= context.threshold(REWRITTEN) * GIB;
        boolean counted = copies.stream().allMatch(JudgeTableType::isCounted);
        boolean deletes = !counted
                && matters
                && !workload.dialect().asksForChangeFiles()
                && copies.stream()
                        .allMatch(write -> write.rowsWritten() > 0
                                && Write.orZero(write.commit().rows().net()) < 0);
        List<Write> known = deletes
                ? copies.stream().map(Write::asDelete).toList()
                : copies.stream().filter(JudgeTableType::isCounted).toList();
        double ratio = Workload.sum(known, Write::rowsWritten) / Math.max(1, Workload.sum(known, Write::rowsAffected));
        boolean amplified = ratio >= context.threshold(RATIO)
                && Workload.mean(known, Write::bytes) >= LEAST_GAIN * bytesIfDeferred(known, workload.dialect());
        String rewrites = "On average, a write that changes rows rewrites "
                + count(Workload.mean(copies, Write::filesChanged), "file") + " ("
                + bytes(Workload.mean(copies, Write::bytes)) + ")";
        String little = " At " + bytes(daily) + " a day" + (copies.size() < HABIT ? " in so few writes" : "")
                + ", that is too little for merge-on-read to pay.";
        if (known.size() * 2 <= copies.size() || (deletes && !amplified)) {
            return matters ? uncounted(workload, copies) : Outcome.clear(rewrites + "." + little);
        }
        String seen = rewrites + " to " + (deletes ? "remove " : "change ")
                + count(Math.rint(Workload.mean(known, Write::rowsAffected)), "row") + ", and so writes "
                + count(ratio, "row") + " for each.";
        if (!amplified || !matters) {
            return Outcome.clear(
                    seen
                            + (amplified
                                    ? little
                                    : " Copy-on-write costs little more than the change, and readers merge nothing."),
                    Measurement.of(AMPLIFICATION, ratio, ""));
        }
        Draft advice = toMergeOnRead(
                workload,
                known,
                seen
                        + (deletes
                                ? " The table does not record which statement made these commits. Each left it a little smaller, so they are taken for DELETEs. If they are overwrites, nothing is gained."
                                : ""),
                context);
        return advise(
                workload,
                context,
                seen,
                advice.measure(AMPLIFICATION, ratio, "", context.threshold(RATIO))
                        .confidence(deletes ? Confidence.POSSIBLE : Confidence.LIKELY));
    }

    private static boolean isCounted(Write write) {
        return write.changed() != null
                && write.fresh() != null
                && write.commit().rows().written() != null;
    }

    private static Outcome uncounted(Workload workload, List<Write> copies) {
        String each = bytes(Workload.mean(copies, Write::bytes));
        return Outcome.notChecked(
                "the event log of a write, since the table does not record how many of the rows that it rewrites have changed",
                "The writes to " + workload.table().name() + " each rewrite " + each
                        + ". If they are MERGEs or UPDATEs of few rows, "
                        + workload.dialect().changeFile()
                        + "s would save most of that. Add the event log of one, which counts the rows that it changed.");
    }

    /** What each of these writes would write with change files, of which it needs one for each file that it rewrote. */
    private static double bytesIfDeferred(List<Write> copies, DesignDialect dialect) {
        double rowBytes = Workload.mean(copies, Write::bytes) / Math.max(1, Workload.mean(copies, Write::rowsWritten));
        double changeFiles = Workload.mean(copies, Write::filesChanged);
        double fresh = Workload.mean(copies, write -> Write.orZero(write.fresh()));
        return fresh * (rowBytes + (double) dialect.extraBytesPerChangedRow())
                + Workload.mean(copies, write -> Write.orZero(write.changed())) * BYTES_PER_MARK
                + (changeFiles + (fresh > 0 ? Workload.mean(copies, Write::partitions) : 0)) * BYTES_PER_FILE;
    }

    private Draft toMergeOnRead(Workload workload, List<Write> copies, String seen, Context context) {
        DesignDialect dialect = workload.dialect();
        double now = Workload.mean(copies, Write::bytes);
        double changeFiles = Workload.mean(copies, Write::filesChanged);
        double expected = bytesIfDeferred(copies, dialect);
        double every = Math.max(1, context.threshold(COMPACT_EVERY));
        double compaction = Math.min(
                now * every, (double) workload.bytesInReach(commits(copies)).orElse(Long.MAX_VALUE));
        Draft advice = advice(
                workload,
                commits(copies),
                "With " + dialect.changeFile() + "s, each write to "
                        + workload.table().name() + " would write about " + bytes(expected) + " in place of "
                        + bytes(now),
                seen
                        + " Merge-on-read writes only the changes, and leaves the rewriting to compaction. One after every "
                        + count(every, "write") + " would rewrite at most " + bytes(compaction) + ", or "
                        + bytes(compaction / every)
                        + " for each write, and less if the writes keep to the same files. Until then, readers merge up to "
                        + count(Math.rint(changeFiles), "more " + dialect.changeFile())
                        + " for each write, which slows every query of those files."
                        + " The table's metadata does not show its reads: if they matter more than the writes, leave it as it is.");
        return gain(advice, BYTES, Math.rint(now), Math.rint(expected), Measurement.BYTES)
                .remedy(dialect.toMergeOnRead());
    }

    private Outcome deferring(Workload workload, List<Write> defers, Context context) {
        DesignDialect dialect = workload.dialect();
        double changeFiles = Workload.mean(
                defers, write -> Write.orZero(write.commit().files().changeFiles()));
        OptionalDouble byRows = Workload.median(defers.stream()
                .filter(write -> write.changed() != null
                        && Write.orZero(write.commit().rows().before()) > 0)
                .mapToDouble(write -> (double) Write.orZero(write.changed())
                        / (double) Write.orZero(write.commit().rows().before())));
        double written = Workload.mean(defers, Write::bytes);
        long tableBytes = workload.tableBytes().orElse(0);
        double share = Math.min(1, byRows.orElse(written / (double) Math.max(1, tableBytes)));
        boolean wide = share >= context.threshold(SHARE);
        if (wide && byRows.isEmpty()) {
            return Outcome.notChecked(
                    "the number of stored rows that each write changes, which the table does not record");
        }
        String seen = "A typical write with changes affects about "
                + Words.figure(100 * share)
                + "% of the table, with " + count(changeFiles, dialect.changeFile()) + " and " + bytes(written)
                + " in all.";
        if (!wide || defers.size() < HABIT) {
            return Outcome.clear(
                    seen
                            + (wide
                                    ? " So few writes are no reason to change."
                                    : " Copy-on-write would rewrite every file that they touch."),
                    Measurement.of("share of the table changed", 100 * share, "%"));
        }
        Draft advice = advice(
                workload,
                commits(defers),
                "Each write changes " + Words.percent(share) + " of "
                        + workload.table().name() + ", so its " + dialect.changeFile() + "s save little",
                seen
                        + " Readers must read the old rows and the changes, and merge them, until a compaction rewrites the files after all."
                        + " With copy-on-write they would merge nothing, and each write would write at most "
                        + Words.number(1 / share)
                        + " times as many rows as it changes.");
        gain(advice, "change files for each write", changeFiles, 0, "")
                .measurePercent("share of the table changed", share, context.threshold(SHARE))
                .remedy(dialect.toCopyOnWrite());
        return advise(workload, context, seen, advice);
    }
}
