package dev.lakedoctor.core.evidence;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A place that evidence is read from. It has no way to write, on purpose.
 *
 * <p>Found through {@link java.util.ServiceLoader}; building one and asking {@link #serves} must load no heavy library.
 */
public interface Storage {
    boolean serves(String scheme);

    /** The file or folder, or nothing if it does not exist. */
    Optional<FileInfo> stat(Location location) throws IOException;

    /** What lies directly in a folder, in any order. */
    List<FileInfo> list(Location folder) throws IOException;

    /** The same one at a time, for a folder too large to hold. */
    default void list(Location folder, Consumer<FileInfo> each) throws IOException {
        list(folder).forEach(each);
    }

    /**
     * What lies directly in a folder and strictly between two keys, in any order. A key is a name, with a slash after a
     * folder's. Nothing, unless the storage can do this without listing the rest.
     *
     * @param after empty for the folder's start
     * @param before null for its end
     */
    default Optional<List<FileInfo>> listBetween(Location folder, String after, @Nullable String before)
            throws IOException {
        return Optional.empty();
    }

    InputStream open(Location file) throws IOException;

    /** The file's bytes from {@code offset} on, without fetching those before it where the storage can seek. */
    default InputStream open(Location file, long offset) throws IOException {
        InputStream bytes = open(file);
        try {
            bytes.skipNBytes(offset);
            return bytes;
        } catch (IOException failure) {
            bytes.close();
            throw failure;
        }
    }

    /** How many calls are worth making at once. */
    default int parallelism() {
        return 1;
    }
}
