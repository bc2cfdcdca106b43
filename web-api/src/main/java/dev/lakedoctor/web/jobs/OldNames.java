package dev.lakedoctor.web.jobs;

import dev.lakedoctor.core.evidence.FileInfo;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.eventlog.files.ApplicationLog;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The ranges of names in a folder that hold only long-finished applications, which a listing of an object store can
 * leave out. Most cluster managers number applications in the order of their starts, so new names fall near the newest.
 */
record OldNames(List<Range> ranges) {
    static final OldNames NONE = new OldNames(List.of());

    /** How many of each series' newest names are always listed. */
    static final int NEWEST = 2_000;

    /** One request lists this many names. As many are left after the newest, for the names that come next. */
    private static final int PAGE = 1_000;

    /** The prefix that a series shares, and the number that rises within it. */
    private static final Pattern NUMBERED =
            Pattern.compile("((?:eventlog_v2_)?(?:app-(?=\\d{14}-)|local-|application_\\d{1,18}_))(\\d{1,18})");

    /** From one key to another, both included. A folder's key is its name and a slash. */
    record Range(String first, String last) {}

    /**
     * YARN's numbers gain digits, so its newest names lie among old ones, and a series can have several ranges.
     *
     * @param isEventLog any other entry is never left out
     */
    static OldNames among(List<Source> entries, Predicate<Source> isEventLog) {
        Map<String, List<Name>> series = new HashMap<>();
        for (Source entry : entries) {
            Matcher numbered = NUMBERED.matcher(entry.fileName());
            if (numbered.lookingAt()) {
                series.computeIfAbsent(numbered.group(1), prefix -> new ArrayList<>())
                        .add(new Name(key(entry), Long.parseLong(numbered.group(2)), isEventLog.test(entry)));
            }
        }
        List<Range> ranges = new ArrayList<>();
        series.values().stream().filter(names -> names.size() > NEWEST).forEach(names -> addRanges(names, ranges));
        ranges.sort(Comparator.comparing(Range::first));
        return new OldNames(List.copyOf(ranges));
    }

    private static void addRanges(List<Name> names, List<Range> ranges) {
        names.sort(Comparator.comparingLong(Name::number).thenComparing(Name::key));
        Set<Name> newest = new HashSet<>(names.subList(names.size() - NEWEST, names.size()));
        names.sort(Comparator.comparing(Name::key));
        int start = 0;
        for (int at = 0; at <= names.size(); at++) {
            if (at == names.size()
                    || newest.contains(names.get(at))
                    || !names.get(at).eventLog()) {
                if (at - start > PAGE) {
                    ranges.add(
                            new Range(names.get(start).key(), names.get(at - 1).key()));
                }
                start = at + 1 + PAGE;
            }
        }
    }

    /** The folder's other entries, by name. Nothing if there is no range, or its storage can list only all of a folder. */
    Optional<List<Source>> listOthers(Source folder) throws IOException {
        if (ranges.isEmpty()) {
            return Optional.empty();
        }
        List<FileInfo> found = new ArrayList<>();
        for (int at = 0; at <= ranges.size(); at++) {
            Optional<List<FileInfo>> between = folder.storage()
                    .listBetween(
                            folder.location(),
                            at == 0 ? "" : ranges.get(at - 1).last(),
                            at == ranges.size() ? null : ranges.get(at).first());
            if (between.isEmpty()) {
                return Optional.empty();
            }
            found.addAll(between.get());
        }
        return Optional.of(folder.children(found));
    }

    /** The applications at the ends of the ranges, of which a listing of the others may show only some attempts. */
    List<String> splitApplications() {
        return ranges.stream()
                .flatMap(range -> Stream.of(range.first(), range.last()))
                .map(key -> ApplicationLog.applicationOf(key.replace("/", "")))
                .toList();
    }

    private static String key(Source entry) {
        return entry.fileName() + (entry.isFolder() ? "/" : "");
    }

    private record Name(String key, long number, boolean eventLog) {}
}
