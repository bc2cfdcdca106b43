package dev.lakedoctor.core.facts.table.hudi;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What the data files show of cleaning and compaction.
 *
 * @param groups file groups that no replace commit has retired
 * @param logFiles log files in their latest slices: those that no compaction has merged yet
 * @param groupsByVersions for each number of slices, how many groups have that many. Slices that a savepoint or a
 *     pending compaction holds are left out
 * @param supersededBytes bytes in every slice but the latest, and in retired groups
 * @param retiredGroups groups that a replace commit retired and that are still on storage
 * @param oldestRetirement the time of the first replace commit whose groups are still there, or ""
 * @param mostVersions the few groups with most slices, worst first
 * @param mostLogs the few groups with most uncompacted log files outside any pending plan, worst first
 * @param slicesByLogs for each number of such log files, how many groups have that many
 * @param duplicates the first few sets of base files that share a file group and an instant
 */
public record FileGroups(
        long groups,
        long logFiles,
        long logBytes,
        Map<Integer, Long> groupsByVersions,
        long supersededBytes,
        long retiredGroups,
        String oldestRetirement,
        List<Group> mostVersions,
        List<Group> mostLogs,
        Map<Integer, Long> slicesByLogs,
        long duplicateCount,
        List<Duplicate> duplicates) {
    public FileGroups {
        groupsByVersions = java.util.Collections.unmodifiableMap(new TreeMap<>(groupsByVersions));
        slicesByLogs = java.util.Collections.unmodifiableMap(new TreeMap<>(slicesByLogs));
        mostVersions = List.copyOf(mostVersions);
        mostLogs = List.copyOf(mostLogs);
        duplicates = List.copyOf(duplicates);
    }

    /**
     * One file group.
     *
     * @param secondOldest the instant time of its second slice, from which its first is no longer current; or ""
     * @param latestSlice the instant time at which its latest slice began
     */
    public record Group(
            String partition,
            String fileId,
            int versions,
            String secondOldest,
            String latestSlice,
            int logFiles,
            long logBytes) {}

    /**
     * Base files that differ only in their write token.
     *
     * @param committed the one that the commit names, or "" where the commit is archived
     * @param current whether they are their group's latest version
     */
    public record Duplicate(
            String partition, String fileId, String instant, List<String> files, String committed, boolean current) {
        public Duplicate {
            files = List.copyOf(files);
        }
    }
}
