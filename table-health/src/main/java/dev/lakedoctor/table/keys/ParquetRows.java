package dev.lakedoctor.table.keys;

import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.table.files.ParquetFiles;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.DummyRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** A cursor over a Parquet file's rows. It fetches only the columns that were asked for before its first row. */
public final class ParquetRows implements Closeable {
    private final ParquetFileReader file;
    private final MessageType schema;
    private final ColumnNames<Type> names;
    private final List<ParquetColumn> columns = new ArrayList<>();
    private final long count;
    private MessageType wanted;
    private long position = -1;
    private long leftInGroup;
    private @Nullable PageReadStore pages;

    public ParquetRows(Source file) throws IOException {
        this(file, 0, file.size());
    }

    /** Reads the Parquet that lies within another file. */
    public ParquetRows(Source source, long offset, long length) throws IOException {
        file = ParquetFiles.open(source, offset, length);
        schema = file.getFileMetaData().getSchema();
        names = new ColumnNames<>(schema.getFields(), Type::getName, ParquetRows::children);
        wanted = new MessageType(schema.getName());
        count = file.getRecordCount();
    }

    public ColumnNames<Type> names() {
        return names;
    }

    /** The column at a path of names, unless the file lacks it. */
    public Optional<ParquetColumn> column(List<String> path) throws UnverifiableException {
        return select(names.find(path));
    }

    public boolean hasFieldIds() {
        return schema.getFields().stream().anyMatch(field -> field.getId() != null);
    }

    /** The column with a field id, unless the file lacks it. */
    public Optional<ParquetColumn> column(int fieldId) throws UnverifiableException {
        return select(find(schema, fieldId));
    }

    public long count() {
        return count;
    }

    /** The current row's, from 0. */
    public long position() {
        return position;
    }

    public boolean next() throws IOException {
        if (position + 1 >= count) {
            return false;
        }
        if (leftInGroup > 0) {
            for (ParquetColumn column : columns) {
                column.advance();
            }
        } else if (!columns.isEmpty()) {
            readRowGroup();
        }
        leftInGroup--;
        position++;
        return true;
    }

    @Override
    public void close() throws IOException {
        release();
        file.close();
    }

    private void readRowGroup() throws IOException {
        if (position < 0) {
            requireRoom();
            file.setRequestedSchema(wanted);
        }
        release();
        PageReadStore group = file.readNextRowGroup();
        ColumnReadStoreImpl store = new ColumnReadStoreImpl(
                group,
                new DummyRecordConverter(wanted).getRootConverter(),
                wanted,
                file.getFileMetaData().getCreatedBy());
        columns.forEach(column -> column.readFrom(store.getColumnReader(column.descriptor())));
        leftInGroup = group.getRowCount();
        pages = group;
    }

    /** Lets go of a row group before the next is fetched. */
    private void release() {
        columns.forEach(column -> column.readFrom(null));
        if (pages != null) {
            pages.close();
            pages = null;
        }
    }

    /** Parquet's reader holds the wanted columns of a whole row group, as they are stored. */
    private void requireRoom() throws UnverifiableException {
        List<ColumnPath> paths = wanted.getPaths().stream().map(ColumnPath::get).toList();
        for (BlockMetaData group : file.getRowGroups()) {
            long bytes = group.getColumns().stream()
                    .filter(chunk -> paths.contains(chunk.getPath()))
                    .mapToLong(ColumnChunkMetaData::getTotalSize)
                    .sum();
            if (bytes > Workers.MOST_BYTES) {
                throw new UnverifiableException("a heap of " + Words.bytes(bytes * 2 * Workers.COUNT)
                        + " or more, since the key columns of one row group take " + Words.bytes(bytes));
            }
        }
    }

    private Optional<ParquetColumn> select(List<Type> path) throws UnverifiableException {
        if (path.isEmpty()) {
            return Optional.empty();
        }
        Type projection = path.get(path.size() - 1);
        if (!projection.isPrimitive()
                || path.stream().anyMatch(field -> field.isRepetition(Type.Repetition.REPEATED))) {
            throw ColumnNames.notSimple(projection.getName());
        }
        String[] parts = names.names(path).toArray(String[]::new);
        for (ParquetColumn known : columns) {
            if (Arrays.equals(known.descriptor().getPath(), parts)) {
                return Optional.of(known);
            }
        }
        for (int level = path.size() - 2; level >= 0; level--) {
            projection = path.get(level).asGroupType().withNewFields(projection);
        }
        wanted = wanted.union(new MessageType(schema.getName(), projection));
        ParquetColumn column = new ParquetColumn(schema.getColumnDescription(parts));
        columns.add(column);
        return Optional.of(column);
    }

    private static List<Type> find(Type parent, int fieldId) {
        for (Type field : children(parent)) {
            List<Type> path = new ArrayList<>(find(field, fieldId));
            if (!path.isEmpty() || (field.getId() != null && field.getId().intValue() == fieldId)) {
                path.add(0, field);
                return path;
            }
        }
        return List.of();
    }

    private static List<Type> children(Type field) {
        return field.isPrimitive() ? List.of() : field.asGroupType().getFields();
    }
}
