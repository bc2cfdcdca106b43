package dev.lakedoctor.table.delta;

import dev.lakedoctor.core.facts.table.layout.RowCounts;
import dev.lakedoctor.core.facts.table.layout.RowCounts.Precision;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The rows, files and partitions of a Delta table, as a replay of its log moves from version to version. It remembers a
 * bounded number of files, since a {@code remove} need not say how many rows it takes away.
 */
final class LiveRows {
    private final long mostFiles;
    private final Map<String, LiveFile> live = new HashMap<>();
    private final Map<Map<String, String>, Partition> partitions = new HashMap<>();
    private boolean whole;
    private boolean remembersAll = true;
    private long rows;
    private long files;
    private long bytes;
    private long withoutRows;

    static final class Partition {
        final Map<String, String> values;
        private long files;

        private Partition(Map<String, String> values) {
            this.values = values;
        }

        boolean isEmpty() {
            return files <= 0;
        }
    }

    /** A part that neither the action nor an earlier one gives is absent. */
    record LiveFile(
            @Nullable Partition partition,
            @Nullable Long bytes,
            @Nullable Long rows) {}

    LiveRows(long mostFiles) {
        this.mostFiles = mostFiles;
    }

    /** Starts again with no files: at the table's first version or a checkpoint, or else after a gap in the log. */
    void restart(boolean fromWholeState) {
        whole = fromWholeState;
        remembersAll = true;
        live.clear();
        partitions.clear();
        rows = 0;
        files = 0;
        bytes = 0;
        withoutRows = 0;
    }

    /** Whether the totals are the table's. */
    boolean isWhole() {
        return whole;
    }

    /** Whether the action only repeats a live file, as one that renews its statistics does. */
    boolean holds(FileAction action) {
        return live.containsKey(action.identity());
    }

    LiveFile add(FileAction action) {
        LiveFile file = describe(action);
        LiveFile earlier = live.remove(action.identity());
        if (earlier != null) {
            count(earlier, -1);
        }
        if (live.size() < mostFiles) {
            live.put(action.identity(), file);
        } else {
            remembersAll = false;
        }
        count(file, 1);
        return file;
    }

    /** Null if the file is known not to be live. */
    @Nullable
    LiveFile remove(FileAction action) {
        LiveFile file = live.remove(action.identity());
        if (file == null) {
            if (whole && remembersAll) {
                return null;
            }
            file = describe(action);
            whole &= file.partition() != null && file.bytes() != null && file.rows() != null;
        }
        count(file, -1);
        return file;
    }

    /** Says that files were added again and none removed. Those that are not remembered have then been counted twice. */
    void repeatedFiles() {
        whole &= remembersAll;
    }

    private LiveFile describe(FileAction action) {
        Map<String, String> values = action.partitionValues();
        Partition partition = values == null
                ? null
                : partitions.computeIfAbsent(
                        values, known -> partitions.size() < mostFiles ? new Partition(known) : null);
        return new LiveFile(partition, action.bytes(), action.rows());
    }

    private void count(LiveFile file, int sign) {
        files += sign;
        bytes += sign * Objects.requireNonNullElse(file.bytes(), 0L);
        rows += sign * Objects.requireNonNullElse(file.rows(), 0L);
        withoutRows += file.rows() == null ? sign : 0;
        if (file.partition() != null) {
            file.partition().files += sign;
        }
    }

    /** Adds the table's rows to a commit's own counts. */
    RowCounts total(RowCounts own) {
        if (!whole) {
            return own.leaving(null, Precision.EARLIER_COMMITS_MISSING);
        }
        return withoutRows == 0 ? own.leaving(rows, Precision.EXACT) : own.leaving(null, Precision.NO_STATISTICS);
    }

    @Nullable
    Long files() {
        return whole ? files : null;
    }

    @Nullable
    Long bytes() {
        return whole ? bytes : null;
    }
}
