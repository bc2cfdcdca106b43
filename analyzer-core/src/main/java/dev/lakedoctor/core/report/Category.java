package dev.lakedoctor.core.report;

import dev.lakedoctor.core.text.Labelled;

/** Whose problem a finding is. */
public enum Category implements Labelled {
    INPUT_CONFIG,
    SIZING,
    ENVIRONMENT,
    DEFECT,
    NOT_A_FAILURE,
    UNCLASSIFIED
}
