package dev.lakedoctor.core.facts.table.layout;

import dev.lakedoctor.core.text.Labelled;
import dev.lakedoctor.core.text.Words;
import org.jspecify.annotations.Nullable;

/**
 * The size that a table's files are meant to have.
 *
 * @param setting the property that sets it, where the format has one
 */
public record TargetSize(long bytes, Basis basis, @Nullable String setting) {
    private static final long NEVER_SMALL = 32L << 20;

    public TargetSize {
        if (bytes <= 0) {
            throw new IllegalArgumentException("a target size must be above 0 bytes, not " + bytes);
        }
    }

    /**
     * A file is small under this many bytes: a quarter of the target and at most 32 MiB, rounded down to a power of two
     * so that a histogram counts such files exactly.
     */
    public long smallBelow() {
        return Long.highestOneBit(Math.max(1, Math.min(NEVER_SMALL, bytes / 4)));
    }

    /** How many files of this size it takes to hold {@code totalBytes}: at least one. */
    public long filesFor(long totalBytes) {
        return Math.max(1, (totalBytes + bytes - 1) / bytes);
    }

    /** Such as "128 MiB (the default of delta.targetFileSize)". */
    public String describe() {
        String origin = switch (basis) {
            case GIVEN -> setting == null ? "as given" : setting + ", as given";
            case TABLE -> "the table's " + (setting == null ? "own" : setting);
            case INFERRED -> "inferred from the table's history";
            case DEFAULT -> setting == null ? "the default" : "the default of " + setting;
        };
        return Words.bytes(bytes) + " (" + origin + ")";
    }

    /** Where the figure came from. */
    public enum Basis implements Labelled {
        /** From the user: a writer's settings, or a flag. */
        GIVEN,
        /** From the table's own properties. */
        TABLE,
        /** From what the table's commits and plans show. */
        INFERRED,
        DEFAULT
    }
}
