package dev.lakedoctor.spark.backfill;

import dev.lakedoctor.core.facts.Facts;
import dev.lakedoctor.core.internal.masking.Secrets;
import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.eventlog.files.ApplicationLog;
import org.jspecify.annotations.Nullable;

/**
 * What came of one application's logs.
 *
 * @param files absent if the reading did not get to its end
 * @param settled whether it need be read again only if it changes
 * @param report absent, as are the facts, if it could not be analysed
 * @param error why not, or what of it could not be read or sent
 * @param sentTo the service that has it
 */
record LogResult(
        PendingLog log,
        @Nullable ApplicationLog files,
        boolean settled,
        @Nullable Facts facts,
        @Nullable Report report,
        @Nullable String error,
        @Nullable String sentTo) {
    static LogResult failed(PendingLog log, String reason) {
        return new LogResult(log, null, true, null, null, reason, null);
    }

    LogResult sent(String url) {
        return new LogResult(log, files, settled, facts, report, error, url);
    }

    LogResult withError(String reason) {
        return new LogResult(log, files, settled, facts, report, Secrets.mask(reason), null);
    }
}
