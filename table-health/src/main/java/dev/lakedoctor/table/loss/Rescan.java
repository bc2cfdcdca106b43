package dev.lakedoctor.table.loss;

import dev.lakedoctor.core.Analyzer;
import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.evidence.Evidence;
import dev.lakedoctor.core.evidence.FactsCollector;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.facts.Facts;
import dev.lakedoctor.core.facts.table.CatalogTable;
import dev.lakedoctor.core.facts.table.EarlierScan;
import dev.lakedoctor.core.facts.table.FormatName;
import dev.lakedoctor.core.facts.table.Origin;
import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.TableCapture;
import dev.lakedoctor.core.facts.table.TableLoss;
import dev.lakedoctor.core.facts.table.layout.Commit;
import dev.lakedoctor.core.facts.table.layout.FileOwner;
import dev.lakedoctor.core.facts.table.layout.FolderSharing;
import dev.lakedoctor.core.facts.table.layout.Layout;
import dev.lakedoctor.core.facts.table.layout.Tally;
import dev.lakedoctor.table.format.TableFormat;
import dev.lakedoctor.table.format.TableFormats;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads a watched table knowing what its last scan found, which tells a table that is gone from one that never was. */
public final class Rescan {
    private final Analyzer analyzer;
    private final Table previous;
    private final EarlierScan earlier;
    private final Options options;

    private Rescan(Analyzer analyzer, Table previous, Options options) {
        this.analyzer = analyzer;
        this.previous = previous;
        this.earlier = lastIntact(previous);
        this.options = options.withHeldData(earlier.live().files() > 0);
    }

    /**
     * The facts of the path, in which a table that is gone appears with its {@link TableLoss}.
     *
     * @param lastScan the facts of the path's latest scan that gave any
     * @throws BadInputException if the path cannot be read, and nothing proves a loss
     */
    public static Facts read(Analyzer analyzer, String path, Facts lastScan, Options options) {
        List<Evidence> evidence = List.of(Evidence.path(path));
        List<Table> tables = lastScan.tables();
        return tables.size() == 1 && tables.get(0).capture().origin() == Origin.STORAGE
                ? new Rescan(analyzer, tables.get(0), options).read(evidence)
                : analyzer.read(evidence, options);
    }

    /** A catalog's table that is gone, with what the last scan at its location found, if there was one. */
    public static Table lost(
            CatalogTable table, FormatName format, TableLoss loss, @Nullable Facts lastScan, Instant now) {
        TableCapture capture = new TableCapture(Origin.STORAGE, now, null);
        Table lost = LostTables.of(table.location(), table.qualifiedName(), format, capture, loss);
        return lastScan == null || lastScan.tables().size() != 1
                ? lost
                : lost.withEarlier(lastIntact(lastScan.tables().get(0)));
    }

    private static EarlierScan lastIntact(Table previous) {
        EarlierScan before = previous.earlier();
        boolean intact = DataFiles.of(previous) == DataFiles.PRESENT;
        if (!intact && before != null && before.format().equals(previous.format())) {
            return before;
        }
        FolderSharing sharing = previous.layout().sharing();
        return new EarlierScan(
                previous.format(),
                Objects.requireNonNull(previous.capture().lastFullRead()),
                intact ? previous.layout().live() : Tally.NONE,
                sharing == null
                        ? List.of()
                        : sharing.owners().stream()
                                .filter(owner -> owner.place() == FileOwner.Place.SAME)
                                .map(FileOwner::kind)
                                .toList());
    }

    private Facts read(List<Evidence> evidence) {
        Facts facts;
        try {
            facts = analyzer.read(evidence, options);
        } catch (BadInputException refused) {
            return probe().orElseThrow(() -> refused);
        }
        // A table without its metadata reads as a plain folder, or as several.
        Optional<Table> found = facts.tables().stream()
                .filter(table -> table.source().equals(previous.source()))
                .filter(table ->
                        TableFormats.keepsMetadata(table) || table.format().equals(earlier.format()))
                .findFirst();
        if (found.isEmpty()) {
            return probe().orElse(facts);
        }
        Table table = found.get();
        if (!table.format().equals(earlier.format()) && table.loss() == null) {
            // A table that was there all along, such as a mirror that XTable or UniForm keeps, has replaced nothing.
            boolean wasThere =
                    earlier.sharedWith().contains(TableFormats.of(table).owner());
            return wasThere
                            && LossProbe.find(analyzer, previous.source(), earlier)
                                    .isPresent()
                    ? lost(TableLoss.METADATA)
                    : facts;
        }
        return Optional.ofNullable(table.loss())
                .or(() -> lostHistory(table))
                .map(this::lost)
                .orElseGet(() -> new Facts(
                        Facts.VERSION,
                        facts.inputs(),
                        facts.runs(),
                        facts.tables().stream()
                                .map(each -> each.equals(table) ? each.withEarlier(earlier) : each)
                                .toList(),
                        facts.logs(),
                        facts.settings()));
    }

    private Optional<Facts> probe() {
        return LossProbe.find(analyzer, previous.source(), earlier).map(this::lost);
    }

    /** A metadata folder can be there, emptied or made again by a writer, and know nothing of the table's files. */
    private Optional<TableLoss> lostHistory(Table table) {
        TableFormat format = TableFormats.of(table);
        if (format.hasEmptyMetadata(table)) {
            return Optional.of(TableLoss.METADATA);
        }
        Layout layout = table.layout();
        List<Commit> commits = layout.commits();
        boolean allNew = commits.stream().allMatch(commit -> commit.time().isAfter(earlier.at()));
        long unknown = layout.leftovers().stream()
                .mapToLong(group -> group.size().files())
                .sum();
        if (format.findsFilesByListing()) {
            // Such a format takes files older than its first commit for committed.
            unknown += layout.live().files()
                    + layout.reclaimable().files()
                    - commits.stream()
                            .mapToLong(commit -> commit.added().files())
                            .sum();
        }
        return format.showsWholeHistory(table)
                        && allNew
                        && earlier.live().files() > 0
                        && unknown >= earlier.live().files()
                ? Optional.of(TableLoss.HISTORY)
                : Optional.empty();
    }

    private Facts lost(TableLoss loss) {
        TableCapture capture = new TableCapture(Origin.STORAGE, Instant.now().truncatedTo(ChronoUnit.SECONDS), null);
        Table table = LostTables.of(previous.source(), previous.name(), earlier.format(), capture, loss);
        FactsCollector collector = new FactsCollector(options);
        collector.add(table.withEarlier(earlier));
        return collector.facts();
    }
}
