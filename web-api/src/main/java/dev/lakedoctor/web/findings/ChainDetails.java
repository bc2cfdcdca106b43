package dev.lakedoctor.web.findings;

import dev.lakedoctor.core.report.DataLanded;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.report.Retry;
import dev.lakedoctor.core.report.RunSummary;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the reader of an alert needs in order to act. A {@code resolved} alert repeats what was last said of its chain.
 *
 * @param owner of the job or table
 * @param cause the explanation of the root cause
 * @param dataLanded absent unless a run failed, may have failed or is missing
 * @param retry what running the job again unchanged would do
 * @param tables what a failed run left in each table that it wrote
 * @param remedy the root cause's first
 * @param applicationId of the run that had the root cause. Absent for a table
 * @param link to the dashboard
 */
public record ChainDetails(
        @Nullable String owner,
        String cause,
        @Nullable DataLanded dataLanded,
        @Nullable Retry retry,
        List<RunSummary.WrittenTable> tables,
        @Nullable Remedy remedy,
        @Nullable String applicationId,
        String link) {
    public ChainDetails with(@Nullable String currentOwner, String currentLink) {
        return new ChainDetails(currentOwner, cause, dataLanded, retry, tables, remedy, applicationId, currentLink);
    }
}
