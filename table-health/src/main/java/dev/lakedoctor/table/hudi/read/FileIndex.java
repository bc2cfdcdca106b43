package dev.lakedoctor.table.hudi.read;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.DatumReader;
import org.apache.avro.io.DecoderFactory;
import org.apache.hudi.common.table.log.HoodieLogFormat;
import org.apache.hudi.common.table.log.block.HoodieLogBlock;
import org.apache.hudi.common.table.log.block.HoodieLogBlock.HeaderMetadataType;
import org.apache.hudi.common.table.log.block.HoodieLogBlock.HoodieLogBlockType;
import org.apache.hudi.io.ByteArraySeekableDataInputStream;
import org.apache.hudi.io.ByteBufferBackedInputStream;
import org.apache.hudi.io.SeekableDataInputStream;
import org.apache.hudi.io.hfile.HFileReader;
import org.apache.hudi.io.hfile.HFileReaderImpl;
import org.apache.hudi.io.hfile.KeyValue;
import org.apache.hudi.io.hfile.UTF8StringKey;

/**
 * The metadata table's {@code files} partition: which files each partition of the data table holds. It is fed the bytes
 * of a file slice in order, and keeps each record undecoded until its partition is asked for.
 */
final class FileIndex {
    private static final String ALL_PARTITIONS = "__all_partitions__";
    private static final String UNPARTITIONED = ".";

    private final Map<String, List<Encoded>> records = new HashMap<>();

    private boolean whole = true;

    @SuppressWarnings("ArrayRecordComponent") // never compared, and a million files' worth is held
    private record Encoded(DatumReader<GenericRecord> reader, byte[] bytes) {}

    /** False if a log held something that is not applied here, such as the deletion of a whole record. */
    boolean isWhole() {
        return whole;
    }

    void addBase(byte[] hfile) throws IOException {
        try (HFileReader file = new HFileReaderImpl(seekable(hfile), hfile.length)) {
            file.initializeMetadata();
            byte[] schema = file.getMetaInfo(new UTF8StringKey("schema")).get();
            addRecords(file, new String(schema, StandardCharsets.UTF_8));
        }
    }

    /** Applies those of a log's blocks that a committed instant wrote. */
    void addLog(byte[] log, Predicate<String> committed) throws IOException {
        SeekableDataInputStream in = seekable(log);
        while (in.getPos() < log.length) {
            boolean first = in.getPos() == 0;
            boolean marked = Arrays.equals(in.readNBytes(HoodieLogFormat.MAGIC.length), HoodieLogFormat.MAGIC);
            if (first && !marked) {
                throw new IOException("no log block");
            }
            long length = marked && log.length - in.getPos() >= Long.BYTES ? in.readLong() : -1;
            if (length <= 0 || length > log.length - in.getPos()) {
                // A failed append leaves such a tail, which Hudi skips too.
                whole = false;
                return;
            }
            long end = in.getPos() + length;
            in.skipNBytes(Integer.BYTES);
            int type = in.readInt();
            Map<HeaderMetadataType, String> header = HoodieLogBlock.getHeaderMetadata(in);
            if (committed.test(header.getOrDefault(HeaderMetadataType.INSTANT_TIME, ""))) {
                addBlock(type, header, in);
            }
            if (end == log.length) {
                return;
            }
            in.seek(end);
        }
    }

    /** In order. */
    List<String> partitions() throws IOException {
        return entries(ALL_PARTITIONS).keySet().stream()
                .map(name -> name.equals(UNPARTITIONED) ? "" : name)
                .toList();
    }

    boolean has(String partition) {
        return records.containsKey(key(partition));
    }

    /** By name. */
    Map<String, DataFile> files(String partition) throws IOException {
        Map<String, DataFile> files = new TreeMap<>();
        entries(key(partition)).forEach((name, size) -> {
            DataFile file = DataFile.parse(name, size);
            if (file != null) {
                files.put(name, file);
            }
        });
        return files;
    }

    @SuppressWarnings("EnumOrdinal") // the log format stores a block's type as its ordinal
    private void addBlock(int type, Map<HeaderMetadataType, String> header, SeekableDataInputStream in)
            throws IOException {
        if (type == HoodieLogBlockType.HFILE_DATA_BLOCK.ordinal()) {
            byte[] content = in.readNBytes((int) in.readLong());
            try (HFileReader block = new HFileReaderImpl(seekable(content), content.length)) {
                addRecords(block, header.getOrDefault(HeaderMetadataType.SCHEMA, ""));
            }
        } else if (type != HoodieLogBlockType.COMMAND_BLOCK.ordinal()) {
            // The index's first log holds a deletion of nothing, at an instant time that is no date.
            whole &= records.isEmpty()
                    || header.getOrDefault(HeaderMetadataType.INSTANT_TIME, "").startsWith("0000");
        }
    }

    private void addRecords(HFileReader file, String schema) throws IOException {
        DatumReader<GenericRecord> reader = AvroFile.reader(schema);
        for (boolean more = file.getNumKeyValueEntries() > 0 && file.seekTo(); more; more = file.next()) {
            KeyValue entry = file.getKeyValue().get();
            int from = entry.getValueOffset();
            records.computeIfAbsent(entry.getKey().getContentInString(), unused -> new ArrayList<>(1))
                    .add(new Encoded(
                            reader, Arrays.copyOfRange(entry.getBytes(), from, from + entry.getValueLength())));
        }
    }

    private Map<String, Long> entries(String key) throws IOException {
        Map<String, Long> sizes = new TreeMap<>();
        for (Encoded encoded : records.getOrDefault(key, List.of())) {
            GenericRecord record;
            try {
                record = encoded.reader().read(null, DecoderFactory.get().binaryDecoder(encoded.bytes(), null));
            } catch (IOException | RuntimeException garbled) {
                throw new IOException("the metadata table's record of their names cannot be decoded", garbled);
            }
            if (record.get("filesystemMetadata") instanceof Map<?, ?> files) {
                files.forEach((name, value) -> {
                    GenericRecord file = (GenericRecord) value;
                    if ((Boolean) file.get("isDeleted")) {
                        sizes.remove(name.toString());
                    } else {
                        sizes.merge(name.toString(), (Long) file.get("size"), Math::max);
                    }
                });
            }
        }
        return sizes;
    }

    private static String key(String partition) {
        return partition.isEmpty() ? UNPARTITIONED : partition;
    }

    static SeekableDataInputStream seekable(byte[] bytes) {
        return new ByteArraySeekableDataInputStream(new ByteBufferBackedInputStream(bytes));
    }
}
