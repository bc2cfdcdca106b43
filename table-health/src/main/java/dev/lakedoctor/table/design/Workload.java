package dev.lakedoctor.table.design;

import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.layout.Commit;
import dev.lakedoctor.core.facts.table.layout.LayoutPart;
import dev.lakedoctor.core.facts.table.layout.Lineage;
import dev.lakedoctor.core.facts.table.layout.PartitionCounts;
import dev.lakedoctor.core.facts.table.layout.TableChange;
import dev.lakedoctor.core.facts.table.layout.TargetSize;
import dev.lakedoctor.core.report.Measurement;
import dev.lakedoctor.core.rule.Context;
import dev.lakedoctor.core.rule.Threshold;
import dev.lakedoctor.table.format.TableFormats;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table's latest writes and the services that ran among them, since its design last changed. */
public final class Workload {
    static final Threshold WINDOW =
            new Threshold("design.workload.window", 100, "writes", "The latest writes that design advice goes by");

    private static final double DAY_MS = (double) Duration.ofDays(1).toMillis();
    /** Shuffles aim at about this much for a task, so a larger target does not give fewer files. */
    private static final long LARGEST_SHUFFLED_FILE = 128L << 20;

    private final Table table;
    private final DesignDialect dialect;
    private final TargetSize target;
    private final List<Write> writes = new ArrayList<>();
    private final List<Commit> commits = new ArrayList<>();
    private final Map<String, Long> partitionSizes = new HashMap<>();
    private @Nullable Commit redesign;

    private Workload(Table table, Context context) {
        this.table = table;
        DesignFormat format = (DesignFormat) TableFormats.of(table);
        dialect = format.design(table);
        target = format.target(table, context);
        table.layout().partitions().listed().forEach(each -> partitionSizes.put(each.path(), each.bytes()));
        List<Commit> history = table.layout().history();
        for (int at = history.size() - 1; at >= 0 && writes.size() < context.threshold(WINDOW); at--) {
            Commit commit = history.get(at);
            if (at > 0 && commit.changes().stream().anyMatch(this::isRedesign)) {
                redesign = commit;
                break;
            }
            if (commit.lineage().standing() == Lineage.Standing.MAIN) {
                commits.add(commit);
                Write.of(commit, dialect).ifPresent(writes::add);
            }
        }
        Collections.reverse(commits);
        Collections.reverse(writes);
    }

    static Workload of(Table table, Context context) {
        return context.derive(table, Workload.class, subject -> new Workload(subject, context));
    }

    private boolean isRedesign(TableChange change) {
        return change.kind() == TableChange.Kind.PARTITIONING
                || (change.kind() == TableChange.Kind.SETTING && dialect.isDesignSetting(change.name()));
    }

    public Table table() {
        return table;
    }

    DesignDialect dialect() {
        return dialect;
    }

    TargetSize target() {
        return target;
    }

    /** Oldest first. */
    public List<Write> writes() {
        return Collections.unmodifiableList(writes);
    }

    List<Write> writes(Write.Style style) {
        return writes.stream().filter(write -> write.style() == style).toList();
    }

    /** The writes and all that lies between and after them, oldest first. */
    List<Commit> commits() {
        return Collections.unmodifiableList(commits);
    }

    /** Such as " since commit 12 changed its design", or nothing. */
    String sinceRedesign() {
        return redesign == null
                ? ""
                : " since its design changed at " + redesign.time().truncatedTo(ChronoUnit.SECONDS);
    }

    /** From the live files, or else from the commits' own totals. */
    public OptionalLong tableBytes() {
        return liveFilesSeen()
                ? OptionalLong.of(table.layout().live().bytes())
                : latest(commit -> commit.files().bytesAfter());
    }

    public OptionalLong tableFiles() {
        return liveFilesSeen()
                ? OptionalLong.of(table.layout().live().files())
                : latest(commit -> commit.files().after());
    }

    boolean liveFilesSeen() {
        return table.layout().needs(LayoutPart.LIVE_FILES).isEmpty();
    }

    private OptionalLong latest(Function<Commit, @Nullable Long> figure) {
        return commits.stream()
                .flatMap(commit -> Stream.ofNullable(figure.apply(commit)))
                .mapToLong(Long::longValue)
                .reduce((earlier, later) -> later);
    }

    /** The bytes of a row in a data file, where some commit wrote only data files or the table's rows are known. */
    public OptionalDouble bytesPerRow() {
        List<Commit> plain = commits.stream()
                .filter(commit -> Write.orZero(commit.files().changeFiles()) == 0
                        && Write.orZero(commit.rows().written()) > 0)
                .toList();
        double rows = (double) latest(commit -> commit.rows().after()).orElse(0);
        if (rows > 0 && tableBytes().orElse(0) > 0) {
            return OptionalDouble.of((double) tableBytes().orElseThrow() / rows);
        }
        return plain.isEmpty()
                ? OptionalDouble.empty()
                : OptionalDouble.of(Math.max(
                                1, sum(plain, commit -> commit.added().bytes()))
                        / sum(plain, commit -> Write.orZero(commit.rows().written())));
    }

    /** What the partitions that these commits touched now hold, where every one of them is known by name. */
    public OptionalLong bytesOfPartitions(List<Commit> touching) {
        Set<String> names = new HashSet<>();
        for (Commit commit : touching) {
            PartitionCounts partitions = commit.partitions();
            if (partitions.touchedNames().isEmpty()
                    || Write.orZero(partitions.touched())
                            > partitions.touchedNames().size()) {
                return OptionalLong.empty();
            }
            names.addAll(partitions.touchedNames());
        }
        return partitionSizes.keySet().containsAll(names)
                ? OptionalLong.of(names.stream()
                        .mapToLong(name -> partitionSizes.getOrDefault(name, 0L))
                        .sum())
                : OptionalLong.empty();
    }

    /** The most data that these commits can have chosen their files from. */
    OptionalLong bytesInReach(List<Commit> touching) {
        OptionalLong named = bytesOfPartitions(touching);
        return named.isPresent() ? named : tableBytes();
    }

    /** The fewest files that these bytes take in so many partitions. */
    double fewestFiles(double bytes, long partitions) {
        double size = (double) Math.min(target.bytes(), LARGEST_SHUFFLED_FILE);
        double each = Math.ceil(bytes / (double) partitions / size);
        return (double) partitions * Math.max(each, Math.max(1, table.layout().bucketsPerPartition()));
    }

    /** A total as a daily figure. Writes that span less than a day may be one backfill, and are not scaled up. */
    double perDay(double total) {
        return total / Math.max(1, days());
    }

    private double days() {
        return gaps().sum() / DAY_MS;
    }

    private DoubleStream gaps() {
        return IntStream.range(1, writes.size()).mapToDouble(at -> (double) Duration.between(
                        writes.get(at - 1).commit().time(),
                        writes.get(at).commit().time())
                .toMillis());
    }

    /** Rows gained in a day, in bytes. It is absent until the writes span a day. */
    OptionalDouble growthPerDay() {
        OptionalDouble rowBytes = bytesPerRow();
        if (days() < 1
                || rowBytes.isEmpty()
                || writes.stream().anyMatch(write -> write.commit().rows().net() == null)) {
            return OptionalDouble.empty();
        }
        double rows = sum(
                writes.subList(1, writes.size()),
                write -> Write.orZero(write.commit().rows().net()));
        return OptionalDouble.of(rows * rowBytes.orElseThrow() / days());
    }

    /** Those that the history shows. */
    List<Measurement> figures() {
        List<Measurement> figures = new ArrayList<>();
        median(gaps()).ifPresent(gap -> figures.add(Measurement.of("time between writes", gap, Measurement.MILLIS)));
        median(writes.stream()
                        .flatMap(write -> Stream.ofNullable(write.commit().durationMs()))
                        .mapToDouble(Long::doubleValue))
                .ifPresent(took -> figures.add(Measurement.of("time for each write", took, Measurement.MILLIS)));
        figures.add(Measurement.of(DesignRule.BYTES, Math.rint(mean(writes, Write::bytes)), Measurement.BYTES));
        figures.add(Measurement.of(DesignRule.FILES, mean(writes, Write::newFiles), ""));
        figures.add(Measurement.of("stored files changed by each write", mean(writes, Write::filesChanged), ""));
        if (writes.stream().allMatch(write -> write.commit().partitions().touched() != null)) {
            figures.add(Measurement.of("partitions for each write", mean(writes, Write::partitions), ""));
        }
        List<Write> rowLevel = writes.stream()
                .filter(write -> write.style() != Write.Style.REPLACES)
                .toList();
        double affected = sum(rowLevel, Write::rowsAffected);
        if (affected > 0 && rowLevel.stream().allMatch(write -> write.changed() != null && write.fresh() != null)) {
            double changed = sum(rowLevel, write -> Write.orZero(write.changed()));
            figures.add(Measurement.of("share of updates and deletes", 100 * changed / affected, "%"));
            figures.add(Measurement.of(DesignRule.AMPLIFICATION, sum(rowLevel, Write::rowsWritten) / affected, ""));
        }
        growthPerDay()
                .ifPresent(
                        bytes -> figures.add(Measurement.of("growth in a day", Math.rint(bytes), Measurement.BYTES)));
        return figures;
    }

    static <T> double sum(List<T> items, ToLongFunction<T> figure) {
        return items.stream()
                .mapToDouble(item -> (double) figure.applyAsLong(item))
                .sum();
    }

    public static <T> double mean(List<T> items, ToLongFunction<T> figure) {
        return sum(items, figure) / Math.max(1, items.size());
    }

    static OptionalDouble median(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        return sorted.length == 0 ? OptionalDouble.empty() : OptionalDouble.of(sorted[sorted.length / 2]);
    }
}
