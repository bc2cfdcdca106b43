package dev.lakedoctor.table.keys;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.StringLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/** One column's value in the current row of a {@link ParquetRows}. */
public final class ParquetColumn implements KeyColumn {
    private static final int JULIAN_DAY_OF_1970 = 2_440_588;

    private final ColumnDescriptor descriptor;
    private final PrimitiveTypeName type;
    private final @Nullable LogicalTypeAnnotation meaning;
    private @Nullable ColumnReader reader;

    ParquetColumn(ColumnDescriptor descriptor) {
        this.descriptor = descriptor;
        type = descriptor.getPrimitiveType().getPrimitiveTypeName();
        meaning = descriptor.getPrimitiveType().getLogicalTypeAnnotation();
    }

    public boolean isNull() {
        return reader().getCurrentDefinitionLevel() < descriptor.getMaxDefinitionLevel();
    }

    public Binary binary() {
        return reader().getBinary();
    }

    /** The value as it is stored: a boxed number or boolean, a string, or a buffer of other bytes. */
    public @Nullable Object value() {
        if (isNull()) {
            return null;
        }
        return switch (type) {
            case INT32 -> reader().getInteger();
            case INT64 -> reader().getLong();
            case FLOAT -> reader().getFloat();
            case DOUBLE -> reader().getDouble();
            case BOOLEAN -> reader().getBoolean();
            case BINARY, FIXED_LEN_BYTE_ARRAY, INT96 ->
                meaning instanceof StringLogicalTypeAnnotation ? binary().toStringUsingUTF8() : binary().toByteBuffer();
        };
    }

    @Override
    public boolean addTo(KeyHasher key) {
        if (isNull()) {
            return false;
        }
        switch (type) {
            case INT32 -> addWhole(reader().getInteger(), key);
            case INT64 -> addWhole(reader().getLong(), key);
            case FLOAT, DOUBLE, BOOLEAN -> key.add(Objects.requireNonNull(value()));
            case INT96 -> {
                ByteBuffer nanosAndDay = binary().toByteBuffer().slice().order(ByteOrder.LITTLE_ENDIAN);
                key.addLong(nanosAndDay.getLong() / 1000
                        + (nanosAndDay.getInt() - JULIAN_DAY_OF_1970) * KeyHasher.MICROS_PER_DAY);
            }
            case BINARY, FIXED_LEN_BYTE_ARRAY -> {
                if (meaning instanceof DecimalLogicalTypeAnnotation decimal) {
                    key.add(new BigDecimal(new BigInteger(binary().getBytes()), decimal.getScale()));
                } else {
                    key.addBytes(binary().toByteBuffer());
                }
            }
        }
        return true;
    }

    ColumnDescriptor descriptor() {
        return descriptor;
    }

    void readFrom(@Nullable ColumnReader rowGroup) {
        reader = rowGroup;
    }

    void advance() {
        if (!isNull()) {
            // It passes over a value that was not read, and does nothing otherwise.
            reader().skip();
        }
        reader().consume();
    }

    private void addWhole(long value, KeyHasher key) {
        if (meaning instanceof DecimalLogicalTypeAnnotation decimal) {
            key.add(BigDecimal.valueOf(value, decimal.getScale()));
        } else if (meaning instanceof DateLogicalTypeAnnotation) {
            key.addLong(value * KeyHasher.MICROS_PER_DAY);
        } else if (meaning instanceof TimestampLogicalTypeAnnotation time) {
            switch (time.getUnit()) {
                case MILLIS -> key.addLong(value * 1000);
                case MICROS -> key.addLong(value);
                case NANOS -> key.add(BigDecimal.valueOf(value, 3));
            }
        } else {
            key.addLong(value);
        }
    }

    private ColumnReader reader() {
        return Objects.requireNonNull(reader);
    }
}
