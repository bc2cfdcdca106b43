package dev.lakedoctor.core.evidence;

import org.jspecify.annotations.Nullable;

/**
 * What the operator pays. A price is given only where one of its rates is.
 *
 * @param coreHour for one core, for an hour
 * @param memoryGibHour for one GiB of memory, for an hour
 * @param storageGibMonth for one GiB on storage, for a month
 * @param currency only a label: nothing is converted
 */
public record Rates(
        @Nullable Double coreHour,
        @Nullable Double memoryGibHour,
        @Nullable Double storageGibMonth,
        String currency) {
    public static final String USUAL_CURRENCY = "USD";
    public static final Rates NONE = new Rates(null, null, null, USUAL_CURRENCY);

    private static final double HIGHEST = 1e9;
    private static final int LONGEST_CURRENCY = 8;
    private static final double GIB = 1L << 30;

    public Rates {
        check("a core-hour", coreHour);
        check("a GiB-hour of memory", memoryGibHour);
        check("a GiB-month of storage", storageGibMonth);
        boolean plain = !currency.isEmpty() && currency.length() <= LONGEST_CURRENCY;
        for (int at = 0; at < currency.length(); at++) {
            char next = currency.charAt(at);
            plain &= Character.isLetter(next) || Character.getType(next) == Character.CURRENCY_SYMBOL;
        }
        if (!plain) {
            throw new BadInputException("The currency must be up to " + LONGEST_CURRENCY
                    + " letters or currency signs, such as USD, not '" + currency + "'.");
        }
    }

    /** Whether any price can be given. */
    public boolean any() {
        return coreHour != null || memoryGibHour != null || storageGibMonth != null;
    }

    /** Null if neither has a rate. Where only one has, it is taken to pay for the other too. */
    public @Nullable Double compute(double coreHours, double memoryGibHours) {
        if (coreHour == null && memoryGibHour == null) {
            return null;
        }
        return coreHours * (coreHour == null ? 0 : coreHour)
                + memoryGibHours * (memoryGibHour == null ? 0 : memoryGibHour);
    }

    /** The price of keeping that many bytes for a month, or null without a rate. */
    public @Nullable Double storage(long bytes) {
        return storageGibMonth == null ? null : (double) bytes / GIB * storageGibMonth;
    }

    private static void check(String unit, @Nullable Double rate) {
        if (rate != null && !(rate >= 0 && rate <= HIGHEST)) {
            throw new BadInputException(
                    "The price of " + unit + " must be a number from 0 to a billion, not " + rate + ".");
        }
    }
}
