package dev.lakedoctor.core.report.run;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one application attempt paid for, used and wasted.
 *
 * @param paidCoreHours of the executors and the driver
 * @param usedCoreHours those in which a task held the core
 * @param driverCoreHours the driver's part of what was paid for; 0 in local mode, where its cores run the tasks
 * @param paidMemoryGibHours of the executors and the driver, with overhead; null where the log does not show their size
 * @param usedMemoryGibHours each executor's peak times its life; null where one that ran a task has no peak in the log
 * @param wastedCoreHours never more than was paid for; likewise {@code wastedMemoryGibHours}
 * @param price of what was paid for, where there are rates
 * @param partial whether the log lacks some of the run, so that it cost at least this
 * @param inputBytes what the listed stages read from sources and caches; likewise {@code inputRecords}
 * @param notes what the figures cover, in sentences
 */
public record RunCost(
        double paidCoreHours,
        double usedCoreHours,
        double driverCoreHours,
        @Nullable Double paidMemoryGibHours,
        @Nullable Double usedMemoryGibHours,
        double wastedCoreHours,
        double wastedMemoryGibHours,
        @Nullable Double price,
        @Nullable Double wastedPrice,
        @Nullable String currency,
        boolean partial,
        long inputBytes,
        long inputRecords,
        List<String> notes) {}
