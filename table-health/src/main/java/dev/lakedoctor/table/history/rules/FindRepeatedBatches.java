package dev.lakedoctor.table.history.rules;

import dev.lakedoctor.core.facts.table.layout.Commit;
import dev.lakedoctor.core.facts.table.layout.CommitKind;
import dev.lakedoctor.core.facts.table.layout.Provenance;
import dev.lakedoctor.core.report.Confidence;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.report.Severity;
import dev.lakedoctor.core.rule.Context;
import dev.lakedoctor.core.rule.Draft;
import dev.lakedoctor.core.rule.Outcome;
import dev.lakedoctor.core.rule.Threshold;
import dev.lakedoctor.core.text.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** A batch that was appended twice. An upsert or an overwrite that runs again doubles nothing, and is not looked at. */
final class FindRepeatedBatches extends HistoryRule {
    private static final Threshold FLOOR = new Threshold(
            "history.repeated-batch.floor", 100, "rows", "The fewest rows in a batch that is recognised by its size");
    private static final Threshold CHANCE = new Threshold(
            "history.repeated-batch.chance", 0.01, "share", "The highest chance that two row counts agree by accident");
    private static final Threshold WARNING_DAYS =
            new Threshold("history.repeated-batch.warning-days", 7, "days", "How long a proven repeat stays a warning");
    private static final Threshold DAYS =
            new Threshold("history.repeated-batch.days", 14, "days", "How long a repeated batch is reported");

    /** How many appends back a job's first attempt may lie. */
    private static final int NEAR = 3;

    /** Normally spread counts agree about once in this many times their interquartile range. */
    private static final double VALUES_PER_RANGE = 2.6;

    private static final int FEWEST_FOR_A_SPREAD = 4;

    FindRepeatedBatches() {
        super("history/repeated-batch", FLOOR, CHANCE, WARNING_DAYS, DAYS);
    }

    /** {@code reason} follows the later commit's description. */
    private record Repeat(Commit first, Commit again, boolean proven, String reason) {}

    @Override
    Outcome judge(RecentHistory history, Context context) {
        List<Commit> appends = history.writes().stream()
                .filter(commit -> commit.kind() == CommitKind.APPEND && rows(commit) > 0)
                .toList();
        Map<Long, List<Integer>> byRows = new HashMap<>();
        for (int at = 0; at < appends.size(); at++) {
            byRows.computeIfAbsent(rows(appends.get(at)), unused -> new ArrayList<>())
                    .add(at);
        }
        List<Repeat> repeats = new ArrayList<>();
        for (int at = 0; at < appends.size(); at++) {
            Commit again = appends.get(at);
            if (history.isWithin(again, context.threshold(DAYS))) {
                List<Commit> earlier = appends.subList(0, at);
                int index = at;
                sameBatchId(again, earlier, history)
                        .or(() -> replayedStream(again, earlier, context))
                        .or(() -> sameSize(index, appends, byRows, context))
                        .filter(repeat -> !wasRemoved(repeat, history))
                        .ifPresent(repeats::add);
            }
        }
        if (repeats.isEmpty()) {
            return Outcome.clear("no recent append looks like an earlier one");
        }
        // The first is where going back must start, and a replay makes many.
        Repeat shown = repeats.stream()
                .filter(repeat -> repeat.proven() && history.isWithin(repeat.again(), context.threshold(WARNING_DAYS)))
                .findFirst()
                .orElse(repeats.get(0));
        return Outcome.fired(describe(history, shown, repeats, context));
    }

    private static long rows(Commit commit) {
        return Objects.requireNonNullElse(commit.rows().added(), 0L);
    }

    private static Optional<Repeat> sameBatchId(Commit again, List<Commit> earlier, RecentHistory history) {
        Provenance source = again.provenance();
        if (source.stream() == null
                || source.batch() == null
                || !history.travel().hasUniqueBatchIds()) {
            return Optional.empty();
        }
        List<Commit> sameId = earlier.stream()
                .filter(first ->
                        source.stream().equals(first.provenance().stream()) && hasSameBatchNumber(first, again))
                .toList();
        // A writer that gives one id to batches of different sizes does not identify its batches by it.
        if (sameId.stream().anyMatch(first -> rows(first) != rows(again))) {
            return Optional.empty();
        }
        return sameId.stream()
                .filter(first -> first.added().equals(again.added()))
                .findFirst()
                .map(first -> new Repeat(
                        first,
                        again,
                        true,
                        "is batch " + source.batch() + " of " + source.stream() + ", and so is commit "
                                + RecentHistory.describe(first) + ", with as many rows and bytes. That proves it."));
    }

    private static boolean hasSameBatchNumber(Commit one, Commit other) {
        return one.provenance().batch() != null
                && one.provenance().batch().equals(other.provenance().batch());
    }

    /** A query that has lost its checkpoint starts again at batch 0, and reads at once all that it had written. */
    private static Optional<Repeat> replayedStream(Commit again, List<Commit> earlier, Context context) {
        if (!isFirstBatch(again) || rows(again) < context.threshold(FLOOR)) {
            return Optional.empty();
        }
        long written = 0;
        int batches = 0;
        boolean round = true;
        for (int at = earlier.size() - 1; at >= 0; at--) {
            Commit batch = earlier.get(at);
            if (batch.streamed()) {
                written += rows(batch);
                batches++;
                round &= rows(again) % rows(batch) == 0;
            }
            if (isFirstBatch(batch)) {
                return batches < 2 || round || written != rows(again)
                        ? Optional.empty()
                        : Optional.of(new Repeat(
                                batch,
                                again,
                                false,
                                "is batch 0 of a stream that started again. It holds exactly as many rows as the "
                                        + batches + " batches from commit " + RecentHistory.describe(batch)
                                        + " on, as when a checkpoint is lost."));
            }
        }
        return Optional.empty();
    }

    private static boolean isFirstBatch(Commit commit) {
        return commit.streamed() && "0".equals(commit.provenance().batch());
    }

    /** Equal sizes tell something only on a table whose other appends all differ. */
    private static Optional<Repeat> sameSize(
            int at, List<Commit> appends, Map<Long, List<Integer>> byRows, Context context) {
        Commit again = appends.get(at);
        List<Integer> equal = Objects.requireNonNull(byRows.get(rows(again)));
        if (rows(again) < context.threshold(FLOOR)
                || equal.get(0) == at
                || !isCandidate(equal, appends)
                || byRows.values().stream().anyMatch(others -> others.size() > 1 && !isCandidate(others, appends))) {
            return Optional.empty();
        }
        Commit first = appends.get(equal.get(0));
        boolean sameFiles = first.added().equals(again.added());
        // Hudi stores the commit's time in every row, so the same batch does not give it the same bytes.
        boolean similar = Objects.requireNonNullElse(again.files().rewritten(), 0L) > 0
                || Math.abs(first.added().bytes() - again.added().bytes()) * 100
                        <= first.added().bytes();
        // A round count is usually a limit on the size of a batch.
        boolean unlikely =
                rows(again) % 100 != 0 && chance(byRows.keySet(), appends.size()) <= context.threshold(CHANCE);
        boolean varies = byRows.size() > 1 || rows(again) % 100 != 0;
        return (sameFiles && varies) || (similar && unlikely)
                ? Optional.of(new Repeat(
                        first,
                        again,
                        false,
                        "has exactly as many rows" + (sameFiles ? ", files and bytes" : "") + " as commit "
                                + RecentHistory.describe(first)
                                + ", and the table's appends do not otherwise repeat a size."))
                : Optional.empty();
    }

    /** Whether appends of one size are a pair that a second attempt would make: close, and in the same partitions. */
    private static boolean isCandidate(List<Integer> equal, List<Commit> appends) {
        if (equal.size() != 2) {
            return false;
        }
        Commit first = appends.get(equal.get(0));
        Commit again = appends.get(equal.get(1));
        boolean sameStream = first.provenance().stream() != null
                && first.provenance().stream().equals(again.provenance().stream());
        return Objects.equals(first.partitions().touched(), again.partitions().touched())
                && first.partitions().touchedNames().equals(again.partitions().touchedNames())
                && (hasSameBatchNumber(first, again) || (!sameStream && equal.get(1) - equal.get(0) <= NEAR));
    }

    /** That any append has the row count of the one before it by accident, from how widely the counts are spread. */
    private static double chance(Set<Long> counts, int appends) {
        if (counts.size() < FEWEST_FOR_A_SPREAD) {
            return 1;
        }
        long[] sorted = counts.stream().mapToLong(Long::longValue).sorted().toArray();
        long range = sorted[sorted.length * 3 / 4] - sorted[sorted.length / 4];
        return (appends - 1) / (VALUES_PER_RANGE * (double) range);
    }

    /** Either copy may have gone, as the first does when a table is emptied and loaded again. */
    private static boolean wasRemoved(Repeat repeat, RecentHistory history) {
        long removed = history.after(repeat.first()).stream()
                .filter(later -> later.kind() != CommitKind.APPEND)
                .mapToLong(later -> later.rows().removed() == null
                        ? Math.max(0, -Objects.requireNonNullElse(later.rows().net(), 0L))
                        : later.rows().removed())
                .max()
                .orElse(0);
        return removed >= rows(repeat.again());
    }

    private Draft describe(RecentHistory history, Repeat repeat, List<Repeat> all, Context context) {
        Commit again = repeat.again();
        String size = Words.count(rows(again), "row");
        EarlierVersion before = new EarlierVersion(history, again);
        List<String> others = all.stream()
                .filter(other -> !other.equals(repeat))
                .map(other -> other.again().id())
                .toList();
        boolean warns = repeat.proven() && history.isWithin(again, context.threshold(WARNING_DAYS));
        Draft draft = draft(
                        history,
                        again.id(),
                        "A batch of " + size + (repeat.proven() ? " was" : " may have been") + " appended to "
                                + history.table().name() + " twice",
                        "Commit " + RecentHistory.describe(again) + " " + repeat.reason()
                                + (repeat.proven() ? "" : " That is a suspicion, since no row was read.")
                                + (others.isEmpty()
                                        ? ""
                                        : " Other commits that look like repeats: " + Words.list(others, MOST_FINDINGS)
                                                + ".")
                                + before.retention())
                .severity(warns ? Severity.WARNING : Severity.INFO)
                .confidence(repeat.proven() ? Confidence.CONFIRMED : Confidence.POSSIBLE)
                .measure("rows in the batch", (double) rows(again), "rows")
                .remedy(before.compare(
                        "Count the rows that repeat another. A column such as a load time hides them, so group by your key if the table has one.",
                        "count(*) - count(DISTINCT " + history.travel().rowAsText() + ") AS repeated_rows"));
        if (before.isReadable()) {
            draft.remedy(before.keep()).remedy(before.goBack());
        }
        history.cite(draft, again, size);
        return history.cite(draft, repeat.first(), Words.count(rows(repeat.first()), "row"))
                .remedy(Remedy.explainOnly("To keep the later writes, overwrite the batch's partitions with their"
                        + " distinct rows. A job that may run twice should merge by key or overwrite its partitions, and"
                        + " a stream must keep its checkpoint."))
                .remedy(ifMeant(context.threshold(DAYS)));
    }
}
