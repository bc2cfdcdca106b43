package dev.lakedoctor.core.facts.table.hudi;

import dev.lakedoctor.core.text.Labelled;
import java.time.Duration;

/**
 * The zone that instant times were read in. Hudi writes them in the writer's zone and seldom records which that is.
 *
 * @param id a zone's name, or an offset such as {@code -08:00}
 */
public record WriterZone(String id, Basis basis) {
    /** How the zone is known. */
    public enum Basis implements Labelled {
        GIVEN(0),
        /** From {@code hoodie.table.timeline.timezone}. */
        TABLE_PROPERTY(0),
        /** From the gap between instant times and their files' modification times. */
        FILE_TIMES(0),
        /** From the two dates atop {@code hoodie.properties}. Daylight saving may have changed since. */
        PROPERTIES_HEADER(1),
        /** Nothing tells, so UTC stands in. The furthest zone behind it is twelve hours away. */
        ASSUMED(12);

        private final int doubtHours;

        Basis(int doubtHours) {
            this.doubtHours = doubtHours;
        }

        /** How much younger an instant may be than it reads. */
        public Duration doubt() {
            return Duration.ofHours(doubtHours);
        }
    }
}
