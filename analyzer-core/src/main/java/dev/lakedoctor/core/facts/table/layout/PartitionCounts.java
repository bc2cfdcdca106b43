package dev.lakedoctor.core.facts.table.layout;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The partitions of a commit. A table without partitions counts as one, which has no name.
 *
 * @param touched in how many it added or removed a file
 * @param removed how many it left with no file
 * @param touchedNames the first few by name, where they are known; so is {@code removedNames}
 */
public record PartitionCounts(
        @Nullable Long touched, @Nullable Long removed, List<String> touchedNames, List<String> removedNames) {
    public static final int MOST_NAMES = 10;
    public static final PartitionCounts UNKNOWN = new PartitionCounts(null, null, List.of(), List.of());

    public PartitionCounts {
        touchedNames = shown(touchedNames);
        removedNames = shown(removedNames);
    }

    private static List<String> shown(List<String> names) {
        return names.isEmpty()
                ? List.of()
                : names.stream().limit(MOST_NAMES).map(Commit::shown).toList();
    }
}
