package dev.lakedoctor.table.smallfiles;

import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** Keeps the best of many, and counts the rest. */
final class Ranking<T> {
    private final Comparator<T> order;
    private final int most;
    private final PriorityQueue<T> best;
    private long more;

    Ranking(Comparator<T> order, int most) {
        this.order = order;
        this.most = most;
        this.best = new PriorityQueue<>(order.reversed());
    }

    void add(T next) {
        best.add(next);
        if (best.size() > most) {
            best.poll();
            more++;
        }
    }

    /** Counts some that are known not to be among the best. */
    void skip(long count) {
        more += count;
    }

    List<T> first() {
        return best.stream().sorted(order).toList();
    }

    long more() {
        return more;
    }
}
