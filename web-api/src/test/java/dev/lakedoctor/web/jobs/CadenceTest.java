package dev.lakedoctor.web.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.scheduling.support.CronExpression;

/** Schedules are played run by run, across the weeks in which America and Europe change their clocks. */
class CadenceTest {
    private static final Duration GRACE = Duration.ofMinutes(30);
    private static final Instant SPRING = Instant.parse("2026-02-03T00:00:00Z");
    private static final Instant AUTUMN = Instant.parse("2026-09-17T00:00:00Z");
    private static final Instant SUMMER = Instant.parse("2026-06-01T00:00:00Z");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 0 4 * * *          | UTC              | 70  | 9   | 4
            0 0 4 * * *          | America/New_York | 70  | 9   | 6
            0 30 6 * * MON-FRI   | Europe/Berlin    | 70  | 16  | 6
            0 0 22 * * SUN-THU   | Australia/Sydney | 70  | 16  | 6
            0 0 5,9,17 * * *     | America/Chicago  | 60  | 16  | 4
            0 0 8-18 * * MON-FRI | Europe/London    | 60  | 9   | 64
            0 15 */2 * * *       | America/Denver   | 60  | 9   | 5
            0 0 7 * * MON,THU    | Europe/Paris     | 100 | 32  | 8
            0 0 7 * * SUN        | America/New_York | 100 | 30  | 14
            0 0 3 */2 * *        | UTC              | 100 | 20  | 30
            0 0 3 1 * *          | UTC              | 400 | 160 | 260
            """)
    void aJobThatKeepsItsScheduleIsNeverLateAndOneThatStopsSoonIs(
            String cron, ZoneId zone, int days, int learnedAfter, int hoursToNotice) {
        for (Instant from : List.of(SPRING, AUTUMN)) {
            List<Instant> starts = runs(cron, zone, from, days);
            for (int next = 1; next < starts.size(); next++) {
                Optional<Instant> deadline = deadline(starts.subList(0, next));
                Instant start = starts.get(next);
                deadline.ifPresent(time -> assertThat(time).isAfter(start));
                if (starts.get(next - 1).isAfter(from.plus(Duration.ofDays(learnedAfter)))) {
                    assertThat(deadline).as("before " + start).isPresent();
                    assertThat(deadline.get()).isBefore(start.plus(Duration.ofHours(hoursToNotice)));
                }
            }
        }
    }

    @Test
    void aDailyJobHasAnHourAndAFrequentOneTheGrace() {
        List<Instant> daily = runs("0 0 4 * * *", ZoneOffset.UTC, SUMMER, 20);
        assertThat(deadline(daily).orElseThrow()).isBetween("2026-06-21T05:00:00Z", "2026-06-21T05:10:00Z");
        List<Instant> frequent = runs("0 */10 * * * *", ZoneOffset.UTC, SUMMER, 20);
        assertThat(deadline(frequent).orElseThrow()).isBetween("2026-06-21T00:30:00Z", "2026-06-21T00:45:00Z");
    }

    @Test
    void anIntervalNeedNotDivideTheWeek() {
        List<Instant> starts = IntStream.range(0, 50)
                .mapToObj(run -> SUMMER.plus(Duration.ofHours(5L * run)))
                .toList();
        assertThat(deadline(starts)).contains(SUMMER.plus(Duration.ofHours(250)).plus(GRACE));
    }

    @Test
    void nothingIsExpectedBeforeEveryDayOfTheWeekWasSeen() {
        assertThat(deadline(runs("0 */10 * * * *", ZoneOffset.UTC, SUMMER, 5))).isEmpty();
    }

    @Test
    void retriesRunsByHandAndOneOutageDoNotHideTheSchedule() {
        List<Instant> starts = new ArrayList<>(runs("0 0,5,10 4 * * *", ZoneOffset.UTC, SUMMER, 30));
        starts.removeIf(start -> start.toString().startsWith("2026-06-12"));
        starts.add(Instant.parse("2026-06-18T15:12:00Z"));
        assertThat(deadline(starts).orElseThrow()).isBetween("2026-07-01T04:30:00Z", "2026-07-01T06:00:00Z");
    }

    @Test
    void aJobWhoseScheduleHasChangedIsLateOnlyOnce() {
        List<Instant> starts = new ArrayList<>(runs("0 0 * * * *", ZoneOffset.UTC, SUMMER, 20));
        assertThat(timesLate(starts, runs("0 0 12 * * *", ZoneOffset.UTC, SUMMER.plus(Duration.ofDays(20)), 90)))
                .isEqualTo(1);
    }

    @Test
    void aPauseThatComesEveryMonthIsLearned() {
        List<Instant> starts = runs("0 0 4 1-12 * *", ZoneOffset.UTC, SUMMER, 150);
        assertThat(timesLate(new ArrayList<>(starts.subList(0, 13)), starts.subList(13, starts.size())))
                .isZero();
    }

    @Test
    void aRunThatOutlastsTheNextStartPutsItOff() {
        List<Instant> starts = runs("0 0 * * * *", ZoneOffset.UTC, SUMMER, 10);
        Instant end = starts.get(starts.size() - 1).plus(Duration.ofHours(5));
        assertThat(Cadence.of(starts, GRACE).orElseThrow().next(end).expected()).isAfter(end);
    }

    @ParameterizedTest
    @CsvSource({"0.3, 0, 24", "1, 9, 17", "3, 9, 17", "12, 9, 17", "12, 0, 24"})
    void runsAtRandomTimesAreNeverLate(double perDay, int fromHour, int toHour) {
        Random random = new Random(1);
        for (int job = 0; job < 5; job++) {
            List<Instant> starts = IntStream.range(0, (int) (40 * perDay))
                    .mapToObj(run -> SUMMER.plus(Duration.ofDays(random.nextInt(40)))
                            .plusSeconds(random.nextInt(3600 * fromHour, 3600 * toHour)))
                    .sorted()
                    .toList();
            assertThat(timesLate(new ArrayList<>(), starts)).isZero();
            assertThat(deadline(starts)).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({"3", "10"})
    void aJobThatHasSkippedADayInItsFirstWeeksMaySkipAnother(int skipped) {
        List<Instant> starts = new ArrayList<>(runs("0 0 4 * * *", ZoneOffset.UTC, SUMMER, 20));
        starts.remove(skipped);

        assertThat(deadline(starts)).isEmpty();
    }

    private static int timesLate(List<Instant> known, List<Instant> coming) {
        int late = 0;
        for (Instant start : coming) {
            late += deadline(known).filter(start::isAfter).isPresent() ? 1 : 0;
            known.add(start);
        }
        return late;
    }

    private static Optional<Instant> deadline(List<Instant> starts) {
        return Cadence.of(starts, GRACE)
                .map(cadence -> cadence.next(Collections.max(starts)).deadline());
    }

    /** Each starts up to a minute after its time. */
    private static List<Instant> runs(String cron, ZoneId zone, Instant from, int days) {
        CronExpression schedule = CronExpression.parse(cron);
        Random random = new Random(2);
        return Stream.iterate(schedule.next(from.atZone(zone)), schedule::next)
                .map(ZonedDateTime::toInstant)
                .takeWhile(from.plus(Duration.ofDays(days))::isAfter)
                .map(start -> start.plusSeconds(random.nextInt(60)))
                .toList();
    }
}
