package dev.lakedoctor.core.failure;

import dev.lakedoctor.core.facts.log.Log;
import dev.lakedoctor.core.facts.run.Run;
import dev.lakedoctor.core.rule.Context;
import dev.lakedoctor.core.rule.Outcome;
import dev.lakedoctor.core.rule.Rule;
import dev.lakedoctor.core.rule.Scope;

/** Keeps a clean event log from passing for proof of success: a job can die on the driver and leave no mark in it. */
final class DriverErrors implements Rule<Run> {
    @Override
    public String name() {
        return "job/driver-errors";
    }

    @Override
    public Scope<Run> scope() {
        return Scope.RUN;
    }

    @Override
    public Outcome check(Run run, Context context) {
        if (Errors.of(context).explainTheEnd()) {
            return Outcome.clear("The evidence holds the error that the job met");
        }
        return context.facts().logs().stream().anyMatch(log -> log.role() != Log.Role.EXECUTOR)
                ? Outcome.clear()
                : Outcome.notChecked("the driver's log, since many errors on the driver do not show in an event log");
    }
}
