package dev.lakedoctor.eventlog.files;

import dev.lakedoctor.core.evidence.Source;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Sorts files into logs. Content shows that a file is a log; only names show that several are parts of one. */
public final class LogFileGrouper {
    private static final String STATUS = "appstatus_";
    private static final String ROLLED = "events_";
    private static final String DATABRICKS = "eventlog";
    static final String IN_PROGRESS = ".inprogress";
    private static final String COMPACT = ".compact";
    private static final List<String> ENDINGS =
            List.of(".gz", IN_PROGRESS, COMPACT, ".zstd", ".zst", ".lz4", ".lzf", ".snappy");

    private LogFileGrouper() {}

    /** Whether a file of this name belongs to a rolling log, where it may be empty. */
    public static boolean isRolled(String fileName) {
        return fileName.startsWith(STATUS) || index(fileName) > 0;
    }

    /** The logs, in the order of their first files. One with a status file and nothing else has no parts. */
    public static List<AttemptFiles> group(List<Source> files) {
        Map<String, List<Source>> groups = new LinkedHashMap<>();
        for (Source file : files) {
            String name = file.fileName();
            String folder =
                    file.location().value().substring(0, file.location().value().length() - name.length());
            String log = isRolled(name) ? "/" + application(name) : isDatabricks(name) ? "/" : name;
            groups.computeIfAbsent(folder + log, key -> new ArrayList<>()).add(file);
        }
        return groups.values().stream()
                .map(group -> isRolled(group.get(0).fileName()) ? rolling(group) : plain(group))
                .toList();
    }

    /** One file, or Databricks' dated files, oldest first, and then its newest, which has no date. */
    private static AttemptFiles plain(List<Source> files) {
        if (files.size() > 1) {
            files.sort(
                    Comparator.comparing((Source file) -> stem(file.fileName()).equals(DATABRICKS))
                            .thenComparing(Source::fileName));
        }
        List<Source> parts = new ArrayList<>();
        List<Source> others = new ArrayList<>();
        Set<String> stems = new HashSet<>();
        for (Source file : files) {
            (stems.add(stem(file.fileName())) ? parts : others).add(file);
        }
        String name = files.get(0).fileName();
        return new AttemptFiles(
                name(files), stem(name), parts, others, name.contains(IN_PROGRESS), name.contains(COMPACT), 0);
    }

    private static AttemptFiles rolling(List<Source> files) {
        TreeMap<Long, Source> byIndex = new TreeMap<>();
        boolean inProgress = false;
        long compactedTo = 0;
        for (Source file : files) {
            String name = file.fileName();
            if (name.startsWith(STATUS)) {
                inProgress |= name.contains(IN_PROGRESS);
            } else if (name.contains(COMPACT)) {
                compactedTo = Math.max(compactedTo, index(name));
                byIndex.put(index(name), file);
            } else {
                byIndex.putIfAbsent(index(name), file);
            }
        }
        List<Source> parts = List.copyOf(byIndex.tailMap(compactedTo).values());
        List<Source> others = new ArrayList<>();
        for (Source file : files) {
            long index = index(file.fileName());
            Source part = index < compactedTo ? null : byIndex.get(index);
            if (part == null || !part.fileName().equals(file.fileName())) {
                others.add(file);
            }
        }
        long gaps = parts.isEmpty() ? 0 : byIndex.lastKey() - Math.max(1, compactedTo) + 1 - parts.size();
        String id = application(files.get(0).fileName());
        return new AttemptFiles(name(files), id, parts, others, inProgress, compactedTo > 0, (int) gaps);
    }

    private static String name(List<Source> files) {
        String first = files.get(0).name();
        int slash = first.lastIndexOf('/');
        if (files.size() == 1 || slash <= 0) {
            return files.get(files.size() > 1 && first.startsWith(STATUS) ? 1 : 0)
                    .name();
        }
        return first.substring(0, slash);
    }

    /** Whether a file of this name is one of those that Databricks rolls a log into. */
    public static boolean isDatabricks(String name) {
        return name.startsWith(DATABRICKS) && stem(name).matches("eventlog(-\\d{4}-\\d\\d-\\d\\d--\\d\\d-\\d\\d)?");
    }

    /** The N of {@code events_N_application}, or 0 for any other name. */
    private static long index(String name) {
        int end = name.indexOf('_', ROLLED.length());
        if (!name.startsWith(ROLLED) || end < 0) {
            return 0;
        }
        try {
            return Math.max(0, Integer.parseInt(name, ROLLED.length(), end, 10));
        } catch (NumberFormatException notRolled) {
            return 0;
        }
    }

    private static String application(String name) {
        return stem(name.substring(name.startsWith(STATUS) ? STATUS.length() : name.indexOf('_', ROLLED.length()) + 1));
    }

    private static String stem(String name) {
        String stem = name;
        for (String ending : ENDINGS) {
            stem = stem.endsWith(ending) ? stem.substring(0, stem.length() - ending.length()) : stem;
        }
        return stem;
    }
}
