package dev.lakedoctor.web.jobs;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What came of a run that a backfill sent.
 *
 * @param analysisId of its analysis, which may have expired since
 * @param added false if a backfill or a watched folder had brought the same logs before
 */
record BackfilledRun(@Nullable UUID analysisId, boolean added) {}
