package dev.lakedoctor.web.findings;

import dev.lakedoctor.core.text.Labelled;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The table or job whose findings are remembered. */
public record Subject(Kind kind, UUID id, String name) {
    /** What it is. */
    public enum Kind implements Labelled {
        TABLE,
        JOB
    }

    @Nullable
    UUID idIf(Kind wanted) {
        return kind == wanted ? id : null;
    }
}
