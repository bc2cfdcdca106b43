package dev.lakedoctor.core.internal.read;

import dev.lakedoctor.core.text.Words;

/** Why this JVM has run out of memory, and what to tell a user. */
public final class Heap {
    private Heap() {}

    /**
     * Throws an {@link OutOfMemoryError} again unless most of the heap is free. Only then did a parser ask for an
     * absurd amount at once, as a garbled length makes it. Otherwise the shortage is real, and says nothing of the file.
     */
    public static void rethrowIfShort(Throwable failure) {
        Runtime jvm = Runtime.getRuntime();
        if (failure instanceof OutOfMemoryError shortage
                && jvm.totalMemory() - jvm.freeMemory() > jvm.maxMemory() / 2) {
            throw shortage;
        }
    }

    /** The heap's size, and a setting for one that is about four times as large. */
    public static String advice() {
        long bytes = Runtime.getRuntime().maxMemory();
        long gibibytes = (long) Math.ceil(4.0 * (double) bytes / (1L << 30));
        return "The heap holds " + Words.bytes(bytes) + ". Give it more, as in JAVA_OPTS=-Xmx" + gibibytes
                + "g, or give less evidence at a time.";
    }
}
