package dev.lakedoctor.table.history.rules;

import dev.lakedoctor.core.facts.table.layout.Commit;
import dev.lakedoctor.core.facts.table.layout.CommitKind;
import dev.lakedoctor.core.facts.table.layout.Layout;
import dev.lakedoctor.core.facts.table.layout.LayoutPart;
import dev.lakedoctor.core.facts.table.layout.PartitionCounts;
import dev.lakedoctor.core.facts.table.layout.RowCounts;
import dev.lakedoctor.core.facts.table.layout.TableChange;
import dev.lakedoctor.core.report.Confidence;
import dev.lakedoctor.core.report.Measurement;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.report.Severity;
import dev.lakedoctor.core.rule.Context;
import dev.lakedoctor.core.rule.Draft;
import dev.lakedoctor.core.rule.Outcome;
import dev.lakedoctor.core.rule.Threshold;
import dev.lakedoctor.core.text.Words;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A write that removed far more rows or partitions than the table's other writes do, and that nothing has made good. */
final class FindRemovedRows extends HistoryRule {
    private static final Threshold FLOOR =
            new Threshold("history.rows-removed.floor", 100, "rows", "The fewest rows that count as a loss");
    private static final Threshold BYTES_FLOOR = new Threshold(
            "history.rows-removed.bytes-floor",
            1 << 20,
            "bytes",
            "The smallest loss that counts where rows are not recorded");
    private static final Threshold PARTITIONS_FLOOR = new Threshold(
            "history.rows-removed.partitions-floor", 5, "partitions", "The fewest emptied partitions that count");
    private static final Threshold SHARE = new Threshold(
            "history.rows-removed.share",
            0.5,
            "share",
            "The share of the table's rows or partitions that one write removed");
    private static final Threshold WARNING_SHARE = new Threshold(
            "history.rows-removed.warning-share",
            0.9,
            "share",
            "The share of the table from which a loss is a warning");
    private static final Threshold RATIO = new Threshold(
            "history.rows-removed.ratio", 3, "times", "The loss over the largest that an earlier write made");
    private static final Threshold WARNING_DAYS =
            new Threshold("history.rows-removed.warning-days", 7, "days", "How long a loss stays a warning");
    private static final Threshold DAYS =
            new Threshold("history.rows-removed.days", 30, "days", "How long a loss is reported");

    /** The share of a loss that later writes must bring back. */
    private static final double REFILLED = 0.8;

    /** A write that leaves less than this share has as good as emptied what it wrote to. */
    private static final double NEARLY_EMPTY = 0.05;

    /** Beside a habit of small deletes, a loss counts from this share of the table. */
    private static final double SMALLEST_SHARE = 0.1;

    /** So many similar removals make a habit. */
    private static final int HABIT = 2;

    FindRemovedRows() {
        super(
                "history/rows-removed",
                FLOOR,
                BYTES_FLOOR,
                PARTITIONS_FLOOR,
                SHARE,
                WARNING_SHARE,
                RATIO,
                WARNING_DAYS,
                DAYS);
    }

    @Override
    Outcome judge(RecentHistory history, Context context) {
        List<Commit> writes = history.writes();
        Map<String, Shrinkage> shrinkages = new LinkedHashMap<>();
        writes.forEach(write -> Shrinkage.of(write, history).ifPresent(found -> shrinkages.put(write.id(), found)));
        List<Draft> drafts = new ArrayList<>();
        Commit uncounted = null;
        for (int at = writes.size() - 1; at >= 0 && drafts.size() < MOST_FINDINGS; at--) {
            Commit write = writes.get(at);
            if (!history.isWithin(write, context.threshold(DAYS))) {
                break;
            }
            Shrinkage loss = shrinkages.get(write.id());
            if (loss != null && (isRefilled(loss, history) || (at > 0 && undoes(loss, writes.get(at - 1), context)))) {
                continue;
            }
            if (loss != null && isUnusual(loss, shrinkages.values(), context)) {
                drafts.add(ofRows(history, loss, shrinkages.values(), context));
            } else if (emptiesUnusually(write, history, context)) {
                drafts.add(ofPartitions(history, write, context));
            } else if (loss == null && mayShrink(write)) {
                uncounted = write;
            }
        }
        if (!drafts.isEmpty()) {
            return Outcome.of(drafts);
        }
        return uncounted == null
                ? Outcome.clear("no recent write removed an unusual share of the table")
                : Outcome.notChecked("the table's size before and after commit " + uncounted.id());
    }

    private static boolean mayShrink(Commit write) {
        Long growth = write.rows().net() == null
                ? Shrinkage.growth(write, false)
                : write.rows().net();
        return write.kind() != CommitKind.APPEND && (growth == null || growth < 0);
    }

    private static boolean isRefilled(Shrinkage loss, RecentHistory history) {
        long back = 0;
        for (Commit later : history.after(loss.commit())) {
            Long growth = Shrinkage.growth(later, loss.inRows());
            back += growth == null && loss.inRows()
                    ? Objects.requireNonNullElse(later.rows().added(), 0L)
                    : Objects.requireNonNullElse(growth, 0L);
            if (back >= REFILLED * (double) loss.lost()) {
                return true;
            }
        }
        return false;
    }

    /** Whether it only takes back what the write before it added, as the removal of a doubled batch does. */
    private static boolean undoes(Shrinkage loss, Commit previous, Context context) {
        Long added = Shrinkage.growth(previous, loss.inRows());
        return added != null
                && !replacesWithNearlyNothing(loss)
                && Math.abs(added - loss.lost()) <= NEARLY_EMPTY * (double) loss.lost()
                && loss.share() < context.threshold(WARNING_SHARE);
    }

    private static boolean isUnusual(Shrinkage loss, Collection<Shrinkage> all, Context context) {
        if (loss.lost() < context.threshold(loss.inRows() ? FLOOR : BYTES_FLOOR)) {
            return false;
        }
        double ratio = context.threshold(RATIO);
        List<Shrinkage> earlier = earlier(loss, all);
        if (earlier.stream().anyMatch(other -> isLike(other, loss, ratio))
                || all.stream()
                                .filter(other -> !other.equals(loss) && isLike(other, loss, ratio))
                                .count()
                        >= HABIT) {
            return false;
        }
        // With no deletes to compare with, a small share may be the one retention delete that the history reaches.
        return loss.share() > context.threshold(SHARE)
                || replacesWithNearlyNothing(loss)
                || (earlier.size() >= HABIT
                        && loss.share() >= SMALLEST_SHARE
                        && loss.commit().kind() != CommitKind.OVERWRITE
                        && loss.commit().kind() != CommitKind.OVERWRITE_OR_MERGE
                        && earlier.stream().allMatch(other -> other.share() * ratio * ratio < loss.share()));
    }

    private static List<Shrinkage> earlier(Shrinkage loss, Collection<Shrinkage> all) {
        return all.stream().takeWhile(other -> !other.equals(loss)).toList();
    }

    /** A table that halves each weekend has no precedent for being left nearly empty. */
    private static boolean isLike(Shrinkage other, Shrinkage loss, double ratio) {
        boolean asLarge = other.share() * ratio >= loss.share()
                || (other.inRows() == loss.inRows() && (double) other.lost() * ratio >= (double) loss.lost());
        double left = 1 - loss.share();
        return asLarge && 1 - other.share() <= Math.max(NEARLY_EMPTY, left * ratio * ratio);
    }

    /** An overwrite of a few partitions can empty them and yet take little of the table. */
    private static boolean replacesWithNearlyNothing(Shrinkage loss) {
        Long added = loss.commit().rows().added();
        return loss.inRows()
                && loss.commit().kind() == CommitKind.OVERWRITE
                && added != null
                && added > 0
                && added < NEARLY_EMPTY * (double) (added + loss.lost());
    }

    /** Counted against the partitions that the table has now, so that those which came back count for the write. */
    private static boolean emptiesUnusually(Commit write, RecentHistory history, Context context) {
        Layout layout = history.table().layout();
        long emptied = Objects.requireNonNullElse(write.partitions().removed(), 0L);
        long written = Objects.requireNonNullElse(write.partitions().touched(), emptied) - emptied;
        Long net = write.rows().net();
        return emptied >= Math.max(1, context.threshold(PARTITIONS_FLOOR))
                && (net == null || -net >= context.threshold(FLOOR))
                && written * context.threshold(RATIO) < emptied
                && layout.needs(LayoutPart.LIVE_FILES).isEmpty()
                && emptied
                        > context.threshold(SHARE)
                                * (double) (emptied + layout.partitions().count())
                && write.changes().stream().noneMatch(change -> change.kind() == TableChange.Kind.PARTITIONING)
                && history.writes().stream()
                        .takeWhile(other -> !other.equals(write))
                        .allMatch(other -> mostEmptied(other) * context.threshold(RATIO) < emptied);
    }

    /** Iceberg's manifests are read for only a few snapshots, and the others may have emptied all that they touched. */
    private static long mostEmptied(Commit write) {
        PartitionCounts partitions = write.partitions();
        if (partitions.removed() != null) {
            return partitions.removed();
        }
        return mayShrink(write) ? Objects.requireNonNullElse(partitions.touched(), 0L) : 0;
    }

    private Draft ofRows(RecentHistory history, Shrinkage loss, Collection<Shrinkage> all, Context context) {
        Commit write = loss.commit();
        String change = "from " + loss.amount(loss.before()) + " to " + loss.amount(loss.before() - loss.lost());
        String usual = earlier(loss, all).stream()
                .max(Comparator.comparingDouble(Shrinkage::share))
                .map(most -> "The most that an earlier write removed was " + Words.percent(most.share()) + " ("
                        + most.amount(most.lost()) + ").")
                .orElse("No earlier write in its recent history shrank it.");
        String proof = loss.isExact()
                ? "The table's own counts prove the loss, though not that it was a mistake."
                : "These figures are estimates, so the loss is a suspicion until the query confirms it. "
                        + (loss.inRows() ? imprecision(write.rows()) : "The table's row counts are not known here.");
        // A delete in a log or an equality delete may match no row, but an overwrite takes whole files.
        boolean certain = loss.isExact() || write.kind() == CommitKind.OVERWRITE;
        boolean warns = certain
                && loss.share() >= context.threshold(WARNING_SHARE)
                && history.isWithin(write, context.threshold(WARNING_DAYS));
        String unit = loss.inRows() ? "rows" : Measurement.BYTES;
        Draft draft = finish(
                history,
                write,
                "A write took " + history.table().name() + " " + change,
                "made it smaller by " + loss.amount(loss.lost()) + emptied(write) + ". " + usual + " " + proof,
                context);
        return history.cite(draft, write, change)
                .severity(warns ? Severity.WARNING : Severity.INFO)
                .confidence(warns ? Confidence.LIKELY : Confidence.POSSIBLE)
                .measure("removed", (double) loss.lost(), unit, context.threshold(loss.inRows() ? FLOOR : BYTES_FLOOR))
                .measurePercent("share of the table", loss.share(), context.threshold(SHARE));
    }

    private static String imprecision(RowCounts rows) {
        return (rows.precision() == RowCounts.Precision.EXACT ? rows.afterPrecision() : rows.precision()).reason();
    }

    private Draft ofPartitions(RecentHistory history, Commit write, Context context) {
        long emptied = Objects.requireNonNull(write.partitions().removed());
        long left = history.table().layout().partitions().count();
        Long net = write.rows().net();
        Draft draft = finish(
                history,
                write,
                "A write emptied " + Words.count(emptied, "partition") + " of "
                        + history.table().name() + ", which now has " + Words.number((double) left),
                "removed " + (net == null ? "files" : Words.count(-net, "row")) + emptied(write)
                        + ". No earlier write in its recent history emptied nearly as many. The table's metadata"
                        + " proves that, though not that it was a mistake.",
                context);
        boolean warns = emptied >= context.threshold(WARNING_SHARE) * (double) (emptied + left)
                && write.kind() != CommitKind.DELETE
                && net == null
                && history.isWithin(write, context.threshold(WARNING_DAYS));
        return history.cite(draft, write, "emptied " + Words.count(emptied, "partition"))
                .severity(warns ? Severity.WARNING : Severity.INFO)
                .confidence(warns ? Confidence.LIKELY : Confidence.POSSIBLE)
                .measure("emptied partitions", (double) emptied, "partitions", context.threshold(PARTITIONS_FLOOR));
    }

    private static String emptied(Commit write) {
        List<String> names = write.partitions().removedNames();
        return names.isEmpty()
                ? ""
                : ", and emptied "
                        + Words.count(
                                Objects.requireNonNullElse(write.partitions().removed(), 0L), "partition")
                        + (names.size() > 3 ? ", such as " : ": ")
                        + Words.list(names.subList(0, Math.min(3, names.size())), 3);
    }

    private Draft finish(RecentHistory history, Commit write, String title, String what, Context context) {
        EarlierVersion before = new EarlierVersion(history, write);
        Draft draft = draft(
                        history,
                        write.id(),
                        title,
                        "Commit " + RecentHistory.describe(write) + " " + what + before.retention())
                .bytesAtStake(Objects.requireNonNullElse(write.files().removedBytes(), 0L))
                .remedy(before.compare("Count the rows, to confirm the loss.", "count(*) AS row_count"));
        if (before.isReadable()) {
            draft.remedy(before.keep())
                    .remedy(before.goBack())
                    .remedy(Remedy.explainOnly("To keep the later writes instead, select the missing rows from the"
                            + " earlier version and write them back."));
        } else {
            draft.remedy(EarlierVersion.loadAgain("the missing rows"));
        }
        return draft.remedy(ifMeant(context.threshold(DAYS)));
    }
}
