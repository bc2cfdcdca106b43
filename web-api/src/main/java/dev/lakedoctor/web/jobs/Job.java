package dev.lakedoctor.web.jobs;

import dev.lakedoctor.core.report.RunOutcome;
import dev.lakedoctor.core.report.Verdict;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The runs that share a name, dates and run ids aside, or that an operator has put together.
 *
 * @param verdict of its latest run, or of the worst of them where runs overlap; likewise {@code outcome} and
 *     {@code slower}
 * @param owner absent if no owner rule matches it
 */
public record Job(
        UUID id,
        String name,
        int runs,
        Instant lastRunAt,
        Verdict verdict,
        RunOutcome outcome,
        boolean slower,
        @Nullable String owner) {}
