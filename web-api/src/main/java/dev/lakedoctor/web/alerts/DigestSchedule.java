package dev.lakedoctor.web.alerts;

import dev.lakedoctor.core.evidence.BadInputException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.TemporalAdjusters;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** When the weekly digests are sent. */
record DigestSchedule(
        @DefaultValue("monday") DayOfWeek day,
        @DefaultValue("8") int hour,
        @DefaultValue("UTC") ZoneId zone) {
    DigestSchedule {
        if (hour < 0 || hour > 23) {
            throw new BadInputException("lakedoctor.alerts.digest.hour must be from 0 to 23, not " + hour + ".");
        }
    }

    /** The last time that they were due, up to now. */
    Instant lastDue(Instant now) {
        LocalDate date = now.atZone(zone).toLocalDate().with(TemporalAdjusters.previousOrSame(day));
        Instant due = date.atTime(hour, 0).atZone(zone).toInstant();
        return due.isAfter(now)
                ? date.minusWeeks(1).atTime(hour, 0).atZone(zone).toInstant()
                : due;
    }
}
