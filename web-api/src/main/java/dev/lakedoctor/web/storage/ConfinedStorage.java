package dev.lakedoctor.web.storage;

import dev.lakedoctor.core.evidence.FileInfo;
import dev.lakedoctor.core.evidence.Location;
import dev.lakedoctor.core.evidence.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A storage that reaches only what is allowed, even where a link or a table's metadata points elsewhere. */
record ConfinedStorage(Storage storage, Predicate<Location> allowed) implements Storage {
    @Override
    public boolean serves(String scheme) {
        return storage.serves(scheme);
    }

    /** What lies outside does not exist, as far as a reader that looks around can tell. */
    @Override
    public Optional<FileInfo> stat(Location location) throws IOException {
        return allowed.test(location) ? storage.stat(location) : Optional.empty();
    }

    @Override
    public List<FileInfo> list(Location folder) throws IOException {
        return storage.list(checked(folder));
    }

    @Override
    public void list(Location folder, Consumer<FileInfo> each) throws IOException {
        storage.list(checked(folder), each);
    }

    @Override
    public Optional<List<FileInfo>> listBetween(Location folder, String after, @Nullable String before)
            throws IOException {
        return storage.listBetween(checked(folder), after, before);
    }

    @Override
    public InputStream open(Location file) throws IOException {
        return storage.open(checked(file));
    }

    @Override
    public InputStream open(Location file, long offset) throws IOException {
        return storage.open(checked(file), offset);
    }

    @Override
    public int parallelism() {
        return storage.parallelism();
    }

    private Location checked(Location location) throws AccessDeniedException {
        if (!allowed.test(location)) {
            throw new AccessDeniedException(location.value(), null, "it lies outside the storage roots");
        }
        return location;
    }
}
