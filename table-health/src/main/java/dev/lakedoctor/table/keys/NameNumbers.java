package dev.lakedoctor.table.keys;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Numbers the names of partitions or commits from 0, for any thread. */
final class NameNumbers {
    private final Map<String, Integer> numbers = new ConcurrentHashMap<>();
    private final List<String> names = new ArrayList<>();

    int of(String name) {
        Integer known = numbers.get(name);
        return known != null ? known : numbers.computeIfAbsent(name, this::add);
    }

    synchronized List<String> names() {
        return List.copyOf(names);
    }

    private synchronized int add(String name) {
        names.add(name);
        return names.size() - 1;
    }
}
