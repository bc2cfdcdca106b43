package dev.lakedoctor.core.phase;

import static java.util.Map.entry;

import dev.lakedoctor.core.facts.Phase;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The description that Hudi last set on the thread that submitted a stage. It stays until the next is set, so it says
 * where the driver was, which is the stage's own step only if that step is eager.
 *
 * @param module the class that set it
 * @param step {@link Step#PLAIN} if the words are not Hudi's
 * @param table the name in it, which may be that of a metadata table
 * @param markerFolder the folder whose markers it lists, up to its instant
 */
record JobLabel(
        String module,
        String text,
        Step step,
        @Nullable Phase service,
        @Nullable String table,
        @Nullable String markerFolder) {
    static final String METADATA_SUFFIX = "_metadata";

    private static final String TEMP = "/.hoodie/.temp/";
    private static final int INSTANT_DIGITS = 17;

    private static final List<Map.Entry<String, Step>> STEPS = List.of(
            entry("Tagging:", Step.INDEX),
            entry("Load latest base files", Step.INDEX),
            entry("Obtain key ranges", Step.INDEX),
            entry("Load meta index key ranges", Step.INDEX),
            entry("Compute all comparisons", Step.INDEX),
            entry("Building workload profile", Step.PROFILE),
            entry("Handling updates which are under clustering", Step.PROFILE),
            entry("Getting small files", Step.SMALL_FILES),
            entry("Doing partition and writing data", Step.WRITE),
            entry("Committing stats", Step.GATHER),
            entry("Commit write status collect", Step.GATHER),
            entry("Getting ExistingFileIds", Step.REPLACED_FILES),
            entry("Gather all file ids", Step.REPLACED_FILES),
            entry("Resolving file groups being replaced", Step.REPLACED_FILES),
            entry("Obtaining marker files", Step.MARKERS),
            entry("Parallel listing paths", Step.MARKERS),
            entry("Deleting marker directory", Step.MARKERS),
            entry("Cleaning up marker directories", Step.MARKERS),
            entry("Delete all partially written files", Step.MARKERS),
            entry("Delete invalid files", Step.MARKERS),
            entry("Wait for all files to appear", Step.MARKERS),
            entry("for missing log files", Step.MARKERS),
            entry("Preparing data for missing files", Step.MARKERS),
            entry("Listing all partitions", Step.LISTING),
            entry("listed partitions", Step.LISTING),
            entry("Listing all files in", Step.LISTING),
            entry(" partitions from filesystem", Step.METADATA),
            entry(" file groups for partition ", Step.METADATA),
            entry(" into metadata table ", Step.METADATA),
            entry("Committing to metadata table", Step.METADATA),
            entry("partitions from metadata table", Step.METADATA),
            entry("Creating records for metadata", Step.METADATA),
            entry("Record Index: reading", Step.METADATA),
            entry("Secondary Index: reading", Step.METADATA));

    private static final List<Map.Entry<String, Phase>> SERVICES = List.of(
            entry("Creating Listing Rollback Plan", Phase.ROLLBACK_PLAN),
            entry("Perform rollback actions", Phase.ROLLBACK_EXECUTE),
            entry("Collect rollback stats", Phase.ROLLBACK_EXECUTE),
            entry(" to be cleaned:", Phase.CLEAN_PLAN),
            entry("Perform cleaning of table", Phase.CLEAN_EXECUTE),
            entry("Looking for files to compact", Phase.COMPACTION_PLAN),
            entry("generating compaction plan", Phase.COMPACTION_PLAN),
            entry("Compacting file slices", Phase.COMPACTION_EXECUTE),
            entry("Preparing compaction metadata", Phase.COMPACTION_EXECUTE),
            entry("compaction write status", Phase.COMPACTION_EXECUTE),
            entry("Clustering records for", Phase.CLUSTERING_EXECUTE),
            entry("Delete archived instants", Phase.ARCHIVE),
            entry("Collecting latest files for savepoint", Phase.SAVEPOINT));

    /** Hudi 0.x puts the class in the job's group, and 1.x before a colon in its description. */
    static JobLabel of(String description, String group) {
        Phase service = CallStack.first(description, SERVICES);
        Step step = service != null ? Step.SERVICE : CallStack.first(description, STEPS);
        if (step == null) {
            return new JobLabel("", description, Step.PLAIN, null, null, null);
        }
        int colon = description.indexOf(':');
        String head = colon < 0 ? "" : description.substring(0, colon);
        boolean prefixed = !head.isEmpty() && head.indexOf(' ') < 0 && !head.equals("Tagging");
        String text = prefixed ? description.substring(colon + 1) : description;
        return new JobLabel(prefixed ? head : group, text, step, service, table(text, step), markerFolder(text));
    }

    boolean isHudis() {
        return step != Step.PLAIN;
    }

    /** Whether the path in it lies in a metadata table. */
    boolean hasMetadataPath() {
        return text.contains("/.hoodie/metadata");
    }

    /** The data table's base path. */
    @Nullable
    String basePath() {
        return markerFolder == null ? null : markerFolder.substring(0, markerFolder.indexOf("/.hoodie/"));
    }

    /** The instant that it names. Those at which a metadata table is first built are not times, and are left out. */
    @Nullable
    String instant() {
        String from = markerFolder != null
                ? markerFolder.substring(markerFolder.lastIndexOf('/') + 1)
                : text.contains(" into metadata table ") || service == Phase.SAVEPOINT ? text : "";
        int digits = 0;
        for (int at = 0; at < from.length(); at++) {
            digits = Character.isDigit(from.charAt(at)) ? digits + 1 : 0;
            if (digits == INSTANT_DIGITS) {
                String instant = from.substring(at + 1 - digits, at + 1);
                return instant.startsWith("0") ? null : instant;
            }
        }
        return null;
    }

    private static @Nullable String table(String text, Step step) {
        boolean lastWord = text.contains("Clustering records for ")
                || text.contains(" into metadata table ")
                || text.contains("files for savepoint ");
        boolean afterColon = text.indexOf(':') >= 0
                && step != Step.LISTING
                && !text.contains("/")
                && !text.contains(" Index: ")
                && !text.startsWith("Compaction:");
        if (!lastWord && !afterColon) {
            return null;
        }
        String name = text.substring(text.lastIndexOf(lastWord ? ' ' : ':') + 1).strip();
        return name.isEmpty() ? null : name;
    }

    private static @Nullable String markerFolder(String text) {
        int temp = text.indexOf(TEMP);
        if (temp < 0) {
            return null;
        }
        int end = temp + TEMP.length();
        while (end < text.length() && Character.isDigit(text.charAt(end))) {
            end++;
        }
        return text.substring(text.lastIndexOf(' ', temp) + 1, end);
    }
}
