package dev.lakedoctor.core.report;

import dev.lakedoctor.core.text.Labelled;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one rule made of one subject.
 *
 * @param subject the run or table, where there was one
 * @param needs what a check that was not made lacked
 * @param detail what a clear check saw, or how an errored one failed
 * @param measurements of a clear check; those of one that fired are in its findings
 */
public record Check(
        String name,
        @Nullable String subject,
        Result outcome,
        @Nullable String needs,
        @Nullable String detail,
        List<Measurement> measurements) {
    public Check(
            String name, @Nullable String subject, Result outcome, @Nullable String needs, @Nullable String detail) {
        this(name, subject, outcome, needs, detail, List.of());
    }

    /** How a check came out. */
    public enum Result implements Labelled {
        FIRED,
        CLEAR,
        NOT_CHECKED,
        ERRORED
    }
}
