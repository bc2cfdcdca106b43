package dev.lakedoctor.core.facts.log;

/** A pasted trace, or a driver's or container's log. */
public record Log(String source) {}
