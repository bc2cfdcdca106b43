package dev.lakedoctor.core.facts.run;

import org.jspecify.annotations.Nullable;

/** One attempt of a Spark application. */
public record Run(String source, @Nullable String applicationId) {}
