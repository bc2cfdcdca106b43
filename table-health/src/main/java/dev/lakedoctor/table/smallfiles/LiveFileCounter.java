package dev.lakedoctor.table.smallfiles;

import dev.lakedoctor.core.facts.table.layout.Histogram;
import dev.lakedoctor.core.facts.table.layout.LiveFileListener;
import dev.lakedoctor.core.facts.table.layout.Tally;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Counts live files by partition and by what wrote them. Unless the user says what is small, that is known only once the
 * table has been read, so sizes are kept as histograms.
 */
final class LiveFileCounter implements LiveFileListener, FileTotals {
    private static final int MOST_WRITERS = 50_000;

    private final @Nullable Long smallBelow;
    private final Map<String, Histogram> partitions = new HashMap<>();
    private final Map<String, Histogram> writers = new HashMap<>();

    LiveFileCounter(@Nullable Long smallBelow) {
        this.smallBelow = smallBelow;
    }

    @Override
    public void live(String partition, long bytes, @Nullable String madeBy) {
        long neighbour = smallBelow == null ? bytes : bytes < smallBelow ? 0 : 1;
        partitions.computeIfAbsent(partition, unused -> new Histogram()).addBeside(neighbour, bytes);
        if (madeBy != null && (writers.size() < MOST_WRITERS || writers.containsKey(madeBy))) {
            writers.computeIfAbsent(madeBy, unused -> new Histogram()).addBeside(neighbour, bytes);
        }
    }

    @Override
    public void addTo(SmallFileTotals totals, long limit) {
        Set<String> parents = new HashSet<>();
        for (String path : partitions.keySet()) {
            String ancestor = totals.ancestor(path);
            if (!ancestor.equals(path)) {
                parents.add(ancestor);
            }
        }
        partitions.forEach(
                (path, sizes) -> totals.add(path, sizes.total(), small(sizes, limit), !parents.contains(path)));
    }

    @Override
    public Map<String, Tally> smallByWriter(long limit) {
        Map<String, Tally> small = new TreeMap<>();
        writers.forEach((id, sizes) -> small.put(id, small(sizes, limit)));
        small.values().removeIf(tally -> tally.files() == 0);
        return small;
    }

    private Tally small(Histogram sizes, long limit) {
        return sizes.under(smallBelow == null ? limit : 1);
    }
}
