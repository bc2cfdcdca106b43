package dev.lakedoctor.core.facts;

import dev.lakedoctor.core.internal.masking.Secrets;
import dev.lakedoctor.core.internal.masking.SourceNames;
import dev.lakedoctor.core.text.Labelled;
import org.jspecify.annotations.Nullable;

/**
 * What became of one file or folder that the user gave.
 *
 * @param kind what it was read as
 * @param note why it was not read, or what to know of the reading
 */
public record Input(
        String name,
        Status status,
        @Nullable String kind,
        @Nullable String note) {
    public Input {
        name = SourceNames.shown(name);
        note = note == null ? null : Secrets.mask(note);
    }

    /** Whether it was read. A skipped file is no evidence; an unreadable one may have been. */
    public enum Status implements Labelled {
        READ,
        SKIPPED,
        UNREADABLE
    }
}
