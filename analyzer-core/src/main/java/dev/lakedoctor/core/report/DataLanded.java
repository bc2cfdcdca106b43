package dev.lakedoctor.core.report;

import dev.lakedoctor.core.text.Labelled;

/** Whether a failed write's data is in the table. */
public enum DataLanded implements Labelled {
    YES,
    NO,
    PARTLY,
    UNKNOWN
}
