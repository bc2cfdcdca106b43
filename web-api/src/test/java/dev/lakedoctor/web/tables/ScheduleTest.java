package dev.lakedoctor.web.tables;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lakedoctor.core.evidence.BadInputException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ScheduleTest {
    private static final Instant NOW = Instant.parse("2026-03-02T10:00:00Z");
    private static final Duration SPREAD = Duration.ofMinutes(1);

    @Test
    void tablesLieEvenlyOverAnIntervalAndKeepTheirPlaces() {
        Schedule hourly = Schedule.parse("1h");
        int[] byQuarter = new int[4];
        for (int i = 0; i < 1000; i++) {
            Instant next = hourly.next(NOW, table(i), SPREAD).orElseThrow();
            byQuarter[(int) (Duration.between(NOW, next).toMinutes() / 15)]++;
            assertThat(hourly.next(next.plusSeconds(7), table(i), SPREAD)).contains(next.plus(Duration.ofHours(1)));
            assertThat(hourly.first(NOW, table(i), SPREAD).orElseThrow()).isBetween(NOW, NOW.plus(SPREAD));
        }
        assertThat(IntStream.of(byQuarter)).allMatch(count -> count > 200);
    }

    @Test
    void tablesOfOneCronLineStartWithinTheSpreadOnceEach() {
        Schedule nightly = Schedule.parse("CRON_TZ=Asia/Tokyo 0  3 * * *");
        Instant three = Instant.parse("2026-03-02T18:00:00Z");
        Set<Instant> starts = new HashSet<>();
        for (int i = 0; i < 100; i++) {
            Instant next = nightly.next(NOW, table(i), SPREAD).orElseThrow();
            assertThat(next).isBetween(three, three.plus(SPREAD));
            assertThat(nightly.next(next, table(i), SPREAD)).contains(next.plus(Duration.ofDays(1)));
            starts.add(next);
        }
        assertThat(starts).hasSizeGreaterThan(90);
    }

    @Test
    void everyFormIsReadAndTheRestRefused() {
        for (String text : List.of("15m", "PT6H", " 1 D ", "@hourly", "*/5 * * * *", "0 0 3 * * MON")) {
            assertThat(Schedule.parse(text).next(NOW, table(0), SPREAD)).isPresent();
        }
        assertThat(Schedule.parse("Manual").first(NOW, table(0), SPREAD)).isEmpty();
        for (String text : List.of("15", "0s", "Pause", "0 0 30 2 *", "61 * * * *", "99999999999999999999d")) {
            assertThatThrownBy(() -> Schedule.parse(text)).as(text).isInstanceOf(BadInputException.class);
        }
    }

    private static UUID table(int number) {
        return UUID.nameUUIDFromBytes(("table " + number).getBytes(UTF_8));
    }
}
