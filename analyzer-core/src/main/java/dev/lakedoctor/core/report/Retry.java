package dev.lakedoctor.core.report;

import dev.lakedoctor.core.text.Labelled;

/** What running a failed write again, unchanged, would do. */
public enum Retry implements Labelled {
    SAFE,
    FAILS_AGAIN,
    UNSAFE,
    UNKNOWN
}
