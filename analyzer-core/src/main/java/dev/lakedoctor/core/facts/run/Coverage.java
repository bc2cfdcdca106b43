package dev.lakedoctor.core.facts.run;

import org.jspecify.annotations.Nullable;

/**
 * How much of the application these facts hold.
 *
 * @param ended whether the log has the application's end event. Nothing else shows that it is complete
 * @param inProgress whether its name or status file says so, which it does for ever after a killed driver
 * @param cut whether a file stops inside a line or a compressed block
 * @param compacted whether the History Server dropped finished jobs from it, so that totals are partial
 * @param started whether the log has the application's start event
 * @param missingFiles parts of a rolling log that are absent or could not be opened
 * @param skippedLines lines that are not events or are malformed, a cut last line aside
 * @param fromMs the application's start, or else the first time in the log; no earlier than the window
 * @param toMs the application's end, or else the last time in the log; no later than the window
 * @param windowed whether the user asked for a part of the run. Jobs that began outside it are left out, from the
 *     totals too, as are queries and executors that lie wholly outside it
 * @param omittedJobs jobs of a very long run that are in the totals, and in their batch's row, but not in the list.
 *     Where this is above 0, time between two listed jobs need not have been idle: see {@link Job#followsOmitted}
 * @param omittedStages likewise for stage attempts
 * @param omittedQueries likewise for SQL executions
 * @param lastEventMs the last time in the log, whatever the window
 * @param readAtMs when it was read, or the clock that was given for that, if it was in progress and less than a day old. An older log gives the same facts
 *     whenever it is read
 * @param omittedWork what was left out other than micro-batches, if anything was
 */
public record Coverage(
        boolean ended,
        boolean inProgress,
        boolean cut,
        boolean compacted,
        boolean started,
        int missingFiles,
        long skippedLines,
        long fromMs,
        long toMs,
        boolean windowed,
        long omittedJobs,
        long omittedStages,
        long omittedQueries,
        long lastEventMs,
        long readAtMs,
        @Nullable OmittedWork omittedWork) {
    /** Whether work that was left out may have held the cores while the listed work ran or waited. */
    public boolean omitsConcurrentWork() {
        return omittedWork != null && omittedWork.concurrent();
    }

    /** Whether SQL writes outside micro-batches were left out. */
    public boolean omitsWrites() {
        return omittedWork != null && omittedWork.writes() > 0;
    }
}
