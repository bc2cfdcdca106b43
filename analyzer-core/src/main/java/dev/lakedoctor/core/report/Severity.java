package dev.lakedoctor.core.report;

import dev.lakedoctor.core.text.Labelled;

/** How much a finding matters, gravest first. */
public enum Severity implements Labelled {
    CRITICAL,
    WARNING,
    INFO;

    public boolean reaches(Severity level) {
        return compareTo(level) <= 0;
    }
}
