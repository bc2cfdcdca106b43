package dev.lakedoctor.core.settings;

import dev.lakedoctor.core.rule.Rule;
import dev.lakedoctor.core.rule.RuleSet;
import java.util.List;

/** What is wrong in the settings. */
public final class SettingsRules implements RuleSet {
    @Override
    public List<Rule<?>> rules() {
        return List.of();
    }
}
