package dev.lakedoctor.table.hudi.read;

import dev.lakedoctor.core.facts.table.hudi.Action;
import dev.lakedoctor.core.facts.table.hudi.HudiInstant;
import dev.lakedoctor.core.facts.table.hudi.State;
import dev.lakedoctor.core.internal.read.Heap;
import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.avro.specific.SpecificRecordBase;
import org.apache.hudi.avro.model.HoodieCleanMetadata;
import org.apache.hudi.avro.model.HoodieCleanPartitionMetadata;
import org.apache.hudi.avro.model.HoodieCleanerPlan;
import org.apache.hudi.avro.model.HoodieCompactionOperation;
import org.apache.hudi.avro.model.HoodieCompactionPlan;
import org.apache.hudi.avro.model.HoodieInstantInfo;
import org.apache.hudi.avro.model.HoodieRequestedReplaceMetadata;
import org.apache.hudi.avro.model.HoodieRestoreMetadata;
import org.apache.hudi.avro.model.HoodieRestorePlan;
import org.apache.hudi.avro.model.HoodieRollbackMetadata;
import org.apache.hudi.avro.model.HoodieRollbackPlan;
import org.apache.hudi.avro.model.HoodieSavepointMetadata;
import org.apache.hudi.avro.model.HoodieSliceInfo;
import org.apache.hudi.common.table.timeline.TimelineMetadataUtils;
import org.jspecify.annotations.Nullable;

/** What one instant's files say: its result if it has completed, and else its plan. */
final class InstantContents {
    private static final int LARGEST_FILE = 256 << 20;
    private static final int MOST_UNDONE = 200;
    private static final Pattern TIME = Pattern.compile("\\d{3,30}");

    @Nullable
    CommitFile commitFile;

    HudiInstant.@Nullable Commit commit;
    HudiInstant.@Nullable Clean clean;
    HudiInstant.@Nullable Plan plan;
    List<String> undoes = List.of();
    /** The ids of the file groups in a pending compaction plan, each after its partition and a slash. */
    List<String> plannedGroups = List.of();

    boolean clustering;
    /** The file that was looked at. */
    @Nullable
    InstantFile file;
    /** What is wrong with it. */
    @Nullable
    String problem;

    private InstantContents() {}

    /** What names and sizes alone tell. */
    static InstantContents unopened(InstantFiles instant) {
        InstantContents contents = new InstantContents();
        Action action = instant.action();
        if (instant.completed()) {
            contents.file = instant.furthest();
        } else if (action != Action.COMMIT && action != Action.DELTA_COMMIT && action != Action.INDEXING) {
            contents.file = instant.in(State.REQUESTED).orElse(null);
        }
        boolean empty = contents.file != null && contents.file.source().size() == 0;
        if (action == Action.REPLACE_COMMIT && !instant.completed()) {
            // An overwrite's plan may be empty, and it soon writes its workload into its inflight file.
            contents.clustering = !empty
                    && instant.in(State.INFLIGHT)
                            .filter(inflight -> inflight.source().size() > 0)
                            .isEmpty();
        } else if (empty) {
            contents.problem = "is empty";
        }
        return contents;
    }

    /** A file that has gone since it was listed was archived or rolled back, and gives nothing. */
    static InstantContents read(InstantFiles instant) throws IOException {
        InstantContents contents = unopened(instant);
        InstantFile file = contents.file;
        if (file == null || file.source().size() == 0 || file.source().size() > LARGEST_FILE) {
            return contents;
        }
        byte[] bytes;
        try (InputStream in = file.source().open()) {
            bytes = in.readNBytes(LARGEST_FILE);
        } catch (NoSuchFileException | FileNotFoundException gone) {
            return contents;
        }
        try {
            if (instant.completed()) {
                contents.result(instant.action(), bytes);
            } else {
                contents.planned(instant.action(), bytes);
            }
        } catch (IOException | RuntimeException unparsable) {
            contents.commitFile = null;
            contents.problem = "cannot be parsed: it is cut short or overwritten";
        } catch (OutOfMemoryError tooLarge) {
            Heap.rethrowIfShort(tooLarge);
            // A garbled length asks for gigabytes at once, but so may a true one.
            throw new IOException(
                    file.source().fileName() + " is damaged, or needs a larger heap (JAVA_OPTS=-Xmx...)", tooLarge);
        }
        return contents;
    }

    /** What the archive keeps of a completed instant. It gives nothing where that cannot be parsed. */
    static InstantContents ofResult(Action action, byte[] bytes) {
        InstantContents contents = new InstantContents();
        try {
            contents.result(action, bytes);
            return contents;
        } catch (IOException | RuntimeException unparsable) {
            return new InstantContents();
        }
    }

    private void result(Action action, byte[] bytes) throws IOException {
        switch (action) {
            case COMMIT, DELTA_COMMIT, REPLACE_COMMIT, CLUSTERING, COMPACTION, LOG_COMPACTION -> {
                commitFile = CommitFile.parse(bytes);
                commit = commitFile.summary();
                clustering = "cluster".equals(commit.operation());
            }
            case CLEAN -> {
                HoodieCleanMetadata done = avro(bytes, HoodieCleanMetadata.class);
                clean = new HudiInstant.Clean(
                        done.getPartitionMetadata().values().stream()
                                .map(HoodieCleanPartitionMetadata::getPolicy)
                                .findFirst()
                                .orElse(null),
                        orNull(done.getEarliestCommitToRetain()),
                        done.getTotalFilesDeleted());
            }
            case ROLLBACK -> undo(avro(bytes, HoodieRollbackMetadata.class).getCommitsRollback());
            case RESTORE -> undo(avro(bytes, HoodieRestoreMetadata.class).getInstantsToRollback());
            case SAVEPOINT -> avro(bytes, HoodieSavepointMetadata.class);
            case INDEXING -> {}
        }
    }

    private void planned(Action action, byte[] bytes) throws IOException {
        switch (action) {
            case COMPACTION, LOG_COMPACTION -> compactionPlan(avro(bytes, HoodieCompactionPlan.class));
            case REPLACE_COMMIT, CLUSTERING -> replacePlan(avro(bytes, HoodieRequestedReplaceMetadata.class));
            case CLEAN -> {
                HoodieCleanerPlan planned = avro(bytes, HoodieCleanerPlan.class);
                clean = new HudiInstant.Clean(
                        planned.getPolicy(),
                        planned.getEarliestInstantToRetain() == null
                                ? null
                                : orNull(planned.getEarliestInstantToRetain().getTimestamp()),
                        Optional.ofNullable(planned.getFilePathsToBeDeletedPerPartition()).stream()
                                .flatMap(files -> files.values().stream())
                                .mapToLong(Collection::size)
                                .sum());
            }
            case ROLLBACK ->
                undo(Optional.ofNullable(avro(bytes, HoodieRollbackPlan.class).getInstantToRollback()).stream()
                        .map(HoodieInstantInfo::getCommitTime)
                        .toList());
            case RESTORE ->
                undo(avro(bytes, HoodieRestorePlan.class).getInstantsToRollback().stream()
                        .map(HoodieInstantInfo::getCommitTime)
                        .toList());
            case COMMIT, DELTA_COMMIT, SAVEPOINT, INDEXING -> {}
        }
    }

    private void compactionPlan(HoodieCompactionPlan planned) {
        List<HoodieCompactionOperation> slices = Objects.requireNonNullElse(planned.getOperations(), List.of());
        plannedGroups = slices.stream()
                .map(slice -> slice.getPartitionPath() + "/" + slice.getFileId())
                .toList();
        plan = plan(slices, HoodieCompactionOperation::getPartitionPath, HoodieCompactionOperation::getDeltaFilePaths);
    }

    private void replacePlan(HoodieRequestedReplaceMetadata planned) {
        clustering = planned.getClusteringPlan() != null;
        if (clustering) {
            List<HoodieSliceInfo> slices = planned.getClusteringPlan().getInputGroups().stream()
                    .flatMap(group -> group.getSlices().stream())
                    .toList();
            plan = plan(slices, HoodieSliceInfo::getPartitionPath, HoodieSliceInfo::getDeltaFilePaths);
        }
    }

    private void undo(List<String> times) {
        undoes = times.stream()
                .filter(InstantContents::isTime)
                .limit(MOST_UNDONE)
                .toList();
    }

    private static <T extends SpecificRecordBase> T avro(byte[] bytes, Class<T> type) throws IOException {
        return TimelineMetadataUtils.deserializeAvroMetadata(new ByteArrayInputStream(bytes), type);
    }

    private static <S> HudiInstant.Plan plan(
            List<S> slices, Function<S, String> partition, Function<S, @Nullable List<String>> logs) {
        return new HudiInstant.Plan(
                (int) slices.stream().map(partition).distinct().count(),
                slices.size(),
                slices.stream()
                        .map(logs)
                        .filter(Objects::nonNull)
                        .mapToLong(List::size)
                        .sum());
    }

    /** These times end up in remedies, so nothing but digits may pass for one. */
    static boolean isTime(@Nullable String time) {
        return time != null && TIME.matcher(time).matches();
    }

    private static @Nullable String orNull(@Nullable String time) {
        return isTime(time) ? time : null;
    }
}
