package dev.lakedoctor.core.rule;

import java.util.List;

/** The rules of one package. Found through {@link java.util.ServiceLoader}; building them must load no heavy library. */
public interface RuleSet {
    List<Rule<?>> rules();
}
