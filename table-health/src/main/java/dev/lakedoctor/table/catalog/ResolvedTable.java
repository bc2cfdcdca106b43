package dev.lakedoctor.table.catalog;

import dev.lakedoctor.core.Analyzer;
import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.evidence.Evidence;
import dev.lakedoctor.core.evidence.FactsCollector;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.evidence.TableDefinition;
import dev.lakedoctor.core.facts.Facts;
import dev.lakedoctor.core.facts.table.CatalogTable;
import dev.lakedoctor.core.facts.table.TableLoss;
import dev.lakedoctor.core.internal.read.FactsMerger;
import dev.lakedoctor.table.loss.LossProbe;
import dev.lakedoctor.table.loss.Rescan;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table as its catalog has just described it. Whatever reads a table by its path can read this one: give it
 * {@link #path} and {@link #options}.
 */
public final class ResolvedTable {
    private final TableCatalog catalog;
    private final TableName name;
    private final MetastoreEntry entry;
    private final TableDefinition definition;

    ResolvedTable(TableCatalog catalog, TableName name, MetastoreEntry entry, TableDefinition definition) {
        this.catalog = catalog;
        this.name = name;
        this.entry = entry;
        this.definition = definition;
    }

    /** As the catalog spells it, which may be in another case than was asked for. */
    public TableName name() {
        return name;
    }

    /** The table's folder. */
    public String location() {
        return entry.folder();
    }

    /** What to read: the metadata file that the catalog names, or else the table's folder. */
    public String path() {
        return Objects.requireNonNullElse(entry.currentFile(), location());
    }

    /** The file or folder at {@link #path}. */
    public Source locate(Analyzer analyzer) {
        try {
            return analyzer.locate(path());
        } catch (IOException failure) {
            throw BadInputException.unreadable(name + " is at " + path(), failure);
        }
    }

    /** The options that have readers take the catalog's word, and put the table's name into its facts. */
    public Options options(Options given) {
        return given.withDefinition(definition);
    }

    /** The facts of the table and of any other evidence. A table that is gone from storage appears with its loss. */
    public Facts read(Analyzer analyzer, List<Evidence> others, Options given) {
        Optional<Facts> lost = lost(analyzer, null, given);
        if (lost.isEmpty()) {
            return analyzer.read(
                    Stream.concat(Stream.of(Evidence.path(path())), others.stream())
                            .toList(),
                    options(given));
        }
        return others.isEmpty() ? lost.get() : FactsMerger.merge(lost.get(), analyzer.read(others, given));
    }

    /** Whether these facts are of a table at this one's place. */
    public boolean isSubjectOf(Facts facts) {
        return facts.tables().stream().anyMatch(table -> definition.isAt(table.source()));
    }

    /**
     * The facts of the table if storage lacks its folder or its metadata. One that has just been moved or dropped is not
     * lost, so the catalog is then asked once more.
     */
    public Optional<Facts> lost(Analyzer analyzer, @Nullable Facts lastScan, Options given) {
        analyzer.validate(given);
        CatalogTable table = definition.table();
        Optional<TableLoss> loss = LossProbe.find(analyzer, location(), entry.currentFile(), entry.format());
        if (loss.isEmpty()) {
            return Optional.empty();
        }
        if (!catalog.resolve(name).path().equals(path())) {
            throw new BadInputException(name + " changed in its catalog while it was being read. Try again.");
        }
        FactsCollector collector = new FactsCollector(options(given));
        collector.add(Rescan.lost(table, entry.format().name(), loss.get(), lastScan, collector.now()));
        return Optional.of(collector.facts());
    }
}
