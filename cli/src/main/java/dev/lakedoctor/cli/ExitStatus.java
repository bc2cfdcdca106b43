package dev.lakedoctor.cli;

import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.core.report.Severity;

/** What the process exits with. */
final class ExitStatus {
    static final int OK = 0;
    static final int FINDINGS = 1;
    static final int BAD_INPUT = 2;
    static final int INCONCLUSIVE = 3;
    static final int CRASH = 4;

    private ExitStatus() {}

    static int of(Report report, FailOn failOn) {
        if (failOn == FailOn.NEVER) {
            return OK;
        }
        return switch (report.verdict()) {
            case FAILED -> FINDINGS;
            case DEGRADED ->
                report.findings().stream()
                                .anyMatch(finding -> finding.severity().reaches(failOn.level()))
                        ? FINDINGS
                        : OK;
            case HEALTHY -> OK;
            case INCONCLUSIVE -> INCONCLUSIVE;
        };
    }

    /** The mildest finding that makes the command fail. */
    enum FailOn {
        CRITICAL,
        WARNING,
        NEVER;

        Severity level() {
            return this == WARNING ? Severity.WARNING : Severity.CRITICAL;
        }
    }
}
