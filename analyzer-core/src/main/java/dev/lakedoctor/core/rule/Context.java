package dev.lakedoctor.core.rule;

import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.evidence.Rates;
import dev.lakedoctor.core.facts.Facts;
import dev.lakedoctor.core.facts.table.Origin;
import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.report.ClockBasis;
import java.time.Instant;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** What a rule may know beside its subject. One is made for each analysis, and used by one thread. */
public final class Context {
    private final Facts facts;
    private final Options options;
    private final IdentityHashMap<Object, Map<Class<?>, Object>> derived = new IdentityHashMap<>();

    public Context(Facts facts, Options options) {
        this.facts = facts;
        this.options = options;
    }

    public Facts facts() {
        return facts;
    }

    /** The user's value for a threshold, or its default. */
    public double threshold(Threshold threshold) {
        return options.thresholds().getOrDefault(threshold.name(), threshold.defaultValue());
    }

    /** What the operator pays. */
    public Rates rates() {
        return options.rates();
    }

    /** The clock that the user gave, if any. */
    public Optional<Instant> asOf() {
        return options.asOf();
    }

    /** The time to judge the table's ages by. There is none only for a copy in which nothing has a date. */
    public Optional<Instant> clock(Table table) {
        return switch (clockBasis(table)) {
            case GIVEN -> options.asOf();
            case NOW -> Optional.ofNullable(table.capture().readAt());
            case NEWEST_ACTIVITY -> Optional.ofNullable(table.capture().newestActivity());
        };
    }

    public ClockBasis clockBasis(Table table) {
        if (options.asOf().isPresent()) {
            return ClockBasis.GIVEN;
        }
        return table.capture().origin() == Origin.STORAGE ? ClockBasis.NOW : ClockBasis.NEWEST_ACTIVITY;
    }

    /** Whether the clock is only a copy's last activity.  */
    public boolean isUndatedCopy(Table table) {

        return clockBasis(table) == ClockBasis.NEWEST_ACTIVITY && !table.cameAsBundle();
    }

    /** The same facts, judged at another time. */
    Context at(Instant clock) {
        return new Context(facts, options.withAsOf(clock));
    }

    /** Something worked out from a subject that several rules need, such as a run's phases. It is computed once. */
    public <S, T> T derive(S subject, Class<T> type, Function<S, T> compute) {
        Map<Class<?>, Object> known = derived.computeIfAbsent(subject, unused -> new HashMap<>());
        Object value = known.get(type);
        if (value == null) {
            value = compute.apply(subject);
            known.put(type, value);
        }
        return type.cast(value);
    }
}
