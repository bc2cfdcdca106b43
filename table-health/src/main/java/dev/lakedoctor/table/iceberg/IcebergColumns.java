package dev.lakedoctor.table.iceberg;

import dev.lakedoctor.table.files.TablePaths;
import dev.lakedoctor.table.keys.KeyColumn;
import dev.lakedoctor.table.keys.KeyHasher;
import dev.lakedoctor.table.keys.ParquetColumn;
import dev.lakedoctor.table.keys.ParquetRows;
import dev.lakedoctor.table.keys.UnverifiableException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.mapping.MappedField;
import org.apache.iceberg.mapping.MappedFields;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** Finds a column's values in a file, by the rules of Iceberg's column projection. */
final class IcebergColumns {
    private final TableMetadata metadata;
    private final @Nullable NameMapping mapping;

    IcebergColumns(TableMetadata metadata) {
        this.metadata = metadata;
        String json = metadata.properties().get(TableProperties.DEFAULT_NAME_MAPPING);
        mapping = json == null ? null : NameMappingParser.fromJson(json);
    }

    List<KeyColumn> select(List<Integer> fieldIds, ParquetRows rows, ContentFile<?> file) throws UnverifiableException {
        List<KeyColumn> selected = new ArrayList<>();
        for (int id : fieldIds) {
            selected.add(select(id, rows, file));
        }
        return selected;
    }

    private KeyColumn select(int id, ParquetRows rows, ContentFile<?> file) throws UnverifiableException {
        PartitionSpec spec = metadata.spec(file.specId());
        for (int at = 0; at < spec.fields().size() && file.content() == FileContent.DATA; at++) {
            if (spec.fields().get(at).sourceId() == id
                    && spec.fields().get(at).transform().isIdentity()) {
                return constant(
                        spec.partitionType().fields().get(at).type(),
                        file.partition().get(at, Object.class));
            }
        }
        Optional<ParquetColumn> stored;
        if (rows.hasFieldIds()) {
            stored = rows.column(id);
        } else if (mapping != null) {
            stored = rows.column(mappedPath(mapping.asMappedFields(), id, List.of(), rows));
        } else {
            throw new UnverifiableException(
                    "a name mapping, since " + TablePaths.name(file.location()) + " has no field ids");
        }
        if (stored.isPresent()) {
            return stored.get();
        }
        NestedField field = metadata.schema().findField(id);
        return field == null ? KeyColumn.constant(null) : constant(field.type(), field.initialDefault());
    }

    /** The names under which an imported file has a field, or none. */
    private static List<String> mappedPath(MappedFields level, int id, List<String> above, ParquetRows rows) {
        for (MappedField field : level.fields()) {
            for (String name : field.names()) {
                List<String> path = new ArrayList<>(above);
                path.add(name);
                if (!rows.names().names(rows.names().find(path)).equals(path)) {
                    continue;
                }
                if (Objects.equals(field.id(), id)) {
                    return path;
                }
                List<String> below =
                        field.nestedMapping() == null ? List.of() : mappedPath(field.nestedMapping(), id, path, rows);
                if (!below.isEmpty()) {
                    return below;
                }
            }
        }
        return List.of();
    }

    private static KeyColumn constant(Type type, @Nullable Object value) {
        if (value instanceof Integer days && type.typeId() == Type.TypeID.DATE) {
            return KeyColumn.constant(days * KeyHasher.MICROS_PER_DAY);
        }
        if (value instanceof Long nanos && type.typeId() == Type.TypeID.TIMESTAMP_NANO) {
            return KeyColumn.constant(BigDecimal.valueOf(nanos, 3));
        }
        return KeyColumn.constant(value);
    }
}
