package dev.lakedoctor.core.phase;

import dev.lakedoctor.core.facts.Phase;
import dev.lakedoctor.core.facts.run.Rdd;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Says what a stage did for Hudi from its own signs and those of the stages that fed it, which must have been judged
 * before it. What it computed counts first, then its call site, and last the job's description.
 */
final class HudiStages {
    private final Set<String> dataTables;

    /** The names given are those known to be of data tables, even if they end as a metadata table's does. */
    HudiStages(Set<String> dataTables) {
        this.dataTables = dataTables;
    }

    void judge(Work work) {
        if (!mayBeHudis(work)) {
            return;
        }
        if (isMetadata(work)) {
            work.writesMetadata();
            return;
        }
        Phase service = service(work);
        if (service != null) {
            serve(work, service);
        } else {
            write(work);
        }
    }

    boolean namesMetadataTable(JobLabel label) {
        String table = label.table();
        return label.step() == Step.METADATA
                || label.hasMetadataPath()
                || (table != null && table.endsWith(JobLabel.METADATA_SUFFIX) && !dataTables.contains(table));
    }

    private static boolean mayBeHudis(Work work) {
        return work.stack.hasHudi()
                || work.hidesCaller()
                || work.shape.hasCallSite("CommitActionExecutor.")
                || work.shape.hasCallSite("BulkInsertHelper.")
                || work.shape.hasCallSite("JobExecutionStrategy.")
                || (!work.shape.readsRows() && work.shape.hasCallSite("HoodieJava"))
                || fedBy(work, input -> input.writesFiles);
    }

    private boolean isMetadata(Work work) {
        if (writesDataFiles(work)) {
            return false;
        }
        if (work.stack.writesMetadata() || fedBy(work, HudiStages::yieldsMetadata)) {
            return true;
        }
        // Only the metadata table's writer keeps something that it has made of write statuses.
        if (work.cachedFrom.stream().anyMatch(input -> input.writesFiles) && work.shape.firstPersisted() != null) {
            return true;
        }
        Step step = work.stack.step();
        boolean setsNoLabel = step == Step.LISTING
                || step == Step.INDEX
                || work.stack.has("Clustering")
                || (step == null && work.stack.has("MarkerBasedRollbackStrategy"))
                || work.shape.readsRows()
                || !work.inputs().isEmpty();
        return !setsNoLabel && namesMetadataTable(work.label);
    }

    /** From 1.1 a stage that makes index records can also be the one that computes the write beneath them. */
    private static boolean writesDataFiles(Work work) {
        Rdd statuses = statuses(work);
        return statuses != null
                && work.shape.firstPersistedAfter(statuses.id()) != null
                && !fedBy(work, HudiStages::yieldsMetadata)
                && work.shape.lastScope().equals("map")
                && !work.endsJob();
    }

    private static boolean yieldsMetadata(Work work) {
        return work.step == Step.METADATA;
    }

    private static @Nullable Rdd statuses(Work work) {
        Rdd statuses = work.shape.writeStatuses();
        if (statuses == null) {
            statuses = work.shape.compactionStatuses();
        }
        Rdd kept = work.shape.firstPersisted();
        boolean clusters = kept != null && kept.scope().equals("union") && work.shape.readsRows();
        return statuses == null && clusters ? kept : statuses;
    }

    private static @Nullable Phase service(Work work) {
        if (work.stack.service() != null) {
            return work.stack.service();
        }
        for (Work input : work.inputs()) {
            if (input.service != null) {
                return input.service;
            }
        }
        if (work.shape.hasCallSite("JobExecutionStrategy.")) {
            return Phase.CLUSTERING_EXECUTE;
        }
        if (work.shape.compactionStatuses() != null) {
            return Phase.COMPACTION_EXECUTE;
        }
        Rdd kept = work.shape.firstPersisted();
        boolean unitesStatuses = work.shape.spreadsList() || writesDataFiles(work);
        if (work.hidesCaller() && unitesStatuses && kept != null && kept.scope().equals("union")) {
            // Only a clustering has several groups of statuses to put together.
            return Phase.CLUSTERING_EXECUTE;
        }
        Phase labelled = work.label.service();
        if (labelled == Phase.CLUSTERING_EXECUTE) {
            // Words left over from the last batch lie on the first stages of a write.
            boolean opensWrite = work.lane.isWrite() && !followsWrite(work);
            return work.hidesCaller() && !opensWrite ? labelled : null;
        }
        if (labelled != null && work.hidesCaller() && work.shape.spreadsList()) {
            return labelled;
        }
        boolean listsMarkers = work.stack.step() == Step.MARKERS || work.label.step() == Step.MARKERS;
        return listsMarkers && !work.shape.readsRows() ? null : work.lane.poolService;
    }

    private static boolean followsWrite(Work work) {
        for (Work earlier : work.lane.stages) {
            if (earlier == work || earlier.writesFiles) {
                return earlier != work;
            }
        }
        return false;
    }

    private static void serve(Work work, Phase service) {
        work.serves(service);
        boolean rewrites = service == Phase.COMPACTION_EXECUTE || service == Phase.CLUSTERING_EXECUTE;
        Step step = work.stack.step();
        if (step == Step.LISTING) {
            work.is(
                    Step.LISTING,
                    rewrites ? List.of(service, Phase.FILE_LISTING) : List.of(Phase.FILE_LISTING, service));
        } else if (rewrites && (statuses(work) != null || collectsStatuses(work))) {
            work.writesFiles = true;
            alsoMetadata(work, service);
        } else if (rewrites && step == Step.MARKERS) {
            work.is(Step.MARKERS, Phase.COMMIT, service);
        } else if (rewrites && fedBy(work, input -> input.writesFiles)) {
            work.is(Step.GATHER, service, Phase.COMMIT);
        }
    }

    /** Clustering in 0.14 writes each group in a job of its own, and brings the statuses to the driver. */
    private static boolean collectsStatuses(Work work) {
        return work.endsJob()
                && work.shape.readsRows()
                && work.shape.lastScope().equals("mapPartitions");
    }

    private static void alsoMetadata(Work work, Phase first) {
        if (writesDataFiles(work)) {
            work.is(Step.METADATA, first, Phase.METADATA_WRITE);
        }
    }

    private static void write(Work work) {
        Step step = work.stack.step();
        if (work.shape.writeStatuses() != null || writesRows(work) || step == Step.WRITE) {
            boolean sorts = work.shuffledFrom.stream().anyMatch(input -> input.phases.contains(Phase.REPARTITION));
            List<Phase> phases = new ArrayList<>(List.of(Phase.DATA_WRITE));
            if (sorts) {
                phases.add(Phase.REPARTITION);
            }
            phases.addAll(pulledThrough(work));
            work.is(Step.WRITE, phases);
            work.writesFiles = true;
            alsoMetadata(work, Phase.DATA_WRITE);
            return;
        }
        if (step == null && fedBy(work, input -> input.writesFiles)) {
            step = Step.GATHER;
        }
        if (step == null || (step == Step.LISTING && work.stack.has("hudi.index."))) {
            step = step == null ? stepByShape(work) : Step.INDEX;
        }
        switch (step) {
            case DEDUP -> afterPulled(work, step, Phase.DEDUP);
            case INDEX -> index(work);
            case PROFILE -> afterPulled(work, step, Phase.WORKLOAD_PROFILE);
            case REPARTITION -> afterPulled(work, step, Phase.REPARTITION);
            case SMALL_FILES -> work.is(step, Phase.WORKLOAD_PROFILE);
            case BUCKETS -> work.is(step, Phase.DATA_WRITE);
            case GATHER, MARKERS -> work.is(step, Phase.COMMIT);
            case REPLACED_FILES -> {
                // From 1.2 an overwrite also looks for them before it writes, to check pending clusterings.
                boolean early = work.label.text().startsWith("Resolving");
                work.is(step, early ? Phase.WORKLOAD_PROFILE : Phase.COMMIT, Phase.FILE_LISTING);
            }
            case LISTING -> work.is(step, Phase.FILE_LISTING);
            case SYNC -> work.is(step, Phase.CATALOG_SYNC);
            case SOURCE -> work.is(step, Phase.SOURCE_READ);
            case PLAIN, QUERY, WRITE, SERVICE, METADATA, UNKNOWN -> work.is(Step.PLAIN, Phase.UNKNOWN);
        }
    }

    /** Before 1.1 the row writer is a SQL write of its own, and leaves no statuses in the cache. */
    private static boolean writesRows(Work work) {
        Statement statement = work.lane.statement;
        boolean inRowWriter = work.stack.has("DatasetBulkInsert")
                || (statement != null && work.job != null && statement.isRowWriter(work.job.queryId()));
        return inRowWriter
                && work.stack.step() == null
                && work.endsJob()
                && work.shape.readsRows()
                && !work.shape.feedsPlan();
    }

    /** For a stage whose frames name no step. */
    private static Step stepByShape(Work work) {
        if (work.stack.has("hudi.utilities.streamer.") || work.stack.has("hudi.utilities.deltastreamer.")) {
            return work.shape.readsRows() || !work.inputs().isEmpty() ? Step.SOURCE : Step.PLAIN;
        }
        Step labelled = work.label.step();
        if (work.shape.endsInSql()) {
            return Step.PLAIN;
        }
        if (!work.hidesCaller()) {
            // A delete asks whether any key was found, which runs the index under a frame that names no step.
            return fedBy(work, input -> input.step == Step.INDEX) ? Step.INDEX : Step.PLAIN;
        }
        Work reader = work.reader;
        if (work.shape.spreadsList()) {
            boolean lazy = labelled == Step.PROFILE || labelled == Step.WRITE || labelled == Step.GATHER;
            return reader != null && reader.shape.hasScope("leftOuterJoin") ? Step.INDEX : lazy ? Step.PLAIN : labelled;
        }
        if (fedBy(work, input -> input.step == Step.REPLACED_FILES)) {
            return Step.REPLACED_FILES;
        }
        if (reader != null && reader.shape.writeStatuses() != null && !combines(work.readerScope)) {
            return fedBy(work, input -> input.step == Step.PROFILE) ? Step.BUCKETS : Step.REPARTITION;
        }
        boolean counts = work.shape.lastScope().equals("countByKey") && labelled == Step.PROFILE;
        if (counts || checksPendingClustering(work)) {
            return Step.PROFILE;
        }
        boolean fresh = work.shape.readsRows() && work.shape.firstPersisted() == null;
        if (fresh
                && (combines(work.readerScope)
                        || (reader == null && work.label.text().startsWith("Tagging")))) {
            return Step.DEDUP;
        }
        if (labelled != Step.INDEX && labelled != Step.PROFILE && fresh && !work.readerScope.endsWith("Join")) {
            return work.shape.lastScope().startsWith("sortBy") ? Step.REPARTITION : Step.PLAIN;
        }
        return work.shape.readsRows() || fedBy(work, input -> input.step.precedesWrite()) ? Step.INDEX : Step.PLAIN;
    }

    /** With a clustering pending, the first to compute the tagged records is a search for the groups they update. */
    private static boolean checksPendingClustering(Work work) {
        boolean searches = work.shape.firstPersisted() != null && work.shape.hasScope("filter");
        return work.shape.lastScope().equals("distinct")
                && work.label.step() != Step.INDEX
                && (searches || work.shuffledFrom.stream().anyMatch(input -> input.step == Step.PROFILE));
    }

    private static boolean combines(String scope) {
        return scope.equals("reduceByKey") || scope.equals("distinct");
    }

    /** The stage that first reads the combined records keeps them. Later ones spend their time on the index. */
    private static void index(Work work) {
        List<Phase> phases = new ArrayList<>(pulledThrough(work));
        phases.remove(Phase.INDEX_LOOKUP);
        phases.add(work.shape.firstPersisted() == null ? 0 : phases.size(), Phase.INDEX_LOOKUP);
        work.is(Step.INDEX, phases);
    }

    /** Keying, counting and sampling are cheap beside the work that they set off, which therefore comes first. */
    private static void afterPulled(Work work, Step step, Phase own) {
        List<Phase> phases = new ArrayList<>(pulledThrough(work));
        phases.remove(own);
        phases.add(own);
        work.is(step, phases);
    }

    private static List<Phase> pulledThrough(Work work) {
        List<Phase> phases = new ArrayList<>();
        if (work.shape.hasScope("leftOuterJoin")) {
            phases.add(Phase.INDEX_LOOKUP);
        }
        boolean ownShuffle = work.shuffledFrom.stream()
                .anyMatch(input -> input.step == Step.DEDUP || input.phases.contains(Phase.REPARTITION));
        if (work.shape.readsRows() && !ownShuffle) {
            phases.add(Phase.SOURCE_READ);
        }
        if (work.shuffledFrom.stream().anyMatch(input -> input.step == Step.DEDUP)) {
            phases.add(Phase.DEDUP);
        }
        return phases;
    }

    private static boolean fedBy(Work work, Predicate<Work> test) {
        return work.shuffledFrom.stream().anyMatch(test)
                || work.cachedFrom.stream().anyMatch(test);
    }
}
