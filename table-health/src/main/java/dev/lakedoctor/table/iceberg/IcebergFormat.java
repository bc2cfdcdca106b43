package dev.lakedoctor.table.iceberg;

import dev.lakedoctor.core.evidence.FactsCollector;
import dev.lakedoctor.core.evidence.FileHead;
import dev.lakedoctor.core.evidence.Location;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.evidence.Storage;
import dev.lakedoctor.core.facts.table.FormatName;
import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.layout.FileOwner;
import dev.lakedoctor.core.facts.table.layout.LiveFileListener;
import dev.lakedoctor.core.facts.table.snapshots.SnapshotFacts;
import dev.lakedoctor.core.rule.Context;
import dev.lakedoctor.core.rule.Outcome;
import dev.lakedoctor.core.rule.Threshold;
import dev.lakedoctor.table.commits.CommitCollector;
import dev.lakedoctor.table.commits.TableIdentity;
import dev.lakedoctor.table.design.DesignDialect;
import dev.lakedoctor.table.design.DesignFormat;
import dev.lakedoctor.table.files.FileOwners;
import dev.lakedoctor.table.files.TablePaths;
import dev.lakedoctor.table.snapshots.SnapshotDialect;
import dev.lakedoctor.table.snapshots.SnapshotTableFormat;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads an Iceberg table from its folder, its metadata folder or a metadata file. */
public final class IcebergFormat implements SnapshotTableFormat, DesignFormat {
    public static final FormatName NAME = new FormatName("iceberg");
    private static final Pattern DATA_FILE =
            Pattern.compile("\\d{5}-\\d+-" + FileOwners.UUID + "[-\\w]*\\.(?:parquet|orc|avro)");

    @Override
    public FormatName name() {
        return NAME;
    }

    @Override
    public Optional<String> metadataFolder() {
        return Optional.of(MetadataFolders.USUAL);
    }

    @Override
    public boolean isMetadataFile(String name) {
        return MetadataFolders.isVersion(name);
    }

    @Override
    public FileOwner.Kind owner() {
        return FileOwner.Kind.ICEBERG;
    }

    @Override
    public String accepts() {
        return "an Iceberg table or metadata file";
    }

    /** After Delta: UniForm writes Iceberg metadata beside a Delta log, and the log is the truth. */
    @Override
    public int order() {
        return 12;
    }

    @Override
    public boolean claimsFolder(Source folder, List<Source> children) throws IOException {

        Optional<Source> metadata = TablePaths.named(MetadataFolders.USUAL, children);
        if ((metadata.isPresent()
                        && isMetadataFolder(folder.storage(), metadata.get().location()))
                || !MetadataFolders.relocated(children).isEmpty()) {
            return true;
        }
        List<Source> versions = MetadataFolders.versions(children);
        if (versions.isEmpty() || folder.fileName().equals(MetadataFolders.USUAL)) {
            return !versions.isEmpty();
        }
        return TablePaths.name(MetadataHeader.of(Collections.max(versions, MetadataChoice.AGE))
                                .metadataPath())
                        .equals(folder.fileName())
                && !folder.fileName().isEmpty();
    }

    @Override
    public boolean claimsFile(Source file, FileHead sample) {
        String text = sample.text().stripLeading();
        return text.startsWith("{")
                && text.contains("\"format-version\"")
                && text.contains("\"last-column-id\"")
                && text.contains("\"location\"");
    }

    @Override
    public void read(List<Source> claimed, FactsCollector collector, LiveFileListener listener) {
        Map<String, List<Source>> tables = new LinkedHashMap<>();
        for (Source source : claimed) {
            Location key = source.isFolder()
                    ? source.location()
                    : source.location().parent().orElseThrow();
            tables.computeIfAbsent(key.value(), unused -> new ArrayList<>()).add(source);
        }
        for (List<Source> given : tables.values()) {
            try {
                new IcebergScan(MetadataChoice.among(given).confirmedBy(collector.options()), collector, listener)
                        .read();
            } catch (IOException failure) {
                collector.unreadable(given.get(0).name(), failure);
            } catch (UncheckedIOException failure) {
                collector.unreadable(given.get(0).name(), Objects.requireNonNull(failure.getCause()));
            }
        }
    }

    @Override
    public TableIdentity readHistory(Source table, Options options, CommitCollector collector) throws IOException {
        return IcebergHistory.read(table, collector);
    }

    @Override
    public boolean isMetadataFolder(Storage storage, Location folder) throws IOException {
        return folder.name().equals(MetadataFolders.USUAL)
                && storage.list(folder).stream()
                        .anyMatch(file -> isMetadataFile(file.location().name()));
    }

    @Override
    public boolean commitsThroughCatalog() {
        return true;
    }

    @Override
    public boolean isMarkerFile(String name) {
        return isMetadataFile(name);
    }

    @Override
    public boolean isDataFile(String name) {
        return DATA_FILE.matcher(name).matches();
    }

    @Override
    public DesignDialect design(Table table) {
        return new IcebergDesign(table);
    }

    @Override
    public SnapshotDialect dialect(Table table) {
        return new IcebergDialect(table);
    }

    @Override
    public Outcome checkMetadata(Table table, SnapshotFacts.Metadata metadata, Context context) {
        return SmallManifests.check(table, metadata, context);
    }

    @Override
    public List<Threshold> metadataThresholds() {
        return List.of(SmallManifests.MANIFESTS);
    }

    /** Choosing the current metadata file lists every folder that may hold a newer one, a version hint or a manifest. */
    @Override
    public boolean listMetadata(Source table) throws IOException {
        return table.equals(MetadataChoice.among(List.of(table)).root());
    }
}
