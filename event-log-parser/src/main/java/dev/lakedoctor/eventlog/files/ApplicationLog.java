package dev.lakedoctor.eventlog.files;

import dev.lakedoctor.core.evidence.Source;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a History Server's folder holds of one application, known from names alone: a file or a rolling folder for each
 * attempt.
 *
 * @param running whether its last attempt is marked as in progress
 * @param empty whether that attempt is listed with no bytes
 * @param state changes whenever there is something new to read
 * @param modified the newest time of its last attempt's files; the epoch if none is known
 */
public record ApplicationLog(
        String application, List<Source> attempts, boolean running, boolean empty, String state, Instant modified) {
    private static final String ROLLING = "eventlog_v2_";
    private static final String IN_PROGRESS = ".inprogress";
    private static final List<String> SPARK_CODECS = List.of(".lz4", ".lzf", ".snappy", ".zstd");
    private static final List<String> CODECS = List.of(".lz4", ".lzf", ".snappy", ".zstd", ".zst", ".gz");
    private static final List<String> NO_LOG = List.of(".tmp", "_COPYING_", "_$folder$");
    private static final Pattern YARN_ATTEMPT = Pattern.compile("(application_\\d+_\\d+)_\\d+");

    /** Groups what a folder holds by application, and lists nothing. */
    public static Map<String, List<Source>> group(List<Source> entries) {
        Map<String, List<Source>> attempts = new HashMap<>();
        for (Source entry : entries) {
            String name = entry.fileName();
            if (entry.isFolder()
                    ? name.startsWith(ROLLING)
                    : !name.startsWith(".")
                            && !name.startsWith("_")
                            && ending(name, NO_LOG).isEmpty()) {
                attempts.computeIfAbsent(applicationOf(name), key -> new ArrayList<>(1))
                        .add(entry);
            }
        }
        return attempts;
    }

    /** Whether Spark gave an entry its name, as the event log of an application. */
    public static boolean isNamedBySpark(Source entry) {
        String name = entry.fileName();
        return name.startsWith(ROLLING)
                || name.endsWith(IN_PROGRESS)
                || !ending(name, SPARK_CODECS).isEmpty();
    }

    /** Lists the last attempt's rolling folder, unless it was finished in the state that was last read. */
    public static ApplicationLog of(String application, List<Source> attempts, @Nullable String readAs)
            throws IOException {
        String state = describe(attempts);
        Source last = Collections.max(attempts, Comparator.comparing(ApplicationLog::attemptOf));
        boolean running = last.fileName().endsWith(IN_PROGRESS);
        boolean empty = !last.isFolder() && last.size() == 0;
        // A folder's own time says nothing: an object store makes one up, and other storages do not keep it current.
        Instant modified = last.isFolder() ? Instant.EPOCH : last.info().modified();
        if (last.isFolder() && !state.equals(readAs)) {
            List<Source> parts = last.children();
            modified = newest(parts);
            running = parts.stream()
                    .map(Source::fileName)
                    .noneMatch(name -> name.startsWith("appstatus_") && !name.endsWith(IN_PROGRESS));
            empty = parts.stream().noneMatch(part -> !part.fileName().startsWith(".") && part.size() > 0);
            state += running ? "/" + describe(parts).hashCode() : "";
        }
        return new ApplicationLog(application, attempts, running, empty, state, modified);
    }

    /** The state as far as the listing of the watched folder shows it, which is all of it for a finished log. */
    public static String describe(List<Source> entries) {
        StringBuilder state = new StringBuilder();
        for (Source entry : entries) {
            state.append(state.isEmpty() ? "" : ",").append(entry.fileName());
            if (!entry.isFolder()) {
                state.append(':').append(entry.size());
            }
        }
        return state.toString();
    }

    public static Instant newest(List<Source> entries) {
        return entries.stream()
                .map(entry -> entry.info().modified())
                .max(Comparator.naturalOrder())
                .orElse(Instant.EPOCH);
    }

    public static List<String> names(List<Source> entries) {
        return entries.stream().map(Source::fileName).toList();
    }

    /** What Spark renames a file to when its application ends. */
    public static String finishedName(String name) {
        return name.endsWith(IN_PROGRESS) ? name.substring(0, name.length() - IN_PROGRESS.length()) : name;
    }

    public List<String> paths() {
        return attempts.stream().map(attempt -> attempt.location().value()).toList();
    }

    public static String applicationOf(String name) {
        String bare = bare(name);
        Matcher attempt = bare.startsWith("application_") ? YARN_ATTEMPT.matcher(bare) : null;
        return attempt != null && attempt.matches() ? attempt.group(1) : bare;
    }

    /** Sorts attempt 10 after attempt 9, and a finished log after the one in progress that it was copied from. */
    private static String attemptOf(Source log) {
        String name = bare(log.fileName());
        return "%04d %s %s".formatted(name.length(), name, !log.fileName().endsWith(IN_PROGRESS));
    }

    private static String bare(String name) {
        String stem = finishedName(name).substring(name.startsWith(ROLLING) ? ROLLING.length() : 0);
        return stem.substring(0, stem.length() - ending(stem, CODECS).length());
    }

    /** The first of the endings that the name has, or the empty one. */
    private static String ending(String name, List<String> endings) {
        for (String ending : endings) {
            if (name.endsWith(ending)) {
                return ending;
            }
        }
        return "";
    }
}
