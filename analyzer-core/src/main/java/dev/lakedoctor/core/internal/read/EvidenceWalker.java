package dev.lakedoctor.core.internal.read;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.evidence.Evidence;
import dev.lakedoctor.core.evidence.FactsCollector;
import dev.lakedoctor.core.evidence.FileHead;
import dev.lakedoctor.core.evidence.FileInfo;
import dev.lakedoctor.core.evidence.LocalStorage;
import dev.lakedoctor.core.evidence.Location;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.evidence.Reader;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.evidence.Storage;
import dev.lakedoctor.core.facts.Facts;
import dev.lakedoctor.core.facts.Input;
import dev.lakedoctor.core.facts.table.Origin;
import dev.lakedoctor.core.text.Words;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;

/** Walks the evidence, through folders and archives, and hands each piece to the reader that recognises it. */
public final class EvidenceWalker {
    private static final int MOST_NAMED = 5;
    /** A table without partitions may have more files in its own folder than the heap can hold. */
    private static final int LONG_LISTING = 50_000;

    private final List<Storage> storages;
    private final FactsCollector collector;
    private final TempFolder scratch;
    private final ArchiveUnpacker archives;
    private final Map<Reader, List<Source>> claims = new LinkedHashMap<>();
    private final Set<String> seen = new HashSet<>();

    private EvidenceWalker(List<Reader> readers, List<Storage> storages, Options options, TempFolder scratch) {
        this.storages = storages;
        this.collector = new FactsCollector(options);
        this.scratch = scratch;
        this.archives = new ArchiveUnpacker(scratch, options.limits(), collector.expansion());
        readers.forEach(reader -> claims.put(reader, new ArrayList<>()));
    }

    /**
     * Reads the evidence with the readers, which are asked in the order given.
     *
     * @throws BadInputException if none of it can be read
     */
    public static Facts read(List<Evidence> evidence, List<Reader> readers, List<Storage> storages, Options options) {
        try (TempFolder scratch = new TempFolder(options.scratch())) {
            EvidenceWalker walker = new EvidenceWalker(readers, storages, options, scratch);
            evidence.forEach(walker::visit);
            return walker.readClaims();
        }
    }

    private Facts readClaims() {
        claims.forEach((reader, claimed) -> {
            if (!claimed.isEmpty()) {
                reader.read(List.copyOf(claimed), collector);
            }
        });
        Facts facts = collector.facts();
        // A job can end without a word, and then its exit status is all the evidence that there is.
        boolean statusAlone = facts.exitStatus() != null
                && facts.inputs().stream().noneMatch(input -> input.status() == Input.Status.UNREADABLE);
        if (!statusAlone && facts.inputs().stream().noneMatch(input -> input.status() == Input.Status.READ)) {
            throw new BadInputException(refusal(facts.inputs()));
        }
        return facts;
    }

    private String refusal(List<Input> inputs) {
        StringBuilder message = new StringBuilder(inputs.isEmpty() ? "No evidence was given.\n" : "");
        inputs.stream()
                .sorted(Comparator.comparing(input -> input.status() != Input.Status.UNREADABLE))
                .limit(MOST_NAMED)
                .forEach(input -> message.append(input.name())
                        .append(": ")
                        .append(input.note())
                        .append(".\n"));
        if (inputs.size() > MOST_NAMED) {
            message.append("The same goes for ")
                    .append(Words.count(inputs.size() - MOST_NAMED, "more file"))
                    .append(".\n");
        }
        if (collector.onlyStorageFailed()) {
            return message.toString().stripTrailing();
        }
        String accepted =
                claims.keySet().stream().map(Reader::accepts).distinct().collect(Collectors.joining("; "));
        return message + "lakedoctor reads " + accepted + "; or a folder, zip or tar archive of these.";
    }

    private void visit(Evidence evidence) {
        if (evidence instanceof Evidence.Stored stored) {
            attempt(stored.path(), () -> visitStored(stored.path()));
        } else if (evidence instanceof Evidence.Uploaded upload) {
            Origin origin = upload.timesKept() ? Origin.COPY : Origin.COPY_WITHOUT_TIMES;
            attempt("the upload", () -> visit(copy(upload.folder(), upload.folder(), "", origin), 0));
        } else if (evidence instanceof Evidence.Streamed stream) {
            attempt(stream.name(), () -> visitStream(stream.name(), stream.bytes()));
        }
    }

    private void visitStored(String path) throws IOException {
        Source source = Source.locate(path, storages);
        Location location = source.location();
        if (source.storage() instanceof LocalStorage
                && !source.isFolder()
                && !Files.isRegularFile(Path.of(location.value()))) {
            try (InputStream pipe = new FileInputStream(location.value())) {
                visitStream(path, pipe);
            }
        } else {
            visit(source, 0);
        }
    }

    private void visitStream(String name, InputStream bytes) throws IOException {
        Path folder = scratch.newFolder();
        Files.copy(bytes, folder.resolve("input"));
        visit(copy(folder.resolve("input"), folder, name, Origin.COPY_WITHOUT_TIMES), 0);
    }

    private static Source copy(Path path, Path boundary, String name, Origin origin) throws IOException {
        Source local = Source.of(path);
        return new Source(local.storage(), local.info(), name, origin, Location.of(boundary));
    }

    private void visit(Source source, int archiveDepth) {
        if (seen.add(source.location().value())) {
            attempt(source.name(), () -> {
                if (source.isFolder()) {
                    visitFolder(source, archiveDepth);
                } else {
                    visitFile(source, archiveDepth);
                }
            });
        }
    }

    private void visitFolder(Source folder, int archiveDepth) throws IOException {
        List<FileInfo> listed = new ArrayList<>();
        if (!listUnlessLong(folder, listed)) {
            if (claimByMetadata(folder, listed)) {
                return;
            }
            listed = folder.storage().list(folder.location());
        }
        List<Source> children = folder.children(listed);
        for (Map.Entry<Reader, List<Source>> claim : claims.entrySet()) {
            if (claim.getKey().claimsFolder(folder, children)) {
                claim.getValue().add(folder);
                return;
            }
        }
        if (collector.options().definitionAt(folder.name()).isPresent()) {
            for (Map.Entry<Reader, List<Source>> claim : claims.entrySet()) {
                if (claim.getKey().claimsCatalogTable()) {
                    claim.getValue().add(folder);
                    return;
                }
            }
        }
        if (children.isEmpty() && !folder.name().isEmpty()) {
            collector.skipped(folder.name(), "it is empty");
        }
        children.stream().filter(child -> !isLitter(child.fileName())).forEach(child -> visit(child, archiveDepth));
    }

    /** Returns whether the listing is whole. */
    private static boolean listUnlessLong(Source folder, List<FileInfo> listed) throws IOException {
        try {
            folder.storage().list(folder.location(), child -> {
                if (listed.size() == LONG_LISTING) {
                    throw new CancellationException();
                }
                listed.add(child);
            });
            return true;
        } catch (CancellationException tooLong) {
            return false;
        }
    }

    /** Offers a folder, with the start of its listing, to the readers whose metadata it holds. */
    private boolean claimByMetadata(Source folder, List<FileInfo> start) throws IOException {
        for (Map.Entry<Reader, List<Source>> claim : claims.entrySet()) {
            Optional<String> name = claim.getKey().metadataFolder();
            Optional<Source> metadata = name.isEmpty() ? Optional.empty() : folder.child(name.get());
            if (metadata.isPresent()) {
                List<FileInfo> known = new ArrayList<>(start);
                known.removeIf(child -> child.location().equals(metadata.get().location()));
                known.add(metadata.get().info());
                if (claim.getKey().claimsFolder(folder, folder.children(known))) {
                    claim.getValue().add(folder);
                    return true;
                }
            }
        }
        return false;
    }

    private void visitFile(Source file, int archiveDepth) throws IOException {
        if (archiveDepth == 0) {
            collector.expansion().given(file);
        }
        FileHead sample = FileHead.of(file);
        if (ArchiveUnpacker.isArchive(sample)) {
            visit(archives.unpack(file, sample, archiveDepth), archiveDepth + 1);
            return;
        }
        for (Map.Entry<Reader, List<Source>> claim : claims.entrySet()) {
            if (claim.getKey().claimsFile(file, sample)) {
                claim.getValue().add(file);
                return;
            }
        }
        collector.skipped(file.name(), UnknownFileDescriber.describe(sample));
    }

    /** What Hadoop, macOS and git leave beside the user's files. */
    private static boolean isLitter(String name) {
        return name.equals("__MACOSX")
                || name.equals(".DS_Store")
                || name.equals(".git")
                || name.startsWith("._")
                || (name.startsWith(".") && name.endsWith(".crc"));
    }

    private void attempt(String name, Step step) {
        try {
            step.take();
        } catch (IOException failure) {
            collector.unreadable(name, failure);
        }
    }

    private interface Step {
        void take() throws IOException;
    }
}
