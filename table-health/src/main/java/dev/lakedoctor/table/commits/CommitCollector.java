package dev.lakedoctor.table.commits;

import dev.lakedoctor.core.facts.table.layout.Commit;
import dev.lakedoctor.core.facts.table.layout.LayoutBuilder;
import dev.lakedoctor.core.facts.table.layout.TableChange;
import dev.lakedoctor.core.internal.masking.Secrets;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Where a format's reader puts a table's history, oldest first. It also says how much the reader may read. */
public final class CommitCollector {
    private static final int MOST_NOTES = 20;
    private static final int FILES_IN_ANALYSIS = 50_000;
    private static final long BYTES_IN_ANALYSIS = 4 << 20;

    /** The heap that one remembered file may take, with room for everything else. */
    private static final int HEAP_PER_FILE = 1000;

    private final CommitFilter filter;
    private final boolean whole;
    private final List<Commit> commits = new ArrayList<>();
    private final NavigableMap<Long, Integer> writesByTime = new TreeMap<>();
    private final NavigableMap<Long, Integer> othersByTime = new TreeMap<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private final Set<String> writerVersions = new HashSet<>();
    private @Nullable String lastWriterVersion;

    private CommitCollector(CommitFilter filter, boolean whole) {
        this.filter = filter;
        this.whole = whole;
    }

    /** For an analysis, which keeps the newest commits and must stay cheap. */
    public static CommitCollector recent() {
        return new CommitCollector(CommitFilter.ALL, false);
    }

    /** For every commit that the table still records and that passes the filter. */
    public static CommitCollector whole(CommitFilter filter) {
        return new CommitCollector(filter, true);
    }

    public CommitFilter filter() {
        return filter;
    }

    public boolean wantsWholeHistory() {
        return whole;
    }

    public int mostCommits() {
        return whole ? Integer.MAX_VALUE : LayoutBuilder.MOST_COMMITS;
    }

    /** Of how many data files the reader may remember the rows. */
    public long mostFiles() {
        return whole ? Runtime.getRuntime().maxMemory() / HEAP_PER_FILE : FILES_IN_ANALYSIS;
    }

    /** How many bytes of archives, checkpoints and manifests the reader may read for the history alone. */
    public long mostBytes() {
        return whole ? Long.MAX_VALUE : BYTES_IN_ANALYSIS;
    }

    public CommitBuilder newCommit() {
        return new CommitBuilder(filter);
    }

    /** Takes every commit, also those that the filter leaves out, since a change is told against them. */
    public void add(CommitHeader header, CommitBuilder commit) throws InterruptedIOException {
        if (Thread.currentThread().isInterrupted()) {
            throw new InterruptedIOException("the reading was stopped");
        }
        String version = commit.writerVersion();
        if (version != null) {
            if (writerVersions.add(version) && lastWriterVersion != null) {
                commit.changes(
                        List.of(new TableChange(TableChange.Kind.WRITER_VERSION, "", lastWriterVersion, version)));
            }
            lastWriterVersion = version;
        }
        if (whole) {
            (header.maintenance() ? othersByTime : writesByTime)
                    .merge(header.time().toEpochMilli(), 1, Integer::sum);
        }
        if (filter.covers(header.time()) && commit.passes()) {
            commits.add(commit.build(header));
            if (commits.size() > mostCommits()) {
                commits.remove(0);
            }
        }
    }

    /** How many commits of a whole history were made in a span, whether or not they pass the filter. */
    public int countBetween(long fromMs, long toMs, boolean withMaintenance) {
        return count(writesByTime, fromMs, toMs) + (withMaintenance ? count(othersByTime, fromMs, toMs) : 0);
    }

    private static int count(NavigableMap<Long, Integer> byTime, long fromMs, long toMs) {
        return byTime.subMap(fromMs, true, Math.max(fromMs, toMs), true).values().stream()
                .mapToInt(Integer::intValue)
                .sum();
    }

    /** Marks commits, by their ids, that turned out to be undone. */
    public void markRolledBack(Predicate<String> undone) {
        commits.replaceAll(commit -> undone.test(commit.id()) ? commit.rolledBack() : commit);
    }

    /** Tells the user, in a sentence, what the history lacks. */
    public void note(String sentence) {
        if (notes.size() < MOST_NOTES) {
            notes.add(Secrets.mask(sentence));
        }
    }

    /** Oldest first. */
    public List<Commit> commits() {
        return List.copyOf(commits);
    }

    public List<String> notes() {
        return List.copyOf(notes);
    }
}
