package dev.lakedoctor.core.report;

import dev.lakedoctor.core.text.Labelled;

/** The answer in one word. */
public enum Verdict implements Labelled {
    /** The job's last attempt failed, or the table cannot be read or written. */
    FAILED,
    /** Something else is at warning or above. */
    DEGRADED,
    /** A run or table was checked, and nothing is at warning or above. */
    HEALTHY,
    /** There was nothing to judge, or a check errored and nothing else fired. */
    INCONCLUSIVE
}
