package dev.lakedoctor.table.design;

import dev.lakedoctor.core.rule.Rule;
import dev.lakedoctor.core.rule.RuleSet;
import java.util.List;

/** The rules for every {@link DesignFormat}. */
public final class DesignRules implements RuleSet {
    @Override
    public List<Rule<?>> rules() {
        return List.of(
                new DescribeWorkload(),
                new JudgeTableType(),
                new JudgePartitioning(),
                new JudgeFileSize(),
                new JudgeServiceCadence());
    }
}
