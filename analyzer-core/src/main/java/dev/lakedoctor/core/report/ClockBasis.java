package dev.lakedoctor.core.report;

import dev.lakedoctor.core.text.Labelled;

/** Where the clock that ages were judged by came from. */
public enum ClockBasis implements Labelled {
    /** The user gave it. */
    GIVEN,
    /** The table was read from storage, at that time. */
    NOW,
    /** The table is a copy, and that is its newest sign of activity. */
    NEWEST_ACTIVITY
}
