package dev.lakedoctor.table.hudi.read;

import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.table.files.SeekableSource;
import dev.lakedoctor.table.keys.UnverifiableException;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.apache.hudi.common.table.log.HoodieLogFormat;
import org.apache.hudi.common.table.log.block.HoodieLogBlock.HeaderMetadataType;
import org.apache.hudi.common.table.log.block.HoodieLogBlock.HoodieLogBlockType;

/**
 * A block of a log file, and where its content lies. Hudi's own log reader needs its Hadoop storage and loads each
 * block whole, so the framing is read here.
 */
record LogBlock(
        Source file, HoodieLogBlockType type, Map<HeaderMetadataType, String> header, long offset, long length) {
    private static final byte[] MAGIC = HoodieLogFormat.MAGIC;

    /** The data and delete blocks of a slice's logs that were committed and not rolled back, in order. */
    static List<LogBlock> live(List<Source> logs, FileSystemView view) throws IOException {
        List<LogBlock> live = new ArrayList<>();
        for (Source log : logs) {
            for (LogBlock block : all(log)) {
                if (block.type == HoodieLogBlockType.COMMAND_BLOCK) {
                    String target = block.header.get(HeaderMetadataType.TARGET_INSTANT_TIME);
                    live.removeIf(earlier -> earlier.instant().equals(target));
                } else if (block.type != HoodieLogBlockType.CDC_DATA_BLOCK && view.isCommitted(block.instant())) {
                    live.add(block);
                }
            }
        }
        if (live.stream().anyMatch(block -> block.header.containsKey(HeaderMetadataType.COMPACTED_BLOCK_TIMES))) {
            throw new UnverifiableException("a compaction first, since log compaction has rewritten some log blocks");
        }
        return live;
    }

    String instant() {
        return header.getOrDefault(HeaderMetadataType.INSTANT_TIME, "");
    }

    DataInputStream open() throws IOException {
        SeekableSource bytes = new SeekableSource(file);
        bytes.seek(offset);
        return new DataInputStream(bytes);
    }

    /** As Hudi does, it passes over a block that a failed task left unfinished. */
    private static List<LogBlock> all(Source file) throws IOException {
        List<LogBlock> blocks = new ArrayList<>();
        try (SeekableSource bytes = new SeekableSource(file)) {
            DataInputStream in = new DataInputStream(bytes);
            if (file.size() >= MAGIC.length && !Arrays.equals(in.readNBytes(MAGIC.length), MAGIC)) {
                throw new UnverifiableException(
                        "the log file " + file.fileName() + ", which does not start with a block");
            }
            bytes.seek(0);
            while (findMagic(bytes) && bytes.position() + Long.BYTES <= file.size()) {
                long afterMagic = bytes.position();
                long size = in.readLong();
                long start = bytes.position();
                boolean whole = size > Long.BYTES && size <= file.size() - start;
                if (whole) {
                    // A block ends with its length.
                    bytes.seek(start + size - Long.BYTES);
                    whole = in.readLong() == size + MAGIC.length;
                }
                if (whole) {
                    bytes.seek(start);
                    blocks.add(read(file, bytes, in));
                }
                bytes.seek(whole ? start + size : afterMagic);
            }
        }
        return blocks;
    }

    @SuppressWarnings("EnumOrdinal") // Hudi stores these two enums by their ordinals.
    private static LogBlock read(Source file, SeekableSource bytes, DataInputStream in) throws IOException {
        if (in.readInt() == 0) {
            throw new UnverifiableException(
                    "a compaction first, since " + file.fileName() + " has Hudi's oldest log format");
        }
        HoodieLogBlockType type = HoodieLogBlockType.values()[in.readInt()];
        Map<HeaderMetadataType, String> header = new EnumMap<>(HeaderMetadataType.class);
        for (int left = in.readInt(); left > 0; left--) {
            HeaderMetadataType name = HeaderMetadataType.values()[in.readInt()];
            int length = in.readInt();
            if (name == HeaderMetadataType.RECORD_POSITIONS) {
                in.skipNBytes(length);
            } else {
                header.put(name, new String(in.readNBytes(length), StandardCharsets.UTF_8).intern());
            }
        }
        long length = in.readLong();
        return new LogBlock(file, type, header, bytes.position(), length);
    }

    /** Moves past the next marker, and returns whether there was one. */
    private static boolean findMagic(SeekableSource bytes) throws IOException {
        int matched = 0;
        while (matched < MAGIC.length) {
            int next = bytes.read();
            if (next < 0) {
                return false;
            }
            matched = next == MAGIC[matched] ? matched + 1 : next == MAGIC[0] ? 1 : 0;
        }
        return true;
    }
}
