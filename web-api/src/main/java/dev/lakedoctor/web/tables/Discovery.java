package dev.lakedoctor.web.tables;

import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The tables under a prefix.
 *
 * @param complete false if the search stopped at its limit, or could not list a folder: {@code note} says which
 */
record Discovery(
        List<Found> tables, boolean complete, @Nullable String note) {
    /**
     * One table.
     *
     * @param format {@code hudi}, {@code iceberg}, {@code delta}, or {@code folder} for plain data files
     * @param id if it is watched
     */
    record Found(String path, String format, @Nullable UUID id) {}

    /**
     * Where to look.
     *
     * @param register whether to watch what is found, on {@code schedule}
     * @param paths those of the tables found that are to be watched, if not all
     */
    record Request(
            String prefix,
            @Nullable Boolean register,
            @Nullable String schedule,
            @Nullable List<String> paths) {}
}
