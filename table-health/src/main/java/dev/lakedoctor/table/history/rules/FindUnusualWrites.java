package dev.lakedoctor.table.history.rules;

import dev.lakedoctor.core.facts.table.layout.Commit;
import dev.lakedoctor.core.facts.table.layout.CommitKind;
import dev.lakedoctor.core.facts.table.layout.RowCounts;
import dev.lakedoctor.core.report.Confidence;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.report.Severity;
import dev.lakedoctor.core.rule.Context;
import dev.lakedoctor.core.rule.Draft;
import dev.lakedoctor.core.rule.Outcome;
import dev.lakedoctor.core.rule.Threshold;
import dev.lakedoctor.core.text.Words;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** A write that is far smaller or larger than usual for its hour and day, or empty. */
final class FindUnusualWrites extends HistoryRule {
    private static final Threshold RATIO = new Threshold(
            "history.unusual-write.ratio", 10, "times", "How far a write lies outside the range of comparable writes");
    private static final Threshold FLOOR = new Threshold(
            "history.unusual-write.floor", 100, "rows", "The fewest rows by which a write must differ from that range");
    private static final Threshold WRITES = new Threshold(
            "history.unusual-write.writes", 8, "commits", "Earlier writes of its kind needed to judge a write");
    private static final Threshold DAYS =
            new Threshold("history.unusual-write.days", 3, "days", "How long an unusual write is reported");

    private static final Duration WEEK = Duration.ofDays(7);

    /** A schedule's delays and a change of summer time stay within this. */
    private static final Duration SAME_HOUR = Duration.ofMinutes(90);

    private static final int WEEKS_FOR_A_SEASON = 2;

    FindUnusualWrites() {
        super("history/unusual-write", RATIO, FLOOR, WRITES, DAYS);
    }

    /** A write with the rows that it brought, and the time since the one of its kind before it. */
    private record Sized(Commit commit, long rows, long gapMs) {}

    /** The writes that another is compared with. {@code ratio} is how far outside their range it must lie. */
    private record Usual(List<Sized> writes, boolean seasonal, double ratio) {
        LongSummaryStatistics rows() {
            return writes.stream().mapToLong(Sized::rows).summaryStatistics();
        }

        /** A write after a longer wait than theirs may be larger by as much, and one after a shorter wait smaller. */
        double wait(Sized write) {
            long[] gaps = writes.stream().mapToLong(Sized::gapMs).sorted().toArray();
            return (double) Math.max(1, write.gapMs()) / (double) Math.max(1, gaps[gaps.length / 2]);
        }
    }

    @Override
    Outcome judge(RecentHistory history, Context context) {
        int fewest = (int) Math.max(2, context.threshold(WRITES));
        Collection<List<Sized>> kinds = byKind(history);
        if (kinds.stream().allMatch(writes -> writes.size() <= fewest)) {
            return Outcome.notChecked("more than " + fewest + " writes with row counts, to learn their usual size");
        }
        Instant newest = Instant.MIN;
        Draft found = null;
        for (List<Sized> writes : kinds) {
            for (int at = writes.size() - 1; at >= fewest; at--) {
                Sized write = writes.get(at);
                if (!history.isWithin(write.commit(), context.threshold(DAYS))
                        || write.commit().time().isBefore(newest)) {
                    break;
                }
                Usual usual = usual(write, writes.subList(0, at), context);
                List<Sized> later = writes.subList(at + 1, writes.size());
                if (isSmall(write, usual, later, context) || isLarge(write, usual, history, context)) {
                    found = describe(history, write, usual, context);
                    newest = write.commit().time();
                    break;
                }
            }
        }
        return found == null ? Outcome.clear("its recent writes are of their usual size") : Outcome.fired(found);
    }

    /** A table's first load is left out, and so are deletes. A stream's batches are a kind of their own. */
    private static Collection<List<Sized>> byKind(RecentHistory history) {
        Map<String, List<Sized>> kinds = new TreeMap<>();
        Instant previous = null;
        for (Commit commit : history.writes()) {
            RowCounts rows = commit.rows();
            Long size = rows.added() == null || rows.changed() == null
                    ? rows.written()
                    : Long.valueOf(rows.added() + rows.changed());
            boolean onlyDeletes = Objects.equals(size, 0L) && Objects.requireNonNullElse(rows.net(), 0L) < 0;
            if (previous != null && size != null && commit.kind() != CommitKind.DELETE && !onlyDeletes) {
                List<Sized> same =
                        kinds.computeIfAbsent(commit.kind() + " " + commit.streamed(), unused -> new ArrayList<>());
                Instant last = same.isEmpty()
                        ? previous
                        : same.get(same.size() - 1).commit().time();
                same.add(new Sized(
                        commit, size, Duration.between(last, commit.time()).toMillis()));
            }
            previous = commit.time();
        }
        return kinds.values();
    }

    /**
     * The writes at the same hour of the same weekday, and those of about a month earlier, since a month's end is a
     * season too. Failing those it is all earlier writes. Before a whole week is known, only an extreme counts.
     */
    private static Usual usual(Sized write, List<Sized> earlier, Context context) {
        double ratio = context.threshold(RATIO);
        List<Sized> comparable = new ArrayList<>();
        Set<Long> weeks = new HashSet<>();
        for (Sized other : earlier) {
            Duration age = Duration.between(
                            other.commit().time(), write.commit().time())
                    .plus(SAME_HOUR);
            long week = age.dividedBy(WEEK);
            boolean sameHour = age.minusDays(age.toDays()).compareTo(SAME_HOUR.multipliedBy(2)) <= 0;
            if (sameHour && week > 0 && age.toDays() % 7 == 0) {
                weeks.add(week);
                comparable.add(other);
            } else if (sameHour
                    && isSameDayOfMonth(other.commit().time(), write.commit().time())) {
                comparable.add(other);
            }
        }
        if (weeks.size() >= WEEKS_FOR_A_SEASON) {
            return new Usual(comparable, true, ratio);
        }
        Duration known =
                Duration.between(earlier.get(0).commit().time(), write.commit().time());
        return new Usual(earlier, false, known.plus(SAME_HOUR).compareTo(WEEK) >= 0 ? ratio : ratio * ratio);
    }

    /** Counted from either end of an earlier month. */
    private static boolean isSameDayOfMonth(Instant earlier, Instant later) {
        LocalDate one = LocalDate.ofInstant(earlier, ZoneOffset.UTC);
        LocalDate other = LocalDate.ofInstant(later, ZoneOffset.UTC);
        return !one.equals(other)
                && (one.getDayOfMonth() == other.getDayOfMonth()
                        || one.lengthOfMonth() - one.getDayOfMonth() == other.lengthOfMonth() - other.getDayOfMonth());
    }

    /** An overwrite that shrank the table is judged as a loss. A stream's batch may be idle at any time. */
    private static boolean isSmall(Sized write, Usual usual, List<Sized> later, Context context) {
        long least = usual.rows().getMin();
        long caughtUp =
                later.stream().limit(2).mapToLong(next -> next.rows() - least).sum();
        boolean madeUpFor = !later.isEmpty()
                && (caughtUp >= usual.rows().getMax() - write.rows()
                        || (later.get(0).rows() >= least && usual.wait(later.get(0)) < 0.5));
        return least - write.rows() >= context.threshold(FLOOR)
                && (double) write.rows() * usual.ratio() < (double) least * Math.min(1, usual.wait(write))
                && Objects.requireNonNullElse(write.commit().rows().net(), 0L) >= 0
                && !write.commit().streamed()
                && !madeUpFor;
    }

    /** A load that refills the table after a removal, or that a later write took back, is no news. */
    private static boolean isLarge(Sized write, Usual usual, RecentHistory history, Context context) {
        long most = usual.rows().getMax();
        return write.rows() - most >= context.threshold(FLOOR) * context.threshold(RATIO)
                && (double) write.rows() > (double) most * usual.ratio() * Math.max(1, usual.wait(write))
                && history.writes().stream()
                        .noneMatch(
                                other -> Objects.requireNonNullElse(other.rows().net(), 0L) * -2 >= write.rows());
    }

    private Draft describe(RecentHistory history, Sized write, Usual usual, Context context) {
        Commit commit = write.commit();
        LongSummaryStatistics range = usual.rows();
        boolean large = write.rows() > range.getMax();
        String size = write.rows() == 0 ? "no rows" : Words.count(write.rows(), "row");
        String expected = (range.getMin() == range.getMax() ? "" : Words.number((double) range.getMin()) + " to ")
                + Words.number((double) range.getMax());
        EarlierVersion before = new EarlierVersion(history, commit);
        Draft draft = draft(
                        history.table(),
                        "A write brought " + size + " to " + history.table().name() + ", against the usual " + expected,
                        "Commit " + RecentHistory.describe(commit) + " is compared with "
                                + Words.count(range.getCount(), "earlier write") + " of its kind"
                                + (usual.seasonal()
                                        ? " at that hour, on the same day of the week or month. "
                                        : ", since too few were made at that hour and weekday. ")
                                + "This is only a suspicion. "
                                + (large
                                        ? "A source that was read again or a join that multiplied rows looks like this, and so does a backfill."
                                        : "A source that was late, or a wrong filter, looks like this, and so does a holiday.")
                                + before.retention())
                .severity(Severity.INFO)
                .confidence(Confidence.POSSIBLE)
                .measure(
                        "rows",
                        (double) write.rows(),
                        "rows",
                        large ? (double) range.getMax() * usual.ratio() : (double) range.getMin() / usual.ratio())
                .remedy(before.compare(
                        "Count the rows, and compare their growth with the source.", "count(*) AS row_count"));
        if (!large) {
            draft.remedy(Remedy.explainOnly("If the source has more rows for that period, load the rest. Unless the job"
                    + " upserts or overwrites, running it again doubles the rows that it did write."));
        } else if (before.isReadable()) {
            draft.remedy(before.keep()).remedy(before.goBack());
        }
        return history.cite(draft, commit, size).remedy(ifMeant(context.threshold(DAYS)));
    }
}
