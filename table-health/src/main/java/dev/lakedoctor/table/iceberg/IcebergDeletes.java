package dev.lakedoctor.table.iceberg;

import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.table.keys.HashIndex;
import dev.lakedoctor.table.keys.KeyColumn;
import dev.lakedoctor.table.keys.KeyHasher;
import dev.lakedoctor.table.keys.ParquetColumn;
import dev.lakedoctor.table.keys.ParquetRows;
import dev.lakedoctor.table.keys.UnverifiableException;
import java.io.IOException;
import java.io.InputStream;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongPredicate;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.apache.parquet.io.api.Binary;

/** Tells whether the current row of a data file is deleted, by its position or by its values. */
final class IcebergDeletes implements LongPredicate {
    private static final int MOST_EQUALITY_DELETES = 2_000_000;

    private final KeyHasher hasher;
    private final long rowCount;
    private final BitSet positions = new BitSet();
    private final Map<List<Integer>, Equality> byFields = new HashMap<>();

    interface Locator {
        Source locate(ContentFile<?> file) throws IOException;
    }

    /** The data file's columns that some deletes compare, and the hashes of the values that they delete. */
    private record Equality(List<KeyColumn> columns, HashIndex deleted) {}

    IcebergDeletes(FileScanTask task, ParquetRows rows, IcebergColumns columns, Locator files, KeyHasher hasher)
            throws IOException {
        this.hasher = hasher;
        rowCount = rows.count();
        for (DeleteFile deletes : task.deletes()) {
            Source file = files.locate(deletes);
            if (deletes.content() == FileContent.EQUALITY_DELETES) {
                List<Integer> ids = deletes.equalityFieldIds().stream().sorted().toList();
                Equality equality = byFields.get(ids);
                if (equality == null) {
                    equality = new Equality(columns.select(ids, rows, task.file()), new HashIndex(0));
                    byFields.put(ids, equality);
                }
                try (ParquetRows deleted = new ParquetRows(file)) {
                    readValues(deleted, columns.select(ids, deleted, deletes), equality.deleted());
                }
            } else if (deletes.format() == FileFormat.PUFFIN) {
                try (InputStream in = file.storage().open(file.location(), deletes.contentOffset())) {
                    byte[] vector = in.readNBytes(Math.toIntExact(deletes.contentSizeInBytes()));
                    PositionDeleteIndex.deserialize(vector, deletes).forEach(this::delete);
                }
            } else {
                readPositions(file, Binary.fromString(task.file().location()));
            }
        }
    }

    @Override
    public boolean test(long position) {
        if (positions.get(Math.toIntExact(position))) {
            return true;
        }
        for (Equality equality : byFields.values()) {
            hash(equality.columns());
            if (equality.deleted().find(hasher.high(), hasher.low()) != HashIndex.ABSENT) {
                return true;
            }
        }
        return false;
    }

    private void readPositions(Source file, Binary dataFile) throws IOException {
        try (ParquetRows rows = new ParquetRows(file)) {
            ParquetColumn path =
                    rows.column(MetadataColumns.DELETE_FILE_PATH.fieldId()).orElseThrow();
            ParquetColumn position =
                    rows.column(MetadataColumns.DELETE_FILE_POS.fieldId()).orElseThrow();
            while (rows.next()) {
                if (path.binary().equals(dataFile) && position.value() instanceof Long deleted) {
                    delete(deleted);
                }
            }
        }
    }

    private void readValues(ParquetRows rows, List<KeyColumn> values, HashIndex deleted) throws IOException {
        while (rows.next()) {
            hash(values);
            if (deleted.add(hasher.high(), hasher.low()) >= MOST_EQUALITY_DELETES) {
                throw new UnverifiableException("a rewrite of the data files first, since more than "
                        + Words.number(MOST_EQUALITY_DELETES) + " equality deletes apply to one of them");
            }
        }
    }

    private void delete(long position) {
        if (position < rowCount) {
            positions.set(Math.toIntExact(position));
        }
    }

    /** In an equality delete, a null matches a null. */
    private void hash(List<KeyColumn> columns) {
        hasher.begin();
        for (KeyColumn column : columns) {
            if (!column.addTo(hasher)) {
                hasher.addNull();
            }
        }
        hasher.finish();
    }
}
