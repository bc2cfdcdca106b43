package dev.lakedoctor.core.internal.read;

import dev.lakedoctor.core.text.Words;

/** What to tell a user when this JVM has run out of memory. */
public final class Heap {
    private Heap() {}

    /** The heap's size, and a setting for one that is about four times as large. */
    public static String advice() {
        long bytes = Runtime.getRuntime().maxMemory();
        long gibibytes = (long) Math.ceil(4.0 * (double) bytes / (1L << 30));
        return "The heap holds " + Words.bytes(bytes) + ". Give it more, as in JAVA_OPTS=-Xmx" + gibibytes
                + "g, or give less evidence at a time.";
    }
}
