package dev.lakedoctor.table.delta;

import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.facts.table.layout.LayoutBuilder;
import dev.lakedoctor.core.facts.table.layout.LayoutPart;
import dev.lakedoctor.table.commits.CommitCollector;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The commits that a Delta log still holds. They are read beside Delta Kernel, since they tell of removed files that
 * checkpoints have forgotten, and stay readable where Kernel refuses a table's features.
 */
final class DeltaHistory implements LogReplay.Listener {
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
    void read(Source log, List<Source> children, List<Source> commits) throws IOException {
        List<Source> recent = commits.subList(Math.max(0, commits.size() - MOST_COMMITS), commits.size());
        whole = !recent.isEmpty() && version(recent.get(recent.size() - 1)) == recent.size() - 1;
        CommitCollector collector = CommitCollector.recent();
        new LogReplay(log, children, collector).read(recent, this);
        collector.commits().forEach(layout::commit);
    }

    @Override
    public void onLine(String version, CommitLine line) {
        if (line.add != null) {
            files.added(line.add.path(), version);
        } else if (line.remove != null) {
            long time = line.remove.deletionTimestamp();
            files.removed(line.remove.path(), time == 0 ? Instant.MIN : Instant.ofEpochMilli(time));
        }
    }

    @Override
    public void onCommit(@Nullable Instant time) {
        if (time == null) {
            layout.unseen(LayoutPart.HISTORY, "the log files' modification times, since its commits record no time");
            return;
        }
        earliest = earliest == null ? time : earliest;
        newest = time;
    }

    @Override
    public void onDamaged(Source commit) {
        damaged.add(commit);
        whole = false;
    }

    @Override
    public void onGone() {
        whole = false;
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
}
