package dev.lakedoctor.core.internal.rules.run;

import dev.lakedoctor.core.rule.Rule;
import dev.lakedoctor.core.rule.RuleSet;
import java.util.List;

/** Why a run was slow. */
public final class SymptomRules implements RuleSet {
    @Override
    public List<Rule<?>> rules() {
        return List.of(
                new FindSkew(),
                new FindStragglers(),
                new FindSpill(),
                new FindGcPressure(),
                new FindTinyTasks(),
                new FindLowParallelism(),
                new FindSerialJobs(),
                new FindTaskStartup(),
                new FindDriverGaps(),
                new FindExecutorWait(),
                new FindIdleExecutors(),
                new FindOversizedExecutors(),
                new FindRetries(),
                new FindGroupByKey(),
                new FindRecomputation(),
                new FindPythonUdf(),
                new FindSchemaInference(),
                new FindUnprunedScan(),
                new FindCopiedRows(),
                new FindCostlyJoin(),
                new FindExplodingJoin(),
                new FindSmallFilesRead(),
                new FindSmallFilesWritten(),
                new FindTriggerOverrun(),
                new FindSourceLag(),
                new FindStuckWatermark(),
                new FindStateGrowth(),
                new FindIncompleteLog());
    }
}
