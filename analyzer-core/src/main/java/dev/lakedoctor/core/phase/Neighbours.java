package dev.lakedoctor.core.phase;

import dev.lakedoctor.core.facts.Phase;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Settles the stages that look the same whoever asks for them: listings, markers and plain SQL. */
final class Neighbours {
    private Neighbours() {}

    static void settle(Lane lane) {
        if (lane.isOtherFormat()) {
            settleOtherFormat(lane.stages);
            return;
        }
        findClusteringPlans(lane);
        lookAhead(lane);
        lookBack(lane);
    }

    /**
     * Planning a clustering is the one step after a commit that sets no description. Where no frame names it, it shows
     * as a list under no words, or under the same words as the plan of a clean just before it.
     */
    private static void findClusteringPlans(Lane lane) {
        boolean written = false;
        boolean committing = false;
        Work last = null;
        for (Work work : lane.stages) {
            if (committing && last != null && work.hidesCaller() && work.shape.spreadsList() && work.reader == null) {
                boolean repeats = work.service == Phase.CLEAN_PLAN && last.service == Phase.CLEAN_PLAN;
                if (repeats || (work.step == Step.PLAIN && !isSparkListing(work))) {
                    work.serves(Phase.CLUSTERING_PLAN);
                }
            }
            committing |= written && (work.step == Step.MARKERS || work.step == Step.METADATA || work.service != null);
            written |= work.writesFiles;
            last = work;
        }
    }

    /** A listing serves the step that follows it, and a shuffle the stage that reads it. */
    private static void lookAhead(Lane lane) {
        Work next = null;
        for (int at = lane.stages.size() - 1; at >= 0; at--) {
            Work work = lane.stages.get(at);
            if (work.step == Step.LISTING) {
                if (next != null && !work.stack.has("FileIndex.") && !work.stack.has("IndexSupport.")) {
                    listFor(work, next);
                }
            } else if (work.step == Step.PLAIN && work.reader != null && work.reader.service != null) {
                work.serves(work.reader.service);
            } else if (work.step == Step.PLAIN && next != null && plansRollback(work, next)) {
                work.serves(Phase.ROLLBACK_PLAN);
                next = work;
            } else if (work.step != Step.PLAIN && work.step != Step.MARKERS) {
                next = work;
            }
        }
    }

    private static boolean plansRollback(Work work, Work next) {
        return next.service == Phase.ROLLBACK_EXECUTE && work.hidesCaller() && work.shape.spreadsList();
    }

    private static void listFor(Work listing, Work next) {
        Phase asked = listing.stack.service();
        boolean readsIndex = listing.stack.has("HoodieBackedTableMetadata.");
        boolean sameAsker = asked != null && (asked == next.stack.service() || asked == next.label.service());
        if (next.step == Step.METADATA && (sameAsker || (listing.hidesCaller() && next.label.service() != null))) {
            listing.writesMetadata();
        } else if (asked == null && next.service != null) {
            listing.service = next.service;
            listing.is(Step.LISTING, Phase.FILE_LISTING, next.service);
        } else if (asked == null && next.step == Step.INDEX && (next.shape.spreadsList() || readsIndex)) {
            listing.is(Step.INDEX, Phase.INDEX_LOOKUP, Phase.FILE_LISTING);
        }
    }

    private static void lookBack(Lane lane) {
        Work last = null;
        Phase service = null;
        boolean inMetadata = false;
        boolean written = false;
        boolean committing = false;
        for (int at = 0; at < lane.stages.size(); at++) {
            Work work = lane.stages.get(at);
            if (work.step == Step.MARKERS) {
                markers(work, inMetadata, last == null ? serviceAhead(lane, at) : service);
            } else if (work.step == Step.PLAIN) {
                plain(work, written, committing);
            } else if (work.step == Step.LISTING && work.service == null && !(written && lane.isWrite())) {
                work.is(Step.LISTING, Phase.FILE_LISTING, lane.isWrite() ? Phase.SOURCE_READ : Phase.QUERY);
            } else if (inMetadata && work.service == Phase.COMPACTION_EXECUTE && plansMetadata(last)) {
                work.writesFiles = false;
                work.writesMetadata();
            }
            if (work.step == Step.QUERY || work.phases.contains(Phase.QUERY)) {
                continue;
            }
            if (work.step != Step.METADATA || work.writesFiles) {
                service = work.service;
            }
            inMetadata = work.step == Step.METADATA && !returnsToDataTable(work);
            written |= work.writesFiles;
            committing |= written && (work.step == Step.MARKERS || work.step == Step.METADATA || work.service != null);
            last = work;
        }
    }

    /** From 1.2 a compaction can run with no description, and its frames can end before they name its table. */
    private static boolean plansMetadata(@Nullable Work last) {
        return last != null && last.label.service() == Phase.COMPACTION_PLAN && last.shape.spreadsList();
    }

    /** The deletion of its markers ends a metadata commit. A job that writes both tables is the data table's. */
    private static boolean returnsToDataTable(Work work) {
        return work.label.markerFolder() != null
                || work.writesFiles
                || work.shuffledFrom.stream().anyMatch(input -> input.writesFiles && input.step != Step.METADATA);
    }

    private static @Nullable Phase serviceAhead(Lane lane, int from) {
        for (Work work : lane.stages.subList(from, lane.stages.size())) {
            if (work.step != Step.MARKERS) {
                boolean rollsBack = work.service == Phase.ROLLBACK_PLAN || work.service == Phase.ROLLBACK_EXECUTE;
                return rollsBack ? Phase.ROLLBACK_PLAN : null;
            }
        }
        return null;
    }

    private static void markers(Work work, boolean inMetadata, @Nullable Phase current) {
        if (inMetadata && work.label.markerFolder() == null) {
            work.writesMetadata();
        } else if (work.service != null || current == null) {
            return;
        } else if (current == Phase.COMPACTION_EXECUTE || current == Phase.CLUSTERING_EXECUTE) {
            work.service = current;
            work.is(Step.MARKERS, Phase.COMMIT, current);
        } else if (current == Phase.ROLLBACK_PLAN || current == Phase.ROLLBACK_EXECUTE) {
            work.serves(current);
        }
    }

    private static void plain(Work work, boolean written, boolean committing) {
        boolean isPlan = work.shape.readsRows() || !work.inputs().isEmpty();
        if (isSparkListing(work)) {
            work.is(Step.LISTING, Phase.FILE_LISTING, work.lane.isWrite() ? Phase.SOURCE_READ : Phase.QUERY);
        } else if (!work.lane.isWrite()) {
            outsideWrite(work);
        } else if (!isPlan && (written || work.stack.hasHudi())) {
            work.is(Step.UNKNOWN, Phase.UNKNOWN);
        } else if (!written) {
            beforeWrite(work);
        } else if (committing && work.hidesCaller()) {
            // Once a write has committed, only an inline clustering still reads rows.
            work.serves(Phase.CLUSTERING_EXECUTE);
        } else {
            work.is(Step.GATHER, Phase.COMMIT);
        }
    }

    private static void outsideWrite(Work work) {
        Work reader = work.reader;
        while (reader != null && reader.step == Step.PLAIN) {
            reader = reader.reader;
        }
        boolean ownQuery = work.job != null && work.job.queryId() != null && !work.stack.has("DatasetBulkInsert");
        if (!ownQuery && reader != null && reader.phases.contains(Phase.SOURCE_READ)) {
            beforeWrite(work);
        } else if (work.stack.has("hudi.client.") && !work.shape.readsRows()) {
            work.is(Step.UNKNOWN, Phase.UNKNOWN);
        } else {
            work.is(Step.QUERY, Phase.QUERY);
        }
    }

    private static void beforeWrite(Work work) {
        if (work.shape.hasCallSite("DatasetBulkInsert")
                && work.shape.lastScope().equals("Exchange")) {
            work.is(Step.REPARTITION, Phase.SOURCE_READ, Phase.REPARTITION);
        } else {
            work.is(Step.SOURCE, Phase.SOURCE_READ);
        }
    }

    /** Spark's own parallel listing, and Delta's reading of its log. */
    private static boolean isSparkListing(Work work) {
        String description = work.stage.description();
        return description.startsWith("Listing leaf files and directories")
                || description.contains("Filtering files for query")
                || description.contains("Compute snapshot for version");
    }

    /** Writers report their output to Spark, or else are the last stage whose rows do not go on into the plan. */
    private static void settleOtherFormat(List<Work> stages) {
        boolean reported = stages.stream().anyMatch(Neighbours::reportsOutput);
        int lastWriter = -1;
        for (int at = 0; at < stages.size(); at++) {
            Work work = stages.get(at);
            if (reported ? reportsOutput(work) : work.endsJob() && !work.shape.feedsPlan() && !isSparkListing(work)) {
                lastWriter = stages.get(at).stage.id();
            }
        }
        boolean written = false;
        for (Work work : stages) {
            if (reportsOutput(work) || work.stage.id() == lastWriter) {
                work.is(Step.WRITE, Phase.DATA_WRITE);
                if (work.shape.shuffleInputs().isEmpty()) {
                    work.is(Step.WRITE, Phase.DATA_WRITE, Phase.SOURCE_READ);
                }
                work.writesFiles = true;
                written |= work.stage.id() == lastWriter && work.succeeded();
            } else if (written) {
                work.is(Step.GATHER, Phase.COMMIT);
            } else if (isSparkListing(work)) {
                work.is(Step.LISTING, Phase.FILE_LISTING, Phase.SOURCE_READ);
            } else {
                work.is(Step.SOURCE, Phase.SOURCE_READ);
            }
        }
    }

    private static boolean reportsOutput(Work work) {
        return work.stage.metrics().outputRecords() > 0
                || work.stage.metrics().outputBytes() > 0
                || work.shape.hasScope("WriteFiles");
    }
}
