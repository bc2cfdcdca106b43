package dev.lakedoctor.table.format;

import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.text.Words;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** Reads and restores a table's earlier versions, in its format's own words. A version is named by its commit's id. */
public interface TimeTravel {
    /** What a FROM clause calls the table as it is now. */
    String current();

    /** What a FROM clause calls the table as that commit left it. */
    String at(String version);

    /**
     * The remedy with a query, and with whatever the query needs first.
     *
     * @param versions those that the query names with {@link #at}
     */
    Remedy reading(Remedy remedy, List<String> versions, String query);

    /** An expression for a row's values as one text, without the columns that the format adds. */
    default String rowAsText() {
        return "to_json(struct(*))";
    }

    /** Whether retention has left a version readable, and for how long it will. */
    Availability availability(String version, Instant now);

    /** What keeps retention from ending a version that is still readable. */
    Remedy keep(String version, Instant now);

    /** The disruptive {@code remedy} with the command that makes the version current again, or with why there is none. */
    Remedy goBack(Remedy remedy, String version);

    /** Whether going back also brings back the columns that the table had. */
    default boolean restoresColumns() {
        return true;
    }

    /** Whether two commits with one stream and batch are the same batch. */
    default boolean hasUniqueBatchIds() {
        return true;
    }

    /** Whether a version can be read. {@code reason} says in whole sentences for how long, or why not. */
    record Availability(boolean readable, String reason) {
        public static Availability until(String reason) {
            return new Availability(true, reason);
        }

        public static Availability gone(String reason) {
            return new Availability(false, reason);
        }
    }

    /** When retention lets something happen: "from 2026-03-08T10:00:00Z, in 3 days" or "at any time now". */
    static String from(Instant start, long keepMs, Instant now) {
        Instant end = start.plusMillis(keepMs);
        return end.isAfter(now)
                ? "from " + end.truncatedTo(ChronoUnit.SECONDS) + ", in " + Words.duration(Duration.between(now, end))
                : "at any time now";
    }
}
