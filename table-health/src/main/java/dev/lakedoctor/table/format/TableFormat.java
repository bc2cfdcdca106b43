package dev.lakedoctor.table.format;

import dev.lakedoctor.core.evidence.FactsCollector;
import dev.lakedoctor.core.evidence.Location;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.evidence.Reader;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.evidence.Storage;
import dev.lakedoctor.core.facts.table.FormatName;
import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.layout.FileOwner;
import dev.lakedoctor.core.facts.table.layout.FolderSharing;
import dev.lakedoctor.core.facts.table.layout.LayoutPart;
import dev.lakedoctor.core.facts.table.layout.LiveFileListener;
import dev.lakedoctor.core.facts.table.layout.TargetSize;
import dev.lakedoctor.core.facts.table.layout.UnreadPart;
import dev.lakedoctor.core.rule.Context;
import dev.lakedoctor.core.rule.Rule;
import dev.lakedoctor.table.commits.CommitCollector;
import dev.lakedoctor.table.commits.TableIdentity;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One table format: how to recognise and read its tables, its own rules, and the words of its remedies. Found through
 * {@link java.util.ServiceLoader}. Only {@link #read} may load the format's library. The defaults suit a format whose
 * metadata names every live file.
 */
public interface TableFormat extends Reader {
    FormatName name();

    /** The folder at a table's top that holds its metadata. Only a plain folder of data files has none. */
    @Override
    Optional<String> metadataFolder();

    /** Whether a file of this name proves that a metadata folder still has content, however damaged. */
    boolean isMetadataFile(String name);

    /** As {@link Reader#read}, and tells {@code listener} of each live data file, which a table's bounded facts cannot. */
    void read(List<Source> claimed, FactsCollector collector, LiveFileListener listener);

    @Override
    default void read(List<Source> claimed, FactsCollector collector) {
        read(claimed, collector, LiveFileListener.IGNORE);
    }

    /** Hands the collector every commit that the table still records, and reads no more of the table than that needs. */
    default TableIdentity readHistory(Source table, Options options, CommitCollector collector) throws IOException {
        throw new IOException("it is not a Hudi, Iceberg or Delta table, and only those record a history");
    }

    Dialect dialect(Table table);

    /** The same, where the rest of the evidence may tell the table's name, or how its writer is set up. */
    default Dialect dialect(Table table, Context context) {
        return dialect(table).namedAsIn(context.facts());
    }

    /** Itself, and the readers of any other evidence about its tables. */
    default List<Reader> readers() {
        return List.of(this);
    }

    /**
     * Whether a catalog's entry is one of its tables.
     *
     * @param provider what Spark reads the table with, in lower case
     */
    default boolean isDeclaredBy(@Nullable String provider, Map<String, String> parameters, String inputFormat) {
        String label = name().label();
        return metadataFolder().isPresent()
                && (label.equals(provider) || label.equalsIgnoreCase(parameters.get("table_type")));
    }

    /** Whether a commit is a change of the catalog's entry, which thus names the current metadata file. */
    default boolean commitsThroughCatalog() {
        return false;
    }

    /** Whether reading a table with these parameters in its catalog needs the catalog's partitions. */
    default boolean comparesPartitions(Map<String, String> parameters) {
        return false;
    }

    /** The rules that apply to this format alone. */
    default List<Rule<?>> rules() {
        return List.of();
    }

    /** How stored facts name one of its tables that shares a folder with another table. */
    default FileOwner.Kind owner() {
        return FileOwner.Kind.OTHER_TABLE;
    }

    /** Whether a folder is its metadata folder. A format that gives that folder a common name must also look inside. */
    default boolean isMetadataFolder(Storage storage, Location folder) throws IOException {
        return metadataFolder().equals(Optional.of(folder.name()));
    }

    /** Whether a file of this name proves that the folder which holds it is part of one of its tables. */
    default boolean isMarkerFile(String name) {
        return false;
    }

    /** Whether only its writers give a data file such a name. */
    default boolean isDataFile(String name) {
        return false;
    }

    /** Whether its readers take the files that they find on storage for live, so that a missing one may go unnoticed. */
    default boolean findsFilesByListing() {
        return false;
    }

    /** Whether its tables have a key that writers are expected to keep unique, so that a report says if it was not checked. */
    default boolean hasRecordKeys() {
        return false;
    }

    /** Whether an intact table may hold a _SUCCESS file, as one that was converted from a plain folder does. */
    default boolean mayHoldSuccessFile() {
        return true;
    }

    /** Whether the table was read from a metadata folder that holds nothing. */
    default boolean hasEmptyMetadata(Table table) {
        return false;
    }

    /** Whether the known commits go back to the table's creation. False for a format such as Iceberg, where dropping a table leaves its files, so that one made again in its folder proves no loss. */
    default boolean showsWholeHistory(Table table) {
        return false;
    }

    /** The commits from before those in the table's layout, as far as their times are known. */
    default Stream<CommitSpan> archivedCommits(Table table) {
        return Stream.empty();
    }

    /** Whether the table has archived commits that {@link #archivedCommits} leaves out. */
    default boolean hasUnreadArchive(Table table) {
        return false;
    }

    /** How much later than its recorded time a commit may have been made. */
    default Duration commitTimeUncertainty(Table table, Context context) {
        return Duration.ZERO;
    }

    /** The size that the table's data files should have. */
    default TargetSize target(Table table, Context context) {
        return table.layout().target();
    }

    /**
     * Lists, in at most seven calls to storage, the folders in which every change to a table shows. The table counts as
     * unchanged for as long as those calls show the same names, sizes and times.
     *
     * @return false if nothing would show a change, as in a plain folder
     */
    default boolean listMetadata(Source table) throws IOException {
        return false;
    }

    /** Whether a writer may have been at work when the table was read, which need not show in {@link #listMetadata}. */
    default boolean hasUnfinishedWrites(Table table) {
        return !table.layout().leftovers().isEmpty();
    }

    /** Whether reading the unchanged table again would miss this part too, as it does the orphans of a shared folder. */
    default boolean isLastingGap(Table table, UnreadPart part) {
        FolderSharing sharing = table.layout().sharing();
        return part.aspect() == LayoutPart.ORPHANS
                && sharing != null
                && sharing.owners().stream()
                        .anyMatch(other -> other.place() == FileOwner.Place.SAME
                                && other.kind().isTableFormat());
    }

    /** The options with which it takes no index of files in place of a listing, unless the user has asked for that. */
    default Options listingEveryPartition(Options options) {
        return options;
    }

    /** Commits of which only the first and last times are known. */
    record CommitSpan(Instant from, Instant to, long commits) {}
}
