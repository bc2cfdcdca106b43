package dev.lakedoctor.web.jobs;

import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * A driver's log, or its output, and the application that wrote it.
 *
 * @param state changes whenever there is something new to read
 */
record DriverLog(String application, String path, String state, Instant modified) {
    /** The logs of the application that has these names, out of each folder's logs by application. */
    static List<DriverLog> of(List<String> names, List<Map<String, List<DriverLog>>> folders) {
        return names.stream()
                .flatMap(name -> folders.stream().flatMap(logs -> logs.getOrDefault(name, List.of()).stream()))
                .distinct()
                .toList();
    }
}
