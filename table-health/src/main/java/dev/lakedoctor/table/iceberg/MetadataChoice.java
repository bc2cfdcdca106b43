package dev.lakedoctor.table.iceberg;

import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.table.lake.Folders;
import java.io.IOException;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The metadata file that is taken as current. Only a catalog knows for sure.
 *
 * @param given what the user gave
 * @param beside the files in its folder, by name
 * @param root the table's folder, where the evidence has it
 * @param reason a sentence on why this one
 * @param superseded whether a file with a higher version lies beside it
 */
record MetadataChoice(
        Source given,
        Source file,
        Map<String, Source> beside,
        @Nullable Source root,
        String reason,
        boolean superseded) {
    private static final Pattern VERSION = Pattern.compile("^v?(\\d{1,18})[-.]");
    private static final Comparator<Source> AGE = Comparator.comparingLong(MetadataChoice::version)
            .thenComparing(file -> file.modified().orElse(Instant.EPOCH))
            .thenComparing(Source::fileName);

    /** {@code given} is one folder, or metadata files of one folder. */
    static MetadataChoice among(List<Source> given) throws IOException {
        Source first = given.get(0);
        Source folder = first.isFolder()
                ? first.child(Folders.ICEBERG_METADATA).filter(Source::isFolder).orElse(first)
                : Folders.parent(first).orElse(null);
        Map<String, Source> beside = new HashMap<>();
        if (folder != null) {
            folder.children().forEach(child -> beside.put(child.fileName(), child));
        }
        List<Source> versions = beside.values().stream()
                .filter(file -> !file.isFolder() && Folders.isIcebergMetadata(file.fileName()))
                .toList();
        Source file = (first.isFolder() ? versions : given)
                .stream().max(AGE).orElseThrow(() -> new IOException("it has no Iceberg metadata file"));
        Source root = null;
        if (folder != null && folder.fileName().equals(Folders.ICEBERG_METADATA)) {
            root = first.isFolder() && !folder.location().equals(first.location())
                    ? first
                    : Folders.parent(folder).orElse(null);
        }
        boolean superseded = version(file) >= 0 && versions.stream().anyMatch(other -> version(other) > version(file));
        String reason;
        if (!first.isFolder()) {
            reason = (given.size() == 1 ? "as given" : "the highest version given")
                    + (superseded ? ", though a higher version lies beside it" : "");
        } else if (beside.containsKey("version-hint.text") && file.fileName().startsWith("v")) {
            reason = "the highest version, as the readers of a Hadoop table do";
        } else {
            long tied = versions.stream()
                    .filter(other -> version(other) == version(file))
                    .count();
            reason = (tied > 1 ? "the newest of " + tied + " with the highest version" : "the highest version")
                    + ". Only the catalog knows for sure: if it names another, give that file";
        }
        return new MetadataChoice(
                first, file, beside, root, "Took " + file.fileName() + " as current: " + reason + ".", superseded);
    }

    private static long version(Source file) {
        Matcher number = VERSION.matcher(file.fileName());
        return number.find() ? Long.parseLong(number.group(1)) : -1;
    }
}
