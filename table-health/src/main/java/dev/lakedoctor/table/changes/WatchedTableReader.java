package dev.lakedoctor.table.changes;

import dev.lakedoctor.core.Analyzer;
import dev.lakedoctor.core.evidence.Evidence;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.evidence.TableDefinition;
import dev.lakedoctor.core.facts.Facts;
import dev.lakedoctor.core.facts.Input;
import dev.lakedoctor.core.facts.table.Origin;
import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.table.catalog.ResolvedTable;
import dev.lakedoctor.table.format.TableFormat;
import dev.lakedoctor.table.format.TableFormats;
import dev.lakedoctor.table.loss.DataFiles;
import dev.lakedoctor.table.loss.Rescan;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Reads a table that is scanned again and again. While storage shows no change, the facts of its last full read stand,
 * with the clock moved on. Any doubt leads to a full read, which then says what is wrong.
 */
public final class WatchedTableReader {
    private static final int MOST_CALLS = 10;
    /** The files that are asked for even where looking at the metadata has used up the calls. */
    private static final int FEWEST_FILES = 2;

    private final Analyzer analyzer;
    private final String release;

    /** How much of the table to read. */
    public enum Depth {
        /** Nothing more than it takes to see that it is unchanged, if it is. */
        CHANGES,
        /** As much as a first scan reads. */
        USUAL,
        /** Every partition, even of a table that has an index of its files. */
        FULL
    }

    public WatchedTableReader(Analyzer analyzer) {
        this(analyzer, ReaderRelease.current());
    }

    WatchedTableReader(Analyzer analyzer, String release) {
        this.analyzer = analyzer;
        this.release = release;
    }

    /**
     * The facts of the table at a path. It fails as {@link Rescan#read} does.
     *
     * @param lastScan the facts of the path's latest scan that gave any
     */
    public Facts read(String path, @Nullable Facts lastScan, Depth depth, Options options) {
        return read(path, path, lastScan, depth, options);
    }

    /** The same for a table of a catalog. A change in its entry, such as another metadata file or a sync, is a change. */
    public Facts read(ResolvedTable table, @Nullable Facts lastScan, Depth depth, Options options) {
        Facts samePlace = lastScan != null && table.isSubjectOf(lastScan) ? lastScan : null;
        return table.lost(analyzer, samePlace, options)
                .orElseGet(() -> read(table.location(), table.path(), samePlace, depth, table.options(options)));
    }

    private Facts read(String folder, String path, @Nullable Facts lastScan, Depth depth, Options options) {
        Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
        // It is taken before the read, so a commit during the read shows as a change in the next scan.
        Optional<MetadataState> state = metadataState(folder, lastScan, options);
        if (depth == Depth.CHANGES && lastScan != null && state.isPresent()) {
            Optional<Facts> unchanged = unchanged(state.get(), lastScan, now, options);
            if (unchanged.isPresent()) {
                return unchanged.get();
            }
        }
        Options reading = options;
        if (depth == Depth.FULL) {
            for (TableFormat format : TableFormats.all()) {
                reading = format.listingEveryPartition(reading);
            }
        }
        Facts facts = lastScan == null
                ? analyzer.read(List.of(Evidence.path(path)), reading)
                : Rescan.read(analyzer, path, lastScan, reading);
        return state.flatMap(before -> withFingerprint(facts, before)).orElse(facts);
    }

    /** Nothing for a plain folder, or where storage fails. */
    private Optional<MetadataState> metadataState(String path, @Nullable Facts lastScan, Options options) {
        try {
            Source table = analyzer.locate(path);
            Optional<TableFormat> format = table.isFolder() ? formatOf(table, lastScan) : Optional.empty();
            if (format.isEmpty()) {
                return Optional.empty();
            }
            Fingerprint seen = new Fingerprint(
                    table.storage(),
                    release + options.definition().map(TableDefinition::state).orElse(""));
            return format.get().listMetadata(new Source(seen, table.info(), table.name(), Origin.STORAGE, null))
                    ? Optional.of(new MetadataState(table, format.get(), seen.digest(), 1 + seen.calls()))
                    : Optional.empty();
        } catch (IOException | UncheckedIOException failure) {
            return Optional.empty();
        }
    }

    private static Optional<TableFormat> formatOf(Source table, @Nullable Facts lastScan) throws IOException {
        Optional<Table> known = Optional.ofNullable(lastScan)
                .flatMap(WatchedTableReader::onlyTable)
                .filter(TableFormats::keepsMetadata);
        if (known.isPresent()) {
            return known.map(TableFormats::of);
        }
        for (TableFormat format : TableFormats.all()) {
            Optional<String> metadata = format.metadataFolder();
            if (metadata.isPresent() && table.child(metadata.get()).isPresent()) {
                return Optional.of(format);
            }
        }
        return Optional.empty();
    }

    /** Only facts that miss nothing get a fingerprint, and so may stand for a later scan. */
    private static Optional<Facts> withFingerprint(Facts facts, MetadataState before) {
        boolean allRead = facts.inputs().stream().noneMatch(input -> input.status() == Input.Status.UNREADABLE);
        return onlyTable(facts)
                .filter(table -> allRead
                        && table.format().equals(before.format().name())
                        && DataFiles.of(table) == DataFiles.PRESENT
                        && table.layout().unseen().stream()
                                .allMatch(part -> before.format().isLastingGap(table, part)))
                .map(table -> factsOf(facts, table.withCapture(table.capture().withFingerprint(before.digest()))));
    }

    private Optional<Facts> unchanged(MetadataState state, Facts lastScan, Instant now, Options options) {
        Table table = onlyTable(lastScan).orElse(null);
        try {
            if (table == null
                    || !state.digest().equals(table.capture().fingerprint())
                    || !SpotCheck.passes(
                            state.table(), table.layout(), Math.max(FEWEST_FILES, MOST_CALLS - state.calls()))) {
                return Optional.empty();
            }
        } catch (IOException failure) {
            return Optional.empty();
        }
        Facts facts = factsOf(lastScan, table.withCapture(table.capture().unchangedAt(now)));
        // A write goes on without a change to the metadata. So only a full read may say that one has died since.
        boolean mayHaveGoneOn = state.format().hasUnfinishedWrites(table)
                && !findings(facts, options.withAsOf(table.capture().lastFullRead()))
                        .containsAll(findings(facts, options));
        return mayHaveGoneOn ? Optional.empty() : Optional.of(facts);
    }

    private Set<String> findings(Facts facts, Options options) {
        return analyzer.judge(facts, options).findings().stream()
                .map(finding -> finding.key() + " " + finding.severity())
                .collect(Collectors.toSet());
    }

    private static Optional<Table> onlyTable(Facts facts) {
        return facts.tables().size() == 1 ? Optional.of(facts.tables().get(0)) : Optional.empty();
    }

    /** It leaves out the writer's settings, which are added to each scan as they are then. */
    private static Facts factsOf(Facts read, Table table) {
        return new Facts(Facts.VERSION, read.inputs(), List.of(), List.of(table), List.of(), List.of());
    }

    /** What storage showed of a table's metadata, and in how many calls. */
    private record MetadataState(Source table, TableFormat format, String digest, int calls) {}
}
