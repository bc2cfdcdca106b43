package dev.lakedoctor.core.facts.log;

import dev.lakedoctor.core.text.Labelled;
import java.util.List;

/**
 * One record of a log with its trace, masked and bounded. Of records that differ only in their numbers it is the last.
 *
 * @param count how many such records there were
 * @param firstSeenLine where the first of them began
 */
public record LogEntry(Weight weight, long count, long firstSeenLine, List<Line> lines) {

    public LogEntry {
        lines = List.copyOf(lines);
        if (lines.isEmpty()) {
            throw new IllegalArgumentException("a log entry has a line");
        }
    }

    public long startLine() {
        return lines.get(0).number();
    }

    /** A line as the JVM printed it, and the line of the file that held it. */
    public record Line(long number, String text) {}

    /** How much a record says about the job's fate, from least to most. */
    public enum Weight implements Labelled {
        /** Logged below the level of a warning. */
        NOTE,
        /** A warning with no exception. */
        WARNING,
        /** An exception logged as a warning, as is a task that may be tried again. */
        CAUGHT,
        /** Logged as an error. */
        ERROR,
        /** An exception printed outside any record, as a pasted trace is. */
        PRINTED,
        /** A Spark job, stream or ingest gave up. */
        JOB_FAILED,
        /** Nothing caught it: it ended the program. */
        UNCAUGHT;

        public boolean reaches(Weight other) {
            return compareTo(other) >= 0;
        }
    }
}
