package dev.lakedoctor.table.delta;

import dev.lakedoctor.core.facts.table.layout.CommitKind;
import dev.lakedoctor.core.facts.table.layout.FileCounts;
import dev.lakedoctor.core.facts.table.layout.Lineage;
import dev.lakedoctor.core.facts.table.layout.Provenance;
import dev.lakedoctor.core.facts.table.layout.RowCounts;
import dev.lakedoctor.core.facts.table.layout.RowCounts.Precision;
import dev.lakedoctor.core.facts.table.layout.Tally;
import dev.lakedoctor.table.commits.CommitBuilder;
import dev.lakedoctor.table.commits.CommitCollector;
import dev.lakedoctor.table.commits.CommitHeader;
import dev.lakedoctor.table.commits.TableDefinition;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.HashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** One version of a Delta log. It applies each action to the replay, and then describes the commit. */
final class DeltaCommit {
    private final long version;
    private final LiveRows live;
    private final DeltaDefinition definition;
    private final CommitBuilder commit;
    private final TableDefinition definitionBefore;
    private final boolean wholeBefore;
    private final Set<LiveRows.Partition> touched = new HashSet<>();
    private final FileSums added = new FileSums();
    private final FileSums withVector = new FileSums();
    private final FileSums removed = new FileSums();
    private JsonNode info = MissingNode.getInstance();
    private JsonNode transaction = MissingNode.getInstance();
    private boolean changesData;
    private boolean redefines;
    private boolean partitionsKnown = true;

    /** The files of some of the actions. A sum is absent once a file lacks its part. */
    private static final class FileSums {
        long files;

        @Nullable
        Long bytes = 0L;

        @Nullable
        Long rows = 0L;

        void add(LiveRows.LiveFile file) {
            files++;
            bytes = sum(bytes, file.bytes());
            rows = sum(rows, file.rows());
        }
    }

    DeltaCommit(long version, LiveRows live, DeltaDefinition definition, CommitBuilder commit) {
        this.version = version;
        this.live = live;
        this.definition = definition;
        this.commit = commit;
        definitionBefore = definition.current();
        wholeBefore = live.isWhole();
    }

    void apply(CommitLine line) {
        if (line.add != null) {
            boolean repeated = live.holds(line.add);
            LiveRows.LiveFile counted = live.add(line.add);
            if (!repeated) {
                take(line.add, counted, line.add.vector().isEmpty() ? added : withVector);
            }
            changesData |= line.add.dataChange();
        } else if (line.remove != null) {
            LiveRows.LiveFile counted = live.remove(line.remove);
            if (counted != null) {
                take(line.remove, counted, removed);
            }
            changesData |= line.remove.dataChange();
        } else if (line.commitInfo != null) {
            info = line.commitInfo;
        } else if (line.transaction != null) {
            transaction = line.transaction;
        } else if (line.metadata != null) {
            definition.metadata(line.metadata);
            redefines = true;
        } else if (line.protocol != null) {
            definition.protocol(line.protocol);
            redefines = true;
        }
    }

    private void take(FileAction action, LiveRows.LiveFile file, FileSums sums) {
        sums.add(file);
        commit.file(action.path());
        if (action.path().indexOf('%') >= 0) {
            commit.file(decoded(action.path()));
        }
        if (file.partition() == null) {
            partitionsKnown = false;
        } else {
            touched.add(file.partition());
        }
    }

    /** The log holds URIs, and a user gives a file's name as storage lists it. */
    private static String decoded(String uri) {
        try {
            return URLDecoder.decode(uri.replace("+", "%2B"), StandardCharsets.UTF_8);
        } catch (IllegalArgumentException malformed) {
            return uri;
        }
    }

    /** The version that a RESTORE went back to. One by timestamp records none. */
    Optional<Long> restored() {
        JsonNode target = info.path("operationParameters").path("version");
        boolean named = info.path("operation").asString("").equals("RESTORE") && !target.isNull();
        return Optional.of(named ? target.asLong(-1) : -1).filter(earlier -> earlier >= 0 && earlier < version);
    }

    /** When it was made, if it says so. */
    Optional<Instant> time() {
        long millis = info.path("inCommitTimestamp").asLong(0);
        millis = millis == 0 ? info.path("timestamp").asLong(0) : millis;
        return millis == 0 ? Optional.empty() : Optional.of(Instant.ofEpochMilli(millis));
    }

    /** Notes what changed. It must be called before a checkpoint replaces the replay's state. */
    void finishActions() {
        if (!changesData && added.files + withVector.files > 0 && removed.files == 0) {
            live.repeatedFiles();
        }
        if (redefines) {
            // With column mapping, replacing a table gives its columns new physical names.
            boolean replaces =
                    removed.files > 0 && !info.path("operation").asString("").equals("RESTORE");
            commit.changes(
                    replaces
                            ? definitionBefore
                                    .byName()
                                    .changesTo(definition.current().byName())
                            : definitionBefore.changesTo(definition.current()));
        }
    }

    void addTo(CommitCollector collector, Instant time) throws IOException {
        String operation = info.path("operation").asString("unknown");
        CommitKind kind = kind(operation);
        // A file with a new deletion vector is removed and added again, and is neither written nor gone.
        boolean vectorsAreNew = kind != CommitKind.ROLLBACK && withVector.files <= removed.files;
        long arrived = added.files + (vectorsAreNew ? 0 : withVector.files);
        Long arrivedBytes = vectorsAreNew ? added.bytes : sum(added.bytes, withVector.bytes);
        commit.kind(kind)
                .rows(live.total(rows(kind)))
                .files(new FileCounts(
                        vectorsAreNew ? withVector.files : 0,
                        0L,
                        removed.files - (vectorsAreNew ? withVector.files : 0),
                        vectorsAreNew ? difference(removed.bytes, withVector.bytes) : removed.bytes,
                        live.files(),
                        live.bytes()))
                .provenance(provenance())
                .lineage(lineage());
        describePartitions();
        long tookMs = info.path("operationMetrics").path("executionTimeMs").asLong(0);
        boolean writes = changesData || transaction.isObject();
        String job = text(info.path("job").path("jobName"));
        collector.add(
                new CommitHeader(
                        Long.toString(version),
                        time,
                        operation,
                        !writes && !operation.equals("WRITE") && !operation.equals("MERGE"),
                        new Tally(arrived, Objects.requireNonNullElse(arrivedBytes, 0L)),
                        tookMs == 0 ? null : tookMs,
                        job == null ? text(info.path("engineInfo")) : job,
                        operation.equals("STREAMING UPDATE")),
                commit);
    }

    private void describePartitions() {
        if (!partitionsKnown) {
            return;
        }
        Set<String> names = new HashSet<>();
        Set<String> emptied = new HashSet<>();
        for (LiveRows.Partition partition : touched) {
            String name = partition.values.isEmpty() ? "" : definition.partition(partition.values);
            names.add(name);
            if (partition.isEmpty()) {
                emptied.add(name);
            }
        }
        commit.touched(names);
        if (removed.files == 0 || (wholeBefore && live.isWhole())) {
            commit.removed(removed.files == 0 ? Set.of() : emptied);
        }
    }

    private CommitKind kind(String operation) {
        JsonNode parameters = info.path("operationParameters");
        if (operation.equals("RESTORE")) {
            return CommitKind.ROLLBACK;
        } else if (operation.equals("MERGE") || operation.equals("UPDATE")) {
            return CommitKind.MERGE;
        } else if (operation.equals("DELETE") || operation.equals("TRUNCATE")) {
            return CommitKind.DELETE;
        } else if (parameters.path("mode").asString("").equalsIgnoreCase("Overwrite")
                || parameters.path("outputMode").asString("").equalsIgnoreCase("Complete")
                || operation.contains("REPLACE TABLE")) {
            return CommitKind.OVERWRITE;
        } else if (operation.equals("WRITE") || operation.equals("STREAMING UPDATE") || changesData) {
            return removed.files == 0
                    ? CommitKind.APPEND
                    : added.files + withVector.files == 0 ? CommitKind.DELETE : CommitKind.UNKNOWN;
        }
        return removed.files > 0 ? CommitKind.MAINTENANCE : CommitKind.METADATA;
    }

    /** The files' statistics give the net change. Only the operation's metrics tell a changed row from a copied one. */
    private RowCounts rows(CommitKind kind) {
        if (kind == CommitKind.MAINTENANCE || kind == CommitKind.METADATA) {
            return RowCounts.unchanged(kind == CommitKind.METADATA ? Long.valueOf(0) : added.rows);
        }
        Long arrived = sum(added.rows, withVector.rows);
        if (arrived == null
                && (kind == CommitKind.APPEND || kind == CommitKind.OVERWRITE)
                && metric("numCopiedRows") == null) {
            arrived = metric("numOutputRows");
        }
        Long net = difference(arrived, removed.rows);
        Long copied = Objects.requireNonNullElse(metric("numCopiedRows"), 0L);
        Long written = withVector.files == 0 ? arrived : added.rows;
        return switch (kind) {
            case APPEND -> counts(arrived, 0L, 0L, written, net);
            case OVERWRITE ->
                counts(difference(written, copied), 0L, difference(difference(written, copied), net), written, net);
            case DELETE -> counts(0L, 0L, net == null ? metric("numDeletedRows") : Long.valueOf(-net), written, net);
            case MERGE ->
                info.path("operation").asString("").equals("UPDATE")
                        ? counts(0L, metric("numUpdatedRows"), 0L, written, 0L)
                        : counts(
                                metric("numTargetRowsInserted"),
                                metric("numTargetRowsUpdated"),
                                metric("numTargetRowsDeleted"),
                                written,
                                net);
            case ROLLBACK -> counts(null, null, null, 0L, net);
            case MAINTENANCE, METADATA, OVERWRITE_OR_MERGE, UNKNOWN -> counts(null, null, null, written, net);
        };
    }

    private RowCounts counts(
            @Nullable Long inserted,
            @Nullable Long changed,
            @Nullable Long deleted,
            @Nullable Long written,
            @Nullable Long counted) {
        Long net = counted == null ? difference(inserted, deleted) : counted;
        Precision lacking =
                wholeBefore || added.rows == null ? Precision.NO_STATISTICS : Precision.EARLIER_COMMITS_MISSING;
        return new RowCounts(
                inserted,
                changed,
                deleted,
                written,
                net,
                net == null ? lacking : Precision.EXACT,
                null,
                Precision.NOT_RECORDED);
    }

    /** Spark writes a metric as a string, and delta-rs as a number. */
    private @Nullable Long metric(String name) {
        long value = info.path("operationMetrics").path(name).asLong(-1);
        return value < 0 || info.path("operationMetrics").path(name).isNull() ? null : value;
    }

    private Provenance provenance() {
        return new Provenance(
                null,
                text(info.path("job").path("jobName")),
                text(info.path("engineInfo")),
                text(transaction.path("appId")),
                transaction.path("version").isIntegralNumber()
                        ? transaction.path("version").asString()
                        : null);
    }

    private Lineage lineage() {
        String previous = version == 0 ? null : Long.toString(version - 1);
        long restored = restored().orElse(-1L);
        if (restored < 0) {
            return Lineage.after(previous);
        }
        return Lineage.restoring(
                previous,
                Long.toString(restored),
                LongStream.range(restored + 1, version)
                        .limit(Lineage.MOST_UNDONE)
                        .mapToObj(Long::toString)
                        .toList());
    }

    private static @Nullable String text(JsonNode value) {
        return value.isString() ? value.asString() : null;
    }

    private static @Nullable Long sum(@Nullable Long one, @Nullable Long other) {
        return one == null || other == null ? null : one + other;
    }

    private static @Nullable Long difference(@Nullable Long one, @Nullable Long other) {
        return one == null || other == null ? null : one - other;
    }
}
