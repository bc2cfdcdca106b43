package dev.lakedoctor.core.facts.table.layout;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Counts files by partition. Of a closed partition it keeps eight bytes, unless it is among the largest. */
final class PartitionCounter {
    private static final int MOST_LISTED = 150;
    private static final Comparator<Counted> BY_BYTES = Comparator.<Counted>comparingLong(
                    counted -> -counted.total().bytes())
            .thenComparing(Counted::path);
    private static final Comparator<Counted> BY_FILES = Comparator.<Counted>comparingLong(
                    counted -> -counted.total().files())
            .thenComparing(Counted::path);

    private final Map<String, Histogram> open = new HashMap<>();
    private final TreeSet<Counted> heaviest = new TreeSet<>(BY_BYTES);
    private final TreeSet<Counted> fullest = new TreeSet<>(BY_FILES);
    private final Histogram sizes = new Histogram();
    private final Histogram smallestFiles = new Histogram();
    private final LongStream.Builder totals = LongStream.builder();

    void add(String partition, long bytes) {
        open.computeIfAbsent(partition, unused -> new Histogram()).add(bytes);
    }

    void close(String partition) {
        Histogram files = open.remove(partition);
        if (files == null) {
            return;
        }
        Counted counted = new Counted(partition, files.total(), files);
        sizes.add(counted.total().bytes());
        smallestFiles.add(files.buckets().get(0).from());
        totals.add(counted.total().bytes());
        for (TreeSet<Counted> leaders : List.of(heaviest, fullest)) {
            leaders.add(counted);
            if (leaders.size() > MOST_LISTED) {
                leaders.pollLast();
            }
        }
    }

    Partitions finish() {
        new ArrayList<>(open.keySet()).forEach(this::close);
        long[] sorted = totals.build().sorted().toArray();
        List<Partition> listed = Stream.concat(heaviest.stream(), fullest.stream())
                .distinct()
                .sorted(BY_BYTES)
                .map(counted -> new Partition(
                        counted.path(),
                        counted.total().files(),
                        counted.total().bytes(),
                        counted.files().buckets()))
                .toList();
        long median = sorted.length == 0 ? 0 : sorted[(sorted.length - 1) / 2];
        return new Partitions(sorted.length, median, listed, sizes.buckets(), smallestFiles.buckets());
    }

    private record Counted(String path, Tally total, Histogram files) {}
}
