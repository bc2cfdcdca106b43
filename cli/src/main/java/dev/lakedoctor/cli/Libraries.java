package dev.lakedoctor.cli;

/** Keeps Hadoop's and Hudi's logging out of a command whose only output is its report. */
final class Libraries {
    private Libraries() {}

    /** Must run before any of them is loaded. */
    static void silence() {
        System.setProperty("slf4j.provider", "org.slf4j.helpers.NOP_FallbackServiceProvider");
        System.setProperty("slf4j.internal.verbosity", "ERROR");
    }
}
