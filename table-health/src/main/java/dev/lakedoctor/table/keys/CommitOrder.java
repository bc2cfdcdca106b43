package dev.lakedoctor.table.keys;

import dev.lakedoctor.core.facts.table.KeyCheck.Cause;
import dev.lakedoctor.core.facts.table.layout.Commit;
import dev.lakedoctor.core.facts.table.layout.CommitKind;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Ranks the commits that wrote rows, oldest first, and says what the table's history shows of two of them. */
final class CommitOrder {
    private final List<Commit> history;
    private final BiPredicate<Commit, Commit> overlapped;
    private final Map<String, Integer> places = new HashMap<>();
    private final List<String> ranked;
    private final int[] ranks;

    /** Commits that the history lacks are older than all that it has. */
    CommitOrder(NameNumbers commits, List<Commit> history, BiPredicate<Commit, Commit> overlapped) {
        this.history = history;
        this.overlapped = overlapped;
        for (int place = 0; place < history.size(); place++) {
            places.put(history.get(place).id(), place);
        }
        ranked = commits.names().stream()
                .sorted(Comparator.comparingInt((String id) -> places.getOrDefault(id, -1))
                        .thenComparingInt(String::length)
                        .thenComparing(Comparator.naturalOrder()))
                .toList();
        ranks = new int[ranked.size()];
        for (int rank = 0; rank < ranks.length; rank++) {
            ranks[commits.of(ranked.get(rank))] = rank;
        }
    }

    /** The ids by rank. */
    List<String> ids() {
        return ranked;
    }

    @Nullable
    String id(int rank) {
        return ranked.get(rank).equals(KeySink.UNKNOWN_COMMIT) ? null : ranked.get(rank);
    }

    int rank(int stamp) {
        return ranks[KeySink.commitOf(stamp)];
    }

    Cause withinPartition(int earlier, int later) {
        if (earlier == later) {
            return id(later) == null ? Cause.UNKNOWN : Cause.ONE_COMMIT;
        }
        Integer first = places.get(ranked.get(earlier));
        Integer second = places.get(ranked.get(later));
        if (second == null) {
            return Cause.UNKNOWN;
        }
        Commit commit = history.get(second);
        if (commit.kind() == CommitKind.APPEND) {
            return Cause.INSERT;
        }
        return first != null && overlapped.test(history.get(first), commit) ? Cause.CONCURRENT_WRITES : Cause.UNKNOWN;
    }
}
