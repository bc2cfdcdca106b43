package dev.lakedoctor.core.text;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.List;

/** Numbers and lists as findings spell them, the same in every locale. */
public final class Words {
    private static final List<String> BYTE_UNITS = List.of("bytes", "KiB", "MiB", "GiB", "TiB", "PiB");

    private Words() {}

    /** Such as "16,000", "2.5" or "0.04". */
    public static String number(double value) {
        double size = Math.abs(value);
        if (size >= 10) {
            StringBuilder digits = new StringBuilder(Long.toString(Math.round(size)));
            for (int at = digits.length() - 3; at > 0; at -= 3) {
                digits.insert(at, ',');
            }
            return (value < 0 ? "-" : "") + digits;
        }
        return BigDecimal.valueOf(value)
                .setScale(size >= 1 ? 1 : 2, RoundingMode.HALF_UP)
                .stripTrailingZeros()
                .toPlainString();
    }

    /** Like {@link #number}, but with two significant digits however small it is: "0.0042". */
    public static String figure(double value) {
        return Math.abs(value) >= 1
                ? number(value)
                : BigDecimal.valueOf(value)
                        .round(new MathContext(2))
                        .stripTrailingZeros()
                        .toPlainString();
    }

    /** Such as "1,250 USD", "3.40 USD" or "0.0042 USD". */
    public static String price(double value, String currency) {
        double size = Math.abs(value);
        String amount = size >= 0.1 && size < 100
                ? BigDecimal.valueOf(value).setScale(2, RoundingMode.HALF_UP).toPlainString()
                : figure(value);
        return amount + " " + currency;
    }

    /** Such as "1 task" or "16,000 tasks", for a noun whose plural adds an s. */
    public static String count(long count, String noun) {
        return number((double) count) + " " + noun + (count == 1 ? "" : "s");
    }

    /** Such as "71%", from a share between 0 and 1. */
    public static String percent(double share) {
        return number(share * 100) + "%";
    }

    /** Such as "512 bytes" or "1.5 GiB". */
    public static String bytes(long bytes) {
        double size = (double) bytes;
        int unit = 0;
        while (Math.abs(size) >= 1024 && unit < BYTE_UNITS.size() - 1) {
            size /= 1024;
            unit++;
        }
        return bytes == 1 ? "1 byte" : number(size) + " " + BYTE_UNITS.get(unit);
    }

    /** Such as "850 ms", "67 s", "12 min", "5.5 hours" or "19 days". */
    public static String duration(long millis) {
        double seconds = (double) millis / 1000;
        if (seconds < 1) {
            return millis + " ms";
        }
        if (seconds < 120) {
            return number(seconds) + " s";
        }
        if (seconds < 2 * 3600) {
            return number(seconds / 60) + " min";
        }
        return seconds < 48 * 3600 ? number(seconds / 3600) + " hours" : number(seconds / 86400) + " days";
    }

    public static String duration(Duration duration) {
        return duration(duration.toMillis());
    }

    /** Such as "a, b and c", or "a, b and 7 more" past {@code most} items. */
    public static String list(List<String> items, int most) {
        if (items.size() > most) {
            return String.join(", ", items.subList(0, most)) + " and " + number(items.size() - most) + " more";
        }
        int last = items.size() - 1;
        return last < 1
                ? String.join("", items)
                : String.join(", ", items.subList(0, last)) + " and " + items.get(last);
    }

    /** The text, cut to {@code most} characters with an ellipsis where it was longer. */
    public static String clip(String text, int most) {
        if (text.length() <= most) {
            return text;
        }
        int end = Character.isHighSurrogate(text.charAt(most - 2)) ? most - 2 : most - 1;
        return text.substring(0, end) + "…";
    }
}
