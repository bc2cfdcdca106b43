package dev.lakedoctor.table.delta;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.table.lake.Lakes;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LongLinesTest {
    private static final int COLUMNS = 20_000;

    @TempDir
    Path folder;

    /** The file is sparse, and its one line is far longer than any heap of these tests. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "00000000000000000000.json",
                "00000000000000000099.checkpoint.3a0d65cd-4056-49b8-937b-95f9e3ee90e5.json"
            })
    void aLineThatNeverEndsIsRefused(String name) throws IOException {
        Path table = Lakes.unpack("delta-healthy", folder);
        try (RandomAccessFile file =
                new RandomAccessFile(table.resolve("_delta_log/" + name).toFile(), "rw")) {
            file.setLength(50L << 30);
        }
        assertThatThrownBy(() -> Lakes.table(table))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("_delta_log/" + name + " has a line past the limit of");
    }

    @Test
    void aWideSchemaAndItsStatisticsAreRead() throws IOException {
        String fields = columns(
                "{\\\"name\\\":\\\"column_%d\\\",\\\"type\\\":\\\"long\\\",\\\"nullable\\\":true,\\\"metadata\\\":{}}");
        String values = columns("\\\"column_%d\\\":1234567890");
        Lakes.write(folder.resolve("_delta_log/00000000000000000000.json"), """
                {"protocol":{"minReaderVersion":1,"minWriterVersion":2}}
                {"metaData":{"id":"1","format":{"provider":"parquet","options":{}},"partitionColumns":[],\
                "configuration":{},"schemaString":"{\\"type\\":\\"struct\\",\\"fields\\":[%s]}"}}
                {"add":{"stats":"{\\"minValues\\":{%s},\\"maxValues\\":{%s}}","path":"a.parquet","partitionValues":{},\
                "size":3,"modificationTime":1,"dataChange":true}}""".formatted(fields, values, values));
        Files.writeString(folder.resolve("a.parquet"), "abc");
        Table table = Lakes.table(folder);
        assertThat(table.layout().live().files()).isEqualTo(1);
        assertThat(table.layout().commits())
                .singleElement()
                .matches(commit -> commit.added().bytes() == 3);
        assertThat(table.layout().unseen()).isEmpty();
    }

    private static String columns(String each) {
        return IntStream.range(0, COLUMNS)
                .mapToObj(column -> each.replace("%d", "" + column))
                .collect(Collectors.joining(","));
    }
}
