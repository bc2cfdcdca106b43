package dev.lakedoctor.core.facts.run;

import org.jspecify.annotations.Nullable;

/**
 * Who ran, and when. A log whose start was lost has none of it.
 *
 * @param attemptId set only by cluster managers that retry, such as YARN in cluster mode
 * @param sparkVersion as logged, with any vendor's ending: {@code 3.3.0-amzn-1}
 * @param endMs when the context stopped, which it also does after an uncaught exception
 * @param exitCode from Spark 4.0. One other than 0 shows a failure, and 0 shows nothing
 */
public record Application(
        @Nullable String id,
        @Nullable String attemptId,
        String name,
        String user,
        @Nullable String sparkVersion,
        long startMs,
        long endMs,
        @Nullable Integer exitCode) {}
