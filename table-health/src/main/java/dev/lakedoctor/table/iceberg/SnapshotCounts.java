package dev.lakedoctor.table.iceberg;

import dev.lakedoctor.core.facts.table.layout.CommitKind;
import dev.lakedoctor.core.facts.table.layout.FileCounts;
import dev.lakedoctor.core.facts.table.layout.Provenance;
import dev.lakedoctor.core.facts.table.layout.RowCounts;
import dev.lakedoctor.core.facts.table.layout.RowCounts.Precision;
import dev.lakedoctor.core.facts.table.layout.Tally;
import dev.lakedoctor.core.internal.settings.SparkKeys;
import dev.lakedoctor.table.commits.CommitBuilder;
import dev.lakedoctor.table.commits.CommitHeader;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import org.apache.iceberg.Snapshot;
import org.jspecify.annotations.Nullable;

/** What a snapshot's summary says of its commit. A writer leaves out a figure that is 0, but always gives the totals. */
final class SnapshotCounts {
    private static final String PARTITION = "partitions.";
    private static final String QUERY_ID = "spark.sql.streaming.queryId";
    private static final String FLINK_JOB = "flink.job-id";
    private static final String CONNECT_COMMIT = "kafka.connect.commit-id";

    private final Snapshot snapshot;
    private final Map<String, String> summary;
    private final String operation;
    private final boolean counts;

    SnapshotCounts(Snapshot snapshot) {
        this.snapshot = snapshot;
        summary = Objects.requireNonNullElse(snapshot.summary(), Map.of());
        operation = Objects.requireNonNullElse(snapshot.operation(), "unknown");
        counts = summary.containsKey("total-records")
                || summary.containsKey("added-records")
                || summary.containsKey("deleted-records");
    }

    CommitHeader header() {
        return new CommitHeader(
                Long.toString(snapshot.snapshotId()),
                Instant.ofEpochMilli(snapshot.timestampMillis()),
                operation,
                operation.equals("replace"),
                new Tally(number("added-data-files") + number("added-delete-files"), number("added-files-size")),
                null,
                first(SparkKeys.APP_ID, FLINK_JOB, "engine-name"),
                first(QUERY_ID, FLINK_JOB, CONNECT_COMMIT) != null);
    }

    CommitKind kind() {
        return switch (operation) {
            case "append" -> CommitKind.APPEND;
            case "replace" -> CommitKind.MAINTENANCE;
            case "delete" -> CommitKind.DELETE;
            case "overwrite" -> {
                if ("true".equals(summary.get("replace-partitions"))) {
                    yield CommitKind.OVERWRITE;
                }
                if (number("added-delete-files") > 0) {
                    yield CommitKind.MERGE;
                }
                yield counts && !removesFiles() ? CommitKind.APPEND : CommitKind.OVERWRITE_OR_MERGE;
            }
            default -> CommitKind.UNKNOWN;
        };
    }

    boolean removesFiles() {
        return number("deleted-data-files") > 0;
    }

    /** Whether its files hold fewer rows than those that it removed. */
    boolean shrinks() {
        return number("deleted-records") > number("added-records");
    }

    /**
     * @param previous the counts of the snapshot before, if that is known
     * @param replacesTable whether it starts again from no files
     */
    RowCounts rows(@Nullable RowCounts previous, boolean replacesTable) {
        if (!counts) {
            return RowCounts.UNKNOWN;
        }
        CommitKind kind = kind();
        long written = number("added-records");
        long dropped = number("deleted-records");
        long deletes = number("added-position-deletes") - number("removed-position-deletes");
        Long before = previous == null ? null : previous.after();
        Precision total = number("total-equality-deletes") > 0
                ? Precision.EQUALITY_DELETES
                : number("total-position-deletes") > 0 ? Precision.POSITION_DELETES : Precision.EXACT;
        Long records = total("total-records");
        Long after = records == null ? null : Math.max(0, records - number("total-position-deletes"));
        boolean onlyAdds = dropped == 0 && deletes == 0 && number("added-equality-deletes") == 0;
        if (total != Precision.EXACT && previous != null && before != null && !replacesTable) {
            // The totals go on counting deletes whose files were rewritten, so the snapshot before is the better start.
            if (kind == CommitKind.MAINTENANCE) {
                after = total == Precision.EQUALITY_DELETES || previous.afterPrecision() == Precision.EQUALITY_DELETES
                        ? after
                        : before;
            } else if (dropped == 0) {
                after = Math.max(0, before + written - deletes);
            } else if (records != null && records == written && number("added-delete-files") == 0) {
                // Every data file is new, and no earlier delete applies to a newer file.
                after = written;
                total = Precision.EXACT;
            }
            if (previous.afterPrecision() == Precision.EXACT && onlyAdds) {
                total = Precision.EXACT;
            }
        }
        Precision afterPrecision = after == null ? Precision.NOT_RECORDED : total;
        if (kind == CommitKind.MAINTENANCE) {
            return RowCounts.unchanged(written).leaving(after, afterPrecision);
        }
        if (onlyAdds && !replacesTable) {
            return new RowCounts(written, 0L, 0L, written, written, Precision.EXACT, after, afterPrecision);
        }
        Precision precision =
                afterPrecision == Precision.EXACT && previous != null ? previous.afterPrecision() : afterPrecision;
        Long net = before != null && after != null
                ? Long.valueOf(after - before)
                : replacesTable ? null : Long.valueOf(written - dropped - deletes);
        if (previous == null && afterPrecision == Precision.EXACT) {
            precision = replacesTable
                    ? Precision.EARLIER_COMMITS_MISSING
                    : number("removed-delete-files") > 0 ? Precision.POSITION_DELETES : Precision.EXACT;
        }
        if (number("added-equality-deletes") > 0 || net == null) {
            return new RowCounts(
                    kind == CommitKind.DELETE ? Long.valueOf(0) : null,
                    null,
                    null,
                    written,
                    null,
                    precision,
                    after,
                    afterPrecision);
        }
        return kind == CommitKind.OVERWRITE || replacesTable
                ? new RowCounts(written, 0L, written - net, written, net, precision, after, afterPrecision)
                : kind == CommitKind.DELETE
                        ? new RowCounts(0L, 0L, -net, written, net, precision, after, afterPrecision)
                        : new RowCounts(null, null, null, written, net, precision, after, afterPrecision);
    }

    FileCounts files() {
        if (!counts) {
            return FileCounts.UNKNOWN;
        }
        return new FileCounts(
                number("added-delete-files"),
                0L,
                number("deleted-data-files"),
                removesFiles() ? total("removed-files-size") : Long.valueOf(number("removed-files-size")),
                total("total-data-files"),
                total("total-files-size"));
    }

    /** A summary names partitions only where the table sets {@code write.summary.partition-limit}. */
    void describePartitions(CommitBuilder commit) {
        commit.partitionCounts(total("changed-partition-count"), counts && !removesFiles() ? Long.valueOf(0) : null);
        if (namesPartitions()) {
            commit.touched(summary.keySet().stream()
                    .filter(key -> key.startsWith(PARTITION))
                    .map(key -> key.substring(PARTITION.length()))
                    .toList());
        }
    }

    boolean namesPartitions() {
        return "true".equals(summary.get("partition-summaries-included"))
                && summary.keySet().stream().anyMatch(key -> key.startsWith(PARTITION));
    }

    Provenance provenance() {
        String engine = summary.containsKey("engine-name")
                ? (summary.get("engine-name") + " " + summary.getOrDefault("engine-version", "")).strip()
                : null;
        String library = summary.get("iceberg-version");
        int commit = library == null ? -1 : library.indexOf(" (commit");
        library = library == null || commit < 0 ? library : library.substring(0, commit);
        String flink = summary.containsKey("flink.operator-id") && summary.containsKey(FLINK_JOB)
                ? summary.get(FLINK_JOB) + "/" + summary.get("flink.operator-id")
                : summary.get(FLINK_JOB);
        return new Provenance(
                first(SparkKeys.APP_ID, "app-id", FLINK_JOB),
                summary.get("app-name"),
                engine == null ? library : library == null ? engine : engine + ", " + library,
                summary.getOrDefault(QUERY_ID, flink),
                first("spark.sql.streaming.epochId", "flink.max-committed-checkpoint-id"));
    }

    private @Nullable String first(String... keys) {
        for (String key : keys) {
            if (summary.get(key) != null) {
                return summary.get(key);
            }
        }
        return null;
    }

    private long number(String key) {
        return Objects.requireNonNullElse(total(key), 0L);
    }

    private @Nullable Long total(String key) {
        String text = summary.get(key);
        try {
            long value = text == null ? -1 : Long.parseLong(text.strip());
            return value < 0 ? null : Math.min(value, Long.MAX_VALUE / 8);
        } catch (NumberFormatException noNumber) {
            return null;
        }
    }
}
