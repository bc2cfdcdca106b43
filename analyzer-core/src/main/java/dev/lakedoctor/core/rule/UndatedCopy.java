package dev.lakedoctor.core.rule;

import dev.lakedoctor.core.facts.table.Table;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;

/**
 * A copy of a table that does not say when it was taken. That may be any time from its last activity on, so a check
 * that finds nothing at the last activity is made again long after it, and is clear only if it finds nothing then too.
 */
public final class UndatedCopy {
    /** What a check needs whose answer depends on when the copy was taken. */
    public static final String NEEDS = "the time at which this copy was taken (--as-of)";

    private static final Duration LONG_AFTER = Duration.ofDays(36_500);

    private final Optional<Context> longAfter;
    private final String request;

    UndatedCopy(Table table, Context context) {
        longAfter = context.clock(table).map(last -> context.at(last.plus(LONG_AFTER)));
        request = "This copy of " + table.name() + " does not say when it was taken, so no check can tell how long"
                + " it has been in this state. Give that time (--as-of), or analyse the live table.";
    }

    /** What stands of a check's outcome at the copy's last activity. */
    Outcome qualify(Outcome outcome, Function<Context, Outcome> check) {
        if (outcome instanceof Outcome.Fired || !(longAfter.map(check).orElse(outcome) instanceof Outcome.Fired late)) {
            return outcome;
        }
        return late.findings().stream()
                .flatMap(finding -> finding.unfinishedWork().stream())
                .findFirst()
                .map(work -> Outcome.undecided(
                        work + " is pending, and this copy does not tell whether it is running or stuck",
                        NEEDS,
                        request))
                .orElseGet(() -> Outcome.notChecked(NEEDS, request));
    }
}
