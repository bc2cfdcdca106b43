package dev.lakedoctor.core.report;

import dev.lakedoctor.core.facts.Phase;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thing that is wrong, or that only looks wrong.
 *
 * @param id the cause, from the catalog
 * @param key the id and its subject: unique in a report, and the same in the next one
 * @param check the name of the check that raised it
 * @param causedBy the key of the finding that this one follows from
 * @param waste null where it wastes nothing that can be measured
 */
public record Finding(
        String id,
        String key,
        String check,
        Severity severity,
        Category category,
        Confidence confidence,
        String title,
        String explanation,
        @Nullable String operation,
        @Nullable Phase phase,
        @Nullable String causedBy,
        @Nullable DataLanded dataLanded,
        @Nullable Retry retry,
        Stake atStake,
        @Nullable Waste waste,
        List<Citation> evidence,
        @Nullable Trace trace,
        List<Measurement> measurements,
        List<Remedy> remedies) {
    Finding withRemedies(List<Remedy> others) {
        return with(waste, others);
    }

    public Finding withWaste(@Nullable Waste value) {
        return with(value, remedies);
    }

    private Finding with(@Nullable Waste wasted, List<Remedy> others) {
        return new Finding(
                id,
                key,
                check,
                severity,
                category,
                confidence,
                title,
                explanation,
                operation,
                phase,
                causedBy,
                dataLanded,
                retry,
                atStake,
                wasted,
                evidence,
                trace,
                measurements,
                others);
    }
}
