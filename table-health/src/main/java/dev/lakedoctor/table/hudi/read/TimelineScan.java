package dev.lakedoctor.table.hudi.read;

import dev.lakedoctor.core.evidence.FileInfo;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.facts.table.hudi.Action;
import dev.lakedoctor.core.facts.table.hudi.DamagedFile;
import dev.lakedoctor.core.facts.table.hudi.HudiInstant;
import dev.lakedoctor.core.facts.table.hudi.State;
import dev.lakedoctor.core.facts.table.hudi.Timeline;
import dev.lakedoctor.core.internal.read.FolderWalker;
import dev.lakedoctor.core.internal.read.Prefetcher;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a listed timeline into facts. */
final class TimelineScan {
    /** Completed commits whose contents the timeline's checks see. Older ones are judged by name and size. */
    private static final int NEWEST_COMMITS = 300;

    private static final int NEWEST_OF_OTHER_ACTIONS = 50;
    private static final int OLDEST_PENDING = 200;
    private static final int MARKER_FOLDERS = 200;

    private final TimelineFolder listed;
    private final TableClock clock;
    private final Map<String, HudiInstant> instants = new LinkedHashMap<>();
    private final Map<String, DamagedFile> damage = new LinkedHashMap<>();
    private final Set<String> plannedGroups = new HashSet<>();
    private final Map<String, Source> heartbeats = new HashMap<>();
    private final Map<String, Source> markers = new HashMap<>();
    private final boolean mergeOnRead;
    private final BiConsumer<HudiInstant, @Nullable CommitFile> listener;

    /** {@code listener} hears of each instant, with its commit file where that was read. */
    TimelineScan(
            TimelineFolder listed,
            TableClock clock,
            boolean mergeOnRead,
            BiConsumer<HudiInstant, @Nullable CommitFile> listener) {
        this.listener = listener;
        this.listed = listed;
        this.clock = clock;
        this.mergeOnRead = mergeOnRead;
    }

    /** Every pending instant within reason, and the newest completed ones of each kind. */
    static Set<InstantFiles> recent(List<InstantFiles> all) {
        Set<InstantFiles> chosen = Collections.newSetFromMap(new IdentityHashMap<>());
        all.stream()
                .filter(instant -> !instant.completed())
                .limit(OLDEST_PENDING)
                .forEach(chosen::add);
        Map<Action, Integer> taken = new HashMap<>();
        for (int at = all.size() - 1; at >= 0; at--) {
            Action action = all.get(at).action();
            int most = action.isCommit() ? NEWEST_COMMITS : NEWEST_OF_OTHER_ACTIONS;
            if (taken.merge(action.isCommit() ? Action.COMMIT : action, 1, Integer::sum) <= most) {
                chosen.add(all.get(at));
            }
        }
        return chosen;
    }

    /** Opens the instants that pass the test, and tells {@code committed} what each commit among them wrote. */
    void read(Predicate<InstantFiles> opened, @Nullable CommittedFiles committed) throws IOException {
        if (!listed.instants().stream().allMatch(InstantFiles::completed)) {
            TimelineFolder.childrenOf(listed.hoodie(), ".heartbeat")
                    .forEach(file -> heartbeats.put(file.fileName(), file));
            TimelineFolder.childrenOf(listed.hoodie(), ".temp")
                    .forEach(folder -> markers.put(folder.fileName(), folder));
        }
        Prefetcher.each(
                listed.instants().stream().filter(opened).toList(),
                listed.folder().storage().parallelism(),
                InstantContents::read,
                (instant, contents) -> {
                    add(instant, contents);
                    if (committed != null && contents.commitFile != null) {
                        committed.add(instant.time(), contents.commitFile);
                    }
                });
        for (InstantFiles instant : listed.instants()) {
            if (!opened.test(instant)) {
                add(instant, InstantContents.unopened(instant));
            }
        }
    }

    /** The file groups that pending compactions have claimed, each after its partition and a slash. */
    Set<String> plannedGroups() {
        return plannedGroups;
    }

    /** The timeline as it was listed. */
    Timeline asListed() {
        return new Timeline(listed.path(), List.copyOf(instants.values()), null, null, List.copyOf(damage.values()));
    }

    /**
     * The instants that a later listing still shows unchanged. The others were being written or archived meanwhile, and
     * what was read of them proves nothing.
     *
     * @param historyShown false for a listing, in which a folder may be named without its contents
     */
    Timeline stable(Set<String> currentFingerprints, boolean historyShown) throws IOException {
        List<Source> history = listed.historyFiles();
        Optional<Source> unlisted = historyShown || !history.isEmpty()
                ? Optional.empty()
                : listed.folder().child(listed.historyName()).filter(folder -> folder.size() < 0);
        return new Timeline(
                listed.path(),
                unchanged(instants, currentFingerprints),
                unlisted.isPresent() ? null : !history.isEmpty(),
                newest(Stream.concat(history.stream(), unlisted.stream()).map(clock::modified)),
                unchanged(damage, currentFingerprints).stream()
                        .sorted(Comparator.comparing(DamagedFile::path))
                        .toList());
    }

    private static <T> List<T> unchanged(Map<String, T> byFingerprint, Set<String> currentFingerprints) {
        return byFingerprint.entrySet().stream()
                .filter(entry -> currentFingerprints.contains(entry.getKey()))
                .map(Map.Entry::getValue)
                .toList();
    }

    /**
     * The action of a completed instant, whose name on storage is that of an ordinary commit. On a merge-on-read table
     * that is a compaction, unless its operation is another: Hudi 1.1 names a bulk insert so too.
     */
    static Action completed(Action named, boolean clustering, boolean mergeOnRead, HudiInstant.@Nullable Commit sums) {
        if (named == Action.REPLACE_COMMIT && clustering) {
            return Action.CLUSTERING;
        }
        boolean otherOperation = sums != null && sums.operation() != null && !"compact".equals(sums.operation());
        return named == Action.COMMIT && mergeOnRead && !otherOperation ? Action.COMPACTION : named;
    }

    private void add(InstantFiles instant, InstantContents contents) throws IOException {
        // A compaction's requested and inflight files bear its own name, so any others are those of a write.
        boolean onlyCompleted = instant.files().get(0).state() == State.COMPLETED;
        Action action = completed(instant.action(), contents.clustering, mergeOnRead && onlyCompleted, contents.commit);
        InstantFile furthest = instant.furthest();
        Instant finished =
                furthest.completion() == null ? clock.modified(furthest.source()) : clock.moment(furthest.completion());
        HudiInstant read = new HudiInstant(
                instant.time(),
                action,
                furthest.state(),
                furthest.source().fileName(),
                clock.moment(instant.time()),
                furthest.state() == State.COMPLETED ? finished : null,
                instant.completed() ? null : life(instant),
                contents.commit,
                contents.clean,
                contents.plan,
                contents.undoes);
        instants.put(instant.fingerprint(), read);
        listener.accept(read, contents.commitFile);
        plannedGroups.addAll(contents.plannedGroups);
        if (contents.problem != null && contents.file != null) {
            String path = listed.path() + "/" + contents.file.source().fileName();
            damage.put(instant.fingerprint(), new DamagedFile(path, instant.time(), contents.problem));
        }
    }

    private HudiInstant.Life life(InstantFiles instant) throws IOException {
        List<@Nullable Instant> touches = new ArrayList<>();
        instant.files().forEach(file -> touches.add(clock.modified(file.source())));
        Source marked = markers.get(instant.time());
        if (marked != null && marked.isFolder() && clock.fileTimeShift() != null) {
            int[] budget = {MARKER_FOLDERS};
            FolderWalker.from(marked, (path, children) -> {
                touches.add(newest(children.stream()
                        .filter(child -> !child.folder())
                        .map(child -> clock.shifted(child.modified()))));
                List<FileInfo> next = children.stream()
                        .filter(FileInfo::folder)
                        .limit(budget[0])
                        .toList();
                budget[0] -= next.size();
                return next;
            });
        }
        Source heartbeat = heartbeats.get(instant.time());
        return new HudiInstant.Life(
                heartbeat != null, heartbeat == null ? null : clock.modified(heartbeat), newest(touches.stream()));
    }

    static @Nullable Instant newest(Stream<@Nullable Instant> times) {
        return times.filter(Objects::nonNull).max(Comparator.naturalOrder()).orElse(null);
    }
}
