package dev.lakedoctor.web.findings;

import dev.lakedoctor.core.text.Labelled;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What came of a change to a job's settings, or to a table, after a finding.
 *
 * @param key that of the tracked finding
 * @param title of the finding before the change
 * @param changedAt the start of the first run, or the time of the first scan, that showed the change
 * @param reason what the outcome rests on, in sentences
 * @param changes those that a remedy names come first
 * @param saving absent where nothing was saved, or the two sides cannot be compared
 */
public record FixResult(
        String findingId,
        String key,
        String title,
        Outcome outcome,
        Instant changedAt,
        String reason,
        List<Change> changes,
        @Nullable Saving saving) {
    /** Whether the change ended the finding. */
    public enum Outcome implements Labelled {
        WORKED,
        DID_NOT_WORK,
        CANNOT_TELL_YET
    }

    /**
     * A setting or a figure of a table. A value is absent where it was not set.
     *
     * @param advised whether one of the finding's remedies names it
     */
    public record Change(
            String name, @Nullable String before, @Nullable String after, boolean advised) {}

    /**
     * What the whole change saves, so findings that one change ended show the same saving. The time, the hours and
     * their price are for each run, and one of them is below zero where it has risen.
     *
     * @param runsPerMonth the job's pace, where it has run for long enough to show one
     * @param monthlyPrice of the hours at that pace, or of the stored bytes
     */
    public record Saving(
            long durationMs,
            double coreHours,
            double memoryGibHours,
            long storedBytes,
            @Nullable Double price,
            @Nullable Double runsPerMonth,
            @Nullable Double monthlyPrice,
            @Nullable String currency) {}

    public FixResult withSaving(@Nullable Saving other) {
        return new FixResult(findingId, key, title, outcome, changedAt, reason, changes, other);
    }
}
