package dev.lakedoctor.core.internal.render;

import dev.lakedoctor.core.report.RunSummary;
import dev.lakedoctor.core.report.Waste;
import dev.lakedoctor.core.report.run.RunCost;
import dev.lakedoctor.core.text.Words;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the formats for people say of a run's cost and a finding's waste. */
final class CostWords {
    private static final String UNKNOWN = "unknown";

    private CostWords() {}

    static Section section(RunSummary run) {
        RunCost cost = run.cost();
        if (cost == null) {
            return new Section("Cost", List.of("Unknown, because the log does not show the run's executors."));
        }
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("Resource", "Paid for", "Used", "Wasted"));
        rows.add(List.of(
                "Core-hours",
                Words.figure(cost.paidCoreHours()),
                Words.figure(cost.usedCoreHours()),
                Words.figure(cost.wastedCoreHours())));
        rows.add(List.of(
                "Memory, GiB-hours",
                figure(cost.paidMemoryGibHours()),
                figure(cost.usedMemoryGibHours()),
                cost.paidMemoryGibHours() == null ? UNKNOWN : Words.figure(cost.wastedMemoryGibHours())));
        if (cost.price() != null && cost.wastedPrice() != null && cost.currency() != null) {
            rows.add(List.of(
                    "Price",
                    Words.price(cost.price(), cost.currency()),
                    "",
                    Words.price(cost.wastedPrice(), cost.currency())));
        }
        return new Section("Cost", cost.notes(), rows);
    }

    /** Such as "3.2 core-hours and 14 GiB-hours of memory in this run (0.21 USD)". */
    static String waste(Waste waste) {
        List<String> hours = new ArrayList<>();
        if (waste.coreHours() > 0) {
            hours.add(Words.figure(waste.coreHours()) + " core-hours");
        }
        if (waste.memoryGibHours() > 0) {
            hours.add(Words.figure(waste.memoryGibHours()) + " GiB-hours of memory");
        }
        List<String> parts = new ArrayList<>();
        if (!hours.isEmpty()) {
            parts.add(String.join(" and ", hours) + " in this run" + price(waste.price(), waste, ""));
        }
        if (waste.storedBytes() > 0) {
            parts.add(Words.bytes(waste.storedBytes()) + " of storage"
                    + price(waste.monthlyStoragePrice(), waste, " a month"));
        }
        return String.join(", and ", parts)
                + (waste.countedIn() == null
                        ? ""
                        : ", counted under " + waste.countedIn().split("@", 2)[0]);
    }

    private static String price(@Nullable Double price, Waste waste, String period) {
        return price == null || waste.currency() == null
                ? ""
                : " (" + Words.price(price, waste.currency()) + period + ")";
    }

    private static String figure(@Nullable Double value) {
        return value == null ? UNKNOWN : Words.figure(value);
    }
}
