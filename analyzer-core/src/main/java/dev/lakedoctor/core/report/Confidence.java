package dev.lakedoctor.core.report;

import dev.lakedoctor.core.text.Labelled;

/** How far the evidence proves a finding, surest first. */
public enum Confidence implements Labelled {
    CONFIRMED,
    LIKELY,
    POSSIBLE
}
