package dev.lakedoctor.core.symptom;

import dev.lakedoctor.core.rule.Rule;
import dev.lakedoctor.core.rule.RuleSet;
import java.util.List;

/** Why a run was slow. */
public final class SymptomRules implements RuleSet {
    @Override
    public List<Rule<?>> rules() {
        return List.of();
    }
}
