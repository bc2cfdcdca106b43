package dev.lakedoctor.core.report;

/** What a report says of one table. */
public record TableSummary(String name) {}
