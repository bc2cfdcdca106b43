package dev.lakedoctor.table.hudi.read;

import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.table.files.ParquetFiles;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.MessageType;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The archived timeline from table version 8: Parquet files with one row for each instant. */
final class HistoryFiles {
    private static final List<String> COLUMNS = List.of("instantTime", "completionTime", "action", "metadata");
    private static final int LONGEST_MANIFEST = 16 << 20;

    private HistoryFiles() {}

    interface Rows {
        /** {@code metadata} is what the completed instant's file held. */
        void take(String time, String completion, String action, byte[] metadata);
    }

    /** The names of the files that the newest manifest lists. Others are being written, or were merged. Empty without one. */
    static Optional<Set<String>> current(Source timeline, String folder) throws IOException {
        String version = text(timeline, folder + "/_version_").strip();
        if (!version.matches("\\d{1,9}")) {
            return Optional.empty();
        }
        try {
            JsonNode files = JsonMapper.shared()
                    .readTree(text(timeline, folder + "/manifest_" + version))
                    .path("files");
            return files.isArray() ? Optional.of(Set.copyOf(files.findValuesAsString("fileName"))) : Optional.empty();
        } catch (JacksonException damaged) {
            return Optional.empty();
        }
    }

    private static String text(Source timeline, String path) throws IOException {
        try (InputStream in = timeline.storage().open(timeline.location().child(path))) {
            return new String(in.readNBytes(LONGEST_MANIFEST), StandardCharsets.UTF_8);
        } catch (NoSuchFileException | FileNotFoundException absent) {
            return "";
        }
    }

    static void read(Source file, Rows each) throws IOException {
        try (ParquetFileReader reader = ParquetFiles.open(file)) {
            MessageType stored = reader.getFileMetaData().getSchema();
            MessageType wanted = new MessageType(
                    stored.getName(), COLUMNS.stream().map(stored::getType).toList());
            reader.setRequestedSchema(wanted);
            for (PageReadStore pages = reader.readNextRowGroup(); pages != null; pages = reader.readNextRowGroup()) {
                RecordReader<Group> rows = new ColumnIOFactory()
                        .getColumnIO(wanted, stored)
                        .getRecordReader(pages, new GroupRecordConverter(wanted));
                for (long left = pages.getRowCount(); left > 0; left--) {
                    Group row = rows.read();
                    each.take(
                            text(row, 0),
                            text(row, 1),
                            text(row, 2),
                            row.getFieldRepetitionCount(3) == 0
                                    ? new byte[0]
                                    : row.getBinary(3, 0).getBytesUnsafe());
                }
            }
        }
    }

    private static String text(Group row, int column) {
        return row.getFieldRepetitionCount(column) == 0 ? "" : row.getString(column, 0);
    }
}
