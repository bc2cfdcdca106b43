package dev.lakedoctor.core.facts.table.hudi;

import dev.lakedoctor.core.internal.masking.Secrets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a table's catalog lacks of what is on storage.
 *
 * @param lastCommit the instant time that the last sync recorded
 * @param lastCompletion the latest completion time that it recorded
 * @param readOptimized whether the catalog's table reads base files only, as one that ends in {@code _ro} does
 * @param timestamps whether a column in the catalog has the type timestamp, which a sync gives only if it is told to
 * @param partitions the first of those that the catalog lacks, oldest first
 * @param missingPartitions how many it lacks in all
 * @param columns those of the latest write that the catalog lacks
 */
public record CatalogSync(
        String lastCommit,
        @Nullable String lastCompletion,
        boolean readOptimized,
        boolean timestamps,
        boolean partitionsCompared,
        List<Missing> partitions,
        long missingPartitions,
        boolean columnsCompared,
        List<Missing> columns) {

    public CatalogSync {
        partitions = List.copyOf(partitions);
        columns = List.copyOf(columns);
    }

    public boolean allCompared() {
        return partitionsCompared && columnsCompared;
    }

    /** A partition or a column, and the instant time of the oldest commit that is known to have written it. */
    public record Missing(String name, String since) {
        public Missing {
            name = Secrets.mask(name);
        }
    }
}
