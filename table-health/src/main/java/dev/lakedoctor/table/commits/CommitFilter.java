package dev.lakedoctor.table.commits;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.internal.read.TimeParser;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import org.jspecify.annotations.Nullable;

/**
 * Which of a table's commits are wanted. An absent part lets every commit pass.
 *
 * @param since inclusive, as is {@code until}
 * @param partition one or more whole levels of a partition's path
 * @param file a data file's name, or its path
 */
public record CommitFilter(
        @Nullable Instant since,
        @Nullable Instant until,
        @Nullable String partition,
        @Nullable String file) {
    public static final CommitFilter ALL = new CommitFilter(null, null, null, null);

    public CommitFilter {
        if (since != null && until != null && since.isAfter(until)) {
            throw new BadInputException("since (" + since + ") must come before until (" + until + ").");
        }
        partition = partition == null || partition.isBlank() ? null : partition.replaceAll("^/|/$", "");
        file = file == null || file.isBlank() ? null : file.strip();
    }

    /**
     * A filter as it was typed. A date alone is that whole day in UTC, the zone that a history is shown in.
     *
     * @throws BadInputException if a time has no zone, or the two are out of order
     */
    public static CommitFilter parse(
            @Nullable String since, @Nullable String until, @Nullable String partition, @Nullable String file) {
        return new CommitFilter(instant(since, LocalTime.MIN), instant(until, LocalTime.MAX), partition, file);
    }

    private static @Nullable Instant instant(@Nullable String text, LocalTime ofDate) {
        if (text == null || text.isBlank()) {
            return null;
        }
        try {
            return LocalDate.parse(text.strip()).atTime(ofDate).toInstant(ZoneOffset.UTC);
        } catch (DateTimeParseException notADate) {
            return TimeParser.instant(text);
        }
    }

    public boolean covers(Instant time) {
        return (since == null || !time.isBefore(since)) && (until == null || !time.isAfter(until));
    }

    /** Whether only a commit's own files can tell if it passes. */
    public boolean needsFiles() {
        return partition != null || file != null;
    }

    boolean isPartition(String path) {
        return partition != null && ("/" + path + "/").contains("/" + partition + "/");
    }

    /** The table may record a path from its folder and the user give it in full, or the other way round. */
    boolean isFile(String path) {
        if (file == null) {
            return false;
        }
        String given = "/" + file.substring(afterScheme(file));
        String recorded = "/" + path.substring(afterScheme(path));
        return given.endsWith(recorded) || recorded.endsWith(given);
    }

    /** Where a path goes on after its scheme and leading slashes. */
    private static int afterScheme(String path) {
        int at = path.indexOf(":/") + 1;
        while (path.startsWith("/", at)) {
            at++;
        }
        return at;
    }
}
