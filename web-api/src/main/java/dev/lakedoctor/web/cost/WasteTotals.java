package dev.lakedoctor.web.cost;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What the runs of a period paid for, used and wasted.
 *
 * @param runs those whose cost is known
 * @param pendingRuns those that an earlier release stored, and that are being judged again. They are in no figure yet
 * @param uncostedRuns those whose log shows no executors, or whose analysis expired before costs were kept. They are in
 *     no figure
 * @param partialRuns those that are running or whose log lacks parts, which count as far as their logs go
 * @param paidMemoryGibHours of all but the {@code runsWithoutMemory}, whose logs do not show their size
 * @param usedMemoryGibHours of the {@code runsWithMemoryUse}, whose logs have peaks; absent if there are none
 * @param price of what was paid for, at today's rates
 */
public record WasteTotals(
        Instant since,
        long runs,
        long pendingRuns,
        long uncostedRuns,
        long partialRuns,
        long runsWithoutMemory,
        long runsWithMemoryUse,
        double paidCoreHours,
        double usedCoreHours,
        double paidMemoryGibHours,
        @Nullable Double usedMemoryGibHours,
        @Nullable Double price,
        WasteRow waste) {}
