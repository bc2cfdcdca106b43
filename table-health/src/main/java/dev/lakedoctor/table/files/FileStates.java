package dev.lakedoctor.table.files;

import java.time.Instant;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What is known of each file that a table's metadata names, by its number in a {@link PathIndex}. It is kept in arrays,
 * since a table may have millions. Once the metadata has been read, threads may mark different files at once.
 */
final class FileStates {
    enum State {
        /** The current snapshot needs it, and it has not been seen on storage. */
        LIVE,
        LIVE_AND_FOUND,
        /** Only older versions need it, and it has not been seen on storage. */
        KEPT,
        KEPT_AND_FOUND
    }

    private @Nullable State[] states = new State[0];
    private long[] sizes = new long[0];
    private long[] keptSinceMs = new long[0];

    boolean is(int file, State state) {
        return file >= 0 && file < states.length && states[file] == state;
    }

    IntStream in(State state) {
        return IntStream.range(0, states.length).filter(file -> is(file, state));
    }

    /** As the metadata records it, or once the file has been found, as storage has it. */
    long size(int file) {
        return sizes[file];
    }

    Instant keptSince(int file) {
        long since = keptSinceMs[file];
        return since == Long.MIN_VALUE
                ? Instant.MIN
                : since == Long.MAX_VALUE ? Instant.MAX : Instant.ofEpochMilli(since);
    }

    void live(int file, long size) {
        makeRoomFor(file);
        set(file, State.LIVE, size);
    }

    /** Of several times, the latest counts. A live file stays live. */
    void kept(int file, Instant since) {
        makeRoomFor(file);
        if (is(file, State.LIVE)) {
            return;
        }
        if (keptSinceMs.length < states.length) {
            keptSinceMs = Arrays.copyOf(keptSinceMs, states.length);
        }
        long millis = since.equals(Instant.MIN)
                ? Long.MIN_VALUE
                : since.equals(Instant.MAX) ? Long.MAX_VALUE : since.toEpochMilli();
        keptSinceMs[file] = states[file] == null ? millis : Math.max(millis, keptSinceMs[file]);
        set(file, State.KEPT, 0);
    }

    void found(int file, long size) {
        set(file, is(file, State.LIVE) ? State.LIVE_AND_FOUND : State.KEPT_AND_FOUND, size);
    }

    private void set(int file, State state, long size) {
        states[file] = state;
        sizes[file] = size;
    }

    private void makeRoomFor(int file) {
        if (file >= states.length) {
            int length = file + file / 4 + 16;
            states = Arrays.copyOf(states, length);
            sizes = Arrays.copyOf(sizes, length);
        }
    }
}
