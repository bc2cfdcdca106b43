package dev.lakedoctor.table.history;

import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.facts.table.layout.Commit;
import dev.lakedoctor.core.report.HistoryReport;
import dev.lakedoctor.table.commits.CommitFilter;
import dev.lakedoctor.table.lake.Lakes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The tables in fixtures/history, which Spark wrote, and what Spark said of each. */
public final class Histories {
    public static final Path FOLDER = Path.of(System.getProperty("lakedoctor.root"), "fixtures", "history");

    private Histories() {}

    /** Unpacks a table with its modification times, and returns its folder. */
    public static Path unpack(String name, Path into) throws IOException {
        try (InputStream archive = Files.newInputStream(FOLDER.resolve(name + ".tar.gz"))) {
            return Lakes.unpack(archive, into.resolve(name));
        }
    }

    static JsonNode sparksAccount(String name) {
        return JsonMapper.shared().readTree(FOLDER.resolve(name + ".json"));
    }

    static HistoryReport report(Path table, CommitFilter filter, List<LoggedRun> runs) throws IOException {
        return TableHistory.read(Source.of(table), filter, Options.defaults())
                .report(commits -> runs, 0, Integer.MAX_VALUE);
    }

    /** Oldest first. */
    static List<Commit> commits(Path table, CommitFilter filter) throws IOException {
        List<Commit> commits = new ArrayList<>(report(table, filter, List.of()).commits().stream()
                .map(HistoryReport.Entry::commit)
                .toList());
        Collections.reverse(commits);
        return commits;
    }

    static List<Commit> commits(Path table) throws IOException {
        return commits(table, CommitFilter.ALL);
    }
}
