package dev.lakedoctor.table.folder;

import dev.lakedoctor.core.evidence.FactsCollector;
import dev.lakedoctor.core.evidence.FileHead;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.facts.table.FormatName;
import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.TableCapture;
import dev.lakedoctor.core.facts.table.layout.LayoutBuilder;
import dev.lakedoctor.core.facts.table.layout.LayoutPart;
import dev.lakedoctor.core.facts.table.layout.LiveFileListener;
import dev.lakedoctor.core.facts.table.layout.TargetSize;
import dev.lakedoctor.table.files.ParquetCheck;
import dev.lakedoctor.table.files.TablePaths;
import dev.lakedoctor.table.format.Dialect;
import dev.lakedoctor.table.format.TableFormat;
import dev.lakedoctor.table.keys.KeySource;
import dev.lakedoctor.table.keys.KeyVerifier;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads a plain folder of Parquet, ORC, Avro or text files, or single Parquet files. */
public final class FolderFormat implements TableFormat {
    public static final FormatName NAME = new FormatName("folder");

    static final TargetSize TARGET = new TargetSize(128L << 20, TargetSize.Basis.DEFAULT, null);
    private static final String NO_COMMITS = "a table format: a plain folder has no commits";

    @Override
    public FormatName name() {
        return NAME;
    }

    @Override
    public Optional<String> metadataFolder() {
        return Optional.empty();
    }

    @Override
    public boolean isMetadataFile(String name) {
        return false;
    }

    @Override
    public String accepts() {
        return "a folder of data files, or a Parquet file";
    }

    @Override
    public int order() {
        return 70;
    }

    @Override
    public boolean claimsFolder(Source folder, List<Source> children) throws IOException {
        return new FolderProbe().isOneDataSet(children);
    }

    @Override
    public boolean claimsCatalogTable() {
        return true;
    }

    @Override
    public boolean claimsFile(Source file, FileHead sample) {
        return sample.has(0, "PAR1") || sample.has(0, "PARE") || file.fileName().endsWith(".parquet");
    }

    @Override
    public void read(List<Source> claimed, FactsCollector collector, LiveFileListener listener) {
        // Loose files of one folder are judged together, so that a hundred of them do not make a hundred tables.
        Map<String, List<Source>> groups = new LinkedHashMap<>();
        for (Source source : claimed) {
            String key = source.isFolder()
                    ? source.location().value()
                    : source.location().parent().orElseThrow() + "/";
            groups.computeIfAbsent(key, unused -> new ArrayList<>()).add(source);
        }
        for (List<Source> group : groups.values()) {
            Source first = group.get(0);
            try {
                LayoutBuilder layout = new LayoutBuilder(listener);
                layout.unseen(LayoutPart.HISTORY, NO_COMMITS);
                if (first.isFolder()) {
                    Instant newest = new FolderScan(first, layout, collector).read();
                    collector.read(first, "folder of data files", null);
                    add(first, layout, TablePaths.capture(first, collector, newest), collector);
                } else {
                    readFiles(group, layout, collector);
                }
            } catch (IOException failure) {
                collector.unreadable(first.name(), failure);
            }
        }
    }

    private static void readFiles(List<Source> files, LayoutBuilder layout, FactsCollector collector)
            throws IOException {
        layout.unseen(LayoutPart.LIVE_FILES, "a whole folder of data files");
        for (Source file : files) {
            layout.live("", file.size(), null);
            ParquetCheck.verify(file.storage(), file.info(), file.name(), layout);
            collector.read(file, "Parquet file", null);
        }
        Source first = files.get(0);
        Source shown = files.size() == 1 ? first : TablePaths.parent(first).orElse(first);
        add(shown, layout, TablePaths.capture(first, collector, null), collector);
    }

    static void add(Source source, LayoutBuilder layout, TableCapture capture, FactsCollector collector)
            throws IOException {
        layout.locatedAt(TablePaths.storagePath(source));
        String name = source.isFolder() ? TablePaths.tableName(source) : TablePaths.name(source.name());
        Table table = new Table(
                source.name(), name, FolderFormat.NAME, null, null, capture, layout.build(TARGET), null, null);
        collector.add(KeyVerifier.verify(
                table, collector.options(), KeySource.Planner.lacking("a Hudi, Iceberg or Delta table")));
    }

    @Override
    public Dialect dialect(Table table) {
        return new FolderDialect(table);
    }
}
