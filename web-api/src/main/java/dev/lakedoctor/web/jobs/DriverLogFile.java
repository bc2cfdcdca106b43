package dev.lakedoctor.web.jobs;

import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.internal.read.log.ApplicationIds;
import dev.lakedoctor.eventlog.files.ApplicationLog;
import dev.lakedoctor.web.storage.StorageRoots;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A file that may be a driver's log, known from names alone.
 *
 * @param application the one that its path names, if any does
 */
record DriverLogFile(Source file, @Nullable String application) {
    private static final int DEEPEST = 7;

    /** What ends the name of a log, with the marks of rotation and compression. */
    private static final Pattern LOG_ENDING = Pattern.compile(
            "(?i)([._-]driver)?((^|[._-])std(out|err)(\\.log|\\.txt)?|\\.(log|out|err|txt)|(?<=driver))([.-]\\d[\\d._-]*)?(\\.gz)?$");

    private static final List<String> LOG_WORDS = List.of("log", "out", "err", "txt", "driver");

    /** The name under {@code spark.driver.log.dfsDir}, whatever form the cluster manager's ids have. */
    private static final Pattern PERSISTED = Pattern.compile("(.+)_driver\\.log");

    /** YARN runs the driver in an attempt's first container. The rest are the names of executors and their launchers. */
    private static final Pattern NOT_A_DRIVER = Pattern.compile("^[._].*|.*(\\.tmp|_COPYING_)"
            + "|container_(e\\d+_)?\\d+_\\d+_\\d+_(?!0*1(?!\\d))\\d+.*"
            + "|.*-exec-\\d+([_.].*)?|spark-kubernetes-executor|prelaunch\\..*");

    /**
     * The files among and below a folder's entries.
     *
     * @param awaited the applications whose own folders are worth listing. A cluster keeps thousands of others
     */
    static List<DriverLogFile> among(List<Source> entries, Predicate<String> awaited) throws IOException {
        List<DriverLogFile> found = new ArrayList<>();
        collect(entries, null, awaited, 0, found);
        return found;
    }

    private static void collect(
            List<Source> entries,
            @Nullable String above,
            Predicate<String> awaited,
            int depth,
            List<DriverLogFile> found)
            throws IOException {
        for (Source entry : entries) {
            String name = entry.fileName();
            if (ApplicationLog.isNamedBySpark(entry) || (!entry.isFolder() && !isNamedAsLog(name))) {
                continue;
            }
            // A standalone worker numbers the folders of an application's executors.
            boolean executor = above != null && above.startsWith("app-") && name.matches("\\d+");
            if (executor || NOT_A_DRIVER.matcher(name).matches()) {
                continue;
            }
            Matcher persisted = PERSISTED.matcher(name);
            String application = ApplicationIds.in(name).stream()
                    .findFirst()
                    .orElse(above == null && persisted.matches() ? persisted.group(1) : above);
            if (!entry.isFolder()) {
                if (!StorageRoots.holdsSecret(entry.location().value())) {
                    found.add(new DriverLogFile(entry, application));
                }
            } else if (depth < DEEPEST && (application == null || awaited.test(application))) {
                try {
                    collect(entry.children(), application, awaited, depth + 1, found);
                } catch (NoSuchFileException | FileNotFoundException | AccessDeniedException unlistable) {
                    // It was cleaned away meanwhile, or belongs to a user whose logs are private. The others go on.
                }
            }
        }
    }

    /** Most of a large folder is event logs, which are ruled out without the pattern. */
    private static boolean isNamedAsLog(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        for (String word : LOG_WORDS) {
            if (lower.contains(word)) {
                return LOG_ENDING.matcher(name).find();
            }
        }
        return false;
    }

    String path() {
        return file.location().value();
    }

    String state() {
        return file.size() + " " + file.info().modified().toEpochMilli();
    }

    /** The same for the files of one process: {@code stdout} and {@code stderr}, or a log and its rotated parts. */
    String process() {
        String path = path();
        String folder = path.substring(0, path.length() - file.fileName().length());
        return (folder + LOG_ENDING.matcher(file.fileName()).replaceFirst("")).replaceFirst("/$", "");
    }
}
