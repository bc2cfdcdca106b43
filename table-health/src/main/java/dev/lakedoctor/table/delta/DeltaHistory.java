package dev.lakedoctor.table.delta;

import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.facts.table.layout.Commit;
import dev.lakedoctor.core.facts.table.layout.LayoutBuilder;
import dev.lakedoctor.core.facts.table.layout.LayoutPart;
import dev.lakedoctor.core.facts.table.layout.Tally;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/**
 * The commits that a Delta log still holds. They are read beside Delta Kernel, since they tell of removed files that
 * checkpoints have forgotten, and stay readable where Kernel refuses a table's features.
 */
final class DeltaHistory {
    private static final int MOST_COMMITS = 2000;

    private final LayoutBuilder layout;
    private final DeltaFiles files;
    private final List<Source> damaged = new ArrayList<>();
    private @Nullable Instant earliest;
    private @Nullable Instant newest;
    private boolean whole;

    DeltaHistory(LayoutBuilder layout, DeltaFiles files) {
        this.layout = layout;
        this.files = files;
    }

    static long version(Source logFile) {
        return Long.parseLong(logFile.fileName().substring(0, 20));
    }

    /** Reads the newest of the commits, which come oldest first. */
    void read(List<Source> commits) throws IOException {
        List<Source> recent = commits.subList(Math.max(0, commits.size() - MOST_COMMITS), commits.size());
        whole = !recent.isEmpty() && version(recent.get(recent.size() - 1)) == recent.size() - 1;
        for (Source commit : recent) {
            try {
                readCommit(commit);
            } catch (JacksonException notJson) {
                damaged.add(commit);
                whole = false;
            } catch (NoSuchFileException | FileNotFoundException cleanedUpMeanwhile) {
                whole = false;
            }
        }
    }

    private void readCommit(Source commit) throws IOException {
        String id = Long.toString(version(commit));
        Actions actions = new Actions(id);
        try (BoundedLines lines = new BoundedLines(commit.openGunzipped(), commit.fileName())) {
            CommitLine.each(lines, actions::take);
        }
        JsonNode info = actions.info;
        long millis = info.path("inCommitTimestamp").asLong(0);
        millis = millis == 0 ? info.path("timestamp").asLong(0) : millis;
        Instant time = millis == 0 ? commit.modified().orElse(null) : Instant.ofEpochMilli(millis);
        if (time == null) {
            layout.unseen(LayoutPart.HISTORY, "the log files' modification times, since its commits record no time");
            return;
        }
        earliest = earliest == null ? time : earliest;
        newest = time;
        String operation = info.path("operation").asString("unknown");
        long tookMs = info.path("operationMetrics").path("executionTimeMs").asLong(0);
        String writer = Stream.of(info.path("job").path("jobName"), info.path("engineInfo"))
                .filter(JsonNode::isString)
                .map(JsonNode::asString)
                .findFirst()
                .orElse(null);
        boolean maintenance = !actions.writes && !operation.equals("WRITE") && !operation.equals("MERGE");
        layout.commit(new Commit(
                id,
                time,
                operation,
                maintenance,
                actions.added,
                tookMs == 0 ? null : tookMs,
                writer,
                operation.equals("STREAMING UPDATE")));
    }

    List<Source> damaged() {
        return damaged;
    }

    /** Whether every commit since the table's first was read. */
    boolean isWhole() {
        return whole;
    }

    @Nullable
    Instant earliest() {
        return earliest;
    }

    @Nullable
    Instant newest() {
        return newest;
    }

    /** What the lines of one commit add up to. */
    private final class Actions {
        private final String version;
        private JsonNode info = MissingNode.getInstance();
        private Tally added = Tally.NONE;
        private boolean writes;

        Actions(String version) {
            this.version = version;
        }

        void take(CommitLine line) {
            if (line.add != null) {
                files.added(line.add.path(), version);
                added = added.plus(1, line.add.size());
            } else if (line.remove != null) {
                long time = line.remove.deletionTimestamp();
                files.removed(line.remove.path(), time == 0 ? Instant.MIN : Instant.ofEpochMilli(time));
            } else if (line.commitInfo != null) {
                info = line.commitInfo;
            }
            writes |= line.changesData();
        }
    }
}
