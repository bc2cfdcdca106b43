package dev.lakedoctor.spark.backfill;

import dev.lakedoctor.core.internal.json.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An application whose logs are to be read.
 *
 * @param log its folder and the name that its files share, which identifies it in the tables
 * @param names of the file or rolling folder of each attempt, in order
 * @param listed those names with their sizes
 * @param unchangedState where it is only to be looked at, the state in which it need not be read again
 */
record PendingLog(
        String log,
        String folder,
        String application,
        List<String> names,
        String listed,
        @Nullable String unchangedState) {
    static PendingLog parse(String json) {
        return Json.read(json, PendingLog.class);
    }
}
