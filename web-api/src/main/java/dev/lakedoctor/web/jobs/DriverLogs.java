package dev.lakedoctor.web.jobs;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.evidence.FileHead;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.internal.json.Json;
import dev.lakedoctor.core.internal.masking.Secrets;
import dev.lakedoctor.core.internal.read.log.ApplicationIds;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.database.Row;
import java.io.EOFException;
import java.io.IOException;
import java.io.Reader;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Finds the driver logs in a folder, and which application wrote each. What a file names is kept until it changes. */
@Component
final class DriverLogs {
    /** Reading holds up the listing, so the logs that a folder already has are worked off over several. */
    private static final Duration READING_PER_LISTING = Duration.ofSeconds(5);

    /** Spark names its application as it starts. */
    private static final long CHARACTERS_TO_FIRST_ID = 16L << 20;

    /** A log this long that only grows is a stream's, and is searched again no more often than its event log is read. */
    private static final long LONG_LOG = 32L << 20;

    private static final int CHUNK = 1 << 16;
    private static final int LONGEST_ID = 100;

    private final Database database;
    private final EventLogSettings settings;

    DriverLogs(Database database, EventLogSettings settings) {
        this.database = database;
        this.settings = settings;
    }

    Found in(String folder, List<Source> entries, Predicate<String> awaited) throws IOException {
        List<DriverLogFile> files = DriverLogFile.among(entries, awaited);
        Map<String, Content> contents = contents(folder, files);
        Map<String, Set<String>> idsOfProcess = new HashMap<>();
        for (DriverLogFile file : files) {
            Content content = contents.get(file.path());
            idsOfProcess
                    .computeIfAbsent(file.process(), unused -> new HashSet<>())
                    .addAll(content == null || content.eventLog() ? List.of() : content.ids());
        }
        List<DriverLog> logs = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        List<String> problems = new ArrayList<>();
        for (DriverLogFile file : files) {
            Content content = contents.get(file.path());
            if (content == null || !content.eventLog()) {
                taken.add(file.path());
            }
            if (content == null || content.eventLog()) {
                continue;
            }
            Set<String> ids = content.ids().isEmpty()
                    ? idsOfProcess.getOrDefault(file.process(), Set.of())
                    : Set.copyOf(content.ids());
            if (content.error() != null) {
                problems.add(content.error());
            } else if (file.application() == null && ids.size() > 1) {
                problems.add(file.path() + ": it holds the output of several applications. Give each run its own log.");
            } else {
                String application = file.application() != null
                        ? file.application()
                        : ids.stream().findFirst().orElse(file.process().replaceFirst(".*/", ""));
                logs.add(new DriverLog(
                        application,
                        file.path(),
                        file.path() + " " + file.state(),
                        file.file().info().modified()));
            }
        }
        return new Found(
                logs.stream().collect(Collectors.groupingBy(DriverLog::application)),
                taken,
                contents.size() < files.size(),
                problems.isEmpty()
                        ? null
                        : Words.count(problems.size(), "driver log") + " cannot be used. " + problems.get(0));
    }

    /** By path. A file that there was no time to read is absent. */
    private Map<String, Content> contents(String folder, List<DriverLogFile> files) {
        Map<String, Content> stored = new HashMap<>();
        database.list(
                        "select * from driver_logs where folder = ?",
                        row -> Map.entry(row.text("path"), Content.read(row)),
                        folder)
                .forEach(entry -> stored.put(entry.getKey(), entry.getValue()));
        Map<String, Content> contents = new HashMap<>();
        Instant deadline = Instant.now().plus(READING_PER_LISTING);
        List<DriverLogFile> newestFirst = new ArrayList<>(files);
        newestFirst.sort(
                Comparator.comparing((DriverLogFile file) -> file.file().info().modified())
                        .reversed());
        for (DriverLogFile file : newestFirst) {
            Content known = stored.remove(file.path());
            if (known != null && isCurrent(known, file)) {
                contents.put(file.path(), known);
            } else if (Instant.now().isBefore(deadline)) {
                Content content = read(file);
                contents.put(file.path(), content);
                database.update(
                        """
                        insert into driver_logs values (?, ?, ?, ?, now(), ?, ?, ?)
                        on conflict (folder, path) do update set state = excluded.state, size = excluded.size,
                            read_at = now(), event_log = excluded.event_log, ids = excluded.ids, error = excluded.error""",
                        folder,
                        file.path(),
                        content.state(),
                        content.size(),
                        content.eventLog(),
                        Json.write(content.ids()),
                        content.error());
            }
        }
        database.updateEach(
                "delete from driver_logs where folder = ? and path = ?",
                stored.keySet(),
                path -> List.of(folder, path));
        return contents;
    }

    private boolean isCurrent(Content known, DriverLogFile file) {
        boolean readRecently = known.readAt().plus(settings.rereadEvery()).isAfter(Instant.now());
        if (known.state().equals(file.state())) {
            return known.error() == null || readRecently;
        }
        return readRecently && known.size() > LONG_LOG && file.file().size() >= known.size();
    }

    /** Every file is opened, even one whose name tells all: a link out of the storage roots must not fail an analysis. */
    private static Content read(DriverLogFile log) {
        Source file = log.file();
        try {
            boolean eventLog = FileHead.of(file).text().stripLeading().matches("(?s)\\{\\s*\"Event\"\\s*:.*");
            List<String> ids = eventLog || log.application() != null ? List.of() : idsIn(file);
            return new Content(log.state(), file.size(), Instant.now(), eventLog, ids, null);
        } catch (IOException failure) {
            String error = BadInputException.unreadable(log.path(), failure).getMessage();
            return new Content(
                    log.state(), file.size(), Instant.now(), false, List.of(), Secrets.mask(String.valueOf(error)));
        }
    }

    /** Stops at the second id. The text is taken in pieces that end between words, since a line can be of any length. */
    private static List<String> idsIn(Source file) throws IOException {
        Set<String> ids = new LinkedHashSet<>();
        StringBuilder text = new StringBuilder();
        try (Reader in = file.openText()) {
            char[] chunk = new char[CHUNK];
            long total = 0;
            int read;
            while (ids.size() < 2
                    && (!ids.isEmpty() || total < CHARACTERS_TO_FIRST_ID)
                    && (read = in.read(chunk)) >= 0) {
                total += read;
                text.append(chunk, 0, read);
                int end = text.length();
                while (end > 0 && text.length() - end < LONGEST_ID && isInWord(text.charAt(end - 1))) {
                    end--;
                }
                ids.addAll(ApplicationIds.in(text.substring(0, end)));
                text.delete(0, end);
            }
        } catch (EOFException cut) {
            // A compressed log that is still being written counts as far as it goes.
        }
        ids.addAll(ApplicationIds.in(text.toString()));
        return List.copyOf(ids);
    }

    private static boolean isInWord(char character) {
        return Character.isLetterOrDigit(character) || character == '-' || character == '_';
    }

    /**
     * What a folder holds of driver logs.
     *
     * @param taken the paths that are no event logs, whether or not they could be paired
     * @param unfinished whether there was no time to read some
     * @param problem what keeps some from being paired
     */
    record Found(
            Map<String, List<DriverLog>> byApplication,
            Set<String> taken,
            boolean unfinished,
            @Nullable String problem) {}

    /** {@code ids} are those of the applications that a file names. */
    private record Content(
            String state,
            long size,
            Instant readAt,
            boolean eventLog,
            List<String> ids,
            @Nullable String error) {
        /** {@link Row#as} takes too long for a whole folder. */
        static Content read(Row row) {
            return new Content(
                    row.text("state"),
                    row.number("size").longValue(),
                    row.time("read_at"),
                    row.flag("event_log"),
                    row.strings("ids"),
                    row.textOrNull("error"));
        }
    }
}
