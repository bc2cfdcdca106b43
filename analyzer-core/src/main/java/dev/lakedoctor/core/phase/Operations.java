package dev.lakedoctor.core.phase;

import dev.lakedoctor.core.facts.Phase;
import dev.lakedoctor.core.facts.run.Status;
import dev.lakedoctor.core.phase.TableOperation.Reached;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Splits one lane's stages into writes and table services. */
final class Operations {
    private final Lane lane;

    /** Stages that prepare for an operation that has not shown itself yet. */
    private final List<Work> waiting = new ArrayList<>();

    private final Map<String, OperationDraft> writesByTable = new HashMap<>();
    private @Nullable OperationDraft write;
    private @Nullable OperationDraft current;

    private Operations(Lane lane) {
        this.lane = lane;
    }

    /** Before Spark 3.4 the end of a statement does not say whether it failed, so {@code endsTellErrors} is false. */
    static void split(Lane lane, boolean endsTellErrors) {
        Operations operations = new Operations(lane);
        if (lane.isWrite()) {
            operations.write = operations.open(null);
        }
        for (Work work : lane.stages) {
            operations.place(work);
        }
        operations.finish(endsTellErrors);
    }

    private void place(Work work) {
        if (work.phases.contains(Phase.QUERY)) {
            return;
        }
        OperationDraft operation = operationFor(work);
        if (operation == null) {
            waiting.add(work);
            return;
        }
        // A write rolls back earlier ones after it has read its source.
        boolean takesWaiting = operation.service == null || !lane.isWrite();
        for (Work earlier : waiting) {
            (takesWaiting || write == null ? operation : write).add(earlier);
        }
        waiting.clear();
        operation.add(work);
        current = operation;
    }

    private @Nullable OperationDraft operationFor(Work work) {
        if (work.service != null) {
            return service(work, work.service);
        }
        if (work.step == Step.METADATA && !work.writesFiles) {
            return waiting.isEmpty() && !prepares(work) ? current : null;
        }
        if (work.step == Step.UNKNOWN) {
            return lane.isWrite() && current == null ? write : current;
        }
        if (lane.isWrite()) {
            return write;
        }
        return work.step == Step.SOURCE ? null : writeOutsideStatement(work);
    }

    /** A write first builds, compacts, cleans and archives the metadata table. Its own commit there comes last. */
    private static boolean prepares(Work work) {
        boolean ownWords = work.shape.spreadsList();
        return work.stack.has(".initializeIfNeeded")
                || work.stack.has(".performTableServices")
                || work.stack.service() == Phase.COMPACTION_PLAN
                || (ownWords && work.label.service() == Phase.COMPACTION_PLAN)
                || (ownWords && work.label.text().contains(" partitions from filesystem"));
    }

    /** Through the write client or Hudi Streamer, only a step that comes round again shows that a new write began. */
    private @Nullable OperationDraft writeOutsideStatement(Work work) {
        String table = OperationDraft.tableOf(work);
        OperationDraft known = table == null ? write : writesByTable.get(table);
        if (known == null && write != null && write.table() == null) {
            known = write;
        }
        boolean starts = work.step.precedesWrite() || work.writesFiles || work.step == Step.REPLACED_FILES;
        if (!starts) {
            return known == null ? current : known;
        }
        if (known == null || (known.lastJobFailed() && !sameJob(known, work)) || isPast(known, work)) {
            known = open(null);
        }
        if (table != null) {
            writesByTable.put(table, known);
        }
        write = known;
        return known;
    }

    private static boolean isPast(OperationDraft operation, Work work) {
        if (sameJob(operation, work) || work.stage.attempt() > 0) {
            return false;
        }
        boolean early = work.step.precedesWrite() && work.step != Step.BUCKETS;
        return early ? operation.executed : operation.reached.compareTo(Reached.COMMITTING) >= 0;
    }

    private static boolean sameJob(OperationDraft operation, Work work) {
        Work last = operation.stages.isEmpty() ? null : operation.stages.get(operation.stages.size() - 1);
        return last != null && work.job != null && last.job != null && last.job.id() == work.job.id();
    }

    private OperationDraft service(Work work, Phase phase) {
        String name = serviceName(work, phase);
        boolean plans = phase.name().endsWith("_PLAN");
        OperationDraft last = current;
        if (last != null && name.equals(last.service)) {
            boolean again = plans ? last.executed : work.writesFiles && last.reached.compareTo(Reached.COMMITTING) >= 0;
            if (name.equals(OperationDraft.RESTORE) || !again) {
                return last;
            }
        }
        OperationDraft opened = open(name);
        boolean rollsBack = phase == Phase.ROLLBACK_PLAN || phase == Phase.ROLLBACK_EXECUTE;
        if (write != null && (lane.isWrite() || (!rollsBack && mayBeInline(work)))) {
            opened.parent = write;
            if (!rollsBack && write.executed && !write.lastJobFailed() && write.reached != Reached.STARTED) {
                write.reach(Reached.COMMITTED);
            }
        }
        return opened;
    }

    private static boolean mayBeInline(Work work) {
        return work.stack.isCut() || work.stack.has("nline") || work.stack.has("WriteClient.commit");
    }

    private String serviceName(Work work, Phase phase) {
        String label = phase.label();
        String name = label.indexOf('-') < 0 ? label : label.substring(0, label.indexOf('-'));
        boolean restores = work.stack.has("Restore")
                || (lane.statement != null
                        && lane.statement.query.planDescription().contains("RollbackToSavepoint"));
        return name.equals(OperationDraft.ROLLBACK) && restores ? OperationDraft.RESTORE : name;
    }

    private void finish(boolean endsTellErrors) {
        OperationDraft last = lane.isWrite() ? write : lane.statement != null ? current : null;
        if (last == null && lane.operations.isEmpty() && waiting.stream().anyMatch(work -> work.stack.has("Index"))) {
            last = open("indexing");
        }
        if (last != null) {
            waiting.forEach(last::add);
        }
        for (int at = 0; at + 1 < lane.operations.size(); at++) {
            OperationDraft operation = lane.operations.get(at);
            OperationDraft next = lane.operations.get(at + 1);
            boolean opensWrite = OperationDraft.ROLLBACK.equals(operation.service)
                    && next.service == null
                    && operation.stages.stream().anyMatch(work -> work.stack.has("rollbackFailedWrites"));
            if (opensWrite && operation.parent == null) {
                operation.parent = next;
            }
        }
        Statement statement = lane.statement;
        if (statement != null && endsTellErrors && statement.query.status() == Status.SUCCEEDED) {
            for (OperationDraft operation : lane.operations) {
                if ((operation.service == null || operation.executed) && !operation.lastJobFailed()) {
                    operation.reach(Reached.COMMITTED);
                }
            }
        }
    }

    private OperationDraft open(@Nullable String service) {
        OperationDraft operation = new OperationDraft(lane, service);
        lane.operations.add(operation);
        return operation;
    }
}
