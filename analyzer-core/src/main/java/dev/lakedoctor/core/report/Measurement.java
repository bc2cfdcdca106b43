package dev.lakedoctor.core.report;

import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** A figure that a finding rests on, beside the threshold that it passed. Kept to three decimals. */
public record Measurement(
        String name,
        BigDecimal value,
        String unit,
        @Nullable BigDecimal threshold) {
    public static final String MILLIS = "ms";
    public static final String BYTES = "bytes";

    public static Measurement of(String name, double value, String unit) {
        return new Measurement(name, round(value), unit, null);
    }

    public static Measurement of(String name, double value, String unit, double threshold) {
        return new Measurement(name, round(value), unit, round(threshold));
    }

    private static BigDecimal round(double value) {
        BigDecimal rounded =
                BigDecimal.valueOf(value).setScale(3, RoundingMode.HALF_UP).stripTrailingZeros();
        return rounded.scale() < 0 ? rounded.setScale(0, RoundingMode.UNNECESSARY) : rounded;
    }
}
