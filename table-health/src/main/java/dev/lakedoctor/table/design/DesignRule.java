package dev.lakedoctor.table.design;

import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.layout.Commit;
import dev.lakedoctor.core.facts.table.layout.LayoutPart;
import dev.lakedoctor.core.report.Confidence;
import dev.lakedoctor.core.report.Severity;
import dev.lakedoctor.core.rule.Context;
import dev.lakedoctor.core.rule.Draft;
import dev.lakedoctor.core.rule.Outcome;
import dev.lakedoctor.core.rule.Scope;
import dev.lakedoctor.core.rule.Threshold;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.table.format.TableFormats;
import dev.lakedoctor.table.format.TableRule;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * Judges one choice in a table's design by its workload. The check is clear where the choice fits, fires at info where
 * it does not, and is not made where the history cannot tell. A clear check's detail is whole sentences.
 */
public abstract class DesignRule extends TableRule {
    static final Scope<Table> SCOPE = Scope.tables(
            Scope.TABLE.needs(), table -> table.loss() == null && TableFormats.of(table) instanceof DesignFormat);

    static final String BYTES = "bytes for each write";
    static final String FILES = "new files for each write";
    static final String AMPLIFICATION = "rows written for each one changed";

    /** Fewer writes or runs of one kind than this are no habit. */
    protected static final int HABIT = 3;

    /** Advice against rewriting must be expected to cut the bytes by this factor. */
    static final double LEAST_GAIN = 2;

    static final Threshold REWRITTEN = new Threshold(
            "design.rewritten.floor", 10, "GiB", "What writes or services must rewrite in a day to get advice on it");
    static final Threshold COMPACT_EVERY = new Threshold(
            "design.service-cadence.writes", 10, "writes", "The writes between compactions that advice proposes");

    protected static final double GIB = 1L << 30;

    private static final Threshold WRITES =
            new Threshold("design.workload.floor", 10, "writes", "The fewest writes by which a design is judged");
    private static final Threshold TABLE_SIZE =
            new Threshold("design.table-size.floor", 1, "GiB", "The smallest table that gets design advice");

    protected DesignRule(String name, Scope<Table> scope, Threshold... thresholds) {
        super(
                name,
                scope,
                Stream.concat(Stream.of(Workload.WINDOW, WRITES, TABLE_SIZE), Stream.of(thresholds))
                        .toList());
    }

    protected abstract Outcome judge(Workload workload, Context context);

    @Override
    public final Outcome check(Table table, Context context) {
        Optional<String> unseen = table.layout().needs(LayoutPart.HISTORY);
        if (unseen.isPresent()) {
            return Outcome.notChecked(unseen.get());
        }
        Workload workload = Workload.of(table, context);
        long fewest = (long) Math.max(1, context.threshold(WRITES));
        if (workload.writes().size() < fewest) {
            return Outcome.notChecked("the figures of " + Words.count(fewest, "write") + workload.sinceRedesign());
        }
        return judge(workload, context);
    }

    /**
     * Fires, unless the table is too small for advice.
     *
     * @param seen what the writes do, in sentences
     */
    protected static Outcome advise(Workload workload, Context context, String seen, Draft advice) {
        OptionalLong bytes = workload.tableBytes();
        double floor = context.threshold(TABLE_SIZE) * GIB;
        if (bytes.isEmpty() && floor > 0) {
            return Outcome.notChecked("the table's data files, which show its size");
        }
        if ((double) bytes.orElse(0) < floor) {
            return Outcome.clear(
                    seen + " At " + Words.bytes(bytes.orElseThrow()) + ", the table is too small for a change to pay.");
        }
        return Outcome.fired(advice.severity(Severity.INFO));
    }

    /** A finding that cites the latest of the commits that it goes by. */
    protected final Draft advice(Workload workload, List<Commit> commits, String title, String explanation) {
        Commit latest = commits.get(commits.size() - 1);
        return draft(workload.table(), title, explanation)
                .confidence(Confidence.LIKELY)
                .cite(
                        workload.table().source(),
                        "commit " + latest.id(),
                        latest.operation() + " wrote "
                                + Words.count(latest.added().files(), "file") + ", "
                                + Words.bytes(latest.added().bytes()));
    }

    /** Adds a figure as it is now, and as it is expected to be once the advice is followed. */
    protected static Draft gain(Draft advice, String figure, double now, double expected, String unit) {
        return advice.measure(figure, now, unit).measure("expected " + figure, expected, unit);
    }

    protected static List<Commit> commits(List<Write> writes) {
        return writes.stream().map(Write::commit).toList();
    }

    protected static String bytes(double bytes) {
        return Words.bytes(Math.round(bytes));
    }

    /** A mean as a count: "1 file" or "2.5 files". */
    protected static String count(double mean, String noun) {
        String number = Words.number(mean);
        return number + " " + noun + (number.equals("1") ? "" : "s");
    }
}
