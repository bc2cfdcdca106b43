package dev.lakedoctor.table.hudi;

import dev.lakedoctor.core.facts.table.layout.Layout;
import dev.lakedoctor.core.internal.lakehouse.hudi.settings.HudiKeys;
import dev.lakedoctor.core.internal.lakehouse.hudi.settings.WriterSettings;
import dev.lakedoctor.core.internal.lakehouse.hudi.timeline.HudiTableView;
import dev.lakedoctor.core.report.Measurement;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.rule.Context;
import dev.lakedoctor.core.rule.Draft;
import dev.lakedoctor.core.rule.Outcome;
import dev.lakedoctor.core.rule.Threshold;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.table.design.DesignRule;
import dev.lakedoctor.table.design.Workload;
import dev.lakedoctor.table.design.Write;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;

/** Whether the index by which upserts find their rows suits the size of their batches and of the table. */
final class JudgeIndex extends DesignRule {
    private static final Threshold RATIO =
            new Threshold("design.index.ratio", 100, "times", "Keys that a simple index reads for each row of a batch");
    private static final Threshold KEYS = new Threshold(
            "design.index.floor", 10_000_000, "keys", "Keys that it must read for each write to get advice");
    private static final Threshold BUCKET =
            new Threshold("design.index.bucket-size", 3, "GiB", "The mean size at which a table has too few buckets");

    private static final String KEYS_READ = "keys read for each write";
    /** Advice leaves a bucket room to grow by this factor. */
    private static final int BUCKET_HEADROOM = 3;

    JudgeIndex() {
        super("design/index", HudiTableView.SCOPE, RATIO, KEYS, BUCKET);
    }

    @Override
    protected Outcome judge(Workload workload, Context context) {
        HudiTableView view = HudiTableView.of(workload.table(), context);
        // SQL's UPDATE and DELETE are recorded as upsert_prepped and delete_prepped, and use no index.
        List<Write> lookups = workload.writes().stream()
                .filter(write ->
                        List.of("upsert", "delete").contains(write.commit().operation()))
                .toList();
        if (lookups.isEmpty()) {
            return Outcome.clear("No write looks its keys up, so the index does not matter.");
        }
        String index = index(view).orElse("");
        return switch (index) {
            case "" -> Outcome.notChecked("the writer's settings, since the table does not record its index");
            case "SIMPLE", "GLOBAL_SIMPLE" -> simple(workload, view, lookups, index.startsWith("GLOBAL"));
            case "BUCKET" -> buckets(workload, lookups, context);
            case "RECORD_INDEX", "RECORD_LEVEL_INDEX", "GLOBAL_RECORD_LEVEL_INDEX" ->
                view.hudi().metadataPartitions().contains("record_index")
                        ? Outcome.clear("The table has a record index, by which a write looks up only its own "
                                + count(Math.rint(Workload.mean(lookups, Write::rowsAffected)), "key") + ".")
                        : Outcome.notChecked("the record index that the writer asks for, which is not built");
            default ->
                Outcome.notChecked("the event log of an upsert, since the table does not show what its index reads");
        };
    }

    /** Spark's default is the simple index. */
    private static Optional<String> index(HudiTableView view) {
        WriterSettings writer = view.writer();
        if (writer.find("hoodie.index.class").isPresent()
                || writer.find(HudiKeys.INDEX_TYPE).isPresent()) {
            return Optional.of(
                            writer.find("hoodie.index.class").isPresent()
                                    ? "CUSTOM"
                                    : writer.get(HudiKeys.INDEX_TYPE).orElse("CUSTOM"))
                    .map(name -> name.toUpperCase(Locale.ROOT));
        }
        if (view.table().layout().bucketsPerPartition() > 0) {
            return Optional.of("BUCKET");
        }
        String recorded = view.hudi().properties().get(HudiKeys.INDEX_TYPE);
        if (recorded != null) {
            return Optional.of(recorded.toUpperCase(Locale.ROOT));
        }
        if (view.hudi().metadataPartitions().contains("record_index")) {
            return Optional.of("RECORD_INDEX");
        }
        return writer.given() ? Optional.of("SIMPLE") : Optional.empty();
    }

    private Outcome simple(Workload workload, HudiTableView view, List<Write> lookups, boolean global) {
        Context context = view.context();
        double batch = Math.max(1, Math.rint(Workload.mean(lookups, Write::rowsAffected)));
        boolean estimated = lookups.stream()
                .allMatch(write -> keysInReach(workload, write, global).isPresent());
        // The files that a write rewrote lie in the partitions that it touched.
        double keys = Math.rint(Workload.mean(
                lookups, write -> keysInReach(workload, write, global).orElse(write.rowsWritten())));
        double ratio = keys / batch;
        String seen = "For each of " + Words.count(lookups.size(), "write") + ", the " + (global ? "global " : "")
                + "simple index reads " + (estimated ? "about " : "at least ") + count(keys, "key") + " to place "
                + count(batch, "row") + ".";
        if (lookups.size() < HABIT || ratio < context.threshold(RATIO) || keys < context.threshold(KEYS)) {
            boolean largeBatches = workload.tableBytes().isPresent()
                    && workload.bytesPerRow().isPresent()
                    && (double) workload.tableBytes().orElseThrow()
                                    / workload.bytesPerRow().orElseThrow()
                            < Math.max(context.threshold(KEYS), batch * context.threshold(RATIO));
            return estimated || largeBatches
                    ? Outcome.clear(
                            seen + " That is too few for another index to pay.", Measurement.of(KEYS_READ, keys, ""))
                    : Outcome.notChecked("the table's data files, which show the size of its partitions");
        }
        Draft advice = advice(
                workload,
                commits(lookups),
                "With a record index, each write to " + view.name() + " would look up " + count(batch, "key")
                        + " in place of reading " + Words.number(keys),
                seen + " It reads the keys of every base file in "
                        + (global ? "the table" : "the partitions that a batch touches")
                        + ", so writes slow down as the table grows. The table does not record how long that takes, and the event log of a write would."
                        + " A record index costs storage for every key, and a little time in each commit. It costs readers nothing.");
        gain(advice, KEYS_READ, keys, batch, "")
                .measure("keys read for each row", ratio, "", context.threshold(RATIO))
                .remedy(recordIndex(view, global));
        return advise(workload, context, seen, advice);
    }

    private static OptionalLong keysInReach(Workload workload, Write write, boolean global) {
        Layout layout = workload.table().layout();
        OptionalLong bytes =
                global || write.commit().partitions().touchedNames().isEmpty()
                        ? workload.tableBytes()
                        : workload.bytesOfPartitions(List.of(write.commit()));
        Long touched = write.commit().partitions().touched();
        if (bytes.isEmpty() && touched != null && layout.partitions().count() > 0) {
            bytes = OptionalLong.of(touched * layout.partitions().medianBytes());
        }
        return bytes.isEmpty() || workload.bytesPerRow().isEmpty()
                ? OptionalLong.empty()
                : OptionalLong.of(Math.round(
                        (double) bytes.orElseThrow() / workload.bytesPerRow().orElseThrow()));
    }

    /** Settings are given only where the new index looks in the same partitions as the old, and so cannot double or merge rows. */
    private static Remedy recordIndex(HudiTableView view, boolean global) {
        boolean sameReach = !global
                && Objects.equals(view.table().version(), 9)
                && !view.hudi()
                        .properties()
                        .getOrDefault("hoodie.table.partition.fields", "")
                        .isBlank()
                && !view.hudi().metadataPartitions().contains("record_index")
                && !"false".equalsIgnoreCase(view.hudi().properties().get("hoodie.populate.meta.fields"));
        if (!sameReach) {
            return Remedy.explainOnly(
                    "Plan a move to the record index, and try it on a copy first. Before Hudi 1.1 it is always global:"
                            + " it takes rows of different partitions that share a key for one row, and has a setting of its own for a key that changes partition."
                            + " So check that no key is stored twice, build the index, and then change every writer at once.");
        }
        return Remedy.disruptive(
                        "Stop the writers, and start them all again with the partitioned record index. Like the simple index, it looks for a key"
                                + " only in the row's own partition. The next write builds it, by reading all of the table's keys once. Count the rows and the distinct keys after that write.")
                .setting(HudiKeys.INDEX_TYPE, "RECORD_LEVEL_INDEX")
                .setting(HudiKeys.PARTITIONED_RECORD_INDEX, true)
                .setting(HudiKeys.METADATA_ENABLED, true)
                .onlyIf(
                        "The writers use the simple index and Hudi 1.1 or later, and no partition holds a key twice. Every writer and table service gets these settings:"
                                + " one without them drops the index.");
    }

    private Outcome buckets(Workload workload, List<Write> lookups, Context context) {
        if (workload.tableBytes().isEmpty() || workload.tableFiles().orElse(0) == 0) {
            return Outcome.notChecked("the table's data files, which show the size of its buckets");
        }
        double size = (double) workload.tableBytes().orElseThrow()
                / (double) workload.tableFiles().orElseThrow();
        double limit = Math.max(1, context.threshold(BUCKET) * GIB);
        String seen =
                "The bucket index finds a row's file with no lookup, and a bucket holds about " + bytes(size) + ".";
        if (size < limit) {
            return Outcome.clear(seen, Measurement.of("bytes in a bucket", Math.rint(size), Measurement.BYTES));
        }
        double factor = Math.ceil(size * BUCKET_HEADROOM / limit);
        Draft advice = advice(
                workload,
                commits(lookups),
                "The buckets of " + workload.table().name() + " have grown to " + bytes(size) + " each",
                seen
                        + " A bucket is one file group, which never splits, and one task rewrites or compacts all of it. With "
                        + Words.number(factor) + " times as many buckets, a task would handle about "
                        + bytes(size / factor)
                        + ". Each write would then touch, and readers open, up to that many times as many files.");
        gain(advice, "bytes in a bucket", Math.rint(size), Math.rint(size / factor), Measurement.BYTES)
                .remedy(
                        Remedy.disruptive(
                                HudiDesign.newTable("with " + Words.number(factor) + " times as many buckets")
                                        + " Never change the number of buckets in a writer of the present table: keys would hash to other files, and be stored twice."));
        return advise(workload, context, seen, advice);
    }
}
