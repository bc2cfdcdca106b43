package dev.lakedoctor.table.design;

import dev.lakedoctor.core.facts.table.layout.CommitKind;
import dev.lakedoctor.core.report.Measurement;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.rule.Context;
import dev.lakedoctor.core.rule.Draft;
import dev.lakedoctor.core.rule.Outcome;
import dev.lakedoctor.core.rule.Threshold;
import dev.lakedoctor.core.text.Words;
import java.util.List;
import java.util.Optional;

/** Whether the writes make many more files than their partitions and their bytes call for. */
final class JudgeFileSize extends DesignRule {
    private static final Threshold RATIO = new Threshold(
            "design.file-size.ratio", 4, "times", "Small files that the writes make for each one that they need");
    private static final Threshold FLOOR = new Threshold(
            "design.file-size.floor", 20, "files", "Files that each write must make to get advice on them");

    JudgeFileSize() {
        super("design/file-size", SCOPE, RATIO, FLOOR);
    }

    @Override
    protected Outcome judge(Workload workload, Context context) {
        List<Write> writes =
                workload.writes().stream().filter(write -> write.newFiles() > 0).toList();
        if (writes.isEmpty()) {
            return Outcome.clear("The writes change the files that are there, and add none.");
        }
        double now = Workload.mean(writes, Write::newFiles);
        double size = Workload.sum(writes, Write::bytes)
                / Math.max(
                        1, Workload.sum(writes, write -> write.commit().added().files()));
        Measurement measured = Measurement.of(FILES, now, "");
        String seen = "On average, a write that adds files makes " + count(now, "file")
                + " of " + bytes(size) + ", against a target of "
                + workload.target().describe() + ".";
        if (size >= (double) workload.target().smallBelow()) {
            return Outcome.clear(seen, measured);
        }
        if (writes.stream().anyMatch(write -> write.commit().partitions().touched() == null)) {
            return Outcome.notChecked("the partitions of each write, which the table does not record");
        }
        List<Write> wasteful = writes.stream()
                .filter(write -> (double) write.newFiles() >= context.threshold(FLOOR)
                        && (double) write.newFiles() >= context.threshold(RATIO) * fewest(workload, write))
                .toList();
        double expected = writes.stream()
                .mapToDouble(write -> Math.min((double) write.newFiles(), fewest(workload, write)))
                .average()
                .orElseThrow();
        if (wasteful.size() < HABIT || now < context.threshold(RATIO) * expected) {
            return Outcome.clear(
                    seen + " Their rows and partitions need at least " + Words.number(expected)
                            + ", so the writer can save few. Larger files must come from compaction.",
                    measured);
        }
        Write latest = wasteful.get(wasteful.size() - 1);
        Draft advice = advice(
                workload,
                commits(wasteful),
                "Each write to " + workload.table().name() + " could add " + count(expected, "file") + " in place of "
                        + Words.number(now),
                seen + " They go to " + count(Workload.mean(writes, Write::partitions), "partition")
                        + ", and each task writes a file of its own in each. With a partition's rows in one task, a file would hold about "
                        + bytes(size * now / expected)
                        + ". That costs each write a shuffle and some parallelism. Readers only gain, since they open fewer files."
                        + " The files that are already there stay as they are, and layout/small-files judges those.");
        gain(advice, FILES, now, expected, "")
                .measure("files for each one needed", now / expected, "", context.threshold(RATIO));
        Optional<Remedy> setting = latest.commit().kind() == CommitKind.APPEND
                ? workload.dialect().shuffleByPartition(latest.commit())
                : Optional.empty();
        advice.remedy(
                setting.orElseGet(
                        () -> Remedy.explainOnly(
                                "Have the job repartition each batch by the table's partition columns, into about "
                                        + count(Math.ceil(expected), "task")
                                        + ", just before it writes. Where the write has a shuffle of its own, lower that one's parallelism.")));
        return advise(workload, context, seen, advice);
    }

    private static double fewest(Workload workload, Write write) {
        return workload.fewestFiles((double) write.bytes(), write.partitions());
    }
}
