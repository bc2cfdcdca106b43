package dev.lakedoctor.core.summary;

import dev.lakedoctor.core.facts.run.Run;
import dev.lakedoctor.core.report.RunSummary;
import dev.lakedoctor.core.rule.Context;

/** Describes runs for the report. */
public final class RunSummaries {
    private RunSummaries() {}

    public static RunSummary of(Run run, Context context) {
        return new RunSummary(run.applicationId());
    }
}
