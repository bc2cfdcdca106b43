package dev.lakedoctor.core.internal.read;

import dev.lakedoctor.core.evidence.BadInputException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;

/** Clocks and zones as users give them, on the command line and to the service. */
public final class TimeParser {
    private TimeParser() {}

    /**
     * A moment with its zone or offset, in ISO 8601 or as SQL and Git print one. One without is refused, since any guess could be hours out.
     *
     * @throws BadInputException if the text is no such moment
     */
    public static Instant instant(String text) {
        try {
            return ZonedDateTime.parse(text.strip()
                            .replaceFirst("^(\\d{4}-\\d\\d-\\d\\d) ", "$1T")
                            .replaceFirst(" ?UTC$", "Z")
                            .replaceFirst("(:\\d\\d(?:\\.\\d{1,9})?) ?([+-]\\d\\d):?(\\d\\d)$", "$1$2:$3"))
                    .toInstant();
        } catch (DateTimeException failure) {
            throw new BadInputException("'" + text + "' is not a time with a zone, such as 2026-12-25T20:00:00Z.");
        }
    }

    /**
     * A length of time, such as {@code 90s}, {@code 45m} or {@code 1h30m}.
     *
     * @throws BadInputException if the text is none
     */
    public static Duration span(String text) {
        try {
            Duration span = Duration.parse("PT" + text.replace(" ", "").replace("min", "m"));
            if (!span.isNegative() && span.toDays() < Integer.MAX_VALUE) {
                return span;
            }
        } catch (DateTimeException noSpan) {
            // It is refused below.
        }
        throw new BadInputException("'" + text + "' is not a length of time, such as 90s, 45m or 1h30m.");
    }

    /**
     * A zone by its name or offset.
     *
     * @throws BadInputException if there is no such zone
     */
    public static ZoneId zone(String text) {
        try {
            return ZoneId.of(text.strip());
        } catch (DateTimeException failure) {
            throw new BadInputException("'" + text + "' is not a time zone, such as America/Los_Angeles or +05:30.");
        }
    }
}
