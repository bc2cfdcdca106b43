package dev.lakedoctor.core.phase;

import dev.lakedoctor.core.facts.Phase;
import dev.lakedoctor.core.facts.run.Status;
import dev.lakedoctor.core.phase.TableOperation.Mode;
import dev.lakedoctor.core.phase.TableOperation.Reached;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An operation while its stages are gathered. */
final class OperationDraft {
    static final String ROLLBACK = "rollback";
    static final String RESTORE = "restore";

    final Lane lane;

    /** The service's name, or null for a write. */
    final @Nullable String service;

    final List<Work> stages = new ArrayList<>();
    final List<Span> driverSpans = new ArrayList<>();

    @Nullable
    OperationDraft parent;

    int id;
    Reached reached = Reached.STARTED;

    /** Whether it has done more than plan. */
    boolean executed;

    private @Nullable String table;
    private long startMs;

    OperationDraft(Lane lane, @Nullable String service) {
        this.lane = lane;
        this.service = service;
    }

    void add(Work work) {
        stages.add(work);
        work.operation = this;
        if (table == null) {
            table = tableOf(work);
        }
        boolean wrote = reached != Reached.STARTED;
        boolean deletes = work.service == Phase.CLEAN_EXECUTE
                || work.service == Phase.ROLLBACK_EXECUTE
                || work.service == Phase.ARCHIVE;
        executed |= work.writesFiles || deletes;
        if (work.succeeded() && (work.writesFiles || deletes)) {
            reach(Reached.WRITTEN);
        } else if (wrote && deletesMarkers(work)) {
            reach(Reached.COMMITTED);
        } else if (wrote && (work.step == Step.MARKERS || work.step == Step.METADATA || inCommit(work))) {
            reach(Reached.COMMITTING);
        }
    }

    void reach(Reached further) {
        if (further.compareTo(reached) > 0) {
            reached = further;
        }
    }

    @Nullable
    String table() {
        return table;
    }

    /** The table that the stage's description names, where those words cannot be left over from another step. */
    static @Nullable String tableOf(Work work) {
        JobLabel label = work.label;
        boolean own = work.service == null
                ? work.step == label.step()
                        || (work.step == Step.DEDUP && label.text().startsWith("Tagging"))
                : work.service == label.service();
        boolean committing = work.step == Step.WRITE && label.step() == Step.GATHER;
        return work.step != Step.METADATA && (own || committing) ? label.table() : null;
    }

    boolean lastJobFailed() {
        Work last = stages.isEmpty() ? null : stages.get(stages.size() - 1);
        return last != null && last.job != null && last.job.status() == Status.FAILED;
    }

    /** Once it has all its stages and its share of the driver's time. */
    void close() {
        Statement statement = lane.statement;
        startMs = statement != null && service == null
                ? statement.query.startMs()
                : spans().stream().mapToLong(Span::startMs).min().orElse(0);
    }

    long startMs() {
        return startMs;
    }

    TableOperation build(TaskCountSettings taskCounts) {
        Statement statement = lane.statement;
        List<Span> spans = spans();
        long end = statement != null && service == null ? statement.query.endMs() : 0;
        for (Span span : spans) {
            end = Math.max(end, span.endMs());
        }
        List<PhaseTime> phases = WallTime.byPhase(spans, taskCounts);
        boolean ownsStatement = statement != null && (service == null || parent == null);
        return new TableOperation(
                id,
                name(),
                service == null ? Mode.WRITE : lane.async ? Mode.ASYNC : parent != null ? Mode.INLINE : Mode.STANDALONE,
                statement == null ? TableOperation.HUDI : statement.format(),
                tableName(),
                path(),
                instant(),
                index(),
                parent == null ? null : parent.id,
                statement == null ? null : statement.query.id(),
                batchId(),
                startMs(),
                end,
                phases.stream().mapToLong(PhaseTime::durationMs).sum(),
                reached,
                lastJobFailed() || (ownsStatement && statement != null && statement.failed()),
                phases);
    }

    String name() {
        Statement statement = lane.statement;
        if (service != null) {
            return service;
        }
        if (statement != null && !statement.isHudi()) {
            return statement.nodes.get(0).kind();
        }
        for (Work work : stages) {
            boolean ownWords = work.step == Step.PROFILE && work.label.step() == Step.PROFILE;
            String named = work.step == Step.METADATA || work.service != null ? null : work.stack.operation();
            if (named == null && ownWords) {
                named = CallStack.operationOf(work.label.module());
            }
            if (named != null) {
                return named;
            }
        }
        Map<String, String> options = statement == null ? Map.of() : statement.options();
        String asked = options.get("hoodie.datasource.write.operation");
        if (asked != null) {
            return asked.toLowerCase(Locale.ROOT);
        }
        // Every other write counts its records before it writes them.
        boolean profiled = stages.stream().anyMatch(work -> work.step == Step.PROFILE);
        return executed && !profiled ? "bulk_insert" : "write";
    }

    @Nullable
    String index() {
        String seen = null;
        for (Work work : stages) {
            String index = work.step == Step.INDEX ? work.stack.index() : null;
            // A global index shares its first steps with the local one, and a record index may fall back to another.
            if (index != null && (seen == null || index.equals("GLOBAL_" + seen) || seen.startsWith("RECORD_"))) {
                seen = seen != null && seen.equals("RECORD_LEVEL_INDEX") && index.startsWith("RECORD_") ? seen : index;
            }
        }
        return seen != null || service != null ? seen : indexByShape();
    }

    /** A bucket index looks nothing up, and under a stream no frame names any index. */
    private @Nullable String indexByShape() {
        boolean looksUp = false;
        boolean readsFiles = false;
        boolean narrows = false;
        for (Work work : stages) {
            if (work.step == Step.INDEX) {
                looksUp = true;
                narrows |= work.shape.lastScope().equals("distinct") && !work.shape.hasScope("leftOuterJoin");
                readsFiles |= work.shape.spreadsList() && work.readerScope.equals("leftOuterJoin");
                if (work.label.text().contains("key ranges")
                        || work.label.text().contains("all comparisons")) {
                    return "BLOOM";
                }
                if (work.shape.hasScope("partitionBy")) {
                    return "RECORD_INDEX";
                }
            }
        }
        if (looksUp) {
            return !readsFiles ? null : narrows ? "SIMPLE" : "GLOBAL_SIMPLE";
        }
        boolean tagsInPlace = stages.stream()
                .anyMatch(work -> work.step == Step.PROFILE
                        && work.phases.contains(Phase.DEDUP)
                        && work.shape.hasScope("mapPartitions"));
        return tagsInPlace ? "BUCKET" : null;
    }

    private List<Span> spans() {
        List<Span> spans = new ArrayList<>(driverSpans);
        spans.addAll(Span.of(stages));
        return spans;
    }

    private @Nullable String tableName() {
        String named = lane.statement == null ? null : lane.statement.table();
        if (named == null) {
            named = table;
        }
        return named == null && parent != null ? parent.tableName() : named;
    }

    private @Nullable String path() {
        String path = lane.statement == null ? null : lane.statement.path();
        for (int at = 0; path == null && at < stages.size(); at++) {
            path = namesOwnMarkers(stages.get(at)) ? stages.get(at).label.basePath() : null;
        }
        return path == null && parent != null ? parent.path() : path;
    }

    /** The metadata table's commit has the instant of the action that it records. A rollback names only its victim. */
    private @Nullable String instant() {
        if (ROLLBACK.equals(service) || RESTORE.equals(service)) {
            return null;
        }
        String instant = null;
        boolean begun = false;
        for (Work work : stages) {
            if (begun && namesOwnMarkers(work) && work.label.instant() != null) {
                instant = work.label.instant();
            }
            begun |= work.writesFiles || work.service != null || work.step == Step.REPLACED_FILES;
        }
        return instant;
    }

    private @Nullable Long batchId() {
        Work first = stages.isEmpty() || lane.async ? null : stages.get(0);
        return first == null || first.job == null ? null : first.job.batchId();
    }

    private static boolean namesOwnMarkers(Work work) {
        return work.label.markerFolder() != null
                && work.shape.spreadsList()
                && (work.step == Step.MARKERS || work.step == Step.METADATA);
    }

    private static boolean deletesMarkers(Work work) {
        return work.step == Step.MARKERS
                && work.label.markerFolder() != null
                && (work.hidesCaller() || work.stack.has(".deleteDir") || work.stack.has(".deleteMarker"));
    }

    private static boolean inCommit(Work work) {
        return work.step == Step.GATHER && work.label.step() == Step.GATHER;
    }
}
