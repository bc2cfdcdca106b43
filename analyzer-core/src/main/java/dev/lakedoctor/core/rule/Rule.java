package dev.lakedoctor.core.rule;

import java.util.List;

/** A small pure function from facts and a clock to an outcome. If it throws, its check errors and the others still run. */
public interface Rule<S> {
    /** The name of its check: the id of its finding, where it has just one. */
    String name();

    Scope<S> scope();

    /** Every threshold that {@link #check} reads. */
    default List<Threshold> thresholds() {
        return List.of();
    }

    Outcome check(S subject, Context context);
}
