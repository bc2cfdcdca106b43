package dev.lakedoctor.core.report;

import org.jspecify.annotations.Nullable;

/**
 * What a finding wastes: hours in the run that was analysed, or bytes that a table keeps for nothing. The findings
 * without {@code countedIn} share no hour and no byte, so they add up to the report's waste.
 *
 * @param price of the hours, where they have rates
 * @param monthlyStoragePrice of keeping the bytes for a month, where that has a rate
 * @param currency of the prices, if there are any
 * @param countedIn the key of the finding whose waste includes this one's, such as its root cause
 */
public record Waste(
        double coreHours,
        double memoryGibHours,
        long storedBytes,
        @Nullable Double price,
        @Nullable Double monthlyStoragePrice,
        @Nullable String currency,
        @Nullable String countedIn) {}
