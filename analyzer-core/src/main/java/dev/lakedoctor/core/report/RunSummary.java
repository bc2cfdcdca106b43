package dev.lakedoctor.core.report;

import org.jspecify.annotations.Nullable;

/** What a report says of one application attempt. */
public record RunSummary(@Nullable String applicationId) {}
