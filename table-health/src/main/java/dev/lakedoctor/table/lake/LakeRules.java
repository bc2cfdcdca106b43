package dev.lakedoctor.table.lake;

import dev.lakedoctor.core.rule.Rule;
import dev.lakedoctor.core.rule.RuleSet;
import java.util.List;

/** What ails an Iceberg or Delta table. */
public final class LakeRules implements RuleSet {
    @Override
    public List<Rule<?>> rules() {
        return List.of();
    }
}
