package dev.lakedoctor.core.facts.table.hudi;

import dev.lakedoctor.core.text.Labelled;

/** How far an instant has come, in order. */
public enum State implements Labelled {
    REQUESTED,
    INFLIGHT,
    COMPLETED
}
