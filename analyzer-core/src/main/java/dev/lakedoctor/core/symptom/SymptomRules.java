package dev.lakedoctor.core.symptom;

import dev.lakedoctor.core.rule.Rule;
import dev.lakedoctor.core.rule.RuleSet;
import java.util.List;

/** Why a run was slow. */
public final class SymptomRules implements RuleSet {
    @Override
    public List<Rule<?>> rules() {
        return List.of(
                new Skew(),
                new Straggler(),
                new Spill(),
                new GcPressure(),
                new TinyTasks(),
                new LowParallelism(),
                new IdleExecutors(),
                new Retries(),
                new GroupByKey(),
                new Recomputed(),
                new UnprunedScan(),
                new CostlyJoin(),
                new SmallFilesRead(),
                new SmallFilesWritten(),
                new Incomplete(),
                new BloomFanout(),
                new IndexFullScan(),
                new RecordIndexFallback(),
                new WriteAmplification(),
                new AmplifiedCommits(),
                new InlineService());
    }
}
