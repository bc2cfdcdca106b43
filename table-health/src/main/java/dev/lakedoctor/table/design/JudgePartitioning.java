package dev.lakedoctor.table.design;

import dev.lakedoctor.core.report.Measurement;
import dev.lakedoctor.core.rule.Context;
import dev.lakedoctor.core.rule.Draft;
import dev.lakedoctor.core.rule.Outcome;
import dev.lakedoctor.core.rule.Threshold;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.table.format.Dialect;
import java.util.List;

/** Whether each append is split over many partitions that will never hold a file of a good size. */
final class JudgePartitioning extends DesignRule {
    private static final Threshold SCATTER = new Threshold(
            "design.partitioning.floor",
            20,
            "partitions",
            "Partitions that each append must touch to get advice on them");

    private static final int DAYS_AHEAD = 30;

    JudgePartitioning() {
        super("design/partitioning", SCOPE, SCATTER);
    }

    @Override
    protected Outcome judge(Workload workload, Context context) {
        if (workload.writes().stream()
                .anyMatch(write -> write.commit().partitions().touched() == null)) {
            return Outcome.notChecked("the partitions of each write, which the table does not record");
        }
        List<Write> appends = workload.writes(Write.Style.ADDS);
        double scatter = Workload.median(appends.stream().mapToDouble(write -> (double) write.partitions()))
                .orElse(0);
        if (appends.size() < HABIT || scatter < Math.max(2, context.threshold(SCATTER))) {
            double touched = Workload.mean(workload.writes(), Write::partitions);
            return Outcome.clear(
                    (workload.table().layout().partitionColumns().isEmpty() && touched <= 1
                                    ? "No write is split over partitions."
                                    : "On average, a write touches " + count(touched, "partition")
                                            + ", and new rows are not scattered over many.")
                            + " Whether it suits the queries' filters does not show in the metadata.",
                    Measurement.of("partitions for each write", touched, ""));
        }
        double written = Workload.mean(appends, Write::bytes);
        String seen = "A typical append spreads " + bytes(written) + " over " + count(scatter, "partition") + ".";
        long small = workload.target().smallBelow();
        if (written / scatter >= (double) small) {
            return Outcome.clear(seen + " That is enough for a file of a good size in each.");
        }
        // Without the live files, all that is known is that the partitions of one write share the table.
        double tableBytes = (double) workload.tableBytes().orElse(Long.MAX_VALUE);
        double holds = workload.liveFilesSeen()
                ? (double) workload.table().layout().partitions().medianBytes()
                : tableBytes / scatter;
        double growth = Math.max(0, workload.growthPerDay().orElse(0));
        double later = holds * (1 + DAYS_AHEAD * growth / Math.max(1, tableBytes));
        if (later >= (double) small && !workload.liveFilesSeen()) {
            return Outcome.notChecked("the table's data files, which show the size of its partitions");
        }
        seen += " A partition holds " + (workload.liveFilesSeen() ? "about " : "at most ") + bytes(holds)
                + (growth > 0
                        ? ", or " + bytes(later) + " after " + DAYS_AHEAD + " more days of the table's growth."
                        : ".");
        if (later >= (double) small) {
            return Outcome.clear(seen + " That is enough for compaction to make files of a good size.");
        }
        double now = Workload.mean(appends, Write::newFiles);
        if (now < scatter / 2) {
            return Outcome.clear(seen + " The appends fill the files that are there, and make few new ones.");
        }
        double expected = Math.max(workload.fewestFiles(written, 1), now / scatter);
        Draft advice = advice(
                workload,
                commits(appends),
                "Partitioned by arrival, " + workload.table().name() + " would get " + count(expected, "file")
                        + " from each append in place of " + Words.number(now),
                seen + " A file never spans partitions, so neither the writer nor compaction can make one of "
                        + Words.bytes(small)
                        + " or more. The cost is to queries that filter on "
                        + (workload.table().layout().partitionColumns().isEmpty()
                                ? "the present partition columns"
                                : Words.list(workload.table().layout().partitionColumns(), 5))
                        + ": they could then skip files only by their statistics. The table's metadata does not show its reads.");
        gain(advice, FILES, now, expected, "")
                .measure("partitions for each write", scatter, "", context.threshold(SCATTER))
                .remedy(Dialect.of(workload.table())
                        .repartition(
                                "Partition by something that the rows of one append share, such as the day of their arrival, and sort by the present"
                                        + " partition columns. This rewrites all of the table, and a job that overwrites whole partitions would then replace other rows."
                                        + (workload.writes().size() > appends.size()
                                                ? " A write that finds a row by its partition must still find it, or the row is stored twice."
                                                : "")));
        return advise(workload, context, seen, advice);
    }
}
