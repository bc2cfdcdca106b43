package dev.lakedoctor.core.facts.run;

import dev.lakedoctor.core.text.Labelled;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Task attempts of one stage that failed in the same way, numbers aside, told by the earliest of them. Killed tasks
 * are no failures, and are not here.
 *
 * @param timeMs when the earliest one finished
 * @param className of the outermost exception
 * @param message that exception's message, the fetch failure's first line, or why the executor was lost
 * @param trace as Java prints it, with its causes; empty if there was no exception
 * @param blamedExecutorId the executor that was lost, or that a fetch failed from
 * @param blamedHost the host that a fetch failed from
 * @param causedByApp for a lost executor, whether Spark blamed the application
 * @param count how many attempts failed in this way
 * @param lostTimeMs their time from launch to finish
 * @param hosts the first few hosts that they ran on
 * @param taskIndexes the first few tasks that they were attempts of: one task failing everywhere points to its data
 * @param metrics of the earliest one, as far as it came; all 0 where it reported none
 */
public record TaskFailure(
        Kind kind,
        int stageId,
        int stageAttempt,
        long taskId,
        int taskIndex,
        String executorId,
        String host,
        long timeMs,
        long lastTimeMs,
        @Nullable String className,
        String message,
        String trace,
        @Nullable String blamedExecutorId,
        @Nullable String blamedHost,
        @Nullable Boolean causedByApp,
        long count,
        long lostTimeMs,
        List<String> hosts,
        List<Integer> taskIndexes,
        Metrics metrics) {
    public TaskFailure {
        hosts = List.copyOf(hosts);
        taskIndexes = List.copyOf(taskIndexes);
    }

    /** Spark's reason for the task's end. */
    public enum Kind implements Labelled {
        EXCEPTION,
        FETCH_FAILED,
        EXECUTOR_LOST,
        /** It had succeeded, and its output was lost with its executor. Its times are those of the success. */
        RESUBMITTED,
        RESULT_LOST,
        UNKNOWN
    }
}
