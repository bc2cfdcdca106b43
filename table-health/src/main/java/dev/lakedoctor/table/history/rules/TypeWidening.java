package dev.lakedoctor.table.history.rules;

import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Which changes of type keep every value and its meaning, by the names that Avro, Iceberg and Delta give the types. */
final class TypeWidening {
    private static final Pattern DECIMAL = Pattern.compile("decimal\\((\\d{1,3}), ?(\\d{1,3})\\)");
    private static final Map<String, Integer> DIGITS =
            Map.of("byte", 3, "short", 5, "int", 10, "integer", 10, "long", 19);

    /** The most digits that a double holds exactly. */
    private static final int DOUBLE_DIGITS = 15;

    /** The types of a column that has held only nulls. */
    private static final Set<String> EMPTY = Set.of("null", "void", "unknown");

    private static final Map<String, Set<String>> OTHERS = Map.of(
            "float", Set.of("double"),
            "enum", Set.of("string"),
            "date", Set.of("timestamp_ntz", "timestamp", "timestamp_ns"),
            "timestamp", Set.of("timestamp_ns"),
            "timestamptz", Set.of("timestamptz_ns"),
            "timestamp-millis", Set.of("timestamp-micros"),
            "local-timestamp-millis", Set.of("local-timestamp-micros"));

    private TypeWidening() {}

    static boolean widens(String from, String to) {
        if (EMPTY.contains(from) || OTHERS.getOrDefault(from, Set.of()).contains(to)) {
            return true;
        }
        Digits before = Digits.of(from);
        Digits after = Digits.of(to);
        if (before == null) {
            return false;
        }
        if (after == null) {
            return to.equals("double") && before.fraction() == 0 && before.whole() <= DOUBLE_DIGITS;
        }
        return after.whole() >= before.whole()
                && after.fraction() >= before.fraction()
                && (DIGITS.containsKey(from) || !DIGITS.containsKey(to));
    }

    /** Before and after the point. */
    private record Digits(int whole, int fraction) {
        static @Nullable Digits of(String type) {
            Matcher decimal = DECIMAL.matcher(type);
            if (decimal.matches()) {
                int scale = Integer.parseInt(decimal.group(2));
                return new Digits(Integer.parseInt(decimal.group(1)) - scale, scale);
            }
            Integer whole = DIGITS.get(type);
            return whole == null ? null : new Digits(whole, 0);
        }
    }
}
