package dev.lakedoctor.web.cost;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The waste of one owner, job or table, cause, or remedy. A remedy is one cause in one job or table. What the row's
 * parts do not share is absent.
 *
 * @param subject the name of the job or table
 * @param title of the latest finding, or of the cause in the catalog
 * @param remedy the first of the latest finding
 * @param analysisId the latest that saw the finding, unless it has expired
 * @param subjects how many jobs and tables it covers
 * @param runs how often its causes were found in the period
 * @param coreHours wasted in the period; likewise {@code memoryGibHours} and their {@code price}
 * @param storedBytes wasted at the latest scan
 * @param monthlyCoreHours expected in 30 days, of the jobs that have run for long enough to show a pace; likewise
 *     {@code monthlyMemoryGibHours}. A cause that has stopped counts as zero
 * @param monthlyPrice of those hours and of the stored bytes
 * @param basis what the figures for a month rest on, in a sentence
 */
public record WasteRow(
        @Nullable String owner,
        @Nullable UUID jobId,
        @Nullable UUID tableId,
        @Nullable String subject,
        @Nullable String findingId,
        @Nullable String title,
        @Nullable String remedy,
        @Nullable UUID analysisId,
        long subjects,
        long runs,
        double coreHours,
        double memoryGibHours,
        long storedBytes,
        @Nullable Double price,
        @Nullable Double monthlyCoreHours,
        @Nullable Double monthlyMemoryGibHours,
        @Nullable Double monthlyPrice,
        @Nullable String currency,
        String basis) {}
