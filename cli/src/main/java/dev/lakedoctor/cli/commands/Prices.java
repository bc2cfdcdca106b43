package dev.lakedoctor.cli.commands;

import dev.lakedoctor.core.evidence.Rates;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that put a price on a report's hours and bytes. */
final class Prices {
    @Option(names = "--core-hour-price", paramLabel = "PRICE", description = "What one core costs for an hour.")
    @Nullable
    Double coreHour;

    @Option(
            names = "--memory-gib-hour-price",
            paramLabel = "PRICE",
            description = "What one GiB of memory costs for an hour.")
    @Nullable
    Double memoryGibHour;

    @Option(
            names = "--storage-gib-month-price",
            paramLabel = "PRICE",
            description = "What one GiB on storage costs for a month.")
    @Nullable
    Double storageGibMonth;

    @Option(names = "--currency", paramLabel = "NAME", description = "The label of those prices. Default: USD.")
    String currency = Rates.USUAL_CURRENCY;

    Rates rates() {
        return new Rates(coreHour, memoryGibHour, storageGibMonth, currency);
    }
}
