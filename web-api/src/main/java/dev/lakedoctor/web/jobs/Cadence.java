package dev.lakedoctor.web.jobs;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * When a job usually starts, learned from its starts alone. A job is regular if its runs come at one interval, or at
 * the same times every week, which covers weekdays, office hours and several times a day. Every doubt lengthens the
 * wait. Times are seconds since the epoch.
 */
final class Cadence {
    private static final long MINUTE = 60;
    private static final long HOUR = 60 * MINUTE;
    private static final long DAY = 24 * HOUR;
    private static final long WEEK = 7 * DAY;

    /** Until every day of the week has been seen, any of them may be a day off. */
    private static final long SHORTEST_HISTORY = WEEK + 3 * HOUR;

    private static final int WEEKS_COMPARED = 4;

    /** How far apart the same run may be in two weeks: a change of the clocks, and a slow start. */
    private static final long SAME_RUN = 90 * MINUTE;

    /** Applications this close together can be one run, which is retried or has several parts. */
    private static final long BURST = 20 * MINUTE;

    private final long[] starts;
    private final long[] gaps;
    private final long median;
    private final long grace;
    private final List<ZoneRules> clocks;

    /** The longest of the gaps that are on time, or 0 if it has no one interval. */
    private final long interval;

    /** How much its starts wander, if it is regular. */
    private final OptionalLong jitter;

    private Cadence(long[] starts, Duration grace, List<ZoneRules> clocks) {
        this.starts = starts;
        this.grace = grace.toSeconds();
        this.clocks = clocks;
        gaps = IntStream.range(1, starts.length)
                .mapToLong(at -> starts[at] - starts[at - 1])
                .toArray();
        median = quantile(gaps, 0.5);
        long tolerance = median < 6 * DAY ? Math.min(median / 8, SAME_RUN) : median / 8;
        long[] onTime = Arrays.stream(gaps)
                .filter(gap -> Math.abs(gap - median) <= tolerance)
                .toArray();
        boolean even = onTime.length >= (median < 6 * DAY ? 7 : 4) && onTime.length >= 0.78 * gaps.length;
        interval = even ? quantile(onTime, 1) : 0;
        jitter = even
                ? OptionalLong.of(quantile(
                        Arrays.stream(onTime).map(gap -> Math.abs(gap - median)).toArray(), 0.9))
                : clocks.stream()
                        .flatMapToLong(clock -> weeklyJitter(clock).stream())
                        .min();
    }

    /**
     * Nothing, if the job is not regular.
     *
     * @param started in any order
     * @param grace the least that a run may be late
     */
    static Optional<Cadence> of(Collection<Instant> started, Duration grace) {
        long[] all = started.stream()
                .mapToLong(Instant::getEpochSecond)
                .sorted()
                .distinct()
                .toArray();
        if (!isEnough(all)) {
            return Optional.empty();
        }
        List<ZoneRules> clocks =
                clocks(all[all.length - 1] - (WEEKS_COMPARED + 1) * WEEK, all[all.length - 1] + 5 * WEEK);
        return Stream.of(firstOfEachBurst(all), all)
                .filter(Cadence::isEnough)
                .map(starts -> new Cadence(starts, grace, clocks))
                .filter(cadence -> cadence.jitter.isPresent() && cadence.keptItsTimes())
                .findFirst();
    }

    /** When the next run is due. A run that lasts past that time can make a scheduler skip or delay the next. */
    Due next(Instant lastEnd) {
        long last = starts[starts.length - 1];
        long end = lastEnd.getEpochSecond();
        long usual = last + usualWait(last);
        long expected = end < usual ? usual : end + usualWait(end);
        return new Due(Instant.ofEpochSecond(expected), Instant.ofEpochSecond(deadline(last, expected)));
    }

    private static boolean isEnough(long[] starts) {
        return starts.length >= 5 && starts[starts.length - 1] - starts[0] >= SHORTEST_HISTORY;
    }

    /** Nothing if they are no bursts: a job that starts every few minutes, or people at work. */
    private static long[] firstOfEachBurst(long[] starts) {
        LongStream.Builder firsts = LongStream.builder().add(starts[0]);
        long first = starts[0];
        for (int at = 1; at < starts.length; at++) {
            if (starts[at] - starts[at - 1] > BURST) {
                first = starts[at];
                firsts.add(first);
            } else if (starts[at] - first > HOUR) {
                return new long[0];
            }
        }
        return firsts.build().toArray();
    }

    /** Present if, by this clock, nearly all recent runs have a counterpart a week before and a week after. */
    private OptionalLong weeklyJitter(ZoneRules clock) {
        long since = starts[starts.length - 1] - WEEKS_COMPARED * WEEK - SAME_RUN;
        long[] local = Arrays.stream(starts)
                .filter(start -> start >= since)
                .map(start ->
                        start + clock.getOffset(Instant.ofEpochSecond(start)).getTotalSeconds())
                .sorted()
                .toArray();
        long tolerance = Math.min(median / 6, BURST);
        long first = local[0] - tolerance;
        long last = local[local.length - 1] + tolerance;
        long[] distances = Arrays.stream(local)
                .flatMap(start -> LongStream.of(start - WEEK, start + WEEK))
                .filter(time -> time >= first && time <= last)
                .map(time -> distance(local, time))
                .toArray();
        long[] near = Arrays.stream(distances)
                .filter(distance -> distance <= tolerance)
                .toArray();
        return last - first >= 2 * WEEK && near.length >= 10 && near.length >= 0.8 * distances.length
                ? OptionalLong.of(quantile(near, 0.9))
                : OptionalLong.empty();
    }

    /** Whether it would seldom have been called late before, and not in its last runs, which may begin a new schedule. */
    private boolean keptItsTimes() {
        int[] late = IntStream.range(0, gaps.length)
                .filter(at -> gaps[at] > grace && wasLate(at))
                .toArray();
        // A short history cannot tell one outage from a job that skips runs at will.
        int outages = starts[gaps.length] - starts[0] < WEEKS_COMPARED * WEEK ? 0 : gaps.length < 100 ? 1 : 2;
        return late.length <= outages && Arrays.stream(late).allMatch(at -> at < gaps.length - 3);
    }

    /** A gap of the first week has no earlier week to go by, so it is compared with the next once that is known. */
    private boolean wasLate(int at) {
        long start = starts[at];
        if (start - starts[0] >= WEEK - SAME_RUN) {
            return starts[at + 1] > deadline(start, start + usualWait(start));
        }
        long last = starts[gaps.length];
        long wait = Math.max(interval, longestGapAround(start + WEEK, SAME_RUN, last));
        return start + WEEK + SAME_RUN < last && starts[at + 1] > deadline(start, start + wait);
    }

    /** The longest that it took to start again at this time of the week, or paused for days at this time of the month. */
    private long usualWait(long after) {
        long wait = interval;
        for (int weeks = 1; weeks <= WEEKS_COMPARED; weeks++) {
            wait = Math.max(wait, longestGapAround(after - weeks * WEEK, SAME_RUN, after));
        }
        for (int months = 1; months <= 2; months++) {
            long then = Instant.ofEpochSecond(after)
                    .atZone(ZoneOffset.UTC)
                    .minusMonths(months)
                    .toEpochSecond();
            long pause = longestGapAround(then, SAME_RUN, after);
            // Months differ in length.
            wait = pause > Math.max(5 * DAY, 2 * median) ? Math.max(wait, pause + 3 * DAY) : wait;
        }
        return wait;
    }

    /** A gap that starts about then counts whole, and one that started before counts from then on. */
    private long longestGapAround(long time, long margin, long knownUntil) {
        long longest = 0;
        for (int at = Math.max(0, firstFrom(starts, time - margin) - 1);
                at < gaps.length && starts[at] <= time + margin;
                at++) {
            long end = Math.min(starts[at + 1], knownUntil);
            longest = Math.max(longest, end - (starts[at] < time - margin ? time : starts[at]));
        }
        return longest;
    }

    /** The scheduler's time zone is not known, so an hour is added whenever any clock is about to change or just has. */
    private long deadline(long last, long expected) {
        long deadline = expected + Math.max(grace, median / 24) + 2 * jitter.orElse(0);
        Instant from = Instant.ofEpochSecond(last - WEEK);
        boolean clocksChange = clocks.stream()
                .map(clock -> clock.nextTransition(from))
                .anyMatch(change -> change != null && change.toEpochSecond() <= deadline + DAY);
        return clocksChange ? deadline + HOUR : deadline;
    }

    /** UTC, and one time zone for each day on which clocks change in this period. */
    private static List<ZoneRules> clocks(long from, long to) {
        Map<List<Long>, ZoneRules> distinct = new LinkedHashMap<>(Map.of(List.of(), ZoneOffset.UTC.getRules()));
        for (String zone : new TreeSet<>(ZoneId.getAvailableZoneIds())) {
            ZoneRules rules = ZoneId.of(zone).getRules();
            ZoneOffsetTransition change = rules.nextTransition(Instant.ofEpochSecond(from));
            if (change != null && change.toEpochSecond() < to) {
                distinct.putIfAbsent(
                        List.of(
                                change.toEpochSecond() / DAY,
                                change.getDuration().toSeconds()),
                        rules);
            }
        }
        return List.copyOf(distinct.values());
    }

    private static long distance(long[] sorted, long time) {
        int at = firstFrom(sorted, time);
        return Math.min(
                at < sorted.length ? sorted[at] - time : Long.MAX_VALUE,
                at > 0 ? time - sorted[at - 1] : Long.MAX_VALUE);
    }

    private static int firstFrom(long[] sorted, long time) {
        int at = Arrays.binarySearch(sorted, time);
        return at < 0 ? -at - 1 : at;
    }

    private static long quantile(long[] values, double share) {
        long[] sorted = Arrays.stream(values).sorted().toArray();
        return sorted[Math.min(sorted.length - 1, (int) (sorted.length * share))];
    }

    /** A run that has not started by the deadline is missed. */
    record Due(Instant expected, Instant deadline) {}
}
