package dev.lakedoctor.table.iceberg;

import dev.lakedoctor.core.evidence.FactsCollector;
import dev.lakedoctor.core.evidence.Location;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.layout.FaultyFile;
import dev.lakedoctor.core.facts.table.layout.FileOwner;
import dev.lakedoctor.core.facts.table.layout.LayoutBuilder;
import dev.lakedoctor.core.facts.table.layout.LayoutPart;
import dev.lakedoctor.core.facts.table.layout.LiveFileListener;
import dev.lakedoctor.core.facts.table.layout.TargetSize;
import dev.lakedoctor.core.facts.table.snapshots.SnapshotFacts;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.table.commits.CommitCollector;
import dev.lakedoctor.table.files.FileOwners;
import dev.lakedoctor.table.files.TablePaths;
import dev.lakedoctor.table.keys.KeySource;
import dev.lakedoctor.table.keys.KeyVerifier;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.types.Type;
import org.jspecify.annotations.Nullable;

/** One reading of an Iceberg table, from its metadata file to its facts. */
final class IcebergScan {
    /** Parsing takes many times a file's size. */
    private static final int LONGEST_METADATA =
            (int) Math.min(256 << 20, Runtime.getRuntime().maxMemory() / 16);

    private static final int NEWEST_FORMAT = 3;
    private static final Pattern FORMAT_VERSION = Pattern.compile("\"format-version\"\\s*:\\s*(\\d{1,9})");
    private static final Set<String> SELECTABLE = Set.of("identity", "year", "month", "day", "hour");
    private static final Set<Type.TypeID> INEXACT_AS_TEXT =
            Set.of(Type.TypeID.BINARY, Type.TypeID.FIXED, Type.TypeID.FLOAT, Type.TypeID.DOUBLE, Type.TypeID.DECIMAL);

    private final MetadataChoice choice;
    private final FactsCollector collector;
    private final LayoutBuilder layout;
    private final Source shown;

    IcebergScan(MetadataChoice choice, FactsCollector collector, LiveFileListener listener) {
        this.choice = choice;
        this.collector = collector;
        this.layout = new LayoutBuilder(listener);
        this.shown = choice.root() == null || choice.root().name().isEmpty() ? choice.given() : choice.root();
    }

    void read() throws IOException {
        if (choice.shared()) {
            layout.sharedWith(new FileOwner(FileOwner.Kind.ICEBERG, FileOwner.Place.SAME, ""));
        }
        if (choice.root() != null) {
            FileOwners.find(choice.root(), FileOwner.Kind.ICEBERG, layout);
        }
        String json = text(choice.file());
        Matcher declared = FORMAT_VERSION.matcher(json);
        Integer version = declared.find() ? Integer.valueOf(declared.group(1)) : null;
        if (version != null && version > NEWEST_FORMAT) {
            collector.unreadable(
                    choice.file().name(),
                    "its format version is " + version + ", and lakedoctor reads 1 to " + NEWEST_FORMAT);
            addUnread(version, "a lakedoctor that reads Iceberg format version " + version);
            return;
        }
        TableMetadata metadata;
        try {
            metadata = TableMetadataParser.fromJson(choice.file().fileName(), json);
        } catch (UncheckedIOException notJson) {
            Source file = choice.file();
            if (choice.given().isFolder() && !file.fileName().startsWith("v")) {
                // A catalog's writer makes the file in place, and points at it only once it is whole.
                collector.unreadable(
                        file.name(),
                        "it is not valid JSON, and may be of a commit that never finished; give the file that the catalog names");
            } else {
                layout.corrupt(new FaultyFile(
                        MetadataFolders.USUAL + "/" + file.fileName(), null, file.size(), "it is not valid JSON"));
            }
            addUnread(version, "a metadata file that can be read");
            return;
        } catch (RuntimeException refused) {
            String cause = "Iceberg's library refuses it (" + TablePaths.cause(refused, choice.file()) + ")";
            collector.unreadable(choice.file().name(), cause);
            addUnread(version, "a metadata file that can be read: " + cause);
            return;
        }
        addRead(metadata);
    }

    static String text(Source file) throws IOException {
        try (InputStream bytes = file.openGunzipped()) {
            byte[] whole = bytes.readNBytes(LONGEST_METADATA + 1);
            if (whole.length > LONGEST_METADATA) {
                throw new IOException(file.fileName() + " is past the limit of " + Words.bytes(LONGEST_METADATA)
                        + ", which is a sixteenth of the heap and at most 256 MiB");
            }
            return new String(whole, StandardCharsets.UTF_8).replaceFirst("^\uFEFF", "");
        }
    }

    private void addUnread(@Nullable Integer version, String needs) throws IOException {
        layout.unseenAll(needs, LayoutPart.values());
        add(
                TablePaths.tableName(shown),
                version,
                null,
                target(Map.of()),
                new SnapshotFacts(choice.reason(), null, List.of(), null, null, null, needs, Map.of()),
                KeySource.Planner.lacking(needs));
    }

    private void addRead(TableMetadata metadata) throws IOException {
        layout.locatedAt(metadata.location());
        layout.partitionedBy(
                metadata.spec().fields().stream().map(PartitionField::name).toList());
        CommitCollector commits = CommitCollector.recent();
        IcebergHistory.read(metadata, choice, commits);
        layout.history(commits.commits(), IcebergHistory::isSnapshot);
        if (!metadata.propertyAsBoolean(TableProperties.GC_ENABLED, TableProperties.GC_ENABLED_DEFAULT)) {
            layout.mustNotDelete(
                    "The table sets gc.enabled=false, which says that other tables may need its files. Delete none of them, and leave that property as it is.");
        }
        IcebergFiles files = new IcebergFiles(metadata, choice, layout, collector);
        SnapshotExpiry expiry = new SnapshotExpiry(metadata);
        SnapshotFacts.Retention retention = expiry.retention();
        String lacking = files.readCurrent();
        if (choice.hasUncommittedVersion()) {
            layout.unseen(
                    LayoutPart.ORPHANS, "a commit after the uncommitted metadata file, whose files may be needed");
        }
        if (choice.superseded()) {
            String needs = "the newest metadata file, since later commits change what is on storage";
            layout.unseenAll(needs, LayoutPart.PRESENCE, LayoutPart.ORPHANS, LayoutPart.HISTORY);
            retention = null;
            lacking = Objects.requireNonNullElse(lacking, needs);
        } else if (lacking == null) {
            files.compareWithStorage(expiry);
            retention = expiry.retention();
        }
        Location recorded = new Location(metadata.location().replaceFirst("/+$", ""));
        String name = recorded.name().isEmpty() ? TablePaths.tableName(shown) : recorded.name();
        String database =
                TablePaths.name(recorded.value().replaceFirst("/[^/]*$", "")).replaceFirst("\\.db$", "");
        SnapshotFacts lake = new SnapshotFacts(
                choice.reason(),
                (database.matches("\\w+") ? database : "db") + "." + name,
                partitionFields(metadata),
                retention,
                files.deletes(),
                files.manifests(),
                lacking,
                IcebergDesign.settings(metadata.properties()));
        add(
                name,
                metadata.formatVersion(),
                Instant.ofEpochMilli(metadata.lastUpdatedMillis()),
                target(metadata.properties()),
                lake,
                () -> IcebergKeyFiles.plan(metadata, choice, collector.options().keyColumns()));
    }

    private void add(
            String name,
            @Nullable Integer version,
            @Nullable Instant newest,
            TargetSize target,
            SnapshotFacts lake,
            KeySource.Planner keys)
            throws IOException {
        collector.read(choice.given(), "Iceberg table", null);
        Table table = new Table(
                shown.name(),
                name,
                IcebergFormat.NAME,
                null,
                version,
                TablePaths.capture(shown, collector, newest),
                layout.build(target),
                null,
                lake);
        collector.add(KeyVerifier.verify(table, collector.options(), keys));
    }

    private static TargetSize target(Map<String, String> properties) {
        String setting = TableProperties.WRITE_TARGET_FILE_SIZE_BYTES;
        long own = number(properties, setting, 0);
        return own > 0
                ? new TargetSize(own, TargetSize.Basis.TABLE, setting)
                : new TargetSize(
                        TableProperties.WRITE_TARGET_FILE_SIZE_BYTES_DEFAULT, TargetSize.Basis.DEFAULT, setting);
    }

    /** A property, or {@code absent} where it is not a whole number. */
    static long number(Map<String, String> values, String key, long absent) {
        String value = values.getOrDefault(key, "").strip();
        return value.matches("\\d{1,30}")
                ? new BigDecimal(value)
                        .min(BigDecimal.valueOf(Long.MAX_VALUE / 2))
                        .longValue()
                : absent;
    }

    private static List<SnapshotFacts.PartitionField> partitionFields(TableMetadata metadata) {
        Set<SnapshotFacts.PartitionField> fields = new LinkedHashSet<>();
        for (PartitionSpec spec : metadata.specs()) {
            for (PartitionField field : spec.fields()) {
                String column = metadata.schema().findColumnName(field.sourceId());
                String transform = field.transform().toString();
                if (column == null || !SELECTABLE.contains(transform)) {
                    continue;
                }
                Type.TypeID type = metadata.schema().findType(field.sourceId()).typeId();
                boolean topLevel = metadata.schema().asStruct().field(field.sourceId()) != null;
                if (!INEXACT_AS_TEXT.contains(type)) {
                    fields.add(new SnapshotFacts.PartitionField(
                            field.name(),
                            topLevel ? List.of(column) : List.of(column.split("\\.", -1)),
                            transform,
                            type == Type.TypeID.STRING));
                }
            }
        }
        return List.copyOf(fields);
    }
}
