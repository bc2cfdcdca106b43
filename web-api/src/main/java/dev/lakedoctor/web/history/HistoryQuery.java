package dev.lakedoctor.web.history;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The options of {@code lakedoctor history}.
 *
 * @param analysis keeps only the commits that the run of this analysis made
 * @param timezone of a Hudi table's writer, in place of the inferred one
 * @param catalog a configured one, in which the path is a table's name such as sales.orders
 */
public record HistoryQuery(
        @Nullable String since,
        @Nullable String until,
        @Nullable String partition,
        @Nullable String file,
        @Nullable UUID analysis,
        @Nullable String timezone,
        @Nullable String catalog) {}
