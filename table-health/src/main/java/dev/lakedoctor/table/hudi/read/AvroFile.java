package dev.lakedoctor.table.hudi.read;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DatumReader;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.FastReaderBuilder;

/**
 * Reads the one record of an Avro container. Avro's own reader parses the schema of every file anew, which takes longer
 * than the record, and all of a table's commits have the same one.
 */
final class AvroFile {
    private static final int MOST_SCHEMAS = 16;
    private static final Map<String, DatumReader<GenericRecord>> READERS = new ConcurrentHashMap<>();

    private AvroFile() {}

    static GenericRecord record(byte[] file) throws IOException {
        BinaryDecoder in = DecoderFactory.get().binaryDecoder(file, null);
        in.skipFixed(DataFileConstants.MAGIC.length);
        Map<String, String> header = new HashMap<>();
        for (long left = in.readMapStart(); left > 0; left = left == 1 ? in.mapNext() : left - 1) {
            header.put(in.readString(), in.readString());
        }
        if (!header.getOrDefault(DataFileConstants.CODEC, DataFileConstants.NULL_CODEC)
                .equals(DataFileConstants.NULL_CODEC)) {
            try (DataFileStream<GenericRecord> compressed =
                    new DataFileStream<>(new ByteArrayInputStream(file), new GenericDatumReader<>())) {
                return compressed.next();
            }
        }
        byte[] sync = sync(in);
        // The block's number of records, and its length.
        in.readLong();
        in.readLong();
        GenericRecord record =
                reader(header.getOrDefault(DataFileConstants.SCHEMA, "")).read(null, in);
        if (!Arrays.equals(sync, sync(in))) {
            throw new IOException("its block does not end with the file's marker");
        }
        return record;
    }

    private static byte[] sync(BinaryDecoder in) throws IOException {
        byte[] marker = new byte[DataFileConstants.SYNC_SIZE];
        in.readFixed(marker);
        return marker;
    }

    static DatumReader<GenericRecord> reader(String schema) {
        if (READERS.size() > MOST_SCHEMAS) {
            READERS.clear();
        }
        return READERS.computeIfAbsent(schema, AvroFile::compile);
    }

    /** A builder of its own, since a shared one hands out readers that another thread is still building. */
    private static DatumReader<GenericRecord> compile(String schema) {
        try {
            return new FastReaderBuilder(GenericData.get()).createDatumReader(new Schema.Parser().parse(schema));
        } catch (IOException unresolvable) {
            throw new UncheckedIOException(unresolvable);
        }
    }
}
