package dev.lakedoctor.core.facts.table;

/** A table, whatever its format. */
public record Table(String source, String name, Capture capture) {}
