package dev.lakedoctor.core.facts.table.layout;

import dev.lakedoctor.core.internal.masking.Secrets;
import dev.lakedoctor.core.text.Labelled;
import dev.lakedoctor.core.text.Words;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One change to a table's definition, or to what writes it.
 *
 * @param name the column, with a dot before each nested field, or the setting; empty for the other kinds
 * @param before the type, name or value that it had; absent where it had none, as is {@code after}
 */
public record TableChange(
        Kind kind,
        String name,
        @Nullable String before,
        @Nullable String after) {
    private static final int LONGEST_TEXT = 300;

    public TableChange {
        before = before == null ? null : shown(kind, name, before);
        after = after == null ? null : shown(kind, name, after);
        name = Words.clip(Secrets.mask(name), LONGEST_TEXT);
    }

    private static String shown(Kind kind, String name, String value) {
        return Words.clip(kind == Kind.SETTING ? Secrets.maskValue(name, value) : Secrets.mask(value), LONGEST_TEXT);
    }

    /** As a phrase: "dropped column amount (int)". */
    public String describe() {
        String fromTo = " from " + Objects.requireNonNullElse(before, "none") + " to "
                + Objects.requireNonNullElse(after, "none");
        return switch (kind) {
            case COLUMN_DROPPED -> "dropped column " + name + " (" + before + ")";
            case COLUMN_RETYPED -> "changed the type of " + name + fromTo;
            case COLUMN_RENAMED -> "renamed column " + before + " to " + after;
            case COLUMN_ADDED -> "added column " + name + " (" + after + ")";
            case PARTITIONING -> "changed the partitioning" + fromTo;
            case KEY -> "changed the key" + fromTo;
            case INDEX -> "changed the index" + fromTo;
            case FORMAT_VERSION -> "changed the format version" + fromTo;
            case WRITER_VERSION -> "changed the writer version" + fromTo;
            case SETTING ->
                after == null
                        ? "unset " + name
                        : before == null ? "set " + name + " to " + after : "changed " + name + fromTo;
        };
    }

    /** In the order in which a commit lists them. */
    public enum Kind implements Labelled {
        COLUMN_DROPPED,
        COLUMN_RETYPED,
        PARTITIONING,
        /** Iceberg's identifier fields. */
        KEY,
        /** To or from Hudi's bucket index, which shows in the ids of new file groups. */
        INDEX,
        /** Iceberg's format version, or Delta's protocol. */
        FORMAT_VERSION,
        /** The first commit by a version that had not written the table before. */
        WRITER_VERSION,
        COLUMN_RENAMED,
        COLUMN_ADDED,
        SETTING
    }
}
