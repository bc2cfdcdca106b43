package dev.lakedoctor.table.hudi;

import dev.lakedoctor.core.rule.Rule;
import dev.lakedoctor.core.rule.RuleSet;
import java.util.List;

/** The rules for Hudi tables. */
public final class HudiRules implements RuleSet {
    @Override
    public List<Rule<?>> rules() {
        return List.of(
                new FindLostProperties(),
                new FindCorruptInstants(),
                new FindHiddenCommits(),
                new FindAbandonedWrites(),
                new FindStuckRollbacks(),
                new FindRepeatedRollbacks(),
                new FindUnscheduledCompaction(),
                new FindStuckCompaction(),
                new FindLaggingCompaction(),
                new FindStuckClustering(),
                new FindIdleCleaner(),
                new FindStuckCleans(),
                new FindArchivalBehind(),
                new FindStaleSavepoints(),
                new FindUncompactedMetadata(),
                new FindMetadataOutOfSync(),
                new FindUnreadableMetadata(),
                new FindDuplicateBaseFiles(),
                new FindUnlockedWriters(),
                new FindLaggingSync(),
                new JudgeIndex());
    }
}
