package dev.lakedoctor.table;

import dev.lakedoctor.core.evidence.FileInfo;
import dev.lakedoctor.core.evidence.LocalStorage;
import dev.lakedoctor.core.evidence.Location;
import dev.lakedoctor.core.evidence.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/** The local disk, counting its calls, and letting a test act just before one. */
public final class CountingStorage implements Storage {
    public final AtomicInteger stats = new AtomicInteger();
    public final AtomicInteger listings = new AtomicInteger();
    public final AtomicInteger opens = new AtomicInteger();

    private final Storage disk = new LocalStorage();
    private final Hook before;

    public interface Hook {
        void call(Location location) throws IOException;
    }

    public CountingStorage(Hook before) {
        this.before = before;
    }

    @Override
    public boolean serves(String scheme) {
        return disk.serves(scheme);
    }

    @Override
    public Optional<FileInfo> stat(Location location) throws IOException {
        stats.incrementAndGet();
        before.call(location);
        return disk.stat(location);
    }

    @Override
    public List<FileInfo> list(Location folder) throws IOException {
        listings.incrementAndGet();
        before.call(folder);
        return disk.list(folder);
    }

    @Override
    public InputStream open(Location file) throws IOException {
        opens.incrementAndGet();
        before.call(file);
        return disk.open(file);
    }
}
