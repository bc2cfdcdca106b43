package dev.lakedoctor.table.format;

import dev.lakedoctor.core.evidence.FileHead;
import dev.lakedoctor.core.evidence.Reader;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.facts.table.FormatName;
import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.rule.Rule;
import dev.lakedoctor.core.rule.RuleSet;
import dev.lakedoctor.core.spi.ReaderSet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;

/** The table formats on the class path. It hands their readers and rules to the analyzer. */
public final class TableFormats implements ReaderSet, RuleSet {
    private static final List<TableFormat> ALL = ServiceLoader.load(TableFormat.class).stream()
            .map(ServiceLoader.Provider::get)
            .sorted(Comparator.comparingInt(Reader::order))
            .toList();

    /** In the order in which they are asked to claim a folder. */
    public static List<TableFormat> all() {
        return ALL;
    }

    public static TableFormat of(Table table) {
        return named(table.format());
    }

    public static TableFormat named(FormatName name) {
        return ALL.stream()
                .filter(format -> format.name().equals(name))
                .findFirst()
                .orElseThrow(
                        () -> new IllegalStateException("The table format " + name.label() + " is not installed."));
    }

    /** The format of one table that the user named, which is {@link #fallback} for a plain folder. */
    public static TableFormat detect(Source source) throws IOException {
        List<TableFormat> formats = all().stream()
                .filter(format -> format.metadataFolder().isPresent())
                .toList();

        if (!source.isFolder()) {
            FileHead sample = FileHead.of(source);
            for (TableFormat format : formats) {
                if (format.claimsFile(source, sample)) {
                    return format;
                }
            }
            throw new IOException("it is a file; give a table, a folder or an Iceberg metadata file");
        }
        // Asked for by name, since a plain folder's listing may be too long to hold.
        List<Source> markers = new ArrayList<>();
        for (String name : metadataFolders()) {
            source.child(name).ifPresent(markers::add);
            if (source.fileName().equals(name)) {
                markers.addAll(source.children());
            }
        }
        if (source.child("data").filter(Source::isFolder).isPresent()) {
            // A table with a data folder may keep its metadata beside it under any name.
            markers = source.children();
        }
        for (TableFormat format : formats) {
            if (!markers.isEmpty() && format.claimsFolder(source, markers)) {
                return format;
            }
        }
        return fallback();
    }

    /** The format of data files that no table's metadata covers. */
    public static TableFormat fallback() {
        return ALL.stream()
                .filter(format -> format.metadataFolder().isEmpty())
                .findFirst()
                .orElseThrow();
    }

    /** Whether the table's format records its files and commits. */
    public static boolean keepsMetadata(Table table) {
        return of(table).metadataFolder().isPresent();
    }

    public static List<String> metadataFolders() {
        return ALL.stream().flatMap(format -> format.metadataFolder().stream()).toList();
    }

    /** The format that a file of this name is a marker of. It runs for every file of a folder, so it builds no stream. */
    public static Optional<TableFormat> markedBy(String fileName) {
        for (TableFormat format : ALL) {
            if (format.isMarkerFile(fileName)) {
                return Optional.of(format);
            }
        }
        return Optional.empty();
    }

    @Override
    public List<Reader> readers() {
        return ALL.stream().flatMap(format -> format.readers().stream()).toList();
    }

    @Override
    public List<Rule<?>> rules() {
        return ALL.stream().flatMap(format -> format.rules().stream()).toList();
    }
}
