package dev.lakedoctor.table.loss;

import dev.lakedoctor.core.rule.Rule;
import dev.lakedoctor.core.rule.RuleSet;
import java.util.List;

/** Whether a table of any format is still there. */
public final class LossRules implements RuleSet {
    @Override
    public List<Rule<?>> rules() {
        return List.of(new FindDestroyedTable(), new FindMissingLocation());
    }
}
