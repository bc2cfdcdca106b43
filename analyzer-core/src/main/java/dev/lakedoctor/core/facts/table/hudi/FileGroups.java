package dev.lakedoctor.core.facts.table.hudi;

import java.util.List;

/**
 * What the data files show of cleaning and compaction. Versions that a savepoint holds are left out.
 *
 * @param groups file groups that no replace commit has retired
 * @param logFiles log files in their latest slices: those that no compaction has merged yet
 * @param superseded the files of older slices and of retired groups, oldest first
 * @param groupsByVersions how many groups have each number of base files, rising
 * @param groupsByLogs how many groups outside any pending plan have each number of unmerged log files, rising
 * @param mostVersions the few groups with most base files, worst first
 * @param mostLogs the few groups outside any pending plan with most unmerged log files, worst first
 * @param duplicates the first few sets of base files that share a file group and an instant
 */
public record FileGroups(
        long groups,
        long logFiles,
        long logBytes,
        List<Superseded> superseded,
        List<Spread> groupsByVersions,
        List<Spread> groupsByLogs,
        List<Group> mostVersions,
        List<Group> mostLogs,
        long duplicateCount,
        List<Duplicate> duplicates) {
    public FileGroups {
        superseded = List.copyOf(superseded);
        groupsByVersions = List.copyOf(groupsByVersions);
        groupsByLogs = List.copyOf(groupsByLogs);
        mostVersions = List.copyOf(mostVersions);
        mostLogs = List.copyOf(mostLogs);
        duplicates = List.copyOf(duplicates);
    }

    /**
     * Files that stopped being current at one commit.
     *
     * @param by its instant time. Archived commits are taken together by day
     */
    public record Superseded(String by, long files, long bytes) {}

    /** So many {@code groups} have {@code files} files each. */
    public record Spread(int files, long groups) {}

    /**
     * One file group.
     *
     * @param latestSlice the instant time at which its latest slice began
     */
    public record Group(
            String partition, String fileId, int versions, String latestSlice, int logFiles, long logBytes) {}

    /**
     * Base files that differ only in their write token.
     *
     * @param committed the one that the commit names, or "" where that is not known
     * @param current whether they are their group's latest version
     */
    public record Duplicate(
            String partition, String fileId, String instant, List<String> files, String committed, boolean current) {
        public Duplicate {
            files = List.copyOf(files);
        }
    }
}
