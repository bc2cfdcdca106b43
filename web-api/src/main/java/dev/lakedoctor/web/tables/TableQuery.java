package dev.lakedoctor.web.tables;

import org.jspecify.annotations.Nullable;

/**
 * Which tables to list.
 *
 * @param q words from the name or the path
 * @param owned whether it has an owner
 */
public record TableQuery(
        @Nullable String q,
        @Nullable TableHealth health,
        @Nullable String format,
        @Nullable Boolean paused,
        @Nullable String owner,
        @Nullable Boolean owned) {}
