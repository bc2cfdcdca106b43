package dev.lakedoctor.core.facts.run;

import dev.lakedoctor.core.text.Labelled;

/** How a job, stage attempt or SQL execution ended. */
public enum Status implements Labelled {
    SUCCEEDED,
    FAILED,
    /** The log has no end for it. */
    UNFINISHED
}
