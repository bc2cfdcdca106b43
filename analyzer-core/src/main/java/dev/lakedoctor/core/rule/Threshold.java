package dev.lakedoctor.core.rule;

/**
 * A figure at which a rule fires, which users may set by name. A rule that judges a ratio also has a floor, an absolute
 * threshold of its own, so that a small table or a two-second stage raises nothing.
 *
 * @param name dotted, and starting with the rule's name: {@code run.skew.ratio}
 */
public record Threshold(String name, double defaultValue, String unit, String meaning) {}
