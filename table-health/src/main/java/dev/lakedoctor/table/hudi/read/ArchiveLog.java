package dev.lakedoctor.table.hudi.read;

import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.facts.table.hudi.Action;
import dev.lakedoctor.core.facts.table.hudi.HudiInstant;
import dev.lakedoctor.core.internal.read.Heap;
import dev.lakedoctor.table.files.TablePaths;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.DatumReader;
import org.apache.avro.io.DecoderFactory;
import org.apache.hudi.common.table.log.HoodieLogFormat;
import org.apache.hudi.common.table.log.block.HoodieLogBlock;
import org.apache.hudi.common.table.log.block.HoodieLogBlock.HeaderMetadataType;
import org.apache.hudi.io.SeekableDataInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A file of the archived timeline below table version 8: log blocks of Avro records. It is read from its end, since on
 * HDFS one file grows for years. Each block ends with its length.
 */
final class ArchiveLog {
    private static final String COMPLETED = "COMPLETED";

    private final byte[] tail;
    private final long offset;
    private int end;

    /** A completed commit or rollback. {@code file} is absent for a rollback, and for a commit whose file was empty. */
    record Entry(String time, Action action, @Nullable CommitFile file, List<String> undoes) {
        HudiInstant.@Nullable Commit sums() {
            return file == null ? null : file.summary();
        }

        /** The names of the files that it wrote. */
        List<String> fileNames() {
            return file == null
                    ? List.of()
                    : file.partitionToWriteStats().values().stream()
                            .flatMap(List::stream)
                            .map(stat -> TablePaths.name(Objects.toString(stat.path(), "")))
                            .toList();
        }
    }

    private ArchiveLog(byte[] tail, long offset) {
        this.tail = tail;
        this.offset = offset;
        this.end = tail.length;
    }

    /** The last bytes before {@code end}, which is the file's length or the start of a block. */
    static ArchiveLog before(Source file, long end, int mostBytes) throws IOException {
        long from = Math.max(0, end - mostBytes);
        try (InputStream in = file.storage().open(file.location(), from)) {
            byte[] bytes = in.readNBytes((int) (end - from));
            return bytes.length == end - from ? new ArchiveLog(bytes, from) : new ArchiveLog(new byte[0], end);
        } catch (NoSuchFileException | FileNotFoundException mergedMeanwhile) {
            return new ArchiveLog(new byte[0], end);
        }
    }

    /** Where in the file the blocks that have been read begin. */
    long position() {
        return offset + end;
    }

    /** Whether every block of the file has been read. */
    boolean isAtStart() {
        // A bundle keeps these files without their contents.
        return tail.length > 0 && position() == 0;
    }

    /** The entries of the last block that has not been read. Null if there is none, or it is not whole. */
    @Nullable
    List<Entry> previous() {
        int lengthAt = end - Long.BYTES;
        long start = lengthAt < 0 ? -1 : lengthAt - ByteBuffer.wrap(tail).getLong(lengthAt);
        if (start < 0 || start >= lengthAt) {
            return null;
        }
        try {
            List<Entry> entries = entries(FileIndex.seekable(Arrays.copyOfRange(tail, (int) start, end)));
            end = (int) start;
            return entries;
        } catch (IOException | RuntimeException | OutOfMemoryError unparsable) {
            Heap.rethrowIfShort(unparsable);
            // Nothing reads the archive to query or write the table, so its damage is no fault of the table.
            return null;
        }
    }

    private static List<Entry> entries(SeekableDataInputStream block) throws IOException {
        if (!Arrays.equals(block.readNBytes(HoodieLogFormat.MAGIC.length), HoodieLogFormat.MAGIC)) {
            throw new IOException("no log block");
        }
        // The block's length, the log's version and the block's type.
        block.skipNBytes(Long.BYTES + 2 * Integer.BYTES);
        DatumReader<GenericRecord> reader =
                AvroFile.reader(HoodieLogBlock.getHeaderMetadata(block).getOrDefault(HeaderMetadataType.SCHEMA, ""));
        // The content's length and version.
        block.skipNBytes(Long.BYTES + Integer.BYTES);
        List<Entry> entries = new ArrayList<>();
        for (int left = block.readInt(); left > 0; left--) {
            byte[] record = block.readNBytes(block.readInt());
            if (!mayBeCompleted(record)) {
                continue;
            }
            GenericRecord entry = reader.read(null, DecoderFactory.get().binaryDecoder(record, null));
            String time = String.valueOf(entry.get("commitTime"));
            Action action = InstantFile.actionNamed(String.valueOf(entry.get("actionType")));
            if (action != null
                    && TimelineReplay.takes(action)
                    && String.valueOf(entry.get("actionState")).equals(COMPLETED)
                    && InstantContents.isTime(time)) {
                entries.add(entry(time, action, entry));
            }
        }
        return entries;
    }

    /** Two of an instant's three records are of its earlier states, and need no decoding. The state lies near the end. */
    private static boolean mayBeCompleted(byte[] record) {
        return new String(record, StandardCharsets.ISO_8859_1).lastIndexOf(COMPLETED) >= 0;
    }

    private static Entry entry(String time, Action action, GenericRecord entry) {
        if (CommitFile.field(entry, "hoodieRollbackMetadata") instanceof GenericRecord rollback) {
            List<String> undone = CommitFile.list(CommitFile.field(rollback, "commitsRollback"), Object::toString);
            return new Entry(
                    time,
                    action,
                    null,
                    undone.stream().filter(InstantContents::isTime).toList());
        }
        Object commit =
                CommitFile.field(entry, action.replaces() ? "hoodieReplaceCommitMetadata" : "hoodieCommitMetadata");
        return new Entry(time, action, commit instanceof GenericRecord known ? CommitFile.of(known) : null, List.of());
    }
}
