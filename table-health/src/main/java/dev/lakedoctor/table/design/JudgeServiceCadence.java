package dev.lakedoctor.table.design;

import dev.lakedoctor.core.facts.table.layout.Commit;
import dev.lakedoctor.core.facts.table.layout.CommitKind;
import dev.lakedoctor.core.report.Measurement;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.rule.Context;
import dev.lakedoctor.core.rule.Draft;
import dev.lakedoctor.core.rule.Outcome;
import dev.lakedoctor.core.rule.Threshold;
import dev.lakedoctor.core.text.Words;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Whether compaction or clustering runs so often that it rewrites the same data for little. Other rules judge a backlog. */
final class JudgeServiceCadence extends DesignRule {
    private static final Threshold RATIO = new Threshold(
            "design.service-cadence.ratio",
            10,
            "times",
            "Bytes that a service rewrites for each one that the writes bring");

    /** An interval within this factor of the proposed one fits, as Hudi's default of five writes does. */
    private static final double LEAST_STRETCH = 3;

    JudgeServiceCadence() {
        super("design/service-cadence", SCOPE, RATIO, REWRITTEN, COMPACT_EVERY);
    }

    @Override
    protected Outcome judge(Workload workload, Context context) {
        List<Commit> service = costliestService(workload);
        List<Write> writes = workload.writes();
        if (service.isEmpty()) {
            return withoutService(workload);
        }
        int runs = runs(workload, service);
        double every = (double) writes.size() / runs;
        double rewritten = Workload.sum(service, commit -> commit.added().bytes());
        double brought = Workload.sum(writes, Write::bytes);
        double ratio = rewritten / Math.max(1, brought);
        double proposed = Math.floor(context.threshold(COMPACT_EVERY));
        Commit latest = service.get(service.size() - 1);
        String seen = "The service (" + latest.operation() + ") ran " + (runs == 1 ? "once" : Words.count(runs, "time"))
                + " in " + Words.count(writes.size(), "write") + ", and rewrote " + bytes(rewritten / runs)
                + (runs == 1 ? "" : " each time") + ": " + Words.number(ratio) + " times what the writes wrote.";
        Measurement measured = Measurement.of("writes between runs", every, "");
        if (every > LEAST_STRETCH * proposed
                && !workload.writes(Write.Style.DEFERS).isEmpty()) {
            return Outcome.notChecked("the table's reads, which would show whether " + count(every, "write")
                    + " between runs leave too much to merge");
        }
        if (runs < HABIT || every * LEAST_STRETCH > proposed || ratio < context.threshold(RATIO)) {
            return Outcome.clear(seen + " That is not too often.", measured);
        }
        if (workload.perDay(rewritten) < context.threshold(REWRITTEN) * GIB) {
            return Outcome.clear(
                    seen + " At " + bytes(workload.perDay(rewritten))
                            + " a day, that is too little for a change to pay.",
                    measured);
        }
        // Runs are taken to pick their files at random. Runs that keep to the same files gain more than this.
        double reach = Math.max(
                rewritten / runs, (double) workload.bytesInReach(service).orElse(Long.MAX_VALUE));
        double longerRun = -reach * Math.expm1(proposed / every * Math.log1p(-rewritten / runs / reach));
        double now = (brought + rewritten) / writes.size();
        double expected = brought / writes.size() + longerRun / proposed;
        if (now < LEAST_GAIN * expected) {
            return Outcome.notChecked(
                    "a sign that the service's runs rewrite the same files, without which fewer runs save nothing");
        }
        double backlog = Workload.mean(
                writes,
                write -> write.newFiles() + Write.orZero(write.commit().files().changeFiles()));
        Draft advice = advice(
                workload,
                service,
                "Compacting " + workload.table().name() + " every " + count(proposed, "write") + " would cost about "
                        + bytes(expected) + " a write in place of " + bytes(now),
                seen + " A run rewrites a whole file however little of it has changed, so one after every "
                        + count(proposed, "write")
                        + " would rewrite about " + bytes(longerRun)
                        + ". Just before a run, readers would open or merge up to "
                        + count(Math.rint(backlog * proposed), "more file") + ", against "
                        + Words.number(Math.rint(backlog * every))
                        + " now. The table's metadata does not show its reads: if they matter more than the writes, leave it as it is.");
        gain(advice, BYTES, Math.rint(now), Math.rint(expected), Measurement.BYTES)
                .measure("bytes rewritten for each one written", ratio, "", context.threshold(RATIO))
                .measure(measured)
                .remedy(workload.dialect()
                        .runEvery(latest, (long) proposed)
                        .orElseGet(() -> Remedy.explainOnly(
                                "Change the schedule of the job that runs it to once in " + count(proposed, "write")
                                        + ". Nothing is rewritten for that, and it can be changed back at any time.")));
        return advise(workload, context, seen, advice);
    }

    /** The commits of the one operation that rewrote most. */
    private static List<Commit> costliestService(Workload workload) {
        return workload.commits().stream()
                .filter(commit -> commit.kind() == CommitKind.MAINTENANCE
                        && commit.added().bytes() > 0)
                .collect(Collectors.groupingBy(Commit::operation, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .max(Comparator.comparingDouble(commits ->
                        Workload.sum(commits, commit -> commit.added().bytes())))
                .orElse(List.of());
    }

    /** Commits with no write between them are one run, such as one that takes a partition at a time. */
    private static int runs(Workload workload, List<Commit> service) {
        return (int) service.stream()
                .mapToLong(commit -> workload.writes().stream()
                        .filter(write -> write.commit().time().isBefore(commit.time()))
                        .count())
                .distinct()
                .count();
    }

    private static Outcome withoutService(Workload workload) {
        boolean leavesWork = workload.writes().stream()
                .anyMatch(write -> Write.orZero(write.commit().files().changeFiles()) > 0
                        || (write.style() != Write.Style.REPLACES
                                && write.newFiles() > 0
                                && write.bytes() / write.newFiles()
                                        < workload.target().smallBelow()));
        return leavesWork
                ? Outcome.notChecked("a compaction among the latest writes")
                : Outcome.clear("No compaction ran, and the writes leave it no change files or small files.");
    }
}
