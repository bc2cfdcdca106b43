package dev.lakedoctor.cli.terminal;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.internal.masking.Secrets;
import dev.lakedoctor.core.internal.read.Heap;
import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.core.report.Severity;
import java.io.PrintWriter;

/** What the process exits with. */
public final class ExitStatus {
    public static final int OK = 0;
    public static final int FINDINGS = 1;
    public static final int BAD_INPUT = 2;
    public static final int INCONCLUSIVE = 3;
    static final int CRASH = 4;

    private ExitStatus() {}

    public static int of(Report report, FailOn failOn) {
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
    public enum FailOn {
        CRITICAL,
        WARNING,
        NEVER;

        public Severity level() {
            return this == WARNING ? Severity.WARNING : Severity.CRITICAL;
        }
    }

    /** Says what went wrong, and gives the exit status for it. */
    public static int report(Throwable failure, PrintWriter err) {
        if (failure instanceof BadInputException) {
            err.println("lakedoctor: " + String.valueOf(failure.getMessage()).replaceAll("[\\p{Cntrl}&&[^\n]]", "?"));
            return BAD_INPUT;
        }
        if (failure instanceof OutOfMemoryError) {
            err.println("lakedoctor ran out of memory. " + Heap.advice());
            return CRASH;
        }

        err.println("lakedoctor crashed. This is a bug in lakedoctor, and says nothing about your job or table.");
        err.print(Secrets.maskTrace(failure));
        return CRASH;
    }
}
