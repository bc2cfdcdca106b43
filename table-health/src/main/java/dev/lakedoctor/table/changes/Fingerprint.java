package dev.lakedoctor.table.changes;

import dev.lakedoctor.core.evidence.FileInfo;
import dev.lakedoctor.core.evidence.Location;
import dev.lakedoctor.core.evidence.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** A storage that counts its calls, and keeps a digest of the names, sizes and times that they show, in any order. */
final class Fingerprint implements Storage {
    private final Storage storage;
    private final AtomicInteger calls = new AtomicInteger();
    private final AtomicLong high = new AtomicLong();
    private final AtomicLong low = new AtomicLong();

    /** {@code seed} is whatever else must be the same for two digests to be equal. */
    Fingerprint(Storage storage, String seed) {
        this.storage = storage;
        add(seed);
    }

    int calls() {
        return calls.get();
    }

    String digest() {
        return new UUID(high.get(), low.get()).toString();
    }

    @Override
    public boolean serves(String scheme) {
        return storage.serves(scheme);
    }

    @Override
    public Optional<FileInfo> stat(Location location) throws IOException {
        calls.incrementAndGet();
        Optional<FileInfo> found = storage.stat(location);
        found.ifPresent(this::add);
        return found;
    }

    @Override
    public List<FileInfo> list(Location folder) throws IOException {
        calls.incrementAndGet();
        List<FileInfo> found = storage.list(folder);
        found.forEach(this::add);
        return found;
    }

    @Override
    public InputStream open(Location file) throws IOException {
        calls.incrementAndGet();
        return storage.open(file);
    }

    /** An object store makes up the times of its folders. */
    private void add(FileInfo seen) {
        add(seen.location().value() + (seen.folder() ? "/" : " " + seen.size() + " " + seen.modified()));
    }

    private void add(String text) {
        UUID hash = UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8));
        high.addAndGet(hash.getMostSignificantBits());
        low.addAndGet(hash.getLeastSignificantBits());
    }
}
