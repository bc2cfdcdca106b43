package dev.lakedoctor.web.work;

import dev.lakedoctor.core.text.Labelled;

/** A queue with threads of its own, so that slow work of one kind holds up no other kind. */
public enum WorkerPool implements Labelled {
    /** What a user waits for. */
    ANALYSES,
    /** Scheduled scans. */
    SCANS,
    /** New and running logs in watched folders. */
    LOGS,
    /** Logs that were found with many others. */
    BACKLOG,
    /** Messages to other systems. */
    ALERTS,
    /** Short work that recurs. Its table is {@code queue_chores}. */
    RECURRING;

    String table() {
        return "queue_" + (this == RECURRING ? "chores" : label());
    }
}
