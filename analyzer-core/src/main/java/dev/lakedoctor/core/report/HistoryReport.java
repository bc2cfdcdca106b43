package dev.lakedoctor.core.report;

import dev.lakedoctor.core.facts.table.layout.Commit;
import dev.lakedoctor.core.text.Labelled;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table's history.
 *
 * @param path as the user gave it
 * @param total how many commits pass the filter, of which {@code commits} may be a part
 * @param commits newest first
 * @param rowsOverTime the table's rows after the commits that pass the filter, oldest first. A long history is thinned
 *     to a few hundred points that keep its highs and lows
 * @param notes what the history lacks, and why any count is an estimate
 */
public record HistoryReport(
        String name,
        String path,
        String format,
        long total,
        List<Entry> commits,
        List<Point> rowsOverTime,
        List<String> notes) {
    public HistoryReport {
        commits = List.copyOf(commits);
        rowsOverTime = List.copyOf(rowsOverTime);
        notes = List.copyOf(notes);
    }

    /** A commit, and the analysed run that made it if one is known. */
    public record Entry(Commit commit, @Nullable RunLink run) {}

    /** {@code rows} is absent where the count is not known. */
    public record Point(
            Instant time, String commit, @Nullable Long rows, boolean exact) {}

    /**
     * The run that made a commit.
     *
     * @param analysisId of the stored analysis; absent on the command line
     * @param operationId the write or table service within the run, where that can be told
     * @param inferred whether neither the table nor the event log records the link
     */
    public record RunLink(
            @Nullable String analysisId,
            @Nullable String applicationId,
            String name,
            @Nullable Integer operationId,
            Basis basis,
            boolean inferred) {}

    /** What ties a commit to a run. */
    public enum Basis implements Labelled {
        /** The commit records the application's id. */
        APPLICATION_ID,
        /** The event log names the commit's instant time. */
        INSTANT_TIME,
        /** It is the only commit made while the run, and no other that is known, wrote to the table. */
        TABLE_AND_TIME
    }
}
