package dev.lakedoctor.table.iceberg;

import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.facts.table.layout.TableChange;
import dev.lakedoctor.core.internal.masking.Secrets;
import dev.lakedoctor.table.commits.CommitCollector;
import dev.lakedoctor.table.commits.TableDefinition;
import dev.lakedoctor.table.commits.TableDefinition.Column;
import dev.lakedoctor.table.files.TablePaths;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Changes of an Iceberg table's schema, partitioning and properties. They make no snapshot, so they are found by
 * comparing the heads of the earlier metadata files that the table's log names.
 */
final class MetadataChanges {
    private static final List<String> WANTED =
            List.of("format-version", "current-schema-id", "default-spec-id", "properties");
    private static final long MOST_BYTES = 256 << 20;

    private final TableMetadata metadata;
    private final MetadataFileIo io;
    private final CommitCollector collector;
    private final List<Version> versions = new ArrayList<>();
    private final Map<Integer, Optional<Head>> heads = new HashMap<>();
    private final Map<Integer, Map<String, Column>> columnsBySchema = new HashMap<>();
    private final List<Change> changes = new ArrayList<>();
    private long logStartMs;

    /** {@code id} is the name of the first metadata file that has the changes. */
    record Change(String id, long timeMs, List<TableChange> changes) {}

    private record Version(String name, long timeMs) {}

    private record Head(int formatVersion, int schemaId, int specId, Map<String, String> properties) {}

    MetadataChanges(TableMetadata metadata, MetadataFileIo io, CommitCollector collector) {
        this.metadata = metadata;
        this.io = io;
        this.collector = collector;
    }

    List<Change> read(List<Snapshot> oldestFirst) throws IOException {
        metadata.previousFiles().stream()
                .filter(entry -> io.find(entry.file()).isPresent())
                .forEach(entry -> versions.add(new Version(TablePaths.name(entry.file()), entry.timestampMillis())));
        versions.add(new Version(TablePaths.name(metadata.metadataFileLocation()), metadata.lastUpdatedMillis()));
        int last = versions.size() - 1;
        heads.put(
                last,
                Optional.of(new Head(
                        metadata.formatVersion(),
                        metadata.currentSchemaId(),
                        metadata.defaultSpecId(),
                        metadata.properties())));
        int first = 0;
        while (head(first).isEmpty()) {
            first++;
        }
        Version oldest = versions.get(first);
        logStartMs = oldest.timeMs();
        int schemaAtStart = head(first).orElseThrow().schemaId();
        oldestFirst.stream()
                .filter(snapshot -> snapshot.timestampMillis() <= logStartMs)
                .reduce((earlier, later) -> later)
                .ifPresent(snapshot -> add(oldest, ofSchema(snapshot.schemaId()).changesTo(ofSchema(schemaAtStart))));
        compare(first, last);
        return changes;
    }

    /** Before the oldest metadata file, a change of schema shows only in the first snapshot that was written with it. */
    List<TableChange> beforeLog(@Nullable Snapshot earlier, Snapshot snapshot) {
        return earlier == null
                        || snapshot.timestampMillis() > logStartMs
                        || Objects.equals(earlier.schemaId(), snapshot.schemaId())
                ? List.of()
                : ofSchema(earlier.schemaId()).changesTo(ofSchema(snapshot.schemaId()));
    }

    /** An analysis looks between two files only where they differ, and so misses a change that was undone. */
    private void compare(int from, int to) throws IOException {
        Head before = head(from).orElseThrow();
        Head after = head(to).orElseThrow();
        if (from == to || (before.equals(after) && !collector.wantsWholeHistory())) {
            return;
        }
        int middle = (from + to) / 2;
        while (middle > from && head(middle).isEmpty()) {
            middle--;
        }
        if (middle > from) {
            compare(from, middle);
            compare(middle, to);
        } else if (!before.equals(after)) {
            add(versions.get(to), definition(before).changesTo(definition(after)));
        }
    }

    private void add(Version version, List<TableChange> found) {
        if (!found.isEmpty()) {
            changes.add(new Change(Secrets.mask(version.name()), version.timeMs(), found));
        }
    }

    private Optional<Head> head(int index) throws IOException {
        Optional<Head> head = heads.get(index);
        if (head == null) {
            head = readHead(io.find(versions.get(index).name()).orElseThrow());
            heads.put(index, head);
        }
        return head;
    }

    /** Stops before the snapshots, which writers put after these fields. */
    private static Optional<Head> readHead(Source file) throws IOException {
        ObjectNode found = JsonMapper.shared().createObjectNode();
        try (InputStream bytes = BoundedInputStream.builder()
                        .setInputStream(file.openGunzipped())
                        .setMaxCount(MOST_BYTES)
                        .get();
                JsonParser json = JsonMapper.shared().createParser(bytes)) {
            json.nextToken();
            while (found.size() < WANTED.size() && json.nextToken() == JsonToken.PROPERTY_NAME) {
                String field = json.currentName();
                json.nextToken();
                if (WANTED.contains(field)) {
                    found.set(field, json.readValueAsTree());
                } else {
                    json.skipChildren();
                }
            }
        } catch (JacksonException
                | ZipException
                | EOFException
                | NoSuchFileException
                | FileNotFoundException
                | AccessDeniedException unreadable) {
            return Optional.empty();
        }
        Map<String, String> properties = new HashMap<>();
        found.path("properties").forEachEntry((key, value) -> properties.put(key, value.asString("")));
        return found.has("format-version")
                ? Optional.of(new Head(
                        found.path("format-version").asInt(0),
                        found.path("current-schema-id").asInt(-1),
                        found.path("default-spec-id").asInt(-1),
                        properties))
                : Optional.empty();
    }

    private TableDefinition definition(Head head) {
        Schema schema = metadata.schemasById().get(head.schemaId());
        PartitionSpec spec = metadata.specsById().get(head.specId());
        return new TableDefinition(
                ofSchema(head.schemaId()).columns(),
                spec == null
                        ? null
                        : spec.fields().stream()
                                .filter(field -> !field.transform().isVoid())
                                .map(this::describe)
                                .collect(Collectors.joining(", ")),
                schema == null
                        ? null
                        : schema.identifierFieldIds().stream()
                                .sorted()
                                .map(this::columnName)
                                .collect(Collectors.joining(", ")),
                Integer.toString(head.formatVersion()),
                head.properties());
    }

    private String describe(PartitionField field) {
        String column = columnName(field.sourceId());
        return field.transform().isIdentity() ? column : field.transform() + "(" + column + ")";
    }

    /** By its newest name, so that renaming a column does not read as a change of the key or the partitioning. */
    private String columnName(int id) {
        return Stream.concat(Stream.of(metadata.schema()), metadata.schemas().stream())
                .map(schema -> schema.findColumnName(id))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse("column " + id);
    }

    private TableDefinition ofSchema(@Nullable Integer id) {
        Schema schema = id == null ? null : metadata.schemasById().get(id);
        if (schema == null) {
            return TableDefinition.UNKNOWN;
        }
        return TableDefinition.ofColumns(columnsBySchema.computeIfAbsent(schema.schemaId(), unused -> {
            Map<String, Column> columns = new LinkedHashMap<>();
            addFields(schema.columns(), "", "", 0, columns);
            return columns;
        }));
    }

    private static void addFields(
            List<Types.NestedField> fields, String parent, String prefix, int depth, Map<String, Column> columns) {
        for (Types.NestedField field : fields) {
            String id = Integer.toString(field.fieldId());
            Type type = field.type();
            columns.put(
                    id,
                    new Column(
                            parent,
                            prefix + field.name(),
                            type.isNestedType() ? type.typeId().name().toLowerCase(Locale.ROOT) : type.toString()));
            if (type.isNestedType() && depth < TableDefinition.DEEPEST_FIELD) {
                addFields(type.asNestedType().fields(), id, prefix + field.name() + ".", depth + 1, columns);
            }
        }
    }
}
