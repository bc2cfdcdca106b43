package dev.lakedoctor.table.hudi.read;

import dev.lakedoctor.core.facts.table.hudi.FileGroups;
import dev.lakedoctor.core.facts.table.hudi.FileGroups.Duplicate;
import dev.lakedoctor.core.facts.table.hudi.FileGroups.Group;
import dev.lakedoctor.core.facts.table.hudi.FileGroups.Spread;
import dev.lakedoctor.core.facts.table.hudi.FileGroups.Superseded;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** Sums up file groups as they are found, and keeps only the worst few. */
final class GroupCounter {
    private static final int KEPT = 10;
    /** A bucket index starts each file id with its bucket's number, in eight digits. */
    private static final String BUCKET_PREFIX = "0000";

    private static final int BUCKET_DIGITS = 8;

    private final Map<String, Superseded> superseded = new TreeMap<>();
    private final Map<Integer, Long> byVersions = new TreeMap<>();
    private final Map<Integer, Long> byLogs = new TreeMap<>();
    private final TreeSet<Group> mostVersions = new TreeSet<>(worstFirst(Comparator.comparingInt(Group::versions)));
    private final TreeSet<Group> mostLogs = new TreeSet<>(worstFirst(Comparator.comparingInt(Group::logFiles)));
    private final TreeSet<Duplicate> duplicates = new TreeSet<>(Comparator.comparing((Duplicate set) -> !set.current())
            .thenComparing(Duplicate::partition)
            .thenComparing(Duplicate::fileId)
            .thenComparing(Duplicate::instant));
    private long groups;
    private long logFiles;
    private long logBytes;
    private long duplicateCount;
    private long bucketed;
    private int highestBucket;

    void group(Group group, boolean planned) {
        groups++;
        logFiles += group.logFiles();
        logBytes += group.logBytes();
        byVersions.merge(group.versions(), 1L, Long::sum);
        keep(mostVersions, group);
        if (!planned && group.logFiles() > 0) {
            byLogs.merge(group.logFiles(), 1L, Long::sum);
            keep(mostLogs, group);
        }
        String id = group.fileId();
        if (id.startsWith(BUCKET_PREFIX) && id.matches("\\d{8}-.*")) {
            bucketed++;
            highestBucket = Math.max(highestBucket, Integer.parseInt(id, 0, BUCKET_DIGITS, 10));
        }
    }

    void superseded(String by, long bytes) {
        superseded.merge(
                by,
                new Superseded(by, 1, bytes),
                (sum, one) -> new Superseded(by, sum.files() + 1, sum.bytes() + bytes));
    }

    void duplicate(Duplicate set) {
        duplicateCount++;
        keep(duplicates, set);
    }

    /** How many buckets a partition has, or 0 without a bucket index. */
    int buckets() {
        return groups > 0 && bucketed == groups ? highestBucket + 1 : 0;
    }

    FileGroups finish() {
        return new FileGroups(
                groups,
                logFiles,
                logBytes,
                List.copyOf(superseded.values()),
                spread(byVersions),
                spread(byLogs),
                List.copyOf(mostVersions),
                List.copyOf(mostLogs),
                duplicateCount,
                List.copyOf(duplicates));
    }

    private static List<Spread> spread(Map<Integer, Long> counts) {
        return counts.entrySet().stream()
                .map(entry -> new Spread(entry.getKey(), entry.getValue()))
                .toList();
    }

    private static <T> void keep(NavigableSet<T> worst, T candidate) {
        worst.add(candidate);
        if (worst.size() > KEPT) {
            worst.pollLast();
        }
    }

    private static Comparator<Group> worstFirst(Comparator<Group> measure) {
        return measure.reversed().thenComparing(Group::partition).thenComparing(Group::fileId);
    }
}
