package dev.lakedoctor.table.iceberg;

import dev.lakedoctor.core.facts.table.layout.Lineage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongPredicate;
import org.apache.iceberg.HistoryEntry;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/** Which snapshots are on the main branch, on another or rolled back, by their parents and the snapshot log. */
final class SnapshotLineage {
    private final TableMetadata metadata;
    private final Set<Long> main = new HashSet<>();
    private final Set<Long> onceCurrent = new HashSet<>();
    private final Set<Long> undone = new HashSet<>();
    private final Map<Long, String> branches = new HashMap<>();
    private final Map<Long, Long> replaced = new HashMap<>();
    private final List<Move> moves = new ArrayList<>();

    /**
     * The main branch was set to a snapshot that existed already.
     *
     * @param backwards whether that is an ancestor of the one that it left
     */
    record Move(long timeMs, long from, long to, boolean backwards, List<String> undid) {}

    SnapshotLineage(TableMetadata metadata) {
        this.metadata = metadata;
        Snapshot head = metadata.currentSnapshot();
        if (head != null) {
            walk(head.snapshotId(), main::add);
        }
        new TreeMap<>(metadata.refs()).forEach((name, ref) -> {
            if (ref.isBranch()) {
                walk(ref.snapshotId(), id -> !main.contains(id) && branches.putIfAbsent(id, name) == null);
            }
        });
        HistoryEntry last = null;
        for (HistoryEntry entry : metadata.snapshotLog()) {
            Snapshot target = metadata.snapshot(entry.snapshotId());
            boolean again = !onceCurrent.add(entry.snapshotId());
            if (last != null && target != null && last.snapshotId() != entry.snapshotId()) {
                Snapshot left = metadata.snapshot(last.snapshotId());
                if (again
                        || (left != null
                                && target.timestampMillis() < left.timestampMillis()
                                && !Objects.equals(target.parentId(), last.snapshotId()))) {
                    move(entry.timestampMillis(), last.snapshotId(), target);
                } else if (target.parentId() == null) {
                    replaced.put(target.snapshotId(), last.snapshotId());
                }
            }
            last = entry;
        }
    }

    private void move(long timeMs, long from, Snapshot to) {
        Set<Long> left = new LinkedHashSet<>();
        walk(
                from,
                id -> id != to.snapshotId()
                        && metadata.snapshot(id).timestampMillis() >= to.timestampMillis()
                        && left.add(id));
        boolean backwards = left.stream()
                .anyMatch(id -> Objects.equals(metadata.snapshot(id).parentId(), to.snapshotId()));
        List<String> undid = new ArrayList<>();
        if (backwards) {
            undone.addAll(left);
            left.forEach(id -> undid.add(id.toString()));
            Collections.reverse(undid);
        }
        moves.add(new Move(timeMs, from, to.snapshotId(), backwards, undid));
    }

    /** Visits a snapshot and its ancestors for as long as they exist and the visitor returns true. */
    private void walk(long from, LongPredicate visit) {
        Snapshot at = metadata.snapshot(from);
        while (at != null && visit.test(at.snapshotId())) {
            at = at.parentId() == null ? null : metadata.snapshot(at.parentId());
        }
    }

    List<Move> moves() {
        return moves;
    }

    /** Its parent. The first snapshot after REPLACE TABLE has none, and follows the one that was current. */
    @Nullable
    Long previous(Snapshot snapshot) {
        return snapshot.parentId() == null ? replaced.get(snapshot.snapshotId()) : snapshot.parentId();
    }

    Lineage of(Snapshot snapshot) {
        long id = snapshot.snapshotId();
        Lineage.Standing standing;
        if (main.contains(id)) {
            standing = Lineage.Standing.MAIN;
        } else if (undone.contains(id)) {
            standing = Lineage.Standing.ROLLED_BACK;
        } else if (onceCurrent.contains(id)) {
            standing = Lineage.Standing.MAIN;
        } else {
            standing = branches.containsKey(id) ? Lineage.Standing.BRANCH : Lineage.Standing.DETACHED;
        }
        return new Lineage(
                Objects.toString(previous(snapshot), null),
                standing,
                standing == Lineage.Standing.BRANCH ? branches.get(id) : null,
                null,
                List.of(),
                null);
    }
}
