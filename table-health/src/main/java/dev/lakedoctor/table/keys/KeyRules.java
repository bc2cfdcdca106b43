package dev.lakedoctor.table.keys;

import dev.lakedoctor.core.rule.Rule;
import dev.lakedoctor.core.rule.RuleSet;
import java.util.List;

/** The rules about a table's keys. */
public final class KeyRules implements RuleSet {
    @Override
    public List<Rule<?>> rules() {
        return List.of(new FindDuplicateKeys());
    }
}
