package dev.lakedoctor.core.evidence;

import java.io.InputStream;
import java.nio.file.Path;

/** Something that a user hands over. */
public sealed interface Evidence {
    /** A file, folder or archive on the local disk or at a storage URI, read where it lives. */
    static Evidence path(String pathOrUri) {
        return new Stored(pathOrUri);
    }

    /** The files in a folder that they were uploaded to. They are named by their paths within it. */
    static Evidence upload(Path folder) {
        return new Uploaded(folder, false);
    }

    /** The same, where every file was given the modification time that it had on the user's side. */
    static Evidence uploadWithTimes(Path folder) {
        return new Uploaded(folder, true);
    }

    /** Bytes that can be read only once, such as standard input. */
    static Evidence stream(String name, InputStream bytes) {
        return new Streamed(name, bytes);
    }

    /** See {@link #path}. */
    record Stored(String path) implements Evidence {}

    /** See {@link #upload}. */
    record Uploaded(Path folder, boolean timesKept) implements Evidence {}

    /** See {@link #stream}. */
    record Streamed(String name, InputStream bytes) implements Evidence {}
}
