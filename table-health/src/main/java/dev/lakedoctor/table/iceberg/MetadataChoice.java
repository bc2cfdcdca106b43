package dev.lakedoctor.table.iceberg;

import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.evidence.TableDefinition;
import dev.lakedoctor.core.facts.table.CatalogTable;
import dev.lakedoctor.core.internal.masking.Secrets;
import dev.lakedoctor.core.internal.read.Prefetcher;
import dev.lakedoctor.table.files.TablePaths;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The metadata file that is taken as current. Only a catalog knows for sure.
 *
 * @param given what the user gave
 * @param beside the files in the table's metadata folders, by name
 * @param root the table's folder, where the evidence has it
 * @param reason a sentence on why this one
 * @param superseded whether a later file of the same table is, or may be, on storage
 * @param shared whether another table's metadata files lie among this one's
 */
record MetadataChoice(
        Source given,
        Source file,
        Map<String, Source> beside,
        @Nullable Source root,
        String reason,
        boolean superseded,
        boolean shared) {
    static final Comparator<Source> AGE = Comparator.comparingLong(MetadataChoice::version)
            .thenComparing(MetadataChoice::modified)
            .thenComparing(Source::fileName);

    private static final Pattern VERSION = Pattern.compile("^v?(\\d{1,18})[-.]");
    private static final int MOST_HEADERS = 50;

    /** {@code given} is one folder, or metadata files of one folder. */
    static MetadataChoice among(List<Source> given) throws IOException {
        Source first = given.get(0);
        Listed listed = new Listed();
        Source root = null;
        Source folder = first.isFolder() ? first : TablePaths.parent(first).orElse(null);
        if (first.isFolder()) {
            List<Source> children = first.children();
            List<Source> subfolders = new ArrayList<>(MetadataFolders.relocated(children));
            TablePaths.named(MetadataFolders.USUAL, children).ifPresent(subfolders::add);
            for (Source subfolder : subfolders) {
                root = first;
                listed.add(subfolder);
            }
        }
        if (root == null && folder != null) {
            listed.add(folder);
        }
        MetadataHeader current = current(first.isFolder() ? listed.heads() : heads(given));
        if (root == null && folder != null) {
            root = MetadataFolders.root(folder, current).orElse(null);
        }
        boolean lost = root != null && !listed.addFoldersOf(root, current);
        List<MetadataHeader> heads = listed.heads();
        return choose(given, first.isFolder() ? current(heads) : current, heads, listed.files, root, lost);
    }

    /**
     * The choice where a catalog names the file. The next version beside it is a commit that failed or is under way. A
     * version past that was built on one that this catalog never named, so the table is written through another.
     */
    MetadataChoice confirmedBy(Options options) {
        Optional<CatalogTable> entry = options.definition()
                .map(TableDefinition::table)
                .filter(table -> Secrets.mask(file.location().value()).equals(table.metadataFile()));
        if (entry.isEmpty()) {
            return this;
        }
        boolean passed = superseded && newestVersion() > version(file) + 1;
        String why = "Took " + file.fileName() + " as current: the catalog "
                + entry.get().catalog() + " names it."
                + (passed
                        ? " Several later versions are beside it, so the table may be written through another catalog."
                        : superseded ? " A later version is beside it, which the catalog has not committed." : "");
        return new MetadataChoice(given, file, beside, root, why, passed, shared);
    }

    /** Whether a later version than the current one may yet be committed, here or in another catalog. */
    boolean hasUncommittedVersion() {
        return !superseded && !shared && version(file) >= 0 && newestVersion() > version(file);
    }

    private long newestVersion() {
        return MetadataFolders.versions(List.copyOf(beside.values())).stream()
                .mapToLong(MetadataChoice::version)
                .max()
                .orElse(-1);
    }

    private static MetadataChoice choose(
            List<Source> given,
            MetadataHeader current,
            List<MetadataHeader> heads,
            Map<String, Source> beside,
            @Nullable Source root,
            boolean lost) {
        Source first = given.get(0);
        Source file = current.file();
        List<Source> own = heads.stream()
                .filter(head -> !head.isOfAnotherTableThan(current))
                .map(MetadataHeader::file)
                .toList();
        boolean shared = own.size() < heads.size();
        boolean older = version(file) >= 0 && own.stream().anyMatch(other -> version(other) > version(file));
        String reason;
        if (!first.isFolder()) {
            reason = (given.size() == 1 ? "as given" : "the highest version given")
                    + (older ? ", though a higher version is beside it" : "");
        } else if (!shared
                && beside.containsKey("version-hint.text")
                && file.fileName().startsWith("v")) {
            reason = "the highest version, as the readers of a Hadoop table do";
        } else {
            long tied = own.stream()
                    .filter(other -> version(other) == version(file))
                    .count();
            reason = (tied > 1 ? "the newest of " + tied + " with the highest version" : "the highest version")
                    + (shared
                            ? " of the table that was written last, since the folder also has metadata with another table-uuid"
                            : "")
                    + ". Only the catalog knows for sure: if it names another, give that file";
        }
        boolean elsewhere = lost && first.isFolder();
        if (elsewhere) {
            reason += ". Later ones may be in its write.metadata.path, " + current.metadataPath()
                    + ", which is out of reach";
        }
        return new MetadataChoice(
                first,
                file,
                beside,
                root,
                "Took " + file.fileName() + " as current: " + reason + ".",
                older || elsewhere,
                shared);
    }

    /** A table that is dropped and made again counts its versions from 0, so times decide between tables. */
    private static MetadataHeader current(List<MetadataHeader> heads) throws IOException {
        MetadataHeader writtenLast = heads.stream()
                .max(Comparator.comparingLong(MetadataHeader::updatedMs).thenComparing(MetadataHeader::file, AGE))
                .orElseThrow(() -> new IOException("it has no Iceberg metadata file"));
        return heads.stream()
                .filter(head -> !head.isOfAnotherTableThan(writtenLast))
                .max(Comparator.comparing(MetadataHeader::file, AGE))
                .orElseThrow();
    }

    /**
     * Opens the files that may be the last of a table: the one written last, and those of a version that has more files
     * than the next has. For the usual folder, that is one file.
     */
    private static List<MetadataHeader> heads(List<Source> versions) throws IOException {
        Map<Long, Long> counts =
                versions.stream().collect(Collectors.groupingBy(MetadataChoice::version, Collectors.counting()));
        Comparator<Source> byTime =
                Comparator.comparing(MetadataChoice::modified).thenComparing(AGE);
        Stream<Source> lastOfARun = versions.stream()
                .filter(file -> version(file) < 0
                        || counts.getOrDefault(version(file), 0L) > counts.getOrDefault(version(file) + 1, 0L))
                .sorted(byTime.reversed())
                .limit(MOST_HEADERS);
        List<Source> candidates = Stream.of(
                        versions.stream().max(AGE).stream(), versions.stream().max(byTime).stream(), lastOfARun)
                .flatMap(files -> files)
                .distinct()
                .toList();
        List<MetadataHeader> heads = new ArrayList<>();
        int parallelism = versions.isEmpty() ? 1 : versions.get(0).storage().parallelism();
        Prefetcher.each(candidates, parallelism, MetadataHeader::of, (file, header) -> heads.add(header));
        return heads;
    }

    private static Instant modified(Source file) {
        return file.modified().orElse(Instant.EPOCH);
    }

    private static long version(Source file) {
        Matcher number = VERSION.matcher(file.fileName());
        return number.find() ? Long.parseLong(number.group(1)) : -1;
    }

    /** The metadata folders that have been listed. */
    private static final class Listed {
        private final List<String> folders = new ArrayList<>();
        private final Map<String, Source> files = new LinkedHashMap<>();
        private @Nullable List<MetadataHeader> heads;

        void add(Source folder) throws IOException {
            if (!folders.contains(folder.location().value())) {
                folders.add(folder.location().value());
                folder.children().forEach(child -> files.putIfAbsent(child.fileName(), child));
                heads = null;
            }
        }

        /** Older manifests stay where they were written. Returns whether the folder for new ones was reached. */
        boolean addFoldersOf(Source root, MetadataHeader header) throws IOException {
            Optional<Source> usual = root.child(MetadataFolders.USUAL).filter(Source::isFolder);
            if (usual.isPresent()) {
                add(usual.get());
            }
            if (header.metadataPath().isEmpty()) {
                return true;
            }
            Optional<Source> named = MetadataFolders.named(root, header);
            if (named.isPresent()) {
                add(named.get());
            }
            return named.isPresent();
        }

        List<MetadataHeader> heads() throws IOException {
            if (heads == null) {
                heads = MetadataChoice.heads(MetadataFolders.versions(List.copyOf(files.values())));
            }
            return heads;
        }
    }
}
