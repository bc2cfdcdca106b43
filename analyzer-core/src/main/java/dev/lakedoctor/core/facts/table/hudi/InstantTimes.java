package dev.lakedoctor.core.facts.table.hudi;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Optional;

/** Instant times as dates. Hudi's own parser applies the zone of the JVM that reads, which is seldom the writer's. */
public final class InstantTimes {
    private static final int SECONDS_LENGTH = 14;
    private static final int MILLIS_LENGTH = 17;
    private static final int EARLIEST_YEAR = 2000;

    private InstantTimes() {}

    /** The writer's wall clock. The runs of zeros that stand for a bootstrap or an index's creation give nothing. */
    public static Optional<LocalDateTime> local(String time) {
        if (time.length() < SECONDS_LENGTH) {
            return Optional.empty();
        }
        try {
            int millis = time.length() < MILLIS_LENGTH ? 0 : part(time, SECONDS_LENGTH, MILLIS_LENGTH);
            LocalDateTime local = LocalDateTime.of(
                    part(time, 0, 4),
                    part(time, 4, 6),
                    part(time, 6, 8),
                    part(time, 8, 10),
                    part(time, 10, 12),
                    part(time, 12, SECONDS_LENGTH),
                    millis * 1_000_000);
            return local.getYear() < EARLIEST_YEAR ? Optional.empty() : Optional.of(local);
        } catch (DateTimeException | NumberFormatException noDate) {
            return Optional.empty();
        }
    }

    public static Optional<Instant> moment(String time, WriterZone zone) {
        return local(time).map(local -> local.atZone(ZoneId.of(zone.id())).toInstant());
    }

    private static int part(String time, int from, int to) {
        return Integer.parseInt(time, from, to, 10);
    }
}
