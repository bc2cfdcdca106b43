package dev.lakedoctor.table.history.rules;

import dev.lakedoctor.core.rule.Rule;
import dev.lakedoctor.core.rule.RuleSet;
import java.util.List;

/** The rules about what the commits of a Hudi, Iceberg or Delta table did to its rows. */
public final class HistoryRules implements RuleSet {
    @Override
    public List<Rule<?>> rules() {
        return List.of(
                new FindRemovedRows(),
                new FindRepeatedBatches(),
                new FindUnusualWrites(),
                new FindChangedColumns(),
                new FindChangedDefinition());
    }
}
