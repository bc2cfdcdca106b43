package dev.lakedoctor.cli;

import dev.lakedoctor.core.evidence.Evidence;
import java.util.List;

/** The paths of a command line, as evidence. */
final class Arguments {
    static final String STANDARD_INPUT = "-";

    private Arguments() {}

    static List<Evidence> evidence(List<String> paths) {
        return paths.stream()
                .distinct()
                .map(path -> path.equals(STANDARD_INPUT)
                        ? Evidence.stream("standard input", System.in)
                        : Evidence.path(path))
                .toList();
    }
}
