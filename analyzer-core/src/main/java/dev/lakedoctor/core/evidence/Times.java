package dev.lakedoctor.core.evidence;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;

/** Clocks and zones as users give them, on the command line and to the service. */
public final class Times {
    private Times() {}

    /**
     * A moment with its zone or offset. One without is refused, since any guess could be hours out.
     *
     * @throws BadInputException if the text is no such moment
     */
    public static Instant instant(String text) {
        try {
            return java.time.ZonedDateTime.parse(text.strip()).toInstant();
        } catch (DateTimeException failure) {
            throw new BadInputException("'" + text + "' is not a time with a zone, such as 2026-12-25T20:00:00Z.");
        }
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
